#include "reference/eyelids.hpp"

#include <optional>

#include "reference/folding.hpp"

namespace iriseval::reference {
namespace {

constexpr int kRoom = 80;    // zeros above and below the steps, into which a slanting lid may run
constexpr int kLidStep = 2;  // the search runs at half size

// One row for each column of the half-size image: from -1 where it darkens downwards to 1 where it
// brightens. The edge of the pupil is left out, and what is hidden.
Plane downward_steps(const Plane& grey, const Plane& hidden, Circle pupil) {
  Plane half(grey.height / kLidStep, grey.width / kLidStep);
  for (int x = 0; x < half.height; ++x) {
    for (int y = 0; y < half.width; ++y) {
      const float *above = grey[2 * y] + 2 * x, *below = grey[2 * y + 1] + 2 * x;
      half[x][y] = (above[0] + above[1] + below[0] + below[1]) / 4;
    }
  }
  constexpr int kLash = 2;  // closing over this reach removes lashes and keeps the margin
  half = blurred(closed(half, 0, kLash), 0.8F, 1.2F);
  const float noise_floor = 1 + 0.1F * quantile(half, 0.5F);
  Plane steps(half.width, half.height);
  for (int x = 0; x < half.height; ++x) {
#pragma omp simd
    for (int y = 1; y < half.width - 1; ++y) {
      const Point place{kLidStep * x + 0.5F, kLidStep * y + 0.5F};
      const float step = (half[x][y + 1] - half[x][y - 1]) / (half[x][y] + noise_floor);
      const float to_pupil = pupil.distance_to(place);
      // Within the pupil a lid is a plain edge, and anything faint is the glow of a lamp.
      const float half_step = to_pupil < 0 ? 0.5F : 0.08F;
      const bool explained = std::abs(to_pupil) < 7.F || hidden[kLidStep * y][kLidStep * x] > 0;
      steps[x][y] = explained ? 0 : step / (std::abs(step) + half_step);
    }
  }
  // Shading darkens steadily, and is no edge.
  const Plane trend = filtered_across(steps, gaussian(6.F), Sides::repeat);
  Plane padded(steps.width + 2 * kRoom, steps.height);
  for (int x = 0; x < steps.height; ++x) {
    for (int y = 0; y < steps.width; ++y) padded[x][kRoom + y] = steps[x][y] - 0.5F * trend[x][y];
  }
  return padded;
}

struct LidKind {
  int outwards;  // the direction of y from the pupil to the lid
  int least_curve, greatest_curve;
  float dark_lid;    // the worth of an edge whose lid side is the darker one
  float inner_bias;  // of the several edges of a lid, the margin is the one nearest to the pupil
};
constexpr LidKind kUpperKind{-1, 1, 7, 1, 0.3F}, kLowerKind{1, 0, 5, 0.4F, 0.2F};

constexpr int kGreatestTilt = 16;  // 48 degrees

// The middle of the lid lies from `first` to `last`. A slope far from `likely_slope` needs a clearer edge.
Eyelid best_eyelid(const Plane& steps, Circle iris, LidKind kind, float first, float last,
                   std::optional<float> likely_slope) {
  const int outwards = kind.outwards;
  const int top = std::max(0, static_cast<int>(first / kLidStep));
  const int bottom = std::min(steps.width - 2 * kRoom, static_cast<int>(last / kLidStep));
  const int left = std::max(0, static_cast<int>((iris.x - iris.radius) / kLidStep));
  const int right = std::min(steps.height, static_cast<int>((iris.x + iris.radius) / kLidStep));
  Eyelid best{{iris.x, iris.y + 4 * outwards * iris.radius}, 0, 0};
  if (top >= bottom) return best;
  float best_score = 0.12F;
  std::vector<float> means(bottom - top);
  std::vector<const float*> columns((right - left + 1) / 2);
  const std::vector<float> weights(columns.size(), static_cast<float>(outwards) / columns.size());
  for (int tilt = -kGreatestTilt; tilt <= kGreatestTilt; ++tilt) {
    const float slope = (0.04F + 0.0018F * std::abs(tilt)) * tilt;
    const float turn = likely_slope ? std::atan(double{slope}) - std::atan(double{*likely_slope}) : 0;
    const float prior = 1 / (1 + 2.F * turn * turn);
    for (int curve = kind.least_curve; curve <= kind.greatest_curve; ++curve) {
      const Eyelid shape{{iris.x, 0}, slope, -outwards * 0.06F * curve / iris.radius};
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const int x = left + 2 * i;
        columns[i] = steps[x] + top +
                     std::clamp(nearest_index(shape.y_at(kLidStep * x) / kLidStep + kRoom), 0, 2 * kRoom);
      }
      fold_sum(columns, weights, means);
      for (int y = top; y < bottom; ++y) {
        const float brightening = means[y - top];
        const float clarity = prior * std::max(brightening, -kind.dark_lid * brightening);
        if (1.4F * clarity <= best_score) continue;  // at any height
        const float middle = kLidStep * y + 0.5F;
        const float height = outwards * (middle - iris.y) / iris.radius;
        const float score = clarity * (1 - kind.inner_bias * height);
        // The more iris a lid would cover, the clearer it must be.
        if (score <= best_score || score < 0.4F * (1 - height)) continue;
        best_score = score;
        best = {{iris.x, middle}, shape.slope, shape.bend};
      }
    }
  }
  return best;
}

}  // namespace

Eyelids find_eyelids(const Plane& grey, const Plane& hidden, Circle pupil, Circle iris) {
  const Plane steps = downward_steps(grey, hidden, pupil);
  const float reach = 1.25F * iris.radius;
  const Eyelid upper =
      best_eyelid(steps, iris, kUpperKind, iris.y - reach, pupil.y - 0.2F * pupil.radius, std::nullopt);
  // A tilted head tilts both lids.
  const auto slope = upper.bend != 0 ? std::optional(upper.slope) : std::nullopt;
  return {upper, best_eyelid(steps, iris, kLowerKind, pupil.y + 0.7F * pupil.radius, iris.y + reach, slope)};
}

}  // namespace iriseval::reference
