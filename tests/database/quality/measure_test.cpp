#include "database/quality/measure.hpp"

#include <gmock/gmock.h>

#include "drawn_eye.hpp"

namespace iriseval::quality {
namespace {

constexpr double kRounding = 0.001;

double value_of(Metric metric, const Measures& measures) { return measures[index_of(metric)].value_or(NAN); }
double value_of(Metric metric, const DrawnEye& eye) {
  return value_of(metric, measure(eye.image(), eye.truth()));
}

template <typename Level>
double value_of_pattern(Metric metric, int size, Level level) {
  images::GreyImage image{size, size};
  for (int i = 0; i < size * size; ++i) image.pixels.push_back(level(i % size, i / size));
  return value_of(metric, measure(image, std::nullopt));
}

TEST(Measure, UsableAreaIsTheShareOfTheAnnulusThatShows) {
  EXPECT_EQ(value_of(Metric::usable_iris_area, DrawnEye{}), 100);
  // A chord at half the radius cuts off R²(π/3 - √3/4) = 6141.8 of π(100² - 40²) = 26389.4 pixels.
  const DrawnEye under_lid{.pupil = {200, 150.5, 40}, .iris = {200, 150.5, 100}, .lid = 100.5};
  EXPECT_NEAR(value_of(Metric::usable_iris_area, under_lid), 76.73, 0.1);
  const DrawnEye half_outside{.pupil = {-0.5, 150, 40}, .iris = {-0.5, 150, 100}};
  EXPECT_EQ(value_of(Metric::usable_iris_area, half_outside), 50);
}

TEST(Measure, IrisScleraContrastTakesTheOuterIris) {
  EXPECT_NEAR(value_of(Metric::iris_sclera_contrast, DrawnEye{}), 100.0 * 80 / 240, kRounding);
  EXPECT_NEAR(value_of(Metric::iris_sclera_contrast, DrawnEye{.sclera_level = 60}), 100.0 * 40 / 120,
              kRounding);
  EXPECT_EQ(value_of(Metric::iris_sclera_contrast, DrawnEye{.pupil_level = 100}), 0);
  EXPECT_EQ(value_of(Metric::iris_sclera_contrast, DrawnEye{.sclera_level = 20}), 0);
}

TEST(Measure, IrisPupilContrastTakesTheInnerIris) {
  // w = 60 / 40, then 30 / 70.
  EXPECT_NEAR(value_of(Metric::iris_pupil_contrast, DrawnEye{}), 66.667, kRounding);
  EXPECT_NEAR(value_of(Metric::iris_pupil_contrast, DrawnEye{.pupil_level = 50}), 36.364, kRounding);
}

TEST(Measure, HiddenPixelsPlayNoPartInAContrast) {
  const DrawnEye mostly_hidden{.lid = 165};
  EXPECT_NEAR(value_of(Metric::iris_sclera_contrast, mostly_hidden), 33.333, kRounding);
  EXPECT_NEAR(value_of(Metric::iris_pupil_contrast, mostly_hidden), 66.667, kRounding);
  EXPECT_TRUE(std::isnan(value_of(Metric::iris_pupil_contrast, DrawnEye{.lid = 200})));
}

TEST(Measure, AWaveOfHeightAOnThePupilCostsSixteenASquared) {
  // Its coefficient is aN/2, and N is 64.
  EXPECT_NEAR(value_of(Metric::pupil_circularity, DrawnEye{}), 100, 0.05);
  for (const int waves : {2, 3, 7, 12}) {
    EXPECT_NEAR(value_of(Metric::pupil_circularity, DrawnEye{.waves = waves, .wave_height = 1.5}), 64, 1)
        << waves;
  }
  EXPECT_EQ(value_of(Metric::pupil_circularity, DrawnEye{.waves = 2, .wave_height = 4}), 0);
  EXPECT_NEAR(value_of(Metric::pupil_circularity, DrawnEye{.waves = 20, .wave_height = 1}), 100, 0.2);
}

TEST(Measure, ARoundPupilIsRoundThoughItsCentreWasMissed) {
  reference::Segmentation missed = DrawnEye{}.truth();
  missed.pupil.circle = {201.5, 149, 41};
  EXPECT_NEAR(value_of(Metric::pupil_circularity, measure(DrawnEye{}.image(), missed)), 100, 0.1);
}

TEST(Measure, GreyScaleUseIsTheEntropyOfTheHistogram) {
  EXPECT_EQ(value_of_pattern(Metric::grey_scale_use, 16, [](int, int) { return 9; }), 0);
  EXPECT_EQ(value_of_pattern(Metric::grey_scale_use, 16, [](int x, int y) { return 16 * y + x; }), 8);
  EXPECT_EQ(value_of_pattern(Metric::grey_scale_use, 16, [](int x, int) { return std::min(x / 4, 2); }), 1.5);
}

TEST(Measure, TheCirclesGiveRadiusDilationAndConcentricity) {
  const DrawnEye eye{.pupil = {203, 146, 27}, .iris = {200, 150, 90}};
  EXPECT_EQ(value_of(Metric::iris_radius, eye), 90);
  EXPECT_EQ(value_of(Metric::pupil_dilation, eye), 30);
  EXPECT_NEAR(value_of(Metric::concentricity, eye), 100 - 500.0 / 90, kRounding);
}

TEST(Measure, TheTightestMarginCounts) {
  const auto margin = [](float from_left, float from_top) {
    const float x = from_left - 0.5F;
    const float y = from_top - 0.5F;
    return value_of(Metric::margin_adequacy, DrawnEye{.pupil = {x, y, 40}, .iris = {x, y, 100}});
  };
  EXPECT_EQ(margin(200, 150), 100);
  EXPECT_EQ(margin(130, 150), 50);
  EXPECT_EQ(margin(255, 150), 75);
  EXPECT_EQ(margin(200, 105), 25);
  EXPECT_EQ(margin(145, 188), 60);
  EXPECT_EQ(margin(90, 150), 0);
}

TEST(Measure, SharpnessFollowsThePowerOfTheLaplacian) {
  const auto sharpness_of = [](double response) {
    return 100 / (1 + std::pow(1'800'000 / (response * response), 2));
  };
  EXPECT_EQ(value_of_pattern(Metric::sharpness, 41, [](int x, int y) { return 3 * x + 2 * y; }), 0);
  // Columns 0, 4 and 8 of the kernel add up to 10 - 74 + 10, columns 1 and 5 to 29 - 28.
  EXPECT_NEAR(value_of_pattern(Metric::sharpness, 41, [](int x, int) { return x % 4 == 0 ? 25 : 0; }),
              sharpness_of(54 * 25), kRounding);
  EXPECT_NEAR(value_of_pattern(Metric::sharpness, 41, [](int, int y) { return y % 4 == 2 ? 20 : 0; }),
              sharpness_of(52 * 20), kRounding);
  EXPECT_NEAR(value_of_pattern(Metric::sharpness, 9, [](int x, int y) { return x == 5 && y == 3 ? 100 : 0; }),
              sharpness_of(12 * 100), kRounding);
  EXPECT_TRUE(std::isnan(value_of_pattern(Metric::sharpness, 8, [](int x, int) { return x; })));
}

TEST(Measure, TheReferenceSegmentationLeadsToTheKnownAnswers) {
  const DrawnEye eye{
      .width = 640, .height = 480, .pupil = {303, 244, 44}, .iris = {300, 240, 110}, .inner_iris_level = 100};
  const images::GreyImage image = eye.image();
  const Measures measures =
      measure(image, reference::segment({image.pixels.data(), image.width, image.height}));
  EXPECT_GE(value_of(Metric::usable_iris_area, measures), 97);
  EXPECT_NEAR(value_of(Metric::iris_sclera_contrast, measures), 33.333, kRounding);
  EXPECT_NEAR(value_of(Metric::iris_pupil_contrast, measures), 72.727, kRounding);
  EXPECT_GE(value_of(Metric::pupil_circularity, measures), 99);
  EXPECT_NEAR(value_of(Metric::iris_radius, measures), 110, 1);
  EXPECT_NEAR(value_of(Metric::pupil_dilation, measures), 40, 1);
  EXPECT_NEAR(value_of(Metric::concentricity, measures), 95.45, 1);
  EXPECT_EQ(value_of(Metric::margin_adequacy, measures), 100);
}

}  // namespace
}  // namespace iriseval::quality
