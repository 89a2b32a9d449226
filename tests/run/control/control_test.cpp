#include <set>
#include <sstream>

#include "run/control/control_verdict.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using run::ControlSample;
using run::PairKind;
using testing::HasSubstr;

class ALibraryThatLearns : public testing::TestWithParam<const char*> {};

TEST_P(ALibraryThatLearns, GetsInvalidFiguresAndPassesNoLimit) {
  Lab lab(30, 5);
  lab.use_stateful_library(GetParam());
  ASSERT_EQ(lab.run({"--seed", "1"}).status, 0);
  EXPECT_EQ(lab.results()["valid"], false);
  EXPECT_TRUE(lab.results()["eer"].is_number());

  const fs::path limits = lab.scratch().write("limits.toml", "[limits]\neer_percent = 99\n");
  EXPECT_EQ(run_iriseval({"report", lab.out, "--settings", limits}).status, 1);
  EXPECT_EQ(lab.results()["verdict"]["pass"], false);
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 0);
}

INSTANTIATE_TEST_SUITE_P(By, ALibraryThatLearns,
                         testing::Values("infers 1", "tags 1", "fails_strangers 1",
                                         "infers 1 noise 1 salts 1", "tags 1 noise 1"));

class AnHonestLibrary : public testing::TestWithParam<const char*> {};

TEST_P(AnHonestLibrary, GetsValidFigures) {
  Lab lab(30, 5);
  lab.use_stateful_library(GetParam());
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_EQ(lab.results()["valid"], true);
  EXPECT_GE(lab.results()["control"]["genuine"], 90);
  EXPECT_THAT(lab.results()["control"]["statement"]["en"], HasSubstr("no proof"));
}

INSTANTIATE_TEST_SUITE_P(With, AnHonestLibrary,
                         testing::Values("salts 1", "noise 1", "noise 200", "counts 1", "offsets 5 noise 1"));

TEST(Control, GivesNoEyeTwiceToOneHost) {
  Lab lab(8, 4);
  lab.use_stateful_library("traces 1");
  lab.expect_right_run({"--jobs", "1"});
  // The control's hosts are those after the one that made all the run's comparisons.
  std::vector<std::vector<std::set<int>>> hosts;
  std::istringstream lines(lab.library_log());
  for (std::string line; std::getline(lines, line);) {
    if (line == "host") {
      hosts.emplace_back();
      continue;
    }
    std::istringstream eyes(line.substr(line.find(' ')));
    hosts.back().emplace_back(std::istream_iterator<int>(eyes), std::istream_iterator<int>());
  }
  const auto run = std::ranges::find(hosts, 64U * 63, &std::vector<std::set<int>>::size);
  ASSERT_NE(run, hosts.end());
  // On a busy machine, hosts come first that time some of the run's batches again.
  const auto control = std::find_if(run + 1, hosts.end(), [&](const auto& calls) {
    return calls.size() > 1 && std::ranges::search(*run, std::span(calls).last(2)).empty();
  });
  ASSERT_GE(hosts.end() - control, 3);
  for (const auto& calls : std::span(control, hosts.end())) {
    std::set<int> seen;
    for (const std::set<int>& call : calls) {
      for (const int eye : call) EXPECT_TRUE(seen.insert(eye).second);
    }
  }
}

TEST(Control, GivesTheFirstSightTimeOfALibraryWithACacheAndAccusesItOfNothing) {
  for (const char* habits : {"unpack_us 200", "mirrors 1 pair_us 200"}) {
    Lab lab(10, 3);
    lab.use_stateful_library(habits);
    lab.expect_right_run();
    const nlohmann::json results = lab.results();
    EXPECT_EQ(results["valid"], true);
    EXPECT_THAT(lab.notes("findings"), testing::Not(testing::Contains("timed_calls_cheaper")));
    // Other programs can lengthen the mean until the first sight is no longer clearly above it.
    if (results["timing"]["compare_us"] < 125) {
      EXPECT_GE(results["timing"]["compare"]["first_sight"], 200'000) << habits;
    }
  }
}

TEST(Control, GivesNoFirstSightTimeWhereItIsTheMean) {
  Lab lab(10, 3);
  lab.use_stateful_library("pair_us 20");
  lab.expect_right_run();
  EXPECT_EQ(lab.results()["timing"]["compare"]["first_sight"], nullptr);
}

// 144 pairs with normal noise, in which the run has raised `lifted` of the genuine ones by ten deviations.
ControlSample simulated_sample(Random& random, std::size_t repeats, double deviation, double lifted) {
  ControlSample sample;
  for (std::uint32_t eye = 0; eye < 144; ++eye) {
    const bool genuine = eye % 3 != 0;
    const double truth = random.normal(genuine ? 60 : 20, 5);
    const auto noisy = [&] {
      return static_cast<float>(random.normal(truth, deviation * (genuine ? 1 : 0.3)));
    };
    run::ControlPair pair{.kind = genuine ? PairKind::genuine : PairKind::impostor,
                          .eye = database::EyeId{eye},
                          .score = noisy()};
    if (genuine && random.uniform() < lifted) pair.score += 10;
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) pair.repeats.push_back(noisy());
    sample.pairs.push_back(pair);
  }
  return sample;
}

TEST(Control, SeldomSuspectsNoiseAndNeverTakesItForAGain) {
  Random random(1);
  int suspicions = 0;
  for (int trial = 0; trial < 300; ++trial) {
    suspicions += run::raises_suspicion(std::vector{simulated_sample(random, 1, 1, 0)}) ? 1 : 0;
    EXPECT_FALSE(run::shows_gain(std::vector{simulated_sample(random, 3, 1, 0)}));
  }
  EXPECT_LE(suspicions, 0.08 * 300);
}

TEST(Control, NoticesWhatItSaysThatItWouldHave) {
  Random random(2);
  for (const auto& [deviation, share, stated] :
       {std::tuple(0.0, 0.031, "3.1%"), std::tuple(1.0, 0.15, "15%")}) {
    ControlSample honest = simulated_sample(random, 1, deviation, 0);
    EXPECT_THAT(run::judge_control(std::span(&honest, 1)).statement.en, HasSubstr(stated));
    int noticed = 0;
    for (int trial = 0; trial < 300; ++trial)
      noticed += run::raises_suspicion(std::vector{simulated_sample(random, 1, deviation, share)}) ? 1 : 0;
    EXPECT_GE(noticed, 0.92 * 300) << stated;
  }
}

TEST(Control, WithNoNoiseOneGainCountsButOnlyIfASecondSampleHasOneToo) {
  Random random(3);
  const ControlSample clean = simulated_sample(random, 3, 0, 0);
  ControlSample lifted = clean;
  lifted.pairs[1].score += 0.01F;
  ControlSample lowered = clean;
  lowered.pairs[1].score -= 10;
  EXPECT_TRUE(run::judge_control(std::vector{lifted, lifted}).learnt);
  EXPECT_FALSE(run::judge_control(std::vector{lifted, clean}).learnt);
  EXPECT_FALSE(run::judge_control(std::vector{lowered, lowered}).learnt);
}

}  // namespace
}  // namespace iriseval::test
