// One eye, as cameras that differ in all but the eye would show it.
#include "database/alteration/effects.hpp"
#include "database/synthesis/eye.hpp"
#include "expectations.hpp"
#include "reference/encoding.hpp"
#include "reference/matching.hpp"

namespace iriseval::reference {
namespace {

using images::GreyImage;
using Camera = std::function<GreyImage(const GreyImage&)>;

IrisCode code_of(const GreyImage& image) {
  return must(encode(unroll(must(outline_iris({image.pixels.data(), image.width, image.height})))));
}

GreyImage image_of(Drawing drawing) { return {drawing.width, drawing.height, std::move(drawing.pixels)}; }

float grey_at(const GreyImage& image, int x, int y) { return image.pixels[y * image.width + x]; }

Camera each_pixel(const std::function<float(const GreyImage&, int x, int y)>& grey) {
  return [grey](const GreyImage& image) {
    return image_of(drawing_of(image.width, image.height, [&](int x, int y) { return grey(image, x, y); }));
  };
}

Camera toned(const std::function<float(float)>& curve) {
  return each_pixel(
      [curve](const GreyImage& image, int x, int y) { return 255 * curve(grey_at(image, x, y) / 255); });
}

Camera with(const alteration::Effects& effects) {
  return [effects](const GreyImage& image) { return alteration::Filter(effects)(image, 0); };
}

GreyImage equalised(const GreyImage& image) {
  std::array<float, 256> shares{};
  for (const std::uint8_t level : image.pixels) shares[level] += 1.F / image.pixels.size();
  for (int level = 1; level < 256; ++level) shares[level] += shares[level - 1];
  return toned([&](float level) { return shares[std::lround(255 * level)]; })(image);
}

GreyImage padded(const GreyImage& image) {
  return image_of(drawing_of(image.width + 200, image.height + 200, [&](int x, int y) {
    const bool inside = x >= 100 && y >= 100 && x < image.width + 100 && y < image.height + 100;
    return inside ? 100 + 0.6F * grey_at(image, x - 100, y - 100) : 0;
  }));
}

float vignetted(const GreyImage& image, int x, int y) {
  const float off_axis = length(2.F * x / image.width - 1, 2.F * y / image.height - 1);
  return grey_at(image, x, y) / std::pow(1 + 0.9F * off_axis * off_axis, 2.F);
}

float interlaced(const GreyImage& image, int x, int y) {
  return grey_at(image, std::max(0, x - y % 2 * 3), y);
}

TEST(Cameras, NoneMakesAnEyeFailOrLookLikeAnother) {
  const std::vector<std::pair<const char*, Camera>> cameras{
      {"sharpening", with({.sharpen = 2})},
      {"sharpened noise", with({.noise = 3, .sharpen = 4})},
      {"noise reduction", with({.blur = 1.5})},
      {"gamma 0.5", toned([](float level) { return std::sqrt(level); })},
      {"gamma 2", toned([](float level) { return level * level; })},
      {"a black pupil", toned([](float level) { return 1.6F * (level - 0.2F); })},
      {"32 greys", toned([](float level) { return std::round(31 * level) / 31; })},
      {"equalisation", equalised},
      {"black padding", padded},
      {"vignetting", each_pixel(vignetted)},
      {"interlace", each_pixel(interlaced)}};
  const auto stark = [](int texture, int noise_seed) {
    return image_of(ModelEye{.texture = texture, .contrast = 45, .noise_seed = noise_seed}.drawn());
  };
  for (const auto& [first, second, other] :
       {std::array{stark(1, 1), stark(1, 2), stark(2, 3)},
        {synthesis::draw_eye(1, 0, 0), synthesis::draw_eye(1, 0, 1), synthesis::draw_eye(1, 1, 0)}}) {
    const IrisCode enrolled = code_of(first), stranger = code_of(other);
    for (const auto& [name, camera] : cameras) {
      SCOPED_TRACE(testing::Message() << name << ", width " << first.width);
      const IrisCode code = code_of(camera(second));
      EXPECT_LT(code_distance(code, enrolled), 0.4);
      EXPECT_GT(code_distance(code, stranger), 0.44);
    }
  }
}

}  // namespace
}  // namespace iriseval::reference
