#include "reference/reflections.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Reflections, AGlintIsPaintedOverAndTheBrightLidIsNot) {
  Plane grey = ModelEye{.glints = {{150, 135, 6}}}.drawn().plane();
  const Plane spots = fill_reflections(grey, 9, 0, 2);
  EXPECT_EQ(spots[135][150], 1);
  EXPECT_NEAR(grey[135][150], 20, 3);
  EXPECT_EQ(spots[20][160], 0);
  EXPECT_NEAR(grey[20][160], 205, 3);
}

TEST(Reflections, AGlowIsPaintedOverWithItsSpot) {
  const auto lamp = [](int x, int y) {
    return 50 + 200 * std::min(1.F, std::exp((6 - length(x - 40, y - 40)) / 3));
  };
  Plane grey = drawing_of(80, 80, lamp).plane();
  fill_reflections(grey, 13, 4, 0);
  EXPECT_LT(greatest(grey), 80);
}

TEST(Reflections, AGlareOnTheIrisIsFoundAndAWhiteScleraIsNot) {
  ModelEye eye = ModelEye::close_up();
  eye.glints = {{70, 150, 25}};
  eye.gain = 1.6F;
  const Plane glare = find_glare(eye.drawn().plane(), eye.iris);
  EXPECT_EQ(glare[150][70], 1);
  EXPECT_EQ(glare[150][190], 0);
  EXPECT_EQ(glare[128][235], 0);
}

}  // namespace
}  // namespace iriseval::reference
