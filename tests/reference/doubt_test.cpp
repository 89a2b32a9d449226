#include "reference/doubt.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

std::optional<Refusal> doubt_about(const ModelEye& eye, float pupil_support, float iris_support) {
  const CloseUp close_up(eye.drawn().view(), eye.iris);
  return reference::doubt_about(close_up, close_up.hidden, {{close_up.from_image(eye.pupil)}, pupil_support},
                                {{close_up.from_image(eye.iris)}, iris_support});
}

TEST(Doubt, NoOneSignRefusesAnEye) {
  EXPECT_FALSE(doubt_about({}, 0, 0.5F));
  EXPECT_FALSE(doubt_about({}, 1, 0));
  EXPECT_FALSE(doubt_about({.lashes = 6, .gain = 2.4F}, 1, 0)) << "overexposed";
  EXPECT_FALSE(doubt_about({.pupil = {160, 140, 12}}, 1, 0.5F));
  EXPECT_FALSE(doubt_about({.pupil = {160, 140, 10}, .iris = {160, 140, 30}}, 1, 0.5F));
}

TEST(Doubt, SeveralDoAndTheGreatestIsTheReason) {
  EXPECT_EQ(doubt_about({}, 0, 0), Refusal::no_pupil);
  EXPECT_EQ(doubt_about({.gain = 3.5F}, 0.7F, 0), Refusal::no_limbus);
  EXPECT_EQ(doubt_about({.pupil = {160, 140, 5}, .iris = {160, 140, 30}}, 0.7F, 0.2F), Refusal::too_small);
}

}  // namespace
}  // namespace iriseval::reference
