#include "reference/iris_tone.hpp"

namespace iriseval::reference {
namespace {

constexpr float kLeastSpread = 0.03F;

struct ToneSample {
  float right;      // of the centre
  float departure;  // relative to the tone of its ring
};

// Fills in tone.rings from the lower half, where lashes are few.
std::vector<ToneSample> sample_rings(const Plane& grey, const Plane& hidden, IrisTone& tone) {
  std::vector<ToneSample> samples;
  const Circle pupil = tone.pupil, iris = tone.iris;
  float level = 1;  // a ring that is wholly hidden takes its neighbour's
  for (int ring = 0; ring < IrisTone::kRingCount; ++ring) {
    const float depth = (ring + 0.5F) / IrisTone::kRingCount;
    const Circle path{std::lerp(pupil.x, iris.x, depth), std::lerp(pupil.y, iris.y, depth),
                      std::lerp(pupil.radius, iris.radius, depth)};
    std::vector<Point> places;
    std::vector<float> values;
    for (const Point direction : directions<128>()) {
      const Point place = path.at(direction, path.radius);
      if (direction.y < 0 || hidden.nearest(place) > 0) continue;
      places.push_back(place);
      values.push_back(grey.nearest(place));
    }
    if (!values.empty()) level = std::max(1.F, quantile(values, 0.55F));
    tone.rings[ring] = level;
    for (const Point place : places) {
      samples.push_back({place.x - iris.x, grey.nearest(place) / level - 1});
    }
  }
  return samples;
}

}  // namespace

IrisTone iris_tone(const Plane& grey, const Plane& hidden, Circle pupil, Circle iris) {
  IrisTone tone{pupil, iris};
  const std::vector<ToneSample> samples = sample_rings(grey, hidden, tone);
  float moment = 0, inertia = 1;
  for (const ToneSample& sample : samples) {
    moment += sample.right * std::clamp(sample.departure, -0.3F, 0.3F);
    inertia += sample.right * sample.right;
  }
  tone.tilt = moment / inertia;

  // Lashes only darken, so the brighter samples show the spread of the texture, unless the camera clips them.
  std::vector<float> brighter{0}, darker{0};
  for (const ToneSample& sample : samples) {
    const float miss = sample.departure - tone.tilt * sample.right;
    (miss >= 0 ? brighter : darker).push_back(std::abs(miss));
  }
  constexpr float kSigmaPerMedian = 1.48F;  // of a half-normal distribution
  tone.spread = std::max(kLeastSpread,
                         kSigmaPerMedian * std::max(quantile(brighter, 0.5F), 0.5F * quantile(darker, 0.5F)));
  return tone;
}

}  // namespace iriseval::reference
