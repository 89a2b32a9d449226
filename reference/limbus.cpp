#include "reference/limbus.hpp"

#include <numeric>

#include "reference/folding.hpp"

// The search runs in log-polar coordinates about the pupil. There, all circles whose centres are
// displaced by the same share of their radius have one shape, so one sum of shifted rays scores
// every radius at once, whatever the camera's scale.
namespace iriseval::reference {
namespace {

constexpr int kRayCount = 96;
constexpr float kLogStep = 0.016F;
constexpr int kShiftRoom = 20;        // steps at either end of a ray that only displaced circles reach
constexpr float kLeastRatio = 1.25F;  // of iris to pupil radius
constexpr float kHalfStep = 0.12F;    // the relative step in brightness that counts half
constexpr int kHeadTilt = 7;          // in rays: 26 degrees
constexpr int kSizes = 104;           // which reach a ratio of 6.5

// The lids hide the top and bottom, the upper lid more.
float ray_weight(Point direction) {
  const float limit = direction.y < 0 ? 0.45F : 1.05F;
  const float height = direction.y / limit;
  return std::max(0.F, 1 - height * height);
}

// The far side of a lash, or of the frame of glasses, would pass for a limbus. Faint lines stay, as the
// limbus of some eyes is little more than one.
Plane without_black_lines(Plane rays) {
  constexpr int kReach = 4;
  constexpr float kFaint = 0.4F;  // a share of the grey on both sides
  const Plane filled = closed(rays, kReach, 0);
  for (std::size_t i = 0; i < rays.values.size(); ++i) {
    const float depth = filled.values[i] - rays.values[i];
    rays.values[i] += depth * std::min(std::max(5 * (depth / (filled.values[i] + 1) - kFaint), 0.F), 1.F);
  }
  return rays;
}

// One row a ray: from -1 where the image darkens outwards to 1 where it brightens.
Plane outward_steps(const Plane& grey, Circle pupil, const std::vector<float>& radii) {
  const int count = radii.size();
  Plane rays(count, kRayCount);
  for (int ray = 0; ray < kRayCount; ++ray) {
    for (int i = 0; i < count; ++i) {
      rays[ray][i] = grey.interpolated(pupil.at(directions<kRayCount>()[ray], radii[i]));
    }
  }
  rays = blurred(without_black_lines(std::move(rays)), 1.2F, 0.6F);
  // Nearer in, the pupil's own edge would answer.
  const int first = std::ranges::lower_bound(radii, 1.2F * pupil.radius + 2) - radii.begin();
  Plane steps(count, kRayCount);
  std::vector<float> mean_within(count);
  for (int ray = 0; ray < kRayCount; ++ray) {
    const float* in = rays[ray];
    const float *before = rays[(ray + kRayCount - 1) % kRayCount], *after = rays[(ray + 1) % kRayCount];
    float sum = 0;
    for (int i = first; i < count; ++i) {
      sum += in[i];
      mean_within[i] = sum / (i - first + 1);
    }
    for (int i = first; i + 2 < count; ++i) {
      // Shading changes over a long way, and a limbus over a short one.
      const float shading = (in[std::min(i + 8, count - 1)] - in[std::max(i - 8, first - 2)]) / 4;
      // A gentle fall is vignetting, which may all but cancel the step.
      const float vignetting = std::max(0.F, 0.06F * in[i] - std::abs(shading + 0.06F * in[i]));
      const float step = (in[i + 2] - in[i - 2] - 0.3F * shading + 0.5F * vignetting) / (in[i] + 1);
      // A lid or a lash crosses the ray at a slant.
      const float slant = std::abs(after[i] - before[i]) / (in[i] + 1);
      // What is far darker than all that lies within it is no iris, but a thick frame or hair.
      const float trust = std::min(std::max((in[i - 4] / (mean_within[i] + 1) - 0.4F) / 0.3F, 0.F), 1.F);
      steps[ray][i] = std::min(step, trust * step) / (std::abs(step) + kHalfStep + slant);
    }
  }
  return steps;
}

struct Placement {
  Point offset{};  // of the centre from the pupil's, in iris radii
  int tilt = 0;    // of the head, in rays
  int size = 0;
  float score = 0;
};

// Neither a very wide nor a very narrow pupil is common.
constexpr std::array<float, kSizes> kWidthPriors = [] {
  std::array<float, kSizes> priors{};
  for (int i = 0; i < kSizes; ++i) priors[i] = std::min({1.F, 0.3F + i * 0.026F, 1 - 0.012F * (i - 65)});
  return priors;
}();

// The rays of one side of an upright eye.
struct Fan {
  std::vector<int> rays;
  std::vector<float> weights;  // with the other side's, they add up to 1
};

Fan fan_towards(float side) {
  Fan fan;
  for (int ray = 0; ray < kRayCount; ++ray) {
    const Point direction = directions<kRayCount>()[ray];
    if (side * direction.x <= 0 || ray_weight(direction) == 0) continue;
    fan.rays.push_back(ray);
    fan.weights.push_back(ray_weight(direction));
  }
  const float total = 2 * std::accumulate(fan.weights.begin(), fan.weights.end(), 0.F);
  for (float& weight : fan.weights) weight /= total;
  return fan;
}

std::array<float, kSizes> sums_over(const Fan& fan, const Plane& steps, Point offset, int tilt) {
  const auto& units = directions<kRayCount>();
  const float squared = offset.x * offset.x + offset.y * offset.y;
  std::array<const float*, kRayCount / 2> rows;
  for (std::size_t i = 0; i < fan.rays.size(); ++i) {
    const int ray = (fan.rays[i] + tilt + kRayCount) % kRayCount;
    // To second order, the logarithm of the distance at which the ray meets a unit circle.
    const float log_reach = offset.x * units[ray].x + offset.y * units[ray].y - squared / 2;
    rows[i] = steps[ray] + nearest_index(log_reach * (1 / kLogStep) + kShiftRoom);
  }
  std::array<float, kSizes> sums;
  fold_sum({rows.data(), fan.rays.size()}, fan.weights, sums);
  return sums;
}

Placement best_size(const Plane& steps, Point offset, int tilt, int smallest) {
  static const Fan left_fan = fan_towards(-1), right_fan = fan_towards(1);
  const auto left = sums_over(left_fan, steps, offset, tilt),
             right = sums_over(right_fan, steps, offset, tilt);
  Placement best{offset, tilt};
  for (int i = std::max(0, smallest); i < kSizes; ++i) {
    // An edge on one side alone is more often a lid or a shadow.
    const float score = kWidthPriors[i] * (left[i] + right[i] - 0.25F * std::abs(left[i] - right[i]));
    if (score > best.score) best = {offset, tilt, i, score};
  }
  // Each of these is less common: a displaced pupil, a tilted head.
  best.score *= (1 - 14.F * offset.x * offset.x - 15.F * offset.y * offset.y) * (tilt == 0 ? 1 : 0.88F);
  return best;
}

}  // namespace

ScoredCircle find_limbus(const Plane& grey, Circle pupil, float least_radius) {
  std::vector<float> radii(kSizes + 2 * kShiftRoom);
  for (std::size_t i = 0; i < radii.size(); ++i) {
    const double steps_out = static_cast<double>(i) - kShiftRoom;
    radii[i] = kLeastRatio * pupil.radius * std::exp(kLogStep * steps_out);
  }
  const Plane steps = outward_steps(grey, pupil, radii);
  const int smallest = std::ranges::lower_bound(radii, least_radius) - radii.begin() - kShiftRoom;

  Placement best;
  const auto consider = [&](Point offset, int tilt) {
    const Placement tried = best_size(steps, offset, tilt, smallest);
    if (tried.score > best.score) best = tried;
  };
  for (const int tilt : {0, -kHeadTilt, kHeadTilt}) {
    for (int down = -2; down <= 2; ++down) {
      for (int across = -4; across <= 4; ++across) consider({0.04F * across, 0.06F * down}, tilt);
    }
  }
  const Placement rough = best;
  for (int down = -1; down <= 1; ++down) {
    for (int across = -2; across <= 2; ++across) {
      consider({rough.offset.x + 0.015F * across, rough.offset.y + 0.03F * down}, rough.tilt);
    }
  }
  const float radius = radii[best.size + kShiftRoom];
  return {{pupil.x + best.offset.x * radius, pupil.y + best.offset.y * radius, radius}, best.score};
}

}  // namespace iriseval::reference
