#include "model_eye.hpp"

#include "base/random.hpp"

namespace iriseval::reference {
namespace {

// Random values at 96 angles and 10 depths, the last column repeating the first.
Plane texture_grid(int seed, float contrast) {
  Plane grid(97, 10);
  if (seed == 0) return grid;
  Random random(seed);
  for (float& value : grid.values) value = random.uniform(-contrast, contrast);
  for (int y = 0; y < grid.height; ++y) grid[y][96] = grid[y][0];
  return grid;
}

// Lays `top` over `under` where `depth` is positive, with an edge two pixels wide.
float over(float under, float top, float depth) {
  return std::lerp(under, top, std::clamp(depth / 2 + 0.5F, 0.F, 1.F));
}

float scene_grey(const ModelEye& eye, const Plane& texture, Point place) {
  const float angle = std::atan2(place.y - eye.pupil.y, place.x - eye.pupil.x);
  const float from_pupil = eye.pupil.distance_to(place) - eye.oval * eye.pupil.radius * std::cos(2 * angle);
  const float to_limbus = -eye.iris.distance_to(place);
  float grey = 170;
  if (to_limbus > -1) {
    const float turns = (angle - eye.tilt) / kFullTurn + 2, depth = from_pupil / (from_pupil + to_limbus);
    grey = over(grey, 100 + texture.interpolated({96 * (turns - std::floor(turns)), 9 * depth}), to_limbus);
    grey = over(grey, eye.pupil_grey, -from_pupil);
  }
  for (const Circle glint : eye.glints) grey = over(grey, 255, -glint.distance_to(place));
  for (int lash = 0; lash < eye.lashes && place.y < eye.iris.y; ++lash) {
    grey = over(grey, 30, 1.5F - std::abs(place.x - eye.lash_x(lash)));
  }
  const float radius = eye.iris.radius;
  const Point upright =
      turned({place.x - eye.iris.x, place.y - eye.iris.y}, {std::cos(eye.tilt), -std::sin(eye.tilt)});
  const float bend = 0.2F * upright.x * upright.x / radius;
  return over(grey, 205,
              bend + std::max(-upright.y - eye.upper_lid * radius, upright.y - eye.lower_lid * radius));
}

}  // namespace

Drawing drawing_of(int width, int height, const std::function<float(int, int)>& grey) {
  Drawing drawing{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) drawing.pixels.push_back(std::lround(std::clamp(grey(x, y), 0.F, 255.F)));
  }
  return drawing;
}

Drawing ModelEye::drawn() const {
  const Plane grid = texture_grid(texture, contrast);
  Random random(noise_seed, 1);
  return drawing_of(width, height, [&](int x, int y) {
    const Point place{static_cast<float>(x), static_cast<float>(y)};
    return haze + gain * scene_grey(*this, grid, place) + noise * std::sqrt(3) * random.uniform(-1, 1);
  });
}

}  // namespace iriseval::reference
