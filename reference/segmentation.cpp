#include "reference/segmentation.hpp"

#include "reference/occlusion.hpp"
#include "reference/outline.hpp"

namespace iriseval::reference {
namespace {

// In the close-up: only what surely covers the eye.
Plane covered(const Outline& outline) {
  const Plane& grey = outline.close_up.grey;
  const IrisTone& tone = outline.tone;
  const float lash_grey = (tone.at(0.5F, tone.iris.x) + quantile(grey, 0.005F)) / 2;
  Plane cover = outline.close_up.hidden;
  hide(outline.close_up.glints, cover);
  for (int y = 0; y < cover.height; ++y) {
    for (int x = 0; x < cover.width; ++x) {
      const Point place{static_cast<float>(x), static_cast<float>(y)};
      const bool lid =
          place.y < outline.lids.upper.y_at(place.x) || place.y > outline.lids.lower.y_at(place.x);
      const bool lash =
          outline.unusable[y][x] > 0 && grey[y][x] < lash_grey && tone.pupil.distance_to(place) > 0;
      if (lid || lash) cover[y][x] = 1;
    }
  }
  return cover;
}

}  // namespace

OrRefusal<Segmentation> segment(ImageView image) {
  const OrRefusal<Outline> outline = outline_iris(image);
  if (!outline) return outline.refusal();

  const CloseUp& close_up = outline->close_up;
  Segmentation result{{close_up.to_image(outline->pupil.circle), outline->pupil.harmonics},
                      {close_up.to_image(outline->iris.circle), outline->iris.harmonics}};
  result.occluded.assign(static_cast<std::size_t>(image.width) * image.height, 1);
  const Plane cover = covered(*outline);
  // Most of a large image lies outside the close-up.
  const auto span = [&](float origin, int size) {
    return std::pair{std::max(0, static_cast<int>(origin)),
                     std::min(size, static_cast<int>(origin + close_up.scale * CloseUp::kSide) + 1)};
  };
  const auto [left, right] = span(close_up.origin.x, image.width);
  const auto [top, bottom] = span(close_up.origin.y, image.height);
  for (int y = top; y < bottom; ++y) {
    std::uint8_t* __restrict row = &result.occluded[static_cast<std::size_t>(y) * image.width];
    for (int x = left; x < right; ++x) {
      const Point place = close_up.from_image(Point{static_cast<float>(x), static_cast<float>(y)});
      row[x] = !cover.contains(place) || cover.nearest(place) > 0;
    }
  }
  return result;
}

}  // namespace iriseval::reference
