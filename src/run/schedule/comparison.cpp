#include "run/schedule/comparison.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "run/store/evidence.hpp"

namespace iriseval::run {

ComparisonStage::ComparisonStage(const History& history, const store::RunFolder& folder, unsigned jobs)
    : scores_(File(folder.scores(), O_RDWR | O_CREAT), history.comparison_order(), history.score_layout()),
      features_(scores_.images().size()) {
  // 8.3: the comparisons are made on what the feature files hold.
  parallel_for(features_.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    features_[index] = stored_feature(folder, history.records.features.at(index_of(scores_.images()[index])));
  });
}

std::uint64_t ComparisonStage::batch_end(Range wanted) const {
  return std::min(
      {wanted.end, wanted.first + protocol::kMaxCells, scores_.layout().tile_at(wanted.first).end_cell()});
}

store::BatchRecord ComparisonStage::keep(std::uint64_t first, std::span<const float> scores) const {
  store::BatchRecord batch{.sha256 = scores_.write(first, scores)};
  const std::uint32_t diagonal = scores.size() - calls_in({first, first + scores.size()});
  if (std::ranges::count_if(scores, [](float score) { return !std::isfinite(score); }) <= diagonal)
    return batch;

  batch.failed_by_cause.resize(protocol::kCauseCount);
  for (const float score : scores) ++batch.failed_by_cause[index_of(hosting::cause_of_score(score))];
  batch.failed_by_cause[index_of(hosting::Cause::none)] = 0;
  auto& unexplained = batch.failed_by_cause[index_of(hosting::Cause::not_finite)];
  unexplained -= std::min(unexplained, diagonal);
  return batch;
}

CallResults ComparisonStage::call(hosting::Station& station, Range batch) {
  const store::Tile& tile = scores_.layout().tile_at(batch.first);
  const std::span<const std::string> features = features_;
  hosting::Compared compared =
      station.compare({.rows = {tile.first_row, features.subspan(tile.first_row, tile.rows)},
                       .columns = {tile.first_column, features.subspan(tile.first_column, tile.columns)},
                       .first_cell = static_cast<std::uint32_t>(batch.first - tile.first_cell),
                       .count = static_cast<std::uint32_t>(batch.size())});
  return {.attempt = compared.attempt,
          .scores = std::move(compared.scores),
          .last_error_code = compared.last_error_code};
}

void ComparisonStage::warm_up(hosting::Station& station) {
  const hosting::FeaturePair pair{features_.front(), features_.back()};
  station.compare_apart(std::span(&pair, 1));
}

store::Records ComparisonStage::store(std::uint64_t first, const CallResults& results, Use use) {
  if (use == Use::keep) {
    store::Records kept =
        results.last_error_code != 0 ? facts::return_code(results.last_error_code) : store::Records();
    kept.batches = {keep(first, results.scores)};
    return kept;
  }
  store::BatchRecord batch;
  std::vector<float> stored;
  scores_.read(first, results.scores.size(), stored);
  for (std::size_t i = 0; i < stored.size(); ++i)
    batch.changed += hosting::same_score(stored[i], results.scores[i]) ? 0 : 1;
  return {.batches = {batch}};
}

}  // namespace iriseval::run
