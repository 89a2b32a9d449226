#include "reference/outline.hpp"

#include "base/random.hpp"
#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Outline, CirclesThatCannotBeAnEyeAreRefused) {
  const ModelEye eye;
  const Drawing drawing = eye.drawn();
  EXPECT_TRUE(outline_iris(drawing.view(), {eye.pupil, eye.iris}));
  for (const Circle wrong : {Circle{NAN, 140, 96},
                             {160, 140, INFINITY},
                             {160, 140, -5},
                             {1e9, 140, 96},
                             {160, 140, 1e6},
                             {40, 40, 20}}) {
    EXPECT_FALSE(outline_iris(drawing.view(), {eye.pupil, wrong}));
    EXPECT_FALSE(outline_iris(drawing.view(), {wrong, eye.iris}));
  }
}

TEST(Outline, BlankFramesAndNoiseAreRefused) {
  for (const float level : {0.F, 128.F, 255.F}) {
    EXPECT_FALSE(outline_iris(drawing_of(320, 240, [&](int, int) { return level; }).view()));
  }
  Random random(1);
  for (const float grain : {1.F, 2.F, 4.F, 8.F, 16.F, 32.F}) {
    Plane noise(321, 241);
    for (int repeat = 0; repeat < 3; ++repeat) {
      for (float& value : noise.values) value = random.below(256);
      const Drawing drawing = drawing_of(320, 240, [&](int x, int y) {
        return noise.interpolated({x / grain, y / grain});
      });
      EXPECT_FALSE(outline_iris(drawing.view())) << grain;
    }
  }
}

TEST(Outline, ALetterOIsNoEyeWithABrightPupil) {
  Random random(1);
  const auto letter = [&](int x, int y) {
    return (std::abs(length(x - 160, y - 120) - 48) < 8 ? 20 : 200) + random.normal(0, 3);
  };
  EXPECT_FALSE(outline_iris(drawing_of(320, 240, letter).view()));
}

TEST(Outline, AClosedEyeALoneDiscAndAChessboardAreRefused) {
  EXPECT_FALSE(outline_iris(ModelEye{.upper_lid = -0.5F, .lower_lid = 0.56F, .lashes = 6}.drawn().view()));
  Random random(1);
  const auto disc = [&](int x, int y) {
    return (length(x - 160, y - 120) < 30 ? 20 : 160) + random.normal(0, 3);
  };
  EXPECT_FALSE(outline_iris(drawing_of(320, 240, disc).view()));
  const auto board = [&](int x, int y) {
    return ((x / 40 + y / 40) % 2 == 0 ? 20 : 200) + random.normal(0, 3);
  };
  EXPECT_FALSE(outline_iris(drawing_of(320, 240, board).view()));
}

}  // namespace
}  // namespace iriseval::reference
