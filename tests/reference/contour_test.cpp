#include "reference/contour.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Contour, FollowsAnOvalPupilFromARoughStart) {
  ModelEye eye = ModelEye::close_up();
  eye.oval = 0.08F;
  const Boundary pupil = trace_pupil(eye.drawn().plane(), Plane(256, 256), {130, 126, 34}).boundary;
  expect_near(pupil.circle, eye.pupil, 0.4F);
  EXPECT_NEAR(pupil.radius_towards({1, 0}), 36 * 1.08, 0.6);
  EXPECT_NEAR(pupil.radius_towards({0, 1}), 36 * 0.92, 0.6);
}

TEST(Contour, PassesOverABrightRingWithinThePupil) {
  const Drawing drawing = drawing_of(256, 256, [](int x, int y) {
    const float distance = length(x - 128, y - 128);
    return distance > 36 || std::abs(distance - 30) < 1.5F ? 100 : 20;
  });
  expect_near(trace_pupil(drawing.plane(), Plane(256, 256), {128, 128, 29}).boundary.circle, {128, 128, 36},
              1);
}

TEST(Contour, CarriesTheLimbusOnBehindTheLid) {
  ModelEye eye = ModelEye::close_up();
  eye.upper_lid = 0.5F;
  eye.lower_lid = 1.3F;
  const Plane hidden = drawing_of(256, 256, [](int, int y) { return y < 104; }).plane();
  const Contour limbus = trace_limbus(eye.drawn().plane(), hidden, {131, 127, 93});
  expect_near(limbus.boundary.circle, eye.iris, 1.5F);
  EXPECT_NEAR(limbus.support, 0.55, 0.1) << "58% of the circle shows";
}

TEST(Contour, WithNoEdgeKeepsTheStartAndHasNoSupport) {
  const Contour contour = trace_pupil(Plane(256, 256, 90), Plane(256, 256), {128, 128, 40});
  expect_near(contour.boundary.circle, {128, 128, 40}, 0);
  EXPECT_EQ(contour.support, 0);
}

}  // namespace
}  // namespace iriseval::reference
