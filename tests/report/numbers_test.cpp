#include "report/numbers.hpp"

#include <gmock/gmock.h>

namespace iriseval::report {
namespace {

TEST(Numbers, ATieIsRoundedToTheEvenDigit) {
  EXPECT_EQ(percent(247.0 / 2000), "12.4%");
  EXPECT_EQ(percent(249.0 / 2000), "12.4%");
  EXPECT_EQ(percent(1005.0 / 100'000), "1.00%");
  EXPECT_EQ(percent(1015.0 / 100'000), "1.02%");
}

TEST(Numbers, OnlyNoneReadsZeroAndOnlyAllReadsAHundredPercent) {
  EXPECT_EQ(percent(0.0), "0%");
  EXPECT_EQ(percent(1e-10), "0.0000000100%");
  EXPECT_EQ(percent(0.99999), "99.999%");
  EXPECT_EQ(percent(1.0), "100%");
}

TEST(Numbers, RoundingUpToAPowerOfTenAddsNoDigit) { EXPECT_EQ(percent(0.09996), "10.0%"); }

TEST(Numbers, AFractionTooLargeForAPercentageReadsAsInfinite) { EXPECT_EQ(percent(1e308), "inf%"); }

TEST(Numbers, AChosenNumberIsPrintedAsItWasTyped) {
  EXPECT_EQ(plain_percent(1e-6), "0.0001%");
  EXPECT_EQ(plain_percent(0.07), "7%");
  EXPECT_EQ(plain(1500), "1500");
}

TEST(Numbers, AThresholdLosesNoDigitThatTellsTwoScoresApart) {
  EXPECT_EQ(score_text(0.3F), "0.3");
  EXPECT_EQ(score_text(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(score_text(1e300), "1e+300");
}

}  // namespace
}  // namespace iriseval::report
