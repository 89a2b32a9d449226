#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "scores/files/reading.hpp"
#include "support/command_line.hpp"

namespace iriseval::scorefiles {
namespace {

class ScoresCommand : public testing::Test {
 protected:
  test::Ended run(test::Arguments arguments, std::string_view input = {}) {
    arguments.insert(arguments.begin(), {"scores", "--out", folder / "out"});
    return test::run_iriseval(arguments, input);
  }

  test::Ended run_lists(std::string_view genuine, std::string_view impostor, test::Arguments more = {}) {
    more.insert(more.end(), {"--genuine", folder.write("g.txt", genuine), "--impostor", "-"});
    return run(more, impostor);
  }

  nlohmann::json results() const { return nlohmann::json::parse(read_file(folder / "out/results.json")); }

  test::Scratch folder;
};

TEST_F(ScoresCommand, GivesTheExpectedFiguresForEveryPublicSet) {
  const auto data = test::public_test_files();
  if (!data) GTEST_SKIP() << "the public test files are absent";
  const auto sets = nlohmann::json::parse(read_file(*data / "scores/expected.json"));
  ASSERT_GE(sets.size(), 8);
  for (const nlohmann::json& set : sets) {
    SCOPED_TRACE(set["files"].dump());
    const auto file = [&](int index) { return *data / "scores" / set["files"][index].get<std::string>(); };
    const auto ended =
        set["files"].size() == 2 ? run({"--genuine", file(0), "--impostor", file(1)}) : run({file(0)});
    ASSERT_EQ(ended.status, 0) << ended;
    const nlohmann::json found = results();
    EXPECT_EQ(found["genuine"]["count"], set["genuine"]);
    EXPECT_EQ(found["impostor"]["count"], set["impostor"]);
    EXPECT_EQ(found["genuine"]["failed"].get<int>() + found["impostor"]["failed"].get<int>(), set["failed"]);
    EXPECT_EQ(found["eer"], set["eer"]);
    ASSERT_EQ(found["operating_points"].size(), set["operating_points"].size());
    for (std::size_t i = 0; i < set["operating_points"].size(); ++i) {
      for (const auto& [name, value] : set["operating_points"][i].items()) {
        EXPECT_EQ(found["operating_points"][i][name], value) << name;
      }
    }
  }
  ASSERT_EQ(run({*data / "scores/bob/scores-dev.csv"}).status, 0);
  EXPECT_NEAR(results()["eer"].get<double>(), 0.0214, 5e-5);
  EXPECT_THAT(results()["findings"].dump(), testing::HasSubstr("5,000 rows are presentation attacks"));
}

TEST_F(ScoresCommand, WorksOutThatScoresAreDistancesAndSaysSo) {
  const auto ended = run_lists("-3\n-5\n-6\n", "-1\n-2\n-4\n");
  EXPECT_THAT(ended.out, testing::HasSubstr("distance")) << ended;
  EXPECT_EQ(results()["score"], "distance");
  EXPECT_EQ(results()["eer"], 1.0 / 3);
  for (const char* unknown : {"images", "fte", "timing"})
    EXPECT_FALSE(results().contains(unknown)) << unknown;
}

TEST_F(ScoresCommand, AllTheScoresDecideTheDirectionNotTheFirstOnes) {
  std::string impostor = "9\n";
  for (int line = 0; line < 12; ++line) impostor += "1\n";
  ASSERT_EQ(run_lists("5\n6\n", impostor).status, 0);
  EXPECT_EQ(results()["score"], "similarity");
}

TEST_F(ScoresCommand, AsksForTheDirectionWhereClassesBarelyDifferOrLookSwapped) {
  EXPECT_THAT(run_lists("1\n2\n3\n", "1\n2\n3\n").err, testing::HasSubstr("barely differ"));
  const auto swapped = run_lists("1\n2\n3\n", "8\n9\n");
  EXPECT_EQ(swapped.status, 2);
  EXPECT_THAT(swapped.err, testing::HasSubstr("may be swapped; if they are not, give --score distance"));
  EXPECT_FALSE(fs::exists(folder / "out"));
  ASSERT_EQ(run_lists("1\n2\n3\n", "8\n9\n", {"--score", "similarity"}).status, 0);
  EXPECT_EQ(results()["eer"], 1.0);
}

TEST_F(ScoresCommand, TheOrderOfTiedRowsChangesNothing) {
  Random random(4);
  std::vector<std::string> rows;
  for (int row = 0; row < 3000; ++row) {
    const auto [a, b] = std::pair(random.below(12), random.below(12));
    rows.push_back(fmt::format("s{} s{} p{} {}\n", a, b, row % 50, random.below(6) + (a == b ? 3 : 0)));
  }
  const auto figures = [&] {
    random.shuffle(rows);
    fs::remove_all(folder / "out");
    EXPECT_EQ(run({"-", "--identification"}, fmt::to_string(fmt::join(rows, ""))).status, 0);
    nlohmann::json all = results();
    all.erase("paperwork");
    all.erase("score_files");
    return all.dump() + read_file(folder / "out/det.csv");
  };
  EXPECT_EQ(figures(), figures());
}

TEST_F(ScoresCommand, AFailedLimitGivesStatusOne) {
  const auto with_limit = [&](const char* limit) {
    const auto file = folder.write("limits.toml", fmt::format("[limits]\nfrr_percent = {}\n", limit));
    return run_lists("3\n5\n6\n8\n", "1\n2\n4\n", {"--threshold", "4", "--settings", file});
  };
  EXPECT_EQ(with_limit("25").status, 0);
  EXPECT_EQ(results()["headline"]["false_accepts"], 1);
  EXPECT_EQ(with_limit("24").status, 1);
  EXPECT_EQ(results()["verdict"]["pass"], false);
}

TEST_F(ScoresCommand, LeavesAFolderWithOtherFilesAlone) {
  folder.write("out/results.json", "mine");
  EXPECT_EQ(run_lists("2\n", "1\n").status, 2);
  EXPECT_EQ(read_file(folder / "out/results.json"), "mine");
}

TEST_F(ScoresCommand, KeepsASecondCommandOutOfItsFolderButNotOnceItIsKilled) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  test::Running first(test::iriseval_command({"scores", pipe, "--out", folder / "out"}));
  const File never_written(pipe, O_WRONLY);  // returns when the command has begun to read
  const auto second = run_lists("3\n5\n6\n", "1\n2\n4\n");
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, testing::HasSubstr("another iriseval"));

