#include "reference/eyelids.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Eyelids, BothMarginsAreFoundEvenAcrossThePupil) {
  for (const float upper : {0.25F, 0.7F}) {
    ModelEye eye = ModelEye::close_up();
    eye.upper_lid = upper;
    eye.lower_lid = 0.75F;
    const Eyelids lids = find_eyelids(eye.drawn().plane(), Plane(256, 256), eye.pupil, eye.iris);
    for (const float right : {-48.F, 0.F, 48.F}) {
      const float bend = 0.2F * right * right / 96;
      EXPECT_NEAR(lids.upper.y_at(128 + right), 128 - 96 * upper + bend, 3);
      EXPECT_NEAR(lids.lower.y_at(128 + right), 128 + 72 - bend, 3);
    }
  }
}

TEST(Eyelids, FollowATiltedHead) {
  ModelEye eye = ModelEye::close_up();
  eye.upper_lid = 0.6F;
  eye.tilt = 0.5F;
  const Point middle = eye.iris.at({std::sin(eye.tilt), -std::cos(eye.tilt)}, 0.6F * 96);
  EXPECT_NEAR(find_eyelids(eye.drawn().plane(), Plane(256, 256), eye.pupil, eye.iris).upper.y_at(middle.x),
              middle.y, 4);
}

}  // namespace
}  // namespace iriseval::reference
