#include "reference/limbus.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Limbus, IsFoundAroundNarrowWideAndDisplacedPupils) {
  for (const Circle pupil : {Circle{80, 70, 9}, {80, 70, 33}, {86, 71, 18}, {75, 68, 18}}) {
    const ModelEye eye{160, 140, pupil, {80, 70, 48}};
    expect_near(find_limbus(eye.drawn().plane(), pupil, 0).circle, eye.iris, 2);
  }
}

TEST(Limbus, IsNotTheFrameOfGlasses) {
  for (const float half_width : {2.5F, 7.F}) {
    const Drawing drawing = drawing_of(200, 200, [&](int x, int y) {
      const float distance = length(x - 100, y - 100);
      if (distance < 16 || std::abs(distance - 62) < half_width) return 20;
      return distance < 40 ? 100 : 112;
    });
    EXPECT_NEAR(find_limbus(drawing.plane(), {100, 100, 16}, 0).circle.radius, 40, 2) << half_width;
  }
}

TEST(Limbus, ALoneDiscHasNone) {
  const Circle disc{80, 70, 15};
  const Drawing drawing = drawing_of(
      160, 140, [&](int x, int y) { return length(x - disc.x, y - disc.y) < disc.radius ? 20 : 150; });
  EXPECT_LT(find_limbus(drawing.plane(), disc, 0).score, 0.02);
}

}  // namespace
}  // namespace iriseval::reference
