#include "reference/iris_tone.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(IrisTone, FollowsLightThatFallsFromOneSide) {
  ModelEye eye = ModelEye::close_up();
  eye.lower_lid = 2;
  Plane grey = eye.drawn().plane();
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) grey[y][x] *= 1 + 0.002F * (x - 128);
  }
  const IrisTone tone = iris_tone(grey, Plane(256, 256), eye.pupil, eye.iris);
  EXPECT_NEAR(tone.at(0.5F, 128 - 66), 86.8, 5);
  EXPECT_NEAR(tone.at(0.5F, 128 + 66), 113.2, 5);
}

TEST(IrisTone, HasASpreadEvenIfTheCameraClipsTheBrighterHalf) {
  ModelEye eye = ModelEye::close_up();
  eye.lower_lid = 2;
  eye.contrast = 45;
  eye.gain = 2.55F;
  EXPECT_GT(iris_tone(eye.drawn().plane(), Plane(256, 256), eye.pupil, eye.iris).spread, 0.04);
}

}  // namespace
}  // namespace iriseval::reference
