#include "metrics/ladder.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/wide_loop.hpp"

namespace iriseval::metrics {
namespace {

IRISEVAL_WIDE_LOOP void find_cells(std::span<const double> scores, double origin, double cells_per_unit,
                                   double last_cell, std::uint32_t* cells) {
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double place = (scores[i] - origin) * cells_per_unit;
    cells[i] = static_cast<std::int32_t>(std::min(std::max(place, 0.0), last_cell));
  }
}

}  // namespace

Ladder::Ladder(std::span<const double> genuine, Orientation orient) {
  if (genuine.size() >= std::numeric_limits<std::uint32_t>::max()) {
    throw InputError("{} genuine scores are more than the 4 billion that can be analysed", genuine.size());
  }
  rungs_.reserve(genuine.size() + 2);
  rungs_.push_back(-infinity);
  for (const double score : genuine) {
    if (std::isfinite(score)) rungs_.push_back(orient(score));
  }
  const std::uint64_t failed = genuine.size() + 1 - rungs_.size();
  hwy::Sorter()(rungs_.data() + 1, rungs_.size() - 1, hwy::SortAscending());
  rungs_.push_back(infinity);

  rejected_.reserve(rungs_.size());
  rejected_.push_back(failed);
  for (std::size_t place = 1; place < rungs_.size(); ++place) {
    if (rungs_[place] == rungs_[rejected_.size() - 1]) continue;
    rungs_[rejected_.size()] = rungs_[place];
    rejected_.push_back(failed + place - 1);
  }
  rungs_.resize(rejected_.size());
  lay_grid();
  gather_levels();
}

// The grid only speeds the search, so a few far-off scores are left to its end cells.
void Ladder::lay_grid() {
  const std::size_t count = bins() - 1;
  const std::size_t cells = std::clamp<std::size_t>(2 * count, 1 << 12, 1 << 20);
  if (count > 1) {
    const double low = rungs_[1 + count / 8];
    const double high = rungs_[count - count / 8];
    origin_ = std::max(rungs_[1], low - 8 * (high - low));
    const double density = cells / (std::min(rungs_[count], high + 2 * (high - low)) - origin_);
    if (std::isnormal(density)) cells_per_unit_ = density;
  }
  lowest_bin_.resize(cells + 1);
  std::vector<std::uint32_t> cell_of_rung(count);
  find_cells(std::span(rungs_).subspan(1, count), origin_, cells_per_unit_, cells - 1, cell_of_rung.data());
  for (const std::uint32_t cell : cell_of_rung) ++lowest_bin_[cell + 1];
  std::partial_sum(lowest_bin_.begin(), lowest_bin_.end(), lowest_bin_.begin());
}

// Most cells hold no rung or one, which takes no branch to settle.
void Ladder::find_bins(std::span<const double> scores, std::uint32_t* bins) const {
  find_cells(scores, origin_, cells_per_unit_, lowest_bin_.size() - 2, bins);
  const double* const next_rung = rungs_.data() + 1;
  const std::uint32_t* const lowest_bin = lowest_bin_.data();
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double score = scores[i];
    const std::size_t cell = bins[i];
    std::size_t bin = lowest_bin[cell];
    bin += static_cast<std::size_t>(next_rung[bin] <= score);
    if (next_rung[bin] <= score) [[unlikely]] {
      bin = std::upper_bound(next_rung + bin + 1, next_rung + lowest_bin[cell + 1], score) - next_rung;
    }
    bins[i] = bin;
  }
}

// Four billion scores make under 220 levels.
void Ladder::gather_levels() {
  const std::uint64_t widest = std::max<std::uint64_t>(1, comparisons() / 32);
  level_of_bin_.resize(bins());
  std::uint8_t level = 0;
  std::uint64_t next = 0;
  for (std::size_t bin = 1; bin < bins(); ++bin) {
    if (rejected_[bin] >= next) {
      ++level;
      next = rejected_[bin] + std::clamp<std::uint64_t>(rejected_[bin] / 8, 1, widest);
    }
    level_of_bin_[bin] = level;
  }
}

}  // namespace iriseval::metrics
