#include "database/synthesis/eye.hpp"

#include "base/wide_loop.hpp"
#include "database/synthesis/capture.hpp"

namespace iriseval::synthesis {
namespace {

// A normal draw for each pixel would take longer than all the rest, so a row's noise is the sum of two
// random stretches of this.
const std::vector<float>& grain() {
  static const std::vector<float> draws = [] {
    Random random = random_for(0, Stream::grain);
    std::vector<float> values(1 << 14);
    for (float& value : values) value = random.normal(0, 1 / std::numbers::sqrt2);
    return values;
  }();
  return draws;
}

IRISEVAL_WIDE_LOOP images::GreyImage expose(const Plane& scene, const Camera& camera, const Capture& capture,
                                            Random& random) {
  const auto falloff = [&](float place) { return 1 - camera.vignetting * place * place; };
  std::array<float, kPictureWidth> light{};
  for (int x = 0; x < kPictureWidth; ++x) {
    const float place = 2.0F * x / kPictureWidth - 1;
    light[x] = capture.exposure * falloff(place) * (1 + capture.side_light * place);
  }
  const auto stretch = [&] { return &grain()[random.below(grain().size() - kPictureWidth)]; };
  const float black = camera.black_level + 0.5F;
  const float noise = camera.noise;
  images::GreyImage image{kPictureWidth, kPictureHeight,
                          std::vector<std::uint8_t>(kPictureWidth * kPictureHeight)};
  for (int y = 0; y < kPictureHeight; ++y) {
    const float row_light = falloff((2.0F * y - kPictureHeight) / kPictureWidth);
    const float* levels = scene.row(y);
    const float* first = stretch();
    const float* second = stretch();
    std::uint8_t* __restrict pixels = &image.pixels[y * kPictureWidth];
    for (int x = 0; x < kPictureWidth; ++x) {
      const float level = black + levels[x] * light[x] * row_light + noise * (first[x] + second[x]);
      pixels[x] = static_cast<int>(std::clamp(level, 0.0F, 255.0F));
    }
  }
  return image;
}

images::GreyImage draw_as(const ImageLabels& labels, const Anatomy& anatomy, std::uint64_t seed,
                          std::uint32_t eye, std::uint32_t image) {
  Random random = random_for(seed, Stream::capture, std::uint64_t{image} << 32 | eye);
  const Capture capture(anatomy, labels, carelessness_of(seed, eye, image), random);
  Plane scene(kPictureWidth, kPictureHeight);
  draw_scene(anatomy, labels, capture, random, scene);
  scene.blur(capture.blur_across, capture.blur_down);
  return expose(scene, labels.camera, capture, random);
}

}  // namespace

images::GreyImage draw_eye(const Anatomy& anatomy, std::uint64_t seed, std::uint32_t eye,
                           std::uint32_t image) {
  return draw_as(ImageLabels(eye, image), anatomy, seed, eye, image);
}

images::GreyImage draw_both_eyes(const Anatomy& left, const Anatomy& right, std::uint64_t seed,
                                 std::uint32_t person, std::uint32_t image) {
  const std::array eyes{draw_as(ImageLabels(image), right, seed, 2 * person + 1, image),
                        draw_as(ImageLabels(image), left, seed, 2 * person, image)};
  images::GreyImage frame{2 * kPictureWidth, kPictureHeight};
  for (int y = 0; y < kPictureHeight; ++y) {
    for (const images::GreyImage& eye : eyes) {
      const auto row = eye.pixels.begin() + y * kPictureWidth;
      frame.pixels.insert(frame.pixels.end(), row, row + kPictureWidth);
    }
  }
  return frame;
}

images::GreyImage draw_eye(std::uint64_t seed, std::uint32_t eye, std::uint32_t image) {
  return draw_eye(Anatomy(seed, eye), seed, eye, image);
}

}  // namespace iriseval::synthesis
