#pragma once

#include "reference/plane.hpp"

namespace iriseval::reference {

// The grey to expect at each place in one iris, under that image's uneven light.
struct IrisTone {
  static constexpr int kRingCount = 8;

  // `depth` runs from 0 at the pupil to 1 at the limbus.
  float at(float depth, float x) const {
    const float place = std::clamp(depth * kRingCount - 0.5F, 0.F, kRingCount - 1.001F);
    const int ring = static_cast<int>(place);
    const float grey = rings[ring] + (place - ring) * (rings[ring + 1] - rings[ring]);
    return grey * (1 + tilt * (x - iris.x));
  }

  Circle pupil, iris;
  std::array<float, kRingCount> rings{};
  float tilt = 0;    // the relative change in brightness for each pixel to the right
  float spread = 0;  // the relative standard deviation of the texture
};

IrisTone iris_tone(const Plane& grey, const Plane& hidden, Circle pupil, Circle iris);

}  // namespace iriseval::reference
