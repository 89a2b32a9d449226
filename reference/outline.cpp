#include "reference/outline.hpp"

#include "reference/contour.hpp"
#include "reference/doubt.hpp"
#include "reference/occlusion.hpp"

namespace iriseval::reference {
namespace {

// Written so that a NaN fails.
bool plausible(ImageView image, const Eye& eye) {
  const auto [pupil, iris] = eye;
  return iris.radius >= 16 && iris.radius <= std::min(image.width, image.height) && iris.x >= 0 &&
         iris.x < image.width && iris.y >= 0 && iris.y < image.height && pupil.radius >= 1 &&
         iris.distance_to({pupil.x, pupil.y}) < -pupil.radius;
}

// Mirrors its greys in the iris's, so that the later stages need know only one kind of pupil.
void darken_bright_pupil(Circle pupil, CloseUp& close_up) {
  Plane& grey = close_up.grey;
  const float inside = median_around(grey, pupil, 0.75F * pupil.radius),
              iris = median_around(grey, pupil, pupil.radius + 8);
  // Beside a glare, some of a dark pupil still shows.
  if (quantile_around(grey, pupil, 0.75F * pupil.radius, 0.15F) <= iris) return;

  const float pedestal = inside - iris;
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x) {
      const float distance = pupil.distance_to({static_cast<float>(x), static_cast<float>(y)});
      if (distance < 5) {
        grey[y][x] = std::max(-pedestal, std::min(grey[y][x], 2 * iris - grey[y][x]));
        close_up.hidden[y][x] = close_up.glints[y][x] = 0;
      }
      grey[y][x] += pedestal;
    }
  }
}

}  // namespace

OrRefusal<Outline> outline_iris(ImageView image, const Eye& eye) {
  if (!plausible(image, eye)) return Refusal::impossible_circles;
  CloseUp close_up(image, eye.iris);
  darken_bright_pupil(close_up.from_image(eye.pupil), close_up);
  const Plane& grey = close_up.grey;
  Plane hidden = close_up.hidden;
  const Circle rough_iris = close_up.from_image(eye.iris);
  const Circle rough_pupil = trace_pupil(grey, hidden, close_up.from_image(eye.pupil)).boundary.circle;
  const Eyelids lids = find_eyelids(grey, hidden, rough_pupil, rough_iris);
  hide_eyelids(lids, hidden);
  // Glints are hidden only afterwards, as the bright rim of a sharpened pupil passes for them.
  const Contour pupil = trace_pupil(grey, hidden, rough_pupil);
  const Contour iris = trace_limbus(grey, hidden, rough_iris);
  if (const auto refusal = doubt_about(close_up, hidden, pupil, iris)) return *refusal;
  hide(close_up.glints, hidden);
  const IrisTone tone = iris_tone(grey, hidden, pupil.boundary.circle, iris.boundary.circle);
  hide_outliers(grey, tone, lids.upper, hidden);
  hide_lashes(grey, tone, lids.upper, hidden);
  return Outline{std::move(close_up), pupil.boundary, iris.boundary, lids, tone, std::move(hidden)};
}

OrRefusal<Outline> outline_iris(ImageView image) {
  const OrRefusal<Region> region = detect_eye(image);
  if (!region) return region.refusal();
  const OrRefusal<Eye> eye = locate_iris(image, *region);
  if (!eye) return eye.refusal();
  return outline_iris(image, *eye);
}

}  // namespace iriseval::reference
