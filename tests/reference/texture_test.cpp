#include "reference/texture.hpp"

#include <numeric>

#include "base/random.hpp"
#include "expectations.hpp"

namespace iriseval::reference {
namespace {

UnrolledIris random_sheet(float contrast = 10) {
  UnrolledIris iris;
  Random random(1);
  for (float& grey : iris.grey.values) grey = 100 + contrast * random.uniform(-1, 1);
  std::ranges::fill(iris.visible.values, 1);
  return iris;
}

float energy_of(const Plane& texture, int first_angle) {
  const std::vector<float> values = cropped(texture, {first_angle, 0, 40, texture.height}).values;
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.F);
}

TEST(Texture, TurnsWithTheIrisAndIsTheSameAtAnyContrast) {
  const Plane upright = must(texture_of(random_sheet(3)));
  UnrolledIris iris = random_sheet(12);
  for (int y = 0; y < UnrolledIris::kRows; ++y)
    std::rotate(iris.grey[y], iris.grey[y] + 5, iris.grey[y] + 256);
  const Plane tilted = must(texture_of(iris));
  for (int angle = 0; angle < 256; ++angle)
    ASSERT_NEAR(tilted[7][angle], upright[7][(angle + 5) % 256], 0.15);
  EXPECT_GT(greatest(upright), 1);
}

TEST(Texture, IsZeroWhereTheIrisIsHiddenAndWhatIsHiddenChangesNothing) {
  UnrolledIris iris = random_sheet();
  for (int y = 0; y < UnrolledIris::kRows; ++y) std::fill_n(iris.visible[y] + 100, 40, 0);
  const Plane texture = must(texture_of(iris));
  EXPECT_EQ(energy_of(texture, 100), 0);
  for (int y = 0; y < UnrolledIris::kRows; ++y) std::fill_n(iris.grey[y] + 100, 40, 255);
  EXPECT_EQ(must(texture_of(iris)).values, texture.values);
}

TEST(Texture, LashesThatWereNotFoundCountForLessThanTheIris) {
  UnrolledIris iris = random_sheet();
  for (int y = 0; y < UnrolledIris::kRows; ++y) {
    for (int x = 60; x < 120; ++x) iris.grey[y][x] -= (x + y) % 10 < 3 ? 40 : 0;
  }
  const Plane texture = must(texture_of(iris));
  EXPECT_LT(energy_of(texture, 70), energy_of(texture, 180) / 2);
}

TEST(Texture, OnlyABlankOrACoveredIrisHasNone) {
  const Outline blank = must(outline_iris(ModelEye{.texture = 0, .noise = 0}.drawn().view()));
  EXPECT_EQ(texture_of(unroll(blank)).refusal(), Refusal::no_texture);
  UnrolledIris iris = random_sheet();
  for (int y = 0; y < UnrolledIris::kRows; ++y) std::fill_n(iris.visible[y], 240, 0);
  EXPECT_TRUE(texture_of(iris));
  for (int y = 0; y < UnrolledIris::kRows; ++y) std::fill_n(iris.visible[y], 253, 0);
  EXPECT_EQ(texture_of(iris).refusal(), Refusal::covered);
}

}  // namespace
}  // namespace iriseval::reference
