#include "evaluation/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

#include "algorithm/start_failure.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "evaluation/fault_watch.hpp"
#include "evaluation/load_meter.hpp"
#include "evaluation/pace.hpp"

namespace iriseval::evaluation {
namespace {

using namespace std::chrono_literals;
using store::Pass;

constexpr Phrase kFreeFailed{"free_failed",
                             "The library failed after its last call, which affects no figure. {}.",
                             "算法库在最后一次调用之后出错，不影响测试结果：{}。"};

constexpr Phrase kFewerHosts{
    "fewer_hosts",
    "The library did not start, or passed its limits, beside other copies of itself, so fewer cores were "
    "used. This affects no figure.",
    "算法库与自身的其他实例并行时无法启动或超出限制，因此使用了较少的处理器核，不影响测试结果。"};

// One batch, called and not yet stored.
struct Made {
  std::uint64_t first = 0;
  bool cold = false;
  Yield yield;
  std::optional<store::FaultRecord> fault;
  bool alarming = false;  // with this fault, most recent calls have ended their host
};

// Why the stations of a parallel pass are to stop before the work is done.
struct Halt {
  std::atomic<bool> now = false;
  std::atomic<bool> mostly_faults = false;
  std::atomic<bool> crowded = false;  // fewer of them might do better
};

class StageWork {
 public:
  StageWork(Stage& stage, const History& history, Stations& stations, store::Recorder& recorder,
            const Shift& shift)
      : stage_(stage),
        history_(history),
        stations_(stations),
        recorder_(recorder),
        shift_(shift),
        fault_watch_(stage, history.plan->seed) {}

  void complete() {
    for (const store::FaultRecord& fault : history_.records.faults) {
      if (is_ours(fault) && fault.blame == store::Blame::suspected) suspects_.insert(fault.position);
    }
    for (const store::BatchRecord& batch : history_.records.batches) {
      if (is_ours(batch))
        suspects_.erase(suspects_.lower_bound(batch.first), suspects_.lower_bound(batch.first + batch.count));
    }
    recorder_.set_timing(true);
    time_sample();
    recorder_.set_timing(false);
    if (shift_.round == 0) spread_the_rest();
    retry_suspects();
  }

 private:
  bool is_ours(const auto& record) const {
    return record.stage == stage_.id() && record.round == shift_.round;
  }
  bool extracting() const { return stage_.id() == store::StageId::extraction; }

  // Fills the backlog with what is not done of `part`, and shows the progress through it.
  Progress begin_pass(Range part, std::string label) {
    backlog_.add(part);
    for (const store::BatchRecord& batch : history_.records.batches) {
      if (is_ours(batch)) backlog_.remove({batch.first, batch.first + batch.count});
    }
    for (const std::uint64_t position : suspects_) backlog_.remove({position, position + 1});
    const std::uint64_t total = stage_.calls_in(part);
    return {std::move(label), total,
            total - backlog_.sum([&](Range range) { return stage_.calls_in(range); })};
  }

  // 8.6 and 8.7: one thread, with no other host running.
  void time_sample() {
    Progress progress =
        begin_pass({0, stage_.timed_size()}, extracting() ? "Extracting (timed)" : "Comparing (timed)");
    if (backlog_.size() == 0) return;
    // Reading and writing then go on beside the calls, but never on their core.
    const auto chores = stations_.spare_cores.empty() ? std::launch::deferred : std::launch::async;
    LoadMeter load(stations_.timed_core);
    const KeptToCores aside(stations_.watching_cores);
    const auto record_load = [&] {
      recorder_.add(facts::busy(stage_.id(), shift_.round, shift_.session, load.busy()));
    };

    algorithm::Station& station = *stations_.all.front();
    Pace pace(100ms);
    std::optional<Made> unstored;
    while (const auto batch = backlog_.take_lowest(cut_for(pace, 1))) {
      auto meanwhile = std::async(chores, [&, earlier = std::exchange(unstored, std::nullopt)] {
        const Range next{batch->end, std::min(batch->end + batch->size(), stage_.timed_size())};
        if (next.first < next.end) stage_.prepare({next.first, stage_.batch_end(next)});
        if (earlier) store(*earlier, Pass::timed);
      });
      unstored = make_calls(station, *batch, pace, progress);
      meanwhile.get();
      if (unstored->fault) {
        load.note_restart();
        store(*unstored, Pass::timed);
        if (std::exchange(unstored, std::nullopt)->alarming) judge(station);
      } else {
        load.note_batch(unstored->yield.attempt.clocks.cpu);
        record_load();
      }
    }
    load.read();
    if (unstored) store(*unstored, Pass::timed);
    record_load();
    release(station);
  }

  void spread_the_rest() {
    Progress progress =
        begin_pass({stage_.timed_size(), stage_.size()}, extracting() ? "Extracting" : "Comparing");
    auto stations = std::span(stations_.all).subspan(stations_.first_parallel);
    while (backlog_.size() > 0) {
      Halt halt;
      parallel_for(stations.size(), stations.size(), [&](std::size_t index, unsigned /*worker*/) {
        try {
          work_off(stations, index, progress, halt);
        } catch (const algorithm::LibraryDidNotStart&) {
          if (stations.size() == 1) throw;
          halt.crowded = halt.now = true;  // a licence may allow only so many copies
        } catch (...) {
          halt.now = true;
          throw;
        }
      });
      if (halt.mostly_faults) judge(*stations.front());
      if (!halt.crowded || stations.size() == 1) continue;
      stations = stations.first(stations.size() / 2);
      recorder_.add(facts::finding(kFewerHosts.note()));
    }
  }

