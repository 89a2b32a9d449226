#include "database/quality/inspection/strips.hpp"

#include "reference/unrolling.hpp"

namespace iriseval::inspection {
namespace {

using reference::UnrolledIris;

reference::ImageView view_of(const images::GreyImage& image) {
  return {image.pixels.data(), image.width, image.height};
}

// The change of grey along each row, and 0 where that is hidden.
reference::Plane texture_of(const reference::Outline& outline) {
  constexpr int kColumns = UnrolledIris::kColumns, kReach = 2;
  const UnrolledIris iris = reference::unroll(outline);
  reference::Plane texture(kColumns, UnrolledIris::kRows);
  for (int y = 0; y < texture.height; ++y) {
    for (int x = 0; x < kColumns; ++x) {
      const int before = (x + kColumns - kReach) % kColumns, after = (x + kReach) % kColumns;
      // Only its sign, so that a few lashes do not outweigh the iris.
      if (std::min(iris.visible[y][before], iris.visible[y][after]) > 0.9F)
        texture[y][x] = iris.grey[y][after] > iris.grey[y][before] ? 1 : -1;
    }
  }
  return texture;
}

// As a share of a full turn, up to an eighth either way.
float turn_to_match(const reference::Plane& texture, const reference::Plane& guide) {
  const int columns = texture.width;
  std::pair best(0.F, 0);
  for (int shift = -columns / 8; shift <= columns / 8; ++shift) {
    float likeness = 0;
    for (int y = 0; y < texture.height; ++y) {
      for (int x = 0; x < columns; ++x) likeness += guide[y][x] * texture[y][(x + shift + columns) % columns];
    }
    best = std::max(best, {likeness, shift});
  }
  return static_cast<float>(best.second) / columns;
}

}  // namespace

std::optional<images::RgbImage> unrolled_strip(const images::GreyImage& image,
                                               const images::GreyImage* guide) {
  const auto outline = reference::outline_iris(view_of(image));
  if (!outline) return std::nullopt;
  float turn = 0;
  if (guide != nullptr) {
    if (const auto guiding = reference::outline_iris(view_of(*guide)))
      turn = turn_to_match(texture_of(*outline), texture_of(*guiding));
  }

  const reference::Plane whole = reference::reduced(view_of(image), {0, 0, image.width, image.height}, 1);
  reference::Plane grey(kStripWidth, kStripDepth), hidden(kStripWidth, kStripDepth);
  std::vector<float> seen;
  for (int x = 0; x < kStripWidth; ++x) {
    const float angle = reference::kFullTurn * (static_cast<float>(x) / kStripWidth + turn - 0.25F);
    const reference::Point direction{std::cos(angle), std::sin(angle)};
    const reference::Point inner = outline->pupil.at(direction), outer = outline->iris.at(direction);
    for (int y = 0; y < kStripDepth; ++y) {
      const float depth = (y + 0.5F) / kStripDepth;
      const reference::Point place{std::lerp(inner.x, outer.x, depth), std::lerp(inner.y, outer.y, depth)};
      const reference::Circle there = outline->close_up.to_image({place.x, place.y, 0});
      grey[y][x] = whole.interpolated({there.x, there.y});
      hidden[y][x] = outline->unusable.nearest(place);
      if (hidden[y][x] == 0 && x % 4 == 0) seen.push_back(grey[y][x]);
    }
  }
  if (seen.empty()) seen = grey.values;
  // The contrast is stretched, or the texture would hardly show.
  const float black = reference::quantile(seen, 0.01F), white = reference::quantile(seen, 0.99F) + 1;
  images::RgbImage strip{kStripWidth, kStripDepth};
  strip.pixels.reserve(3 * grey.values.size());
  for (std::size_t at = 0; at < grey.values.size(); ++at) {
    const float level = std::clamp(20 + 215 * (grey.values[at] - black) / (white - black), 0.F, 255.F);
    // Lightly, as a person may make out more than the algorithm trusts.
    for (const float tint : {0.F, 22.F, 60.F})
      strip.pixels.push_back(static_cast<std::uint8_t>(hidden.values[at] > 0 ? tint + 0.75F * level : level));
  }
  return strip;
}

}  // namespace iriseval::inspection
