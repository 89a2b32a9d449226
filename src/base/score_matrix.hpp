#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.hpp"

namespace iriseval {

enum class ScoreDirection : std::uint8_t { similarity, distance };

inline ScoreDirection opposite(ScoreDirection direction) {
  return direction == ScoreDirection::similarity ? ScoreDirection::distance : ScoreDirection::similarity;
}

// As --score takes it.
constexpr const char* name_of(ScoreDirection direction) {
  return direction == ScoreDirection::distance ? "distance" : "similarity";
}

// scores[i * columns.size() + j] is IR_Alg_IrisVerifyF(rows[i], columns[j]), in the library's own scale.
// A score that is not finite is a failed comparison. A cell whose row and column are one image is no
// comparison at all, and its value means nothing.
struct ScoreTile {
  std::span<const ImageId> rows;
  std::span<const ImageId> columns;
  std::span<const float> scores;
};

// Every ordered pair of the extracted images, each in exactly one tile of about 1 MiB. It can be read any
// number of times, from many threads at once.
class ScoreMatrix {
 public:
  virtual ~ScoreMatrix() = default;

  // The images whose extraction succeeded, in the run's random order. A tile's rows and columns are
  // subspans of this.
  virtual std::span<const ImageId> images() const = 0;

  virtual std::size_t tile_count() const = 0;

  // The scores lie in `buffer` and last until it is next used.
  virtual ScoreTile read_tile(std::size_t tile, std::vector<float>& buffer) const = 0;
};

}  // namespace iriseval