  void work_off(std::span<const std::unique_ptr<algorithm::Station>> stations, std::size_t index,
                Progress& progress, Halt& halt) {
    algorithm::Station& station = *stations[index];
    Pace pace(1s);
    const Backlog::Cut cut = cut_for(pace, 2 * stations.size());
    std::optional<Range> batch;
    // One station starts at the front, which no other would take.
    while (!halt.now &&
           (batch = index == 0 && !batch ? backlog_.take_lowest(cut) : backlog_.take_after(batch, cut))) {
      const Made made = make_calls(station, *batch, pace, progress);
      store(made, Pass::parallel);
      if (!made.alarming) continue;
      // A limit may have been passed only because of our own load.
      if (algorithm::is_limit(made.fault->ending.cause)) halt.crowded = true;
      halt.mostly_faults = halt.now = true;
    }
    release(station);
  }

  void judge(algorithm::Station& station) {
    fault_watch_.judge(station);
    release(station);
  }

  Backlog::Cut cut_for(const Pace& pace, std::uint64_t sharers) const {
    return [this, &pace, sharers](Range front) {
      return stage_.batch_end(
          {front.first, std::min(front.end, front.first + pace.next_size(backlog_.size() / sharers))});
    };
  }

  Made make_calls(algorithm::Station& station, Range batch, Pace& pace, Progress& progress) {
    Made made{.first = batch.first, .cold = pace.cold()};
    try {
      made.yield = stage_.call(station, batch);
    } catch (const algorithm::LibraryDidNotStart&) {
      backlog_.add(batch);
      throw;
    }
    const algorithm::Attempt& attempt = made.yield.attempt;
    if (attempt.fault.failed()) made.fault = set_aside(batch, attempt);
    const std::uint64_t calls = stage_.calls_in({batch.first, batch.first + attempt.completed});
    const bool has_suspect = made.fault && made.fault->blame == store::Blame::suspected;
    progress.advance(calls + (has_suspect ? 1 : 0));
    fault_watch_.note_sound_calls(calls);
    made.alarming = has_suspect && !shift_.keep_going && fault_watch_.note_fault();
    pace.note(attempt);
    return made;
  }

  // Puts back what the fault kept from being done. Where it could lie in one of several calls, they go
  // back in parts, the likeliest alone, so that it is found in a few steps.
  store::FaultRecord set_aside(Range batch, const algorithm::Attempt& attempt) {
    const std::uint64_t first = batch.first + attempt.completed;
    const std::uint64_t last = batch.first + attempt.last_suspect;
    backlog_.add({last + 1, batch.end});
    if (first == last) {
      const std::scoped_lock lock(suspects_mutex_);
      suspects_.insert(last);
    } else {
      const std::uint64_t middle = first + (last - first) / 2;
      for (const Range part : {Range{first, middle}, Range{middle, last}, Range{last, last + 1}})
        backlog_.add(part);
    }
    return {stage_.id(), shift_.round, last,
            first == last ? store::Blame::suspected : store::Blame::unlocated, attempt.fault};
  }

  // A fault may have come from wear, or from the load that we put on the machine.
  void retry_suspects() {
    algorithm::Station& station = *stations_.all.front();
    Progress progress("Trying failed calls again, alone", suspects_.size());
    for (const std::uint64_t position : suspects_) {
      Made made{.first = position, .cold = true, .yield = stage_.call(station, {position, position + 1})};
      release(station);
      if (const algorithm::Ending fault = made.yield.attempt.fault; fault.failed()) {
        made.yield = {.attempt = {.completed = 1},
                      .images = {{fault}},
                      .scores = {algorithm::failed_score(fault.cause)}};
        made.fault = {stage_.id(), shift_.round, position, store::Blame::charged, fault};
      }
      // The call that is scored is timed, so crashing once on the slow ones gains nothing.
      store(made, !made.fault && position < stage_.timed_size() ? Pass::timed : Pass::retry);
      progress.advance();
    }
  }

  void store(const Made& made, Pass pass) {
    store::Records records = made.yield.attempt.completed > 0 ? records_of(made, pass) : store::Records();
    if (made.fault) records.faults.push_back(*made.fault);
    recorder_.add(std::move(records));
  }

  store::Records records_of(const Made& made, Pass pass) const {
    const algorithm::Attempt& attempt = made.yield.attempt;
    store::Records records =
        stage_.store(made.first, made.yield, shift_.round == 0 ? Use::keep : Use::check_against_stored);
    store::BatchRecord& batch = records.batches.front();
    batch.stage = stage_.id();
    batch.round = shift_.round;
    batch.first = made.first;
    batch.count = attempt.completed;
    batch.calls = stage_.calls_in({made.first, made.first + attempt.completed});
    batch.session = shift_.session;
    batch.pass = pass;
    batch.cold = made.cold;
    batch.cut_short = attempt.fault.failed();
    batch.host = attempt.clocks.host;
    batch.wall = attempt.clocks.wall;
    batch.cpu = attempt.clocks.cpu;
    batch.peak_memory_bytes = batch.cut_short ? 0 : attempt.peak_memory_bytes;
    if (pass != Pass::timed) batch.image_nanoseconds.clear();
    return records;
  }

  void release(algorithm::Station& station) {
    const algorithm::Ending ending = station.release();
    if (ending.failed()) recorder_.add(facts::finding(kFreeFailed.note(algorithm::describe(ending))));
  }

  Stage& stage_;
  const History& history_;
  Stations& stations_;
  store::Recorder& recorder_;
  const Shift shift_;
  FaultWatch fault_watch_;
  Backlog backlog_;

  std::mutex suspects_mutex_;
  std::set<std::uint64_t> suspects_;
};

}  // namespace

void complete_stage(Stage& stage, const History& history, Stations& stations, store::Recorder& recorder,
                    const Shift& shift) {
  StageWork(stage, history, stations, recorder, shift).complete();
}

}  // namespace iriseval::evaluation
