#include <gmock/gmock.h>

#include "scores/analysis/scripted_run.hpp"

namespace iriseval::analysis {
namespace {

std::vector<std::string> findings_of(const results::LabelReview& review) {
  std::vector<std::string> findings;
  for (const results::Suspicion& suspicion : review.suspicions) {
    std::string line = std::array{"two ids", "swapped", "stray"}[static_cast<int>(suspicion.cause)];
    for (const SubjectId subject : suspicion.subjects) line += " p" + std::to_string(index_of(subject));
    if (suspicion.cause != results::LabelFault::one_person_two_ids) {
      for (const ImageId image : suspicion.images) line += ' ' + std::to_string(index_of(image));
    }
    findings.push_back(line);
  }
  return findings;
}

// Person p has images 10p to 10p + 9, the left eye first. The scores follow the labels before the damage.
ScriptedRun run_with_planted_errors() {
  ScriptedRun run(30, 5, 8);
  auto& images = run.manifest.images;
  std::swap(images[31].eye, images[36].eye);
  images[52].subject = SubjectId{7};
  Random random(2);
  for (const ImageId other : run.extracted) {
    run.score(ImageId{104}, other) = random.normal();
    run.score(other, ImageId{104}) = random.normal();
  }
  run.for_each_pair([&](const database::Image& a, const database::Image& b, float& score) {
    const auto people = std::minmax({index_of(a.subject), index_of(b.subject)});
    if (people == std::pair<std::size_t, std::size_t>{20, 25} && a.eye == b.eye) score += 8;
  });
  return run;
}

TEST(LabelReview, FindsPlantedErrorsWithTheirCausesAndNothingElse) {
  const std::vector<std::string> planted{"two ids p20 p25", "swapped p3 31 36", "stray p10 104",
                                         "stray p7 p5 52"};
  ScriptedRun run = run_with_planted_errors();
  EXPECT_EQ(findings_of(run.review({.jobs = 2})), planted);

  for (float& score : run.table) score = -score;
  const auto of_distances = run.review({.direction = ScoreDirection::distance});
  EXPECT_EQ(findings_of(of_distances), planted);
  const results::ScoredPair shown = of_distances.suspicions.at(0).evidence.at(0);
  EXPECT_EQ(shown.score, run.score(shown.first, shown.second));
}

TEST(LabelReview, FindsASwappedImageThoughThePersonsEyesAreALittleAlike) {
  ScriptedRun run(60, 5, 12);
  run.for_each_pair([](const database::Image& a, const database::Image& b, float& score) {
    if (a.subject == SubjectId{0} && b.subject == SubjectId{0} && a.eye != b.eye) score = 4;
  });
  run.manifest.images[0].eye = database::Eye::right;
  EXPECT_THAT(findings_of(run.review()), testing::ElementsAre("swapped p0 0"));
}

TEST(LabelReview, TwoEyesThatOnlyJustMatchAreNotTakenForOne) {
  const auto findings = [](double genuine, float likeness) {
    ScriptedRun run(60, 5, genuine);
    run.for_each_pair([&](const database::Image& a, const database::Image& b, float& score) {
      if (index_of(a.subject) + index_of(b.subject) == 1 && a.eye == b.eye) score = likeness;
    });
    return findings_of(run.review()).size();
  };
  EXPECT_EQ(findings(8, 6), 0);
  EXPECT_EQ(findings(8, 8), 1);
  // Where no genuine pair is as weak, 8 deviations are chance; 11 never are.
  EXPECT_EQ(findings(30, 8), 0);
  EXPECT_EQ(findings(30, 11), 1);
}

TEST(LabelReview, TwoEyesWithHalfTheirImagesSwappedDoNotJustTradePlaces) {
  ScriptedRun run(30, 4, 12);
  for (const int image : {0, 1})
    std::swap(run.manifest.images[image].eye, run.manifest.images[image + 4].eye);
  EXPECT_THAT(findings_of(run.review()),
              testing::ElementsAre(testing::AnyOf("swapped p0 0 1 4 5", "swapped p0 2 3 6 7")));
}

TEST(LabelReview, AGroupOfStraysIsNeitherMissedNorTakenForASecondId) {
  ScriptedRun run(60, 6, 12);
  auto& images = run.manifest.images;
  // Person 1's left eye keeps two of its own, and gets three of person 0's.
  std::erase_if(run.extracted, [](ImageId image) { return index_of(image) >= 14 && index_of(image) < 18; });
  for (const int image : {0, 1, 2}) images[image].subject = SubjectId{1};
  // Person 3 gets two images of an eye that is nowhere else.
  std::erase_if(run.extracted, [](ImageId image) { return index_of(image) >= 26 && index_of(image) < 30; });
  for (const int image : {24, 25}) images[image].subject = SubjectId{3};
  EXPECT_THAT(findings_of(run.review()),
              testing::UnorderedElementsAre("stray p1 p0 0 1 2", "stray p3 24 25"));
}

TEST(LabelReview, ASuspicionHasTheSameIdWhateverTheScores) {
  ScriptedRun run = run_with_planted_errors();
  const auto first = run.review().suspicions;
  for (float& score : run.table) score = -std::round(3 * score);
  const auto second = run.review({.direction = ScoreDirection::distance}).suspicions;
  EXPECT_TRUE(std::ranges::equal(first, second, {}, &results::Suspicion::id, &results::Suspicion::id));
  EXPECT_NE(first.at(2).id, first.at(3).id);
}

TEST(LabelReview, SuspectsNoOneInACleanRunOrWithAPoorOrUselessAlgorithm) {
  for (const double gap : {8.0, 3.0, 0.0}) {
    ScriptedRun run(30, 5, gap);
    EXPECT_THAT(findings_of(run.review()), testing::IsEmpty()) << gap;
  }
}

TEST(LabelReview, TakesImagesThatMatchNothingForPoorWhereManyBarelyMatch) {
  ScriptedRun run(30, 5, 12);
  // The first image of the first eight people scores from 0.75 to 4.8 against its own eye.
  for (std::uint32_t person = 0; person < 8; ++person) {
    const ImageId poor{10 * person};
    for (std::uint32_t mate = 10 * person + 1; mate < 10 * person + 5; ++mate) {
      run.score(poor, ImageId{mate}) = run.score(ImageId{mate}, poor) = 0.75 + 0.58 * person;
    }
  }
  const auto review = run.review();
  EXPECT_THAT(findings_of(review), testing::IsEmpty());
  EXPECT_THAT(review.poor_images, testing::ElementsAre(ImageId{0}, ImageId{10}, ImageId{20}, ImageId{30}));
}

TEST(LabelReview, AScoreThatSoManyComparisonsReachByChanceIsNoMatch) {
  ScriptedRun run(150, 5, 12);
  // Among 2 million normal scores, the highest lies at about 5.4.
  for (std::uint32_t other = 20; other < 25; ++other) {
    run.score(ImageId{0}, ImageId{other}) = run.score(ImageId{other}, ImageId{0}) = 5.2;
    run.score(ImageId{0}, ImageId{other - 20}) = run.score(ImageId{other - 20}, ImageId{0}) = 4;
  }
  EXPECT_THAT(findings_of(run.review()), testing::IsEmpty());
}

TEST(LabelReview, ListsTheMostExtremePairsOnceEach) {
  ScriptedRun run(10, 3, 8);
  run.score(ImageId{1}, ImageId{40}) = 30;
  run.score(ImageId{40}, ImageId{1}) = 29;
  run.score(ImageId{7}, ImageId{50}) = 28;
  run.score(ImageId{2}, ImageId{0}) = -9;
  run.score(ImageId{2}, ImageId{1}) = NAN;
  const auto review = run.review();
  EXPECT_EQ(review.strongest_impostors.at(0).score, 30);
  EXPECT_EQ(review.strongest_impostors.at(1).second, ImageId{50});
  EXPECT_EQ(review.weakest_genuine.at(0).score, -9);
}

TEST(LabelReview, ListsTheStrongestImpostorsWhenNearlyAllScoresAreTied) {
  ScriptedRun run(30, 3, 8);
  for (float& score : run.table) score = 0;
  run.score(ImageId{100}, ImageId{40}) = 1;
  const auto strongest = run.review({.jobs = 2}).strongest_impostors;
  ASSERT_EQ(strongest.size(), 20);
  EXPECT_EQ(strongest[0].first, ImageId{100});
  EXPECT_EQ(strongest[1].first, ImageId{0});
  EXPECT_EQ(strongest[1].second, ImageId{3});
}

TEST(LabelReview, IsEmptyWhenNothingWasExtracted) {
  ScriptedRun run(3, 2, 8);
  run.extracted.clear();
  EXPECT_THAT(run.review().weakest_genuine, testing::IsEmpty());
}

}  // namespace
}  // namespace iriseval::analysis
