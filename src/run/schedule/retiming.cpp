#include "run/schedule/retiming.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "run/schedule/disturbance.hpp"

namespace iriseval::run {
namespace {

constexpr std::uint32_t kMostTries = 2;
// After so many in a row the disturbance is taken to last, and the rest are not tried.
constexpr int kMostFutileTries = 4;

void try_again(std::span<DisturbedBatch> disturbed, Stage& stage, Stations& stations,
               store::Recorder& recorder) {
  hosting::Station& station = *stations.all.front();
  Progress progress(stations.observer, bilingual("Timing disturbed calls again", "对受干扰的调用重新计时"),
                    disturbed.size());
  DisturbanceMeter meter(*stations.gauge);
  const KeptToCores aside(stations.watching_cores);
  std::vector<store::BatchRecord> repeats;
  std::vector<std::optional<Disturbance>> disturbances;
  bool fresh = true;
  for (int futile = 0; repeats.size() < disturbed.size() && futile < kMostFutileTries; progress.advance()) {
    store::BatchRecord& repeat = repeats.emplace_back(disturbed[repeats.size()].batch);
    // A library may set itself up in its host's first call, and that is charged exactly as it was at first.
    if (repeat.cold) {
      station.release();
    } else if (fresh) {
      stage.warm_up(station);
    }
    CallResults results = stage.call(station, {repeat.first, repeat.first + repeat.count});
    const bool was_fresh = std::exchange(fresh, results.attempt.fault.failed());
    disturbances.push_back(fresh ? std::nullopt
                                 : meter.note_batch(results.attempt, was_fresh || repeat.cold));
    futile = disturbances.back() ? futile + 1 : 0;
    if (fresh) continue;
    const store::BatchRecord checked =
        stage.store(repeat.first, results, Use::check_against_stored).batches.front();
    note_clocks(repeat, results.attempt);
    repeat.image_nanoseconds = checked.image_nanoseconds;
    repeat.changed = checked.changed;
  }
  station.release();
  excuse_changes(repeats, stage, station);

  for (std::size_t index = 0; index < repeats.size(); ++index) {
    auto& [batch, disturbance] = disturbed[index];
    const std::uint32_t tries = disturbances[index] ? disturbance.tries + 1 : kMostTries;
    store::Records records;
    if (repeats[index].changed == 0 && repeats[index].host < batch.host) {
      repeats[index].changed = batch.changed;
      batch = repeats[index];
      disturbance = disturbances[index].value_or(Disturbance{.host = batch.host});
      disturbance.retimed = true;
      records.batches = {batch};
    }
    disturbance.tries = tries;
    records.facts = facts::disturbance(batch, disturbance).facts;
    recorder.add(std::move(records));
  }
}

}  // namespace

void time_again(std::vector<DisturbedBatch> disturbed, Stage& stage, Stations& stations,
                store::Recorder& recorder) {
  for (std::uint32_t tries = 0; tries < kMostTries; ++tries) {
    std::erase_if(disturbed, [](const DisturbedBatch& one) { return one.disturbance.tries >= kMostTries; });
    if (disturbed.empty()) return;
    const auto quiet = stations.observer.keep_quiet();
    std::ranges::sort(disturbed, std::greater(),
                      [](const DisturbedBatch& one) { return one.disturbance.lost; });
    recorder.set_timing(true);
    try_again(disturbed, stage, stations, recorder);
    recorder.set_timing(false);
  }
}

void excuse_changes(std::span<store::BatchRecord> batches, Stage& stage, hosting::Station& station) {
  const std::set<std::uint64_t> harmless = stage.take_harmless_changes(station);
  station.release();
  for (store::BatchRecord& batch : batches) {
    batch.changed -= std::min<std::uint32_t>(
        batch.changed,
        std::distance(harmless.lower_bound(batch.first), harmless.lower_bound(batch.first + batch.count)));
  }
}

void note_clocks(store::BatchRecord& batch, const hosting::Attempt& attempt) {
  batch.host = attempt.clocks.host;
  batch.wall = attempt.clocks.wall;
  batch.cpu = attempt.clocks.cpu;
}

}  // namespace iriseval::run
