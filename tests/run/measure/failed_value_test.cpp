#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// See libraries/single/cannot_compare.c for the script.
class FailedValue : public testing::Test {
 protected:
  FailedValue() { lab.library_source = build_folder() / "test-libraries/cannot_compare.so"; }

  void fail_two_pairs() {
    lab.spoil_pair(1, 20, DEED_ERROR);
    lab.spoil_pair(3, 4, DEED_ERROR);
  }
  // Two images in five, so that the probe meets them too.
  void fail_many_images() {
    for (int image = 0; image < 36; ++image) {
      if (image % 5 < 2) lab.spoil_pair(image, EVERY_PARTNER, DEED_ERROR);
    }
  }
  void expect_asked_then_right(const std::string& value, ScoreDirection direction,
                               const Arguments& options = {}) {
    expect_refused(lab.run(options), {"--failed-value " + value + "\n", "--failed-value none"});
    EXPECT_FALSE(fs::exists(lab.out / "results.json"));
    lab.expect_right_run({"--failed-value", value}, direction);
  }

  Lab lab;
};

TEST_F(FailedValue, HoldsBackEveryFigureUntilItIsSettledAndThenCountsAsFailedEverywhere) {
  lab.script = "-1 1 0 100";
  lab.out += " of acme";
  fail_two_pairs();
  expect_refused(lab.run(),
                 {"2 comparisons have the score -1", "iriseval report '" + lab.out.string() + "' "});
  const std::string scores = read_file(lab.out / "scores.f32");
  for (const Arguments& command : {Arguments{"report", lab.out},
                                   {"report", lab.out, "--failed-value", "1"},
                                   {"export", lab.out},
                                   {"compare", lab.out, lab.out}})
    expect_refused(run_iriseval(command), {"--failed-value -1"});
  EXPECT_FALSE(fs::exists(lab.out / "results.json"));

  ASSERT_EQ(run_iriseval({"report", lab.out, "--failed-value", "-1"}).status, 0);
  lab.expect_right_run({}, ScoreDirection::distance);
  EXPECT_THAT(lab.failures(), testing::ElementsAre("IR_Alg_IrisVerifyF failed_value 2"));
  EXPECT_THAT(read_file(lab.out / "report.zh.html"), HasSubstr("分数 -1 表示“无法比对”"));
  EXPECT_EQ(read_file(lab.out / "scores.f32"), scores);
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 0);
  ASSERT_EQ(run_iriseval({"export", lab.out}).status, 0);
  // A distance beyond all the real ones, which end at 200.
  EXPECT_THAT(read_file(lab.out / "export/genuine.txt"), HasSubstr("401\n"));
  ASSERT_EQ(run_iriseval({"compare", lab.out, lab.out, "--out", lab.scratch() / "both"}).status, 0);
  EXPECT_EQ(nlohmann::json::parse(
                read_file(lab.scratch() / "both/comparison.json"))["runs"][0]["impostor"]["failed"],
            1);

  const nlohmann::json settled = lab.results();
  ASSERT_EQ(run_iriseval({"report", lab.out, "--failed-value", "none"}).status, 0);
  EXPECT_EQ(lab.results()["impostor"]["lowest"], -1);
  EXPECT_NE(lab.results()["digest"], settled["digest"]);
  EXPECT_THAT(lab.notes("findings"), Contains("no_failed_value"));
}

TEST_F(FailedValue, DoesNotSpoilTheDirectionHoweverManyPairsOfTheProbeHaveIt) {
  lab.script = "-1 1 0 100";
  fail_many_images();
  for (const char* seed : {"1", "2", "3", "4"}) {
    lab.out = lab.scratch() / seed;
    expect_asked_then_right("-1", ScoreDirection::distance, {"--seed", seed});
  }
}

TEST_F(FailedValue, IsFoundAboveSimilaritiesToo) {
  lab.script = "255 0 0 100";
  fail_many_images();
  expect_asked_then_right("255", ScoreDirection::similarity);
}

TEST_F(FailedValue, IsFoundWhereSelfScoresVary) {
  lab.script = "-1 1 5 100";
  fail_two_pairs();
  expect_asked_then_right("-1", ScoreDirection::distance);
}

TEST_F(FailedValue, OnTheWorstSideNeedsNoQuestion) {
  lab.script = "-1 0 0 100";
  fail_many_images();
  for (const char* seed : {"1", "2", "3", "4"}) {
    lab.out = lab.scratch() / seed;
    ASSERT_EQ(lab.run({"--seed", seed}).status, 0);
    EXPECT_EQ(lab.results()["score"], "similarity");
    EXPECT_EQ(run_iriseval({"export", lab.out}).status, 0);
  }
}

TEST_F(FailedValue, IsNotSeenInScoresThatSaturate) {
  lab.script = "0 0 0 45";
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_EQ(lab.results()["impostor"]["highest"], 100);
}

TEST_F(FailedValue, IsNotSeenInGenuineScoresThatBeatVaryingSelfScores) {
  lab.script = "0 0 5 55";
  ASSERT_EQ(lab.run({"--seed", "1"}).status, 0);
  EXPECT_EQ(lab.results()["genuine"]["highest"], 100);
}

}  // namespace
}  // namespace iriseval::test
