#include <sched.h>

#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Fault {
  const char* name;
  Deed deed;
  const char* cause;

  friend std::ostream& operator<<(std::ostream& stream, const Fault& fault) { return stream << fault.name; }
};

Arguments limits_for(const Fault& fault) {
  return {"--timing-sample", "12",
          "--timeout",       fault.deed == DEED_HANG ? "0.3" : "60",
          "--memory-limit",  fault.deed == DEED_EAT_MEMORY ? "64" : "4096"};
}

const std::vector<Fault> kFaultsOfAnyCall{{"Crash", DEED_CRASH, "crash"},
                                          {"Abort", DEED_ABORT, "abort"},
                                          {"Exit", DEED_EXIT, "exit"},
                                          {"Hang", DEED_HANG, "timeout"},
                                          {"MemoryBlowUp", DEED_EAT_MEMORY, "memory"},
                                          {"HugeFile", DEED_WRITE_HUGE_FILE, "file_size"},
                                          {"ForkStorm", DEED_FORK_STORM, "processes"},
                                          {"WriteToInput", DEED_WRITE_TO_INPUT, "wrote_input"}};

class FaultOnAnImage : public testing::TestWithParam<Fault> {};

TEST_P(FaultOnAnImage, IsChargedToExactlyThatImage) {
  if (GetParam().deed == DEED_FILL_SCRATCH && !can_sandbox())
    GTEST_SKIP() << "only a sandbox limits scratch space";
  Lab lab;
  lab.spoil_image(10, GetParam().deed);
  if (GetParam().deed != DEED_FILL_SCRATCH) lab.spoil_image(23, GetParam().deed);
  lab.expect_right_run(limits_for(GetParam()));
  EXPECT_THAT(lab.failures(),
              ElementsAre(testing::StartsWith(fmt::format("IR_Alg_ExtractFeature {} ", GetParam().cause))));
  EXPECT_EQ(read_file(lab.out / "features/0000/0000010.fea")[4], 'R');
}

INSTANTIATE_TEST_SUITE_P(Fatal, FaultOnAnImage, testing::ValuesIn(kFaultsOfAnyCall));
INSTANTIATE_TEST_SUITE_P(Other, FaultOnAnImage,
                         testing::Values(Fault{"FullScratch", DEED_FILL_SCRATCH, "file_size"},
                                         Fault{"ThreadStorm", DEED_THREAD_STORM, "processes"},
                                         Fault{"OverrunByOne", DEED_OVERRUN_BY_ONE, "overrun"},
                                         Fault{"OverrunFar", DEED_OVERRUN_FAR, "overrun"},
                                         Fault{"LengthZero", DEED_LENGTH_ZERO, "bad_length"},
                                         Fault{"LengthTooLong", DEED_LENGTH_TOO_LONG, "bad_length"}));

class FaultOnAPair : public testing::TestWithParam<Fault> {};

TEST_P(FaultOnAPair, IsChargedToExactlyThatPair) {
  Lab lab;
  lab.spoil_pair(4, 5, GetParam().deed);
  lab.spoil_pair(20, 9, GetParam().deed);
  lab.expect_right_run(limits_for(GetParam()));
  EXPECT_THAT(lab.failures(), ElementsAre(fmt::format("IR_Alg_IrisVerifyF {} 2", GetParam().cause)));
}

INSTANTIATE_TEST_SUITE_P(Fatal, FaultOnAPair, testing::ValuesIn(kFaultsOfAnyCall));
INSTANTIATE_TEST_SUITE_P(Other, FaultOnAPair,
                         testing::Values(Fault{"UnsetScore", DEED_LEAVE_SCORE_UNSET, "unset_score"},
                                         Fault{"NotANumber", DEED_SCORE_NAN, "not_finite"},
                                         Fault{"Infinity", DEED_SCORE_INFINITE, "not_finite"}));

TEST(Faults, TheStepOfACrashIsRecordedAndTheCallIsLeftOutOfTheMean) {
  Lab lab;
  for (const int step : {0, 1, 2}) lab.spoil_image(step * 9, DEED_CRASH, step);
  lab.expect_right_run();
  EXPECT_THAT(lab.failures(), ElementsAre("IR_Alg_EyeDetection crash 1", "IR_Alg_Processing crash 1",
                                          "IR_Alg_ExtractFeature crash 1"));
  EXPECT_EQ(lab.results()["timing"]["enrol_count"], 33);
  EXPECT_EQ(lab.results()["timing"]["enrol"]["faults"], 3);
  EXPECT_EQ(lab.results()["restarts"], 0);
}

