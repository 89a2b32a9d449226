#include "reference/doubt.hpp"

namespace iriseval::reference {
namespace {

// The first three are shares of the step in grey from pupil to iris.
struct Greys {
  float sharpness;   // the part of the step that lies close to the pupil's edge
  float unevenness;  // the part that lies well within the pupil
  float scenery;     // by which sclera or skin is brighter than the iris, or lashes are darker
  float blotches;    // the share of the lower iris that is a glint, or about as dark as the pupil
};

Greys greys_of(const CloseUp& close_up, const Plane& hidden, const Boundary& pupil, const Boundary& iris) {
  const Plane& grey = close_up.grey;
  std::vector<float> steps{0}, sharpness{0}, slopes{0}, inside{0}, ring{0}, around;
  int glints = 0;
  for (const Point direction : directions<64>()) {
    const Point inner = pupil.at(direction), outer = iris.at(direction);
    for (const float depth : {0.2F, 0.35F, 0.5F, 0.65F, 0.8F}) {
      const Point place{std::lerp(inner.x, outer.x, depth), std::lerp(inner.y, outer.y, depth)};
      if (direction.y < -0.2F || hidden.nearest(place) > 0) continue;
      ring.push_back(grey.nearest(place));
      glints += close_up.glints.nearest(place) > 0 ? 1 : 0;
    }
    for (const float part : {0.9F, 1.05F, 1.2F})
      around.push_back(grey.nearest(iris.circle.at(direction, part * iris.circle.radius)));
    if (hidden.nearest(inner) > 0) continue;
    const float radius = pupil.radius_towards(direction);
    const float reach = std::min({0.7F * radius, 0.5F * (iris.radius_towards(direction) - radius), 18.F});
    const auto at = [&](float part) {
      return grey.interpolated(pupil.circle.at(direction, radius + part * reach));
    };
    const float darkest = std::min({at(-1), at(-0.5F), at(-1 / 3.F)});  // further in, lamps may glow
    const float near = at(1 / 3.F) - at(-1 / 3.F), far = at(1) - darkest;
    steps.push_back(far);
    sharpness.push_back(near / std::max({far, near, 1e-3F}));
    slopes.push_back(std::max(0.F, at(-0.5F) - at(-1)));
    inside.push_back(darkest);
  }
  const float step = std::max(1e-3F, quantile(steps, 0.5F)), dark = quantile(inside, 0.5F) + 0.4F * step;
  const auto blotches = glints + std::ranges::count_if(ring, [&](float value) { return value < dark; });
  // Overexposure leaves nothing brighter than the iris.
  const float tone = quantile(ring, 0.5F);
  const float scenery = std::max(quantile(grey, 0.97F) - tone, 0.7F * (tone - quantile(around, 0.03F)));
  return {quantile(sharpness, 0.5F), quantile(slopes, 0.5F) / step, scenery / step,
          static_cast<float>(blotches) / ring.size()};
}

// From 0 where `value` is `good` or better, to 1 where it is `bad` or worse.
float shortfall(float value, float good, float bad) {
  return std::clamp((value - good) / (bad - good), 0.F, 1.F);
}

struct Doubt {
  Refusal reason;
  float weight;
};

}  // namespace

std::optional<Refusal> doubt_about(const CloseUp& close_up, const Plane& hidden, const Contour& pupil,
                                   const Contour& iris) {
  const Greys greys = greys_of(close_up, hidden, pupil.boundary, iris.boundary);
  const float radius = iris.boundary.circle.radius, dilation = pupil.boundary.circle.radius / radius;
  // Both together are a dark spot on a plain ground.
  const float no_edge = shortfall(iris.support, 0.35F, 0), plain = shortfall(greys.scenery, 0.15F, 0);
  // Weights that add up to 1 refuse. Any picture has some small dark spot with a pale ring far around it, so
  // the smaller the circles, the clearer they must be.
  const std::array<Doubt, 4> doubts{
      {{Refusal::no_pupil, 0.55F * (1 - pupil.support) + 0.24F * shortfall(greys.sharpness, 0.9F, 0.3F) +
                               0.4F * shortfall(greys.unevenness, 0, 0.25F)},
       {Refusal::no_limbus, 0.47F * no_edge + 0.45F * plain + no_edge * plain},
       {Refusal::blotchy, 0.7F * shortfall(greys.blotches, 0.05F, 0.85F)},
       {Refusal::too_small,
        0.6F * shortfall(radius * close_up.scale, 55, 24) + 0.5F * shortfall(dilation, 0.3F, 0.1F)}}};
  float sum = 0;
  for (const Doubt& doubt : doubts) sum += doubt.weight;

  if (sum < 1) return std::nullopt;
  return std::ranges::max(doubts, {}, &Doubt::weight).reason;
}

}  // namespace iriseval::reference
