#include "reference/unrolling.hpp"

namespace iriseval::reference {

UnrolledIris unroll(const Outline& outline) {
  // A cell is up to two pixels each way, so it is the mean of four samples.
  constexpr int kSpokes = 2 * UnrolledIris::kColumns, kDepths = 2 * UnrolledIris::kRows;
  constexpr float kDeepest = 0.91F;  // beyond lies the blurred limbus, and little texture
  constexpr int kSide = CloseUp::kSide;
  const CloseUp& close_up = outline.close_up;
  UnrolledIris unrolled;
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const Point direction = turned(directions<kSpokes>()[spoke], {0, -1});
    const Point inner = outline.pupil.at(direction), outer = outline.iris.at(direction);
    std::array<int, kDepths> corners, nearest;
    std::array<float, kDepths> across, down;
#pragma omp simd
    for (int i = 0; i < kDepths; ++i) {
      const float depth = kDeepest * (i + 0.5F) / kDepths;
      const float x = std::min(std::max(inner.x + depth * (outer.x - inner.x), 0.F), kSide - 1.001F);
      const float y = std::min(std::max(inner.y + depth * (outer.y - inner.y), 0.F), kSide - 1.001F);
      corners[i] = static_cast<int>(y) * kSide + static_cast<int>(x);
      nearest[i] = nearest_index(y) * kSide + nearest_index(x);
      across[i] = x - static_cast<int>(x);
      down[i] = y - static_cast<int>(y);
    }
    for (int i = 0; i < kDepths; ++i) {
      if (outline.unusable.values[nearest[i]] > 0) continue;
      unrolled.grey[i / 2][spoke / 2] += close_up.grey.between(corners[i], across[i], down[i]) / 4;
      unrolled.visible[i / 2][spoke / 2] += 0.25F;
    }
  }
  for (std::size_t i = 0; i < unrolled.grey.values.size(); ++i) {
    unrolled.grey.values[i] /= std::max(unrolled.visible.values[i], 0.25F);
  }
  const float inner = outline.pupil.circle.radius, outer = outline.iris.circle.radius;
  for (int row = 0; row < UnrolledIris::kRows; ++row) {
    const float radius = std::lerp(inner, outer, (row + 0.5F) / UnrolledIris::kRows);
    const float cell_area =
        kFullTurn * radius / UnrolledIris::kColumns * std::max(1.F, outer - inner) / UnrolledIris::kRows;
    unrolled.noise[row] = close_up.noise / std::sqrt(cell_area);
  }
  return unrolled;
}

}  // namespace iriseval::reference
