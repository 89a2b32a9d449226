#include "scores/metrics/bin_counter.hpp"

#include <array>

namespace iriseval::metrics {
namespace {

constexpr std::uint8_t kNotPlain = 0xFF;
constexpr std::uint16_t kOneInCell = 1 << 8;

}  // namespace

BinCounter::BinCounter(const Binning& binning)
    : binning_(binning), bins_(binning.bins()), cells_(binning.cells(), kNotPlain) {}

void BinCounter::add(std::span<const double> scores, std::uint8_t* levels) {
  std::array<std::uint32_t, kPieceSize> cell_of;
  binning_.find_cells(scores, cell_of.data());
  std::uint16_t* const cells = cells_.data();
  for (std::size_t i = 0; i < scores.size(); ++i) {
    std::uint16_t& cell = cells[cell_of[i]];
    const std::uint16_t counted = cell += kOneInCell;
    levels[i] = counted;
    if (counted < kOneInCell) [[unlikely]]
      count_in_bin(cell_of[i], 256);
  }
  // Without a branch, since which cells are plain cannot be foreseen.
  std::array<std::uint16_t, kPieceSize> others;
  std::size_t other_count = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    others[other_count] = i;
    other_count += static_cast<std::size_t>(levels[i] == kNotPlain);
  }
  for (const std::uint16_t i : std::span(others).first(other_count))
    levels[i] = add_to_bin(scores[i], cell_of[i]);
}

std::uint8_t BinCounter::add_to_bin(double score, std::uint32_t cell) {
  const std::size_t index = binning_.bin_of(score, cell);
  const std::uint8_t level = binning_.level_of_bin()[index];
  Bin& bin = bins_[index];
  ++bin.count;
  const bool on_edge = score == binning_.edge(index);
  bin.on_edge += static_cast<std::uint64_t>(on_edge);
  bin.least_above_edge = std::min(bin.least_above_edge, on_edge ? kInfinity : score);
  // The least of bin 0 is the lowest of all, which finish() is told.
  if (!binning_.holds_edge(cell) && (index == 0 || binning_.cell_of(bin.least_above_edge) < cell)) {
    cells_[cell] = level;
  }
  return level;
}

void BinCounter::count_in_bin(std::uint32_t cell, std::uint64_t count) {
  if (cells_[cell] % kOneInCell != kNotPlain) bins_[binning_.lowest_bin(cell)].count += count;
}

std::vector<Bin> BinCounter::finish(double lowest) && {
  for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) count_in_bin(cell, cells_[cell] / kOneInCell);
  if (bins_.front().count > 0) bins_.front().least_above_edge = lowest;
  return std::move(bins_);
}

}  // namespace iriseval::metrics