  ::kill(first.pid(), SIGKILL);
  first.wait();
  EXPECT_EQ(run_lists("3\n5\n6\n", "1\n2\n4\n").status, 0);
  EXPECT_EQ(results()["eer"], 1.0 / 3);
}

test::Arguments reported(test::Arguments arguments) {
  for (std::string& argument : arguments) {
    const fs::path file = test::source_folder() / "tests/scores/files/reported" / argument;
    if (fs::is_regular_file(file)) argument = file;
  }
  return arguments;
}

test::Arguments lists(const std::string& name, test::Arguments more = {}) {
  more.insert(more.end(), {"--genuine", name + "-genuine.txt", "--impostor", name + "-impostor.txt"});
  return more;
}

TEST_F(ScoresCommand, ReadsTheLayoutsOfOtherTools) {
  struct Case {
    test::Arguments arguments;
    int genuine = 18, impostor = 135;
    double eer = 1.0 / 9;
  };
  for (const Case& one : std::vector<Case>{
           {lists("shift", {"--column", "score=3"})},
           {{"shift-all-pairs.txt", "--column", "score=3", "--database", "manifest.csv"}, 36, 270},
           {lists("minus-one", {"--failed-value", "-1"}), 18, 135, 28.0 / 135},
           {{"decision.csv", "--database", "manifest.csv"}},
           {{"decision.csv", "--column", "label=match"}, 13, 140, 0},
           {lists("pandas", {"--header", "yes"})},
           {lists("histogram", {"--impostor-histogram"}), 40, 107, 1.0 / 40},
           {{"pairs.txt", "--database", "manifest.csv"}},
           {{"kaldi-scores", "--trials", "kaldi-trials"}},
           {{"label-last.txt"}},
           {{"match-type.csv"}},
           {{"matrix.csv"}, 8, 56, 1.0 / 4},
           {{"--genuine", "genuine.mat", "--impostor", "impostor.mat"}},
           {{"bob.tar.gz"}}}) {
    SCOPED_TRACE(testing::PrintToString(one.arguments));
    fs::remove_all(folder / "out");
    const auto ended = run(reported(one.arguments));
    ASSERT_EQ(ended.status, 0) << ended;
    const nlohmann::json found = results();
    EXPECT_EQ(found["genuine"]["count"], one.genuine);
    EXPECT_EQ(found["impostor"]["count"], one.impostor);
    EXPECT_NEAR(found["eer"].get<double>(), one.eer, 1e-15);
    EXPECT_THAT(ended.out, testing::HasSubstr(found["findings"][0]["text"]["en"].get<std::string>()));
    // The folder reads its inputs the same way again.
    ASSERT_EQ(test::run_iriseval({"report", folder / "out"}).status, 0);
    EXPECT_EQ(results(), found);
  }
}

