#include "reference/close_up.hpp"

#include "reference/reflections.hpp"

namespace iriseval::reference {

namespace {

// Immerkaer's estimate, made robust: the kernel cancels all that is smooth.
float sensor_noise(ImageView image, Circle iris) {
  std::vector<float> residues{0};
  for (const Point direction : directions<256>()) {
    for (const float part : {0.6F, 0.7F, 0.8F, 0.9F}) {
      const Point place = iris.at(direction, part * iris.radius);
      const std::ptrdiff_t x = place.x, y = place.y;
      if (direction.y < -0.1F || x < 1 || y < 1 || x + 1 >= image.width || y + 1 >= image.height) continue;
      const auto bend = [&](std::ptrdiff_t row) {
        const std::uint8_t* pixel = image.pixels + row * image.width + x;
        return pixel[-1] - 2 * pixel[0] + pixel[1];
      };
      residues.push_back(std::abs(bend(y - 1) - 2 * bend(y) + bend(y + 1)));
    }
  }
  return 1.48F * quantile(residues, 0.5F) / 6;
}

}  // namespace

CloseUp::CloseUp(ImageView image, Circle iris)
    : scale(iris.radius / kIrisRadius),
      noise(sensor_noise(image, iris) / scale),
      origin{iris.x - scale * (kSide - 1) / 2, iris.y - scale * (kSide - 1) / 2} {
  // Averaging blocks first keeps the noise of a large image from folding into the texture.
  const int factor = std::max(1, static_cast<int>(scale + 0.4F));
  const auto span = [&](float start, int size) {
    const int first = std::clamp(static_cast<int>(start) - factor, 0, size - 2 * factor);
    const int last = std::min(static_cast<int>(start + scale * kSide) + 2 * factor, size);
    return std::pair{first, last - first};
  };
  const auto [left, width] = span(origin.x, image.width);
  const auto [top, height] = span(origin.y, image.height);
  const Plane source = reduced(image, {left, top, width, height}, factor);

  const float step = scale / factor, to_centre = (factor - 1) / 2.F;
  const Point start{(origin.x - left - to_centre) / factor, (origin.y - top - to_centre) / factor};
  grey = resampled(source, start, step, kSide);
  const Plane middle = cropped(grey, {kSide / 2 - 56, kSide / 2 - 56, 112, 112});
  const float black = quantile(middle, 0.02F);  // the pupil, however narrow
  // Sharpening and noise both raise the finest detail, which tells no eye from another.
  const float grain = noise / std::max(1.F, quantile(middle, 0.7F) - black);
  if (const float sigma = std::min(1.2F, 20 * grain); sigma > 0.5F) grey = blurred(grey, sigma, sigma);
  level_black(grey, black);
  hidden = find_glare(grey, {(kSide - 1) / 2.F, (kSide - 1) / 2.F, kIrisRadius});
  glints = fill_reflections(grey, /*reach=*/9, /*glow_reach=*/0, /*halo=*/2);
  for (int y = 0; y < kSide; ++y) {
    const auto is_outside = [&](int x) { return !source.contains({start.x + x * step, start.y + y * step}); };
    for (int x = 0; x < kSide && is_outside(x); ++x) hidden[y][x] = 1;
    for (int x = kSide - 1; x >= 0 && is_outside(x); --x) hidden[y][x] = 1;
  }
}

}  // namespace iriseval::reference
