#include "database/quality/inspection/strips.hpp"

#include <gtest/gtest.h>

#include "database/alteration/effects.hpp"
#include "database/synthesis/eye.hpp"

namespace iriseval::inspection {
namespace {

// The mean difference of grey where neither is tinted.
double difference(const images::RgbImage& a, const images::RgbImage& b) {
  double sum = 0, count = 0;
  for (std::size_t at = 0; at < a.pixels.size(); at += 3) {
    if (a.pixels[at] != a.pixels[at + 2] || b.pixels[at] != b.pixels[at + 2]) continue;
    sum += std::abs(a.pixels[at] - b.pixels[at]);
    ++count;
  }
  return sum / count;
}

TEST(UnrolledStrip, OfATiltedEyeIsTurnedBackToMatchItsGuide) {
  const images::GreyImage upright = synthesis::draw_eye(5, 0, 0);
  const images::RgbImage guide = unrolled_strip(upright).value();
  for (const double tilt : {-17.0, 10.0}) {
    const images::GreyImage tilted = alteration::Filter({.tilt = tilt})(upright, 0);
    EXPECT_LT(difference(unrolled_strip(tilted, &upright).value(), guide),
              difference(unrolled_strip(tilted).value(), guide) / 2)
        << tilt;
  }
}

TEST(UnrolledStrip, IsNoneWithoutAnIris) {
  EXPECT_FALSE(unrolled_strip({64, 48, std::vector<std::uint8_t>(std::size_t{64} * 48, 90)}));
}

}  // namespace
}  // namespace iriseval::inspection