TEST_F(ScoresCommand, AsksWhereItWouldHaveToGuess) {
  const std::pair<test::Arguments, const char*> cases[] = {
      {lists("shift"), "--column score=3"},
      {lists("shift"), R"(3: "0.4202", 4: "1")"},
      {{"shift-all-pairs.txt"}, "--database MANIFEST"},
      {lists("minus-one"), "--failed-value -1"},
      {lists("minus-one", {"--score", "distance"}), "--failed-value -1"},
      {{"decision.csv"}, "--column label=4"},
      {lists("pandas"), "--header yes"},
      {{"kaldi-scores"}, "--trials FILE"}};
  for (const auto& [arguments, advice] : cases) {
    const auto ended = run(reported(arguments));
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.err, testing::HasSubstr(advice));
    EXPECT_FALSE(fs::exists(folder / "out"));
  }
  EXPECT_THAT(run_lists("7\n8\n9\n", "1\n2\n3\n4\n9999\n9999\n").err,
              testing::HasSubstr("--failed-value 9999"));
  EXPECT_EQ(run_lists("0\n1\n1\n1\n", "0\n0\n0\n0\n1\n1\n").status, 0);
  EXPECT_EQ(run(reported(lists("minus-one", {"--failed-value", "none"}))).status, 0);
}

TEST_F(ScoresCommand, KeepsItsInputsPrivatelyForReportAndExport) {
  const fs::path out = folder / "out";
  ASSERT_EQ(run(reported({"pairs.txt", "--database", "manifest.csv"})).status, 0);
  ASSERT_EQ(run_lists("3\n5\n6\n8\n", "1\n2\n4\nnan\n").status, 0);
  EXPECT_FALSE(fs::exists(out / "inputs/file/pairs.txt"));
  EXPECT_EQ(results()["score_files"][0]["sha256"],
            test::run_program({"/usr/bin/sha256sum", folder / "g.txt"}).out.substr(0, 64));
  fs::remove(folder / "g.txt");

  ASSERT_EQ(test::run_iriseval({"report", out, "--threshold", "4"}).status, 0);
  EXPECT_EQ(results()["headline"]["false_accepts"], 1);
  EXPECT_THAT(test::run_iriseval({"export", out}).out, testing::HasSubstr("--failed-value -17"));
  EXPECT_EQ(read_file(out / "export/impostor.txt"), "1\n2\n4\n-17\n");
  EXPECT_EQ(test::run_iriseval({"export", out, "--format", "matrix"}).status, 2);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(out / "inputs")) {
    EXPECT_EQ(static_cast<int>(entry.status().permissions()), entry.is_directory() ? 0700 : 0600) << entry;
  }
  folder.write("out/inputs/genuine/g.txt", "9\n");
  EXPECT_THAT(test::run_iriseval({"report", out}).err, testing::HasSubstr("g.txt: the file is not as"));
}

TEST_F(ScoresCommand, TakesUpItsDatabasesLaterCorrectionsWhenAskedTo) {
  const std::string manifest =
      folder.write("db/manifest.csv", "path,subject,eye\na.png,1,L\nb.png,1,L\nc.png,2,L\nd.png,3,L\n");
  const std::string pairs =
      folder.write("pairs.txt", "a.png b.png 9\nc.png d.png 8\na.png c.png 1\nb.png d.png 2\n");
  ASSERT_EQ(run({pairs, "--database", manifest, "--score", "similarity"}).status, 0);
  EXPECT_EQ(results()["genuine"]["count"], 1);
  ASSERT_EQ(test::run_iriseval(
                {"db", "correct", manifest, "--merge", "3", "--into", "2", "--by", "Li", "--why", "seen"})
                .status,
            0);
  ASSERT_EQ(test::run_iriseval({"report", folder / "out", "--database", manifest}).status, 0);
  EXPECT_EQ(results()["genuine"]["count"], 2);
}

TEST_F(ScoresCommand, ReadsTheNamedMemberOfAnArchive) {
  folder.write("g.txt", "3\n5\n6\n");
  folder.write("i.txt", "1\n2\n4\n");
  const std::string archive = folder / "both.tar";
  ASSERT_EQ(test::run_program({"/usr/bin/tar", "-C", folder.path(), "-cf", archive, "g.txt", "i.txt"}).status,
            0);
  EXPECT_THAT(run({archive}).err, testing::HasSubstr("as in both.tar:g.txt"));
  ASSERT_EQ(run({"--genuine", archive + ":g.txt", "--impostor", archive + ":i.txt"}).status, 0);
  ASSERT_EQ(test::run_iriseval({"report", folder / "out"}).status, 0);
  EXPECT_EQ(results()["eer"], 1.0 / 3);
  const std::string vector = read_file(reported({"impostor.mat"}).front());
  EXPECT_THAT(run_lists("1\n", vector.substr(0, vector.size() - 40)).err, testing::HasSubstr("cut short"));
}

}  // namespace
}  // namespace iriseval::scorefiles