TEST(Faults, OneFeatureThatCrashesEveryComparisonDoesNotStopTheRun) {
  Lab lab;
  lab.spoil_pair(4, EVERY_PARTNER, DEED_CRASH);
  lab.expect_right_run();
  const nlohmann::json timed = lab.results()["timing"]["compare"];
  EXPECT_EQ(timed["faults"], 35);
  EXPECT_EQ(timed["count"], 36 * 35 - 35);
  EXPECT_EQ(lab.results()["restarts"], 0);
}

TEST(Faults, OneFeatureThatAlwaysCrashesCostsOneStartAPairAndCanBeGivenUp) {
  const auto run = [](Lab& lab, const Arguments& more) {
    lab.use_stateful_library("crashes_second 5 traces 1");
    Arguments options{"--timing-sample", "20", "--jobs", "1"};
    options.insert(options.end(), more.begin(), more.end());
    expect_refused(lab.run(options), {"--give-up-after 10"}, 0);
    std::istringstream words(lab.library_log());
    return std::count(std::istream_iterator<std::string>(words), {}, "host");
  };
  Lab patient(30, 3);
  EXPECT_LT(run(patient, {}), 179 + 60);
  EXPECT_THAT(patient.failures(), ElementsAre("IR_Alg_IrisVerifyF abort 179"));

  Lab hurried(30, 3);
  EXPECT_LT(run(hurried, {"--give-up-after", "10"}), 70);
  EXPECT_THAT(hurried.notes("findings"), Contains("given_up"));
  EXPECT_THAT(hurried.failures(), Contains(HasSubstr("given_up")));
  EXPECT_EQ(hurried.results()["eer"], patient.results()["eer"]);
  EXPECT_EQ(run_iriseval({"verify", hurried.out}).status, 0);
}

TEST(Faults, PagesSharedWithAForkedChildCountOnce) {
  Lab lab(1, 2);
  lab.use_stateful_library("forks_mib 70");
  lab.expect_right_run({"--memory-limit", "100"});
  EXPECT_EQ(lab.results()["restarts"], 0);
  EXPECT_THAT(lab.results()["algorithm"]["peak_memory_bytes"].get<int>(),
              testing::AllOf(testing::Ge(70 << 20), testing::Le(100 << 20)));
}

TEST(Faults, ACrashFromWearIsChargedToNothingAndTheRestartIsReported) {
  Lab lab(10, 3);
  lab.add_to_script("wear", 900);
  lab.expect_right_run();
  EXPECT_GE(lab.results()["restarts"], 60 * 59 / 900);
  EXPECT_EQ(lab.results()["timing"]["compare_count"], 60 * 59);
  EXPECT_THAT(lab.notes("findings"), Contains("restarts"));
}

TEST(Faults, ALeakThatPassesTheMemoryLimitIsChargedToNothing) {
  Lab lab;
  lab.add_to_script("leak", 100 << 10);
  lab.expect_right_run({"--memory-limit", "48"});
  EXPECT_GT(lab.results()["restarts"], 0);
}

TEST(Faults, CrashingOnceOnAnImageDoesNotTakeItOutOfTheMean) {
  Lab lab;
  lab.spoil_image(5, DEED_CRASH_UNLESS_FIRST_CALL, 0);
  lab.expect_right_run();
  EXPECT_EQ(lab.results()["timing"]["enrol_count"], 36);
}

TEST(Faults, AStrayChildOrGarbageOnTheDescriptorsChangesNoFigure) {
  Lab lab;
  lab.spoil_image(3, DEED_FORK_AND_RETURN);
  lab.spoil_image(8, DEED_WRITE_TO_DESCRIPTORS);
  lab.spoil_pair(4, 5, DEED_FORK_AND_RETURN);
  lab.spoil_pair(6, 20, DEED_WRITE_TO_DESCRIPTORS);
  lab.expect_right_run();
}

TEST(Faults, AFailureInInitIsAnErrorWithTheLibrarysOwnOutput) {
  for (const Deed deed : {DEED_ERROR, DEED_CRASH, DEED_EXIT}) {
    Lab lab;
    lab.add_to_script("say", "the licence has expired");
    lab.add_to_script("in_init", int{deed});
    expect_refused(lab.run(), {"IR_Alg_Init", "the licence has expired"});
  }
}

TEST(Faults, AFailureInFreeIsAFinding) {
  for (const Deed deed : {DEED_ERROR, DEED_CRASH}) {
    Lab lab;
    lab.add_to_script("in_free", int{deed});
    lab.expect_right_run();
    EXPECT_THAT(lab.notes("findings"), Contains("free_failed"));
  }
}

