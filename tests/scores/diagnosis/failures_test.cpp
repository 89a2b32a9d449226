#include <set>

#include "scores/diagnosis/blame.hpp"
#include "scores/diagnosis/quality_effects.hpp"
#include "scores/diagnosis/random_run.hpp"

namespace iriseval::diagnosis {
namespace {

Errors errors_where(const RandomRun& run, const std::function<bool(ImageId)>& is_ours) {
  Errors errors;
  for (const auto& [pair, score] : run.score) {
    if (!is_ours(pair.first) && !is_ours(pair.second)) continue;
    const bool genuine = run.is_genuine(pair.first, pair.second);
    errors.genuine += genuine ? 1 : 0;
    if (genuine != run.accepts(score)) ++(genuine ? errors.false_rejects : errors.false_accepts);
  }
  return errors;
}

TEST(Blame, EveryImageAndEyeHasTheErrorsThatItTakesPartInAndTheWorstComeFirst) {
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    const RandomRun run(seed);
    const Blame blame = find_blame(run.scores(), run.threshold());
    EXPECT_EQ(blame.all, errors_where(run, [](ImageId) { return true; }));
    EXPECT_EQ(blame.images.size(), 90);
    EXPECT_EQ(blame.eyes.size(), 18);
    for (const auto& one : blame.images)
      EXPECT_EQ(one.errors, errors_where(run, [&](ImageId image) { return image == one.id; }));
    for (const auto& one : blame.eyes)
      EXPECT_EQ(one.errors, errors_where(run, [&](ImageId image) {
                  return eye_id(run.manifest.image(image)) == one.id;
                }));
    const auto total = [](const auto& one) { return one.errors.false_accepts + one.errors.false_rejects; };
    EXPECT_TRUE(std::ranges::is_sorted(blame.images, std::greater(), total));
    EXPECT_TRUE(std::ranges::is_sorted(blame.eyes, std::greater(), total));
  }
}

TEST(Blame, IsTheSameFromTheStrongestImpostorsWhetherOrNotTheyHoldAllFalseAccepts) {
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    const RandomRun run(seed);
    const metrics::TrialList strongest =
        analysis::measure_run(*run.trials, {run.direction}).strongest_impostors;
    for (const double similarity : {39.0, 35.0, 5.0}) {
      const double threshold = seed == 0 ? similarity : 70 - similarity;
      LabelledScores scores = run.scores();
      const Errors whole = find_blame(scores, threshold).all;
      scores.strongest_impostors = strongest.block();
      EXPECT_EQ(find_blame(scores, threshold).all, whole);
      EXPECT_EQ(whole.false_accepts > strongest.scores.size(), similarity == 5);
    }
  }
}

struct OraclePair {
  std::optional<int> value;
  int badness = 1000;
  bool rejected = false;
};

std::vector<OraclePair> genuine_pairs(const RandomRun& run, const std::vector<quality::Measures>& images,
                                      const std::string& id, std::size_t metric) {
  std::vector<OraclePair> pairs;
  for (const auto& [pair, score] : run.score) {
    if (!run.is_genuine(pair.first, pair.second)) continue;
    OraclePair& one = pairs.emplace_back(OraclePair{.rejected = !run.accepts(score)});
    const auto a = images[index_of(pair.first)][metric], b = images[index_of(pair.second)][metric];
    if (!a || !b) continue;
    const int low = static_cast<int>(std::min(*a, *b)), high = static_cast<int>(std::max(*a, *b));
    if (id == "dilation_difference") {
      one.value = one.badness = high - low;
    } else if (id == "pupil_dilation") {
      one.value = high - 45 > 45 - low && high != low ? high : low;
      one.badness = std::abs(*one.value - 45);
    } else {
      one.value = low;
      one.badness = -low;
    }
  }
  return pairs;
}

TEST(QualityEffects, BandsAndDiscardsAreThoseOfCountingEveryPair) {
  RandomRun run(3);
  std::vector<quality::Measures> images(90);
  for (quality::Measures& measures : images) {
    for (std::optional<double>& value : measures)
      value = run.draw(15) == 0 ? std::nullopt : std::optional(30 + run.draw(30));
  }
  const std::vector<QualityEffect> effects = quality_effects(run.scores(), run.threshold(), images);
  ASSERT_EQ(effects.size(), 11);
  for (std::size_t index = 0; index < effects.size(); ++index) {
    const QualityEffect& effect = effects[index];
    SCOPED_TRACE(effect.metric.id);
    const auto pairs = genuine_pairs(run, images, effect.metric.id, index == 10 ? 6 : index);
    const auto counts = [&](const auto& holds) {
      return std::pair<std::uint64_t, std::uint64_t>(
          std::ranges::count_if(pairs, [&](const OraclePair& one) { return holds(one) && one.rejected; }),
          std::ranges::count_if(pairs, holds));
    };
    std::uint64_t banded = effect.unmeasured.trials;
    EXPECT_EQ(std::pair(effect.unmeasured.errors, banded),
              counts([](const OraclePair& one) { return !one.value; }));
    EXPECT_THAT(effect.bands.size(), testing::AllOf(testing::Ge(6), testing::Le(8)));
    for (const QualityBand& band : effect.bands) {
      EXPECT_EQ(std::pair(band.frr.errors, band.frr.trials), counts([&](const OraclePair& one) {
                  return one.value >= band.lowest && one.value <= band.highest;
                }));
      banded += band.frr.trials;
    }
    EXPECT_EQ(banded, pairs.size());

    std::set<int, std::greater<>> cuts;
    for (const OraclePair& one : pairs) cuts.insert(one.badness);
    std::vector<DiscardPoint> expected;
    DiscardPoint within_a_third;
    for (const int cut : cuts) {
      const auto [rejects, left] = counts([&](const OraclePair& one) { return one.badness <= cut; });
      expected.push_back({pairs.size() - left, rejects});
      if (100 * expected.back().discarded <= 33 * pairs.size()) within_a_third = expected.back();
    }
    EXPECT_EQ(effect.discards, expected);
    EXPECT_EQ(effect.after_discarding(33), within_a_third);
  }
}

TEST(QualityEffects, ABandIsRoughWhileItsErrorsComeFromFewerThan30DistinctPairs) {
  RandomRun run(2);
  quality::Measures alike;
  alike.fill(40);
  for (const std::size_t pairs : {29, 30}) {
    // So many pairs are rejected, in both orders.
    metrics::TrialList genuine;
    std::set<std::pair<ImageId, ImageId>> rejected;
    for (const auto& [pair, score] : run.score) {
      if (!run.is_genuine(pair.first, pair.second)) continue;
      if (rejected.size() < pairs) rejected.insert(std::minmax(pair.first, pair.second));
      genuine.add(rejected.contains(std::minmax(pair.first, pair.second)) ? 0 : 2, pair.first, pair.second);
    }
    LabelledScores scores = run.scores();
    scores.trials.genuine = genuine.block();
    const results::Rate frr = quality_effects(scores, 1, std::vector(90, alike)).at(0).bands.at(0).frr;
    EXPECT_EQ(frr.errors, 2 * pairs);
    EXPECT_EQ(frr.few_errors, pairs < 30);
  }
}

}  // namespace
}  // namespace iriseval::diagnosis
