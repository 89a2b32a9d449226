#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scores/metrics/binning.hpp"

namespace iriseval::metrics {

// The impostor scores in one bin.
struct Bin {
  std::uint64_t count = 0;
  std::uint64_t on_edge = 0;  // those equal to its lower edge
  double least_above_edge = kInfinity;
};

// Counts one thread's scores in the bins. Most cells of the binning's grid soon turn out to hold no edge and
// to lie above their bin's least score. In such a cell, called plain here, a score need only be counted.
class BinCounter {
 public:
  explicit BinCounter(const Binning& binning);

  // Finite similarities, kPieceSize at most. Gives the level of each.
  void add(std::span<const double> scores, std::uint8_t* levels);

  // `lowest` is that of all the scores added.
  std::vector<Bin> finish(double lowest) &&;

 private:
  // Returns the score's level.
  std::uint8_t add_to_bin(double score, std::uint32_t cell);
  void count_in_bin(std::uint32_t cell, std::uint64_t count);

  const Binning& binning_;
  std::vector<Bin> bins_;
  std::vector<std::uint16_t> cells_;  // a count, above a byte that holds a plain cell's level
};

}  // namespace iriseval::metrics