TEST(Faults, ALibraryThatCrashesOnMostCallsStopsTheRunUntilItIsToldToKeepGoing) {
  Lab lab(2, 2);
  lab.add_to_script("every_pair", int{DEED_CRASH});
  lab.add_to_script("spare_itself", 1);
  expect_refused(lab.run(), {"stopped early", "crashed", "--keep-going"});
  EXPECT_FALSE(fs::exists(lab.out / "results.json"));
  ASSERT_EQ(lab.run({"--keep-going"}).status, 0);
  EXPECT_THAT(lab.failures(), ElementsAre("IR_Alg_IrisVerifyF crash 56"));
  EXPECT_EQ(lab.results()["eer"], nullptr);
}

TEST(Faults, ARunStoppedByTimeOutsResumesWithALongerOneAndChargesNothing) {
  Lab lab(1, 2);
  lab.add_to_script("every_pair", int{DEED_DAWDLE});
  lab.add_to_script("spare_itself", 1);
  expect_refused(lab.run({"--timeout", "0.2"}), {"stopped early", "timed out", "--timeout"});
  lab.expect_right_run({"--timeout", "30"});
  EXPECT_THAT(lab.failures(), IsEmpty());
}

TEST(Faults, ChatterGoesToALogThatIsCappedAndCannotSteerATerminal) {
  Lab lab;
  lab.add_to_script("chatter", 20);
  const Ended ended = lab.run();
  lab.expect_right_figures();
  EXPECT_THAT(ended.out + ended.err, testing::Not(HasSubstr("00000000")));
  EXPECT_EQ(fs::file_size(lab.out / "library.log"), 1 << 20);
  EXPECT_EQ(lab.library_log().find('\033'), std::string::npos);
}

TEST(Replay, RepeatsTheFirstFailureInTheSandboxAndInAPlainHost) {
  Lab lab;
  lab.spoil_image(7, DEED_ABORT, 1);
  lab.spoil_pair(4, 5, DEED_CRASH);
  lab.expect_right_run();
  expect_refused(run_iriseval({"replay", lab.out}),
                 {"Replayed images/7.pgm: IR_Alg_Processing: aborted", "images/4.pgm against images/5.pgm",
                  "gdb --args"},
                 1);
  EXPECT_EQ(run_iriseval({"replay", lab.out, "--plain"}).status, 128 + SIGABRT);
  EXPECT_EQ(
      run_iriseval({"replay", lab.out, "--plain", "--image", "images/4.pgm", "--against", "images/5.pgm"})
          .status,
      128 + SIGSEGV);
  const Ended sound =
      run_iriseval({"replay", lab.out, "--plain", "--image", "images/5.pgm", "--against", "images/4.pgm"});
  EXPECT_EQ(sound.out, fmt::format("score {}\n", scripted_similarity(&lab.pictures[5], &lab.pictures[4])));
  EXPECT_EQ(run_iriseval({"replay", lab.out, "--plain", "--image", "images/5.pgm", "--lang", "zh"}).out,
            "得到 19 字节的特征\n");
}

TEST(Faults, WearThatShowsAsErrorCodesIsChargedToNothing) {
  Lab lab(9, 3);
  lab.add_to_script("errors_from_call", 50);
  lab.spoil_image(7, DEED_ERROR);
  lab.spoil_pair(4, 5, DEED_ERROR);

  lab.expect_right_run({"--timing-sample", "52"});
  EXPECT_THAT(lab.notes("findings"), Contains("restarts"));
}

TEST(Faults, TimeOutsUnderOurOwnLoadAreChargedToNothing) {
  Lab lab(4, 3);
  lab.add_to_script("image_ns", 40'000'000);
  Arguments command = lab.run_command({"--timing-sample", "2", "--jobs", "22", "--timeout", "0.5"});
  command.insert(command.begin(), {"taskset", "-c", std::to_string(::sched_getcpu())});
  const Ended ended = run_program(command);
  ASSERT_EQ(ended.status, 0) << ended;
  lab.expect_right_figures();
}

TEST(Faults, ALibraryLicensedForOneCopyRunsOnOneCore) {
  Lab lab;
  lab.add_to_script("one_copy", lab.scratch().path().filename().string());
  lab.add_to_script("image_ns", 10'000'000);
  lab.expect_right_run({"--timing-sample", "2", "--jobs", "4", "--allow-network"});
  EXPECT_THAT(lab.notes("findings"), Contains("fewer_hosts"));
}

}  // namespace
}  // namespace iriseval::test
