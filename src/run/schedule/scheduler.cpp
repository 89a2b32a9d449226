#include "run/schedule/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "hosting/station/start_failure.hpp"
#include "run/schedule/disturbance.hpp"
#include "run/schedule/fault_watch.hpp"
#include "run/schedule/pace.hpp"
#include "run/schedule/retiming.hpp"
#include "run/schedule/suspects.hpp"

namespace iriseval::run {
namespace {

using namespace std::chrono_literals;
using store::Pass;

constexpr Phrase kFreeFailed{"free_failed",
                             "The library failed after its last call, which affects no figure. {}.",
                             "算法库在最后一次调用之后出错，不影响检测结果：{}。"};

constexpr Phrase kFewerHosts{
    "fewer_hosts",
    "The library did not start, or passed its limits, beside other copies of itself, so fewer cores were "
    "used. This affects no figure.",
    "算法库与自身的其他实例并行时无法启动或超出限制，因此使用了较少的处理器核，不影响检测结果。"};

// One batch, called and not yet stored.
struct BatchResult {
  std::uint64_t first = 0;
  bool cold = false;
  CallResults results;
  std::optional<store::FaultRecord> fault;
  std::optional<Disturbance> disturbance;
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
            const RoundOptions& options)
      : stage_(stage),
        history_(history),
        stations_(stations),
        recorder_(recorder),
        options_(options),
        fault_watch_(stage, history.plan->seed),
        suspects_(stage, backlog_, stations.observer) {}

  void complete() {
    take_up_earlier_work();
    recorder_.set_timing(true);
    time_sample();
    recorder_.set_timing(false);
    if (options_.round == 0) spread_the_rest();
    retry_suspects();
    if (options_.round > 0) excuse_salted_features();
    time_again(std::move(disturbed_), stage_, stations_, recorder_);
  }

 private:
  bool is_ours(const auto& record) const {
    return record.stage == stage_.id() && record.round == options_.round;
  }
  bool extracting() const { return stage_.id() == store::StageId::extraction; }

  void take_up_earlier_work() {
    std::set<std::uint64_t> faulted;
    for (const store::FaultRecord& fault : history_.records.faults) {
      if (is_ours(fault) && fault.blame == store::Blame::suspected) faulted.insert(fault.position);
    }
    for (const store::BatchRecord& batch : history_.records.batches) {
      if (!is_ours(batch)) continue;
      faulted.erase(faulted.lower_bound(batch.first), faulted.lower_bound(batch.first + batch.count));
      if (const auto disturbance = history_.disturbance_of(batch))
        disturbed_.push_back({batch, *disturbance});
    }
    suspects_.restore(std::move(faulted));
  }

  // Fills the backlog with what is not done of `part`, and shows the progress through it.
  Progress begin_pass(Range part, Pass pass) {
    backlog_.add(part);
    for (const store::BatchRecord& batch : history_.records.batches) {
      if (is_ours(batch)) backlog_.remove({batch.first, batch.first + batch.count});
    }
    suspects_.begin_pass(part.end);
    const std::uint64_t total = stage_.calls_in(part);
    Text label = extracting() ? bilingual("Extracting features", "提取特征") : bilingual("Comparing", "比对");
    if (pass == Pass::timed) label += bilingual(" (timed)", "（计时）");
    return {stations_.observer, std::move(label), total,
            total - backlog_.sum([&](Range range) { return stage_.calls_in(range); })};
  }

