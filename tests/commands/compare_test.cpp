#include "base/random.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::HasSubstr;

// 30 people with 3 images each; the noise is the same in every file, so only `gap` tells them apart.
std::string score_rows(double gap, int people = 30, bool reversed = false) {
  Random random(5);
  std::string rows = "subject_a,image_a,subject_b,image_b,score\n";
  for (int a = 0; a < 90; ++a) {
    for (int b = 0; b < a; ++b) {
      const double score = random.normal(a / 3 == b / 3 ? gap : 0);
      const auto [x, y] = reversed ? std::pair(b, a) : std::pair(a, b);
      if (a / 3 < people)
        rows += fmt::format("p{},secret{}.png,p{},secret{}.png,{}\n", x / 3, x, y / 3, y, score);
    }
  }
  return rows;
}

class Ranking : public testing::Test {
 protected:
  std::string scored(const std::string& name, const std::string& rows) {
    EXPECT_EQ(run_iriseval({"scores", scratch_.write(name + ".csv", rows), "--out", scratch_ / name}).status,
              0);
    return scratch_ / name;
  }
  nlohmann::json written() const { return nlohmann::json::parse(read_file(out_ / "comparison.json")); }

  const Scratch scratch_;
  const fs::path out_ = scratch_ / "out";
};

TEST_F(Ranking, PairsScoreFilesByPersonAndFailsOnlyOnAWorseOne) {
  const std::string good = scored("good", score_rows(4)), bad = scored("bad", score_rows(1.5));
  const std::string same = scored("same", score_rows(4, 30, true)),
                    fewer = scored("fewer", score_rows(4, 29));
  const fs::path flipped = scratch_ / "flipped.csv";
  const Ended alike =
      run_iriseval({"compare", good, same, fewer, "--fail-if-worse", "--flipped", flipped, "--out", out_});
  EXPECT_EQ(alike.status, 0) << alike;
  EXPECT_THAT(alike.out, AllOf(HasSubstr("same: 0 new and 0 mended false rejects; 0 new and 0"),
                               HasSubstr("not rest on the same people")));
  const nlohmann::json eer = written()["measures"][0]["values"];
  // Equal scores leave only the allowance of half a pair in 90; without one person, little more.
  EXPECT_NEAR(eer[1]["difference_interval"]["high"], 1.96 / 90, 1e-5);
  EXPECT_LT(eer[2]["difference_interval"]["high"].get<double>() - eer[2]["difference"].get<double>(),
            1.3 * 1.96 / 90);

  const Ended worse = run_iriseval({"compare", good, bad, "--fail-if-worse", "--flipped", flipped});
  EXPECT_EQ(worse.status, 1);
  EXPECT_THAT(worse.out, HasSubstr("bad is worse than good on: EER"));
  EXPECT_THAT(read_file(flipped), HasSubstr("bad,new_false_reject,secret"));
  EXPECT_EQ(fs::status(flipped).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(run_iriseval({"compare", bad, good, "--fail-if-worse"}).status, 0);
  EXPECT_EQ(run_iriseval({"compare", good, bad}).status, 0);
  expect_refused(run_iriseval({"compare", good, bad, "--flipped", scratch_ / "good.csv"}),
                 {"exists already"});
}

TEST_F(Ranking, ListsWithoutPeopleAreNotTakenAsPaired) {
  const fs::path genuine = scratch_.write("g.txt", "3\n5\n6\n8\n"),
                 impostor = scratch_.write("i.txt", "1\n2\n4\n");
  const fs::path lists = scratch_ / "lists";
  ASSERT_EQ(run_iriseval({"scores", "--genuine", genuine, "--impostor", impostor, "--out", lists}).status, 0);
  EXPECT_THAT(run_iriseval({"compare", lists, lists, "--out", out_}).out, HasSubstr("not paired"));
  const nlohmann::json cell = written()["measures"][0]["values"][1];
  EXPECT_NEAR(
      cell["difference_interval"]["high"],
      std::hypot(0.25 - cell["interval"]["low"].get<double>(), cell["interval"]["high"].get<double>() - 0.25),
      1e-12);
  expect_refused(run_iriseval({"compare", lists, lists, "--flipped", scratch_ / "f.csv"}),
                 {"leave out --flipped"});
}

TEST_F(Ranking, GivesTheBuyerVerdictsRanksAndAnOverallScore) {
  const std::string settings = scratch_.write("tender.toml", R"(
    [lab]
    name = "Lab"
    address = "Road"
    [client]
    name = "The buyer"
    [report]
    number = "N-7"
    tested = 2025-01-02
    issued = 2025-01-03
    [limits]
    eer_percent = 10
    [ranking]
    points = [100, 50]
    eer = 1)");
  const std::string hostile = R"(=a|<b>\input{x}_)";
  const Arguments command{"compare",
                          scored("bad", score_rows(1.5)),
                          scored("good", score_rows(4)),
                          "--out",
                          out_,
                          "--settings",
                          settings,
                          "--label",
                          hostile,
                          "--label",
                          "Owl",
                          "--far-range",
                          "0.1:10",
                          "--far-title",
                          "FMR"};
  ASSERT_EQ(run_iriseval(command).status, 0);
  const nlohmann::json comparison = written();
  EXPECT_EQ(comparison["measures"][0]["values"][0]["rank"], 2);
  EXPECT_EQ(comparison["runs"][0]["verdict"]["pass"], false);
  EXPECT_EQ(comparison["runs"][0]["overall_score"], 50);
  EXPECT_EQ(comparison["runs"][1]["overall_rank"], 1);
  EXPECT_THAT(read_file(out_ / "report.en.html"),
              AllOf(HasSubstr("The buyer"), HasSubstr("First on EER: Owl."), Not(HasSubstr("Draft")),
                    Not(HasSubstr("<b>"))));
  EXPECT_THAT(read_file(out_ / "det.svg"), AllOf(HasSubstr(">FMR<"), HasSubstr(">0.2<")));
  EXPECT_THAT(read_file(out_ / "table.csv"), HasSubstr("\nbad,'" + hostile));
  EXPECT_THAT(read_file(out_ / "table.en.md"), HasSubstr(R"(| =a\|\<b\>\\input{x}\_ |)"));
  EXPECT_THAT(read_file(out_ / "table.en.tex"),
              HasSubstr(R"(=a\textbar{}\textless{}b\textgreater{}\textbackslash{}input\{x\}\_ &)"));
  for (const auto& file : fs::recursive_directory_iterator(out_)) {
    if (file.is_regular_file()) {
      EXPECT_THAT(read_file(file), Not(HasSubstr("secret"))) << file;
    }
  }
}

TEST_F(Ranking, StaysADraftWhileItsDateOfIssueIsImpossible) {
  const std::string entry = scored("good", score_rows(4));
  const std::string tested = scratch_.write("tested.toml", "report.tested = 2025-01-02");
  ASSERT_EQ(run_iriseval({"report", entry, "--settings", tested}).status, 0);
  for (const auto& [date, cause] : {std::pair("2025-01-01", "is before"), {"'soon'", "no date"}}) {
    const std::string settings =
        scratch_.write("job.toml", fmt::format("[report]\nnumber = 'C-1'\nissued = {}", date));
    const Ended ended = run_iriseval({"compare", entry, entry, "--out", out_, "--settings", settings});
    EXPECT_THAT(ended.err, AllOf(HasSubstr("stays a draft"), HasSubstr(cause)));
    EXPECT_THAT(read_file(out_ / "report.en.html"), HasSubstr("Draft"));
  }
}

TEST_F(Ranking, RefusesWhatItCannotUseBeforeItWritesAnything) {
  const std::string good = scored("good", score_rows(4));
  const auto with = [&](Arguments options) {
    options.insert(options.begin(), {"compare", good, good, "--out", out_});
    return run_iriseval(options);
  };
  expect_refused(with({"--label", "one"}), {"2 folders but 1 labels"});
  for (const char* range : {"5", "0:1", "2:1", "1:101", "nan:1"})
    expect_refused(with({"--far-range", range}), {"no range"});
  expect_refused(with({"--settings", scratch_.write("r.toml", "[ranking]\npoints = [1, 2]\n")}),
                 {"r.toml:2", "high to low"});
  EXPECT_FALSE(fs::exists(out_));
  ASSERT_EQ(with({}).status, 0);
  EXPECT_THAT(read_file(out_ / "report.en.html"), HasSubstr("Draft"));
}

TEST(AlteredRun, IsADeviationAndComparesWithTheOriginal) {
  Lab lab(3, 2);
  ASSERT_EQ(lab.run().status, 0);
  const fs::path original = lab.out, copy = lab.scratch() / "copy";
  // The scripted library reads the pixels, which this keeps.
  ASSERT_EQ(run_iriseval({"db", "alter", lab.manifest(), "--out", copy, "--jp2", "1"}).status, 0);
  lab.database = copy;
  lab.out = lab.scratch() / "again";
  lab.expect_right_run();
  EXPECT_THAT(lab.notes("deviations"), testing::Contains("altered_images"));
  EXPECT_THAT(run_iriseval({"compare", original, lab.out}).out,
              HasSubstr("again was run on altered images (JPEG 2000 at 1:1, all images)"));
}

}  // namespace
}  // namespace iriseval::test
