#include <gmock/gmock.h>

#include "results/accuracy_json.hpp"
#include "scores/analysis/scripted_run.hpp"
#include "scores/analysis/set_aside.hpp"

namespace iriseval::analysis {
namespace {

Json json_of(const results::Accuracy& accuracy) { return accuracy; }

TEST(MeasureRun, EqualsTheOracleWithTiesFailuresAndDistances) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const auto direction = seed % 2 == 0 ? ScoreDirection::similarity : ScoreDirection::distance;
    const std::size_t each = 2 + seed % 3;
    ScriptedRun run(3 + seed, each, seed % 2 == 0 ? 2 : -2, seed);
    run.roughen(seed);
    const test::Oracle oracle = run.oracle(direction);
    const auto accuracy = run.measure({.direction = direction, .jobs = 2}, 1 + seed);

    ASSERT_TRUE(accuracy.fte);
    EXPECT_EQ(accuracy.fte->errors, run.manifest.images.size() - run.extracted.size());
    EXPECT_EQ(accuracy.genuine.count, oracle.genuine.size());
    EXPECT_EQ(accuracy.impostor.count, oracle.impostor.size());
    EXPECT_NEAR(accuracy.eer.value_or(-1), oracle.eer().value_or(-1), 1e-15);
    const auto expected = oracle.operating_points();
    ASSERT_EQ(accuracy.operating_points.size(), expected.size());
    const std::uint64_t all_genuine = run.manifest.images.size() * (each - 1);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const results::OperatingPoint& point = accuracy.operating_points[i];
      EXPECT_EQ((test::OraclePoint{point.threshold, point.far.errors, point.frr.errors}), expected[i]);
      EXPECT_EQ(point.far.trials, oracle.impostor.size());
      const results::Rate generalised = point.generalised_frr.value_or(results::Rate{});
      EXPECT_EQ(generalised.trials, all_genuine);
      EXPECT_EQ(generalised.errors, all_genuine - (oracle.genuine.size() - expected[i].false_rejects));
    }
  }
}

TEST(SetAside, EqualsTheOracleWithoutThePairsInDoubtHoweverFewStrongImpostorsAreListed) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const auto direction = seed % 2 == 0 ? ScoreDirection::similarity : ScoreDirection::distance;
    ScriptedRun run(15, 3, seed % 2 == 0 ? 2 : -2, seed);
    run.roughen(seed);
    // Image 0 is to be excluded, and image 7 to join the eye of image 12.
    const auto& images = run.manifest.images;
    const auto mended = [&](const database::Image& image) {
      return eye_id(&image == &images[7] ? images[12] : image);
    };
    test::Oracle oracle{.direction = direction};
    run.for_each_pair([&](const auto& a, const auto& b, float score) {
      if (&a != images.data() && &b != images.data() &&
          ScriptedRun::same_eye(a, b) == (mended(a) == mended(b)))
        (ScriptedRun::same_eye(a, b) ? oracle.genuine : oracle.impostor).push_back(score);
    });
    const auto matrix = run.matrix();
    const RunTrials trials(*matrix, run.manifest, 2);
    RunAnalysis measured = measure_run(trials, {direction});
    ASSERT_EQ(measured.accuracy.headline.value().far_target, 0.01);
    measured.labels.suspicions = {{.remedies = {{ImageId{0}}, {ImageId{7}, ImageId{12}}}}};
    const metrics::TrialList strongest = measured.strongest_impostors;
    for (const std::size_t listed : {0, 30, 60, 70, 2000}) {
      measured.strongest_impostors.clear();
      measured.strongest_impostors.append(strongest.block().part(0, listed));
      const results::OperatingPoint point = headline_set_aside(trials, measured, 2).value();
      EXPECT_EQ((test::OraclePoint{point.threshold, point.far.errors, point.frr.errors}),
                oracle.operating_points().front());
      EXPECT_EQ(point.far.trials, oracle.impostor.size());
    }
  }
}

TEST(MeasureRun, NoFigureDependsOnTheOrderOfImagesTheTilingOrTheJobs) {
  ScriptedRun run(40, 3, 3);
  run.roughen(7);
  const auto first = run.measure({.jobs = 1, .demographics = true, .identification = true}, 500);
  Random(3).shuffle(run.extracted);
  const auto second = run.measure({.jobs = 3, .demographics = true, .identification = true}, 7);
  EXPECT_EQ(json_of(first), json_of(second));
  EXPECT_EQ(first.det, second.det);
}

TEST(MeasureRun, ItsJsonReadsBackUnchanged) {
  ScriptedRun run(12, 3, 3);
  const Json written = json_of(run.measure({.threshold = 2, .demographics = true, .identification = true}));
  EXPECT_EQ(json_of(Json::parse(written.dump()).get<results::Accuracy>()), written);
  EXPECT_EQ(written["images"], (Json{{"total", 72}, {"failed", 0}}));
  EXPECT_EQ(written["operating_points"][0]["far_target"], 0.01);
}

TEST(MeasureRun, WithNothingExtractedTheFteIsAllAndNoRateIsInvented) {
  ScriptedRun run(4, 2, 3);
  run.extracted.clear();
  const Json json = json_of(run.measure({.threshold = 1, .identification = true}));
  EXPECT_EQ(json["fte"], 1.0);
  for (const char* figure : {"eer", "headline", "d_prime"}) EXPECT_TRUE(json[figure].is_null()) << figure;
  EXPECT_TRUE(json["operating_points"].empty());
  EXPECT_EQ(json["not_measurable"].size(), 5);
}

TEST(MeasureRun, SaysWhichKindOfPairIsNotLeft) {
  ScriptedRun run(20, 2, 3);
  std::erase_if(run.extracted, [](ImageId image) { return index_of(image) % 2 == 0; });
  EXPECT_THAT(run.measure().not_measurable.at(0).text.en, testing::HasSubstr("no genuine"));
  run.extracted = {ImageId{0}, ImageId{1}};
  EXPECT_THAT(run.measure().not_measurable.at(0).text.en, testing::HasSubstr("no impostor"));
}

TEST(MeasureRun, AScoreThatTheLibraryCallsEqualToTheThresholdIsAccepted) {
  ScriptedRun run(2, 2, 3);
  std::ranges::fill(run.table, 0.32F);
  EXPECT_EQ(json_of(run.measure({.threshold = 0.32}))["headline"]["false_rejects"], 0);
}

}  // namespace
}  // namespace iriseval::analysis