  // 8.6 and 8.7: one thread, with no other host running.
  void time_sample() {
    const auto quiet = stations_.observer.keep_quiet();
    Progress progress = begin_pass({0, stage_.timed_size()}, Pass::timed);
    if (backlog_.size() == 0) return;
    // Reading and writing then go on beside the calls, but never on their core.
    const auto chores = stations_.spare_cores.empty() ? std::launch::deferred : std::launch::async;
    DisturbanceMeter meter(*stations_.gauge);
    const KeptToCores aside(stations_.watching_cores);

    hosting::Station& station = *stations_.all.front();
    Pace pace(100ms);
    std::optional<BatchResult> unstored;
    while (const auto batch = backlog_.take_lowest(cut_for(pace, 1))) {
      auto meanwhile = std::async(chores, [&, earlier = std::exchange(unstored, std::nullopt)] {
        const Range next{batch->end, std::min(batch->end + batch->size(), stage_.timed_size())};
        if (next.first < next.end) stage_.prepare({next.first, stage_.batch_end(next)});
        if (earlier) store(*earlier, Pass::timed);
      });
      unstored = make_calls(station, *batch, Pass::timed, pace, progress);
      if (!unstored->fault)
        unstored->disturbance = meter.note_batch(unstored->results.attempt, unstored->cold);
      meanwhile.get();
      if (unstored->fault) {
        store(*unstored, Pass::timed);
        if (std::exchange(unstored, std::nullopt)->alarming) judge(station);
      } else {
        recorder_.add(facts::busy(stage_.id(), options_.round, options_.session, meter.busy()));
      }
    }
    if (unstored) store(*unstored, Pass::timed);
    release(station);
  }

  void spread_the_rest() {
    Progress progress = begin_pass({stage_.timed_size(), stage_.size()}, Pass::parallel);
    auto stations = std::span(stations_.all).subspan(stations_.first_parallel);
    while (backlog_.size() > 0) {
      Halt halt;
      parallel_for(stations.size(), stations.size(), [&](std::size_t index, unsigned /*worker*/) {
        try {
          work_off(stations, index, progress, halt);
        } catch (const hosting::LibraryDidNotStart&) {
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

  void work_off(std::span<const std::unique_ptr<hosting::Station>> stations, std::size_t index,
                Progress& progress, Halt& halt) {
    hosting::Station& station = *stations[index];
    Pace pace(1s);
    const Backlog::Cut cut = cut_for(pace, 2 * stations.size());
    const std::uint64_t kills_before = stations_.gauge->memory().kills;
    std::optional<Range> batch;
    // One station starts at the front, which no other would take.
    while (!halt.now &&
           (batch = index == 0 && !batch ? backlog_.take_lowest(cut) : backlog_.take_after(batch, cut))) {
      const BatchResult result = make_calls(station, *batch, Pass::parallel, pace, progress);
      store(result, Pass::parallel);
      if (result.fault && stations_.gauge->memory().kills > kills_before && stations.size() > 1)
        halt.crowded = halt.now = true;
      if (!result.alarming) continue;
      // A limit may have been passed only because of our own load.
      if (hosting::is_limit(result.fault->outcome.cause)) halt.crowded = true;
      halt.mostly_faults = halt.now = true;
    }
    release(station);
  }

  void judge(hosting::Station& station) {
    fault_watch_.judge(station);
    release(station);
  }

  Backlog::Cut cut_for(const Pace& pace, std::uint64_t sharers) const {
    return [this, &pace, sharers](Range front) {
      return stage_.batch_end(
          {front.first, std::min(front.end, front.first + pace.next_size(backlog_.size() / sharers))});
    };
  }

  BatchResult make_calls(hosting::Station& station, Range batch, Pass pass, Pace& pace, Progress& progress) {
    BatchResult result{.first = batch.first, .cold = pace.cold()};
    const auto start = std::chrono::steady_clock::now();
    try {
      result.results = stage_.call(station, batch);
    } catch (const hosting::LibraryDidNotStart&) {
      backlog_.add(batch);
      throw;
    }
    hosting::Attempt& attempt = result.results.attempt;
    if (result.cold) host_start_ = std::chrono::steady_clock::now() - start - attempt.delays.elapsed;
    const Range sound{batch.first, batch.first + attempt.completed};
    fault_watch_.note_sound_calls(stage_.calls_in(sound));
    suspects_.note_sound(sound);
    pace.note(attempt);
    if (attempt.fault.failed()) {
      result.fault = set_aside(batch, attempt, progress);
      result.alarming =
          result.fault->blame == store::Blame::suspected && !options_.keep_going && fault_watch_.note_fault();
      // The fault has lost their clocks. Every scored call of the sample must be timed, so they are made
      // again.
      if (pass == Pass::timed) {
        backlog_.add(sound);
        attempt.completed = 0;
      }
    }
    progress.advance(stage_.calls_in({batch.first, batch.first + attempt.completed}));
    return result;
  }

  // Puts back what the fault kept from being done. Where it could lie in one of several calls, they go
  // back in parts, the likeliest alone, so that it is found in a few steps.
  store::FaultRecord set_aside(Range batch, const hosting::Attempt& attempt, Progress& progress) {
    const std::uint64_t first = batch.first + attempt.completed;
    const std::uint64_t last = batch.first + attempt.last_suspect;
    backlog_.add({last + 1, batch.end});
    if (first == last) {
      const std::uint64_t put_off =
          suspects_.note_fault(last, host_start_.load() + attempt.delays.elapsed - attempt.clocks.wall);
      progress.set_time_put_off(suspects_.time_needed());
      progress.advance(1 + put_off);
    } else {
      const std::uint64_t middle = first + (last - first) / 2;
      for (const Range part : {Range{first, middle}, Range{middle, last}, Range{last, last + 1}})
        backlog_.add(part);
    }
    return {stage_.id(), options_.round, last,
            first == last ? store::Blame::suspected : store::Blame::unlocated, attempt.fault};
  }

  // A fault may have come from the calls before it, or from the load that we put on the machine.
  void retry_suspects() {
    std::set<std::uint64_t> positions = suspects_.faulted();
    positions.insert(suspects_.put_off().begin(), suspects_.put_off().end());
    if (positions.empty()) return;
    Progress progress(stations_.observer, bilingual("Trying failed calls again, alone", "逐一重试失败的调用"),
                      positions.size());
    DisturbanceMeter meter(*stations_.gauge);
    std::optional<FaultStreaks> streaks;
    if (stage_.layout() != nullptr && options_.give_up_after) streaks.emplace(*stage_.layout());
    for (const std::uint64_t position : positions) {
      const bool put_off = suspects_.put_off().contains(position);
      BatchResult result = put_off && streaks && streaks->at(position) >= *options_.give_up_after
                               ? failed_call(position, {hosting::Step::verify, hosting::Cause::given_up})
                               : call_alone(position);
      // Each charge has its suspicion, or it would be taken to undo a restart.
      if (put_off && result.fault)
        recorder_.add({.faults = {{stage_.id(), options_.round, position, store::Blame::suspected,
                                   result.fault->outcome}}});
      if (streaks)
        result.fault ? streaks->note_fault(position) : streaks->note_sound({position, position + 1});
      // The call that is scored is timed, so crashing once on the slow ones gains nothing.
      const bool timed = !result.fault && position < stage_.timed_size();
      if (timed) result.disturbance = meter.note_batch(result.results.attempt, true);
      store(result, timed ? Pass::timed : Pass::retry);
      progress.advance();
    }
  }

  BatchResult call_alone(std::uint64_t position) {
    hosting::Station& station = *stations_.all.front();
    const std::uint64_t kills_before = stations_.gauge->memory().kills;
    BatchResult result{
        .first = position, .cold = true, .results = stage_.call(station, {position, position + 1})};
    release(station);
    const hosting::Outcome fault = result.results.attempt.fault;
    if (!fault.failed()) return result;
    if (stations_.gauge->memory().kills > kills_before && !options_.keep_going) {
      const std::uint64_t mebibytes = stations_.gauge->memory().limit.value_or(0) >> 20;
      throw InputError(bilingual(
          "the system ended the library for want of memory, before it had reached --memory-limit. This "
          "container or job may use only {} MiB. "
          "Give it more and repeat the command, which goes on from here; or add --keep-going to charge such "
          "calls to the library.",
          "算法库尚未达到 --memory-limit 即因内存不足被系统终止：本容器或作业只能使用 {} MiB。"
          "请增加内存后重新执行同一命令，检测将继续进行；也可加上 --keep-going，将此类调用计为算法库失败。",
          mebibytes));
    }
    return failed_call(position, fault);
  }

  BatchResult failed_call(std::uint64_t position, const hosting::Outcome& fault) const {
    return {.first = position,
            .results = {.attempt = {.completed = 1},
                        .images = {{fault}},
                        .scores = {hosting::failed_score(fault.cause)}},
            .fault = {{stage_.id(), options_.round, position, store::Blame::charged, fault}}};
  }

  void excuse_salted_features() {
    std::vector<store::BatchRecord> batches = recorder_.read().batches;
    std::erase_if(batches, [&](const auto& batch) { return !is_ours(batch) || batch.changed == 0; });
    excuse_changes(batches, stage_, *stations_.all.front());
    for (DisturbedBatch& one : disturbed_) {
      const auto found = std::ranges::find(batches, one.batch.first, &store::BatchRecord::first);
      if (found != batches.end()) one.batch = *found;
    }
    recorder_.add({.batches = std::move(batches)});
  }

  // Timed batches come from one thread at a time.
  void store(const BatchResult& result, Pass pass) {
    const hosting::Attempt& attempt = result.results.attempt;
    store::Records records = attempt.completed > 0 ? records_of(result, pass) : store::Records();
    if (result.fault) records.faults.push_back(*result.fault);
    if (result.disturbance) {
      disturbed_.push_back({records.batches.front(), *result.disturbance});
      records.facts.merge(facts::disturbance(records.batches.front(), *result.disturbance).facts);
    }
    if (!result.fault && attempt.peak_threads > 0)
      records.facts.merge(facts::threads(attempt.peak_threads).facts);
    recorder_.add(std::move(records));
  }

  store::Records records_of(const BatchResult& result, Pass pass) {
    const hosting::Attempt& attempt = result.results.attempt;
    store::Records records = stage_.store(result.first, result.results,
                                          options_.round == 0 ? Use::keep : Use::check_against_stored);
    store::BatchRecord& batch = records.batches.front();
    batch.stage = stage_.id();
    batch.round = options_.round;
    batch.first = result.first;
    batch.count = attempt.completed;
    batch.calls = stage_.calls_in({result.first, result.first + attempt.completed});
    batch.session = options_.session;
    batch.pass = pass;
    batch.cold = result.cold;
    batch.cut_short = attempt.fault.failed();
    note_clocks(batch, attempt);
    batch.peak_memory_bytes = batch.cut_short ? 0 : attempt.peak_memory_bytes;
    if (pass != Pass::timed) batch.image_nanoseconds.clear();
    return records;
  }

  void release(hosting::Station& station) {
    const hosting::Outcome outcome = station.release();
    if (outcome.failed()) recorder_.add(facts::finding(kFreeFailed.note(hosting::describe(outcome))));
  }

  Stage& stage_;
  const History& history_;
  Stations& stations_;
  store::Recorder& recorder_;
  const RoundOptions options_;
  FaultWatch fault_watch_;
  Backlog backlog_;

  Suspects suspects_;
  std::vector<DisturbedBatch> disturbed_;
  std::atomic<std::chrono::nanoseconds> host_start_{};  // what the last one took
};

}  // namespace

void complete_stage(Stage& stage, const History& history, Stations& stations, store::Recorder& recorder,
                    const RoundOptions& options) {
  StageWork(stage, history, stations, recorder, options).complete();
}

}  // namespace iriseval::run
