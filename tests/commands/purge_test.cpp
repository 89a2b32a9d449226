#include "issued_lab.hpp"

namespace iriseval::test {
namespace {

using testing::HasSubstr;

class Purge : public IssuedLab {
 protected:
  Ended purge() const { return on_run("purge", {"--by", "张三 <b>", "--yes"}); }
};

TEST_F(Purge, ShowsWhatWillGoAndDeletesNothingWithoutYes) {
  expect_refused(on_run("purge", {"--by", "A"}),
                 {"Features (8 files", "still a draft", "Nothing was deleted"}, 0);
  expect_refused(on_run("purge", {"--yes"}), {"requires --by"});
  expect_refused(on_run("purge", {"--yes", "--by", " "}), {"--by"});
  expect_refused(run_iriseval({"purge", lab.database, "--yes", "--by", "A"}), {"not a run folder"});
  expect_refused(on_run("verify"), {"ok           the feature files (8)"}, 0);
}

TEST_F(Purge, LeavesOnlyReportsAndRecordsWithoutAnIdOrAPath) {
  ASSERT_EQ(on_run("report", {"--record"}).status, 0);
  ASSERT_EQ(on_run("export").status, 0);
  ASSERT_EQ(run_iriseval(sandboxed_if_possible({"replay", lab.out, "--image", Lab::image_name(0)})).status,
            0);
  replace_file(lab.out / "record.xlsx", "edited: person0");
  ASSERT_EQ(on_run("issue").status, 0);
  ASSERT_TRUE(fs::exists(lab.out / "edited/record.1.xlsx"));
  const std::string report = file("report.zh.html");

  const Ended ended = purge();
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(ended.out, testing::Not(HasSubstr("left alone")));
  for (const fs::path& entry : fs::recursive_directory_iterator(lab.out)) {
    if (!fs::is_regular_file(entry)) continue;
    EXPECT_THAT(entry.extension().string(),
                testing::AnyOf(".html", ".svg", ".csv", ".json", ".sha256", ".toml", ""))
        << entry;
    for (const std::string& secret :
         {std::string("person0"), std::string("0.pgm"), lab.scratch().path().string()})
      EXPECT_EQ(read_file(entry).find(secret), std::string::npos) << entry << " holds " << secret;
  }
  EXPECT_TRUE(file("report.zh.html") == report);
  EXPECT_THAT(file("purge.zh.html"),
              testing::AllOf(HasSubstr("销毁记录"), HasSubstr("张三 &lt;b&gt;"), HasSubstr("二者一致")));
  expect_refused(on_run("verify"),
                 {"purged       by 张三", "purged       Features (8 files",
                  "digest       " + lab.results()["digest"].get<std::string>()},
                 0);
  for (const Ended& later : {lab.run(), on_run("report"), on_run("export")})
    expect_refused(later, {"was purged"});
}

TEST_F(Purge, AChangeAfterwardsIsFoundAndRepeatingThePurgeDoesNotHideIt) {
  ASSERT_EQ(purge().status, 0);
  for (const char* name : {"report.en.html", "purge.zh.html", "purge.json"}) {
    const std::string original = file(name);
    replace_file(lab.out / name, original + ' ');
    expect_refused(on_run("verify"), {name}, 1);
    replace_file(lab.out / name, original);
  }
  replace_file(lab.out / "det.csv", "");
  EXPECT_EQ(purge().status, 0);
  expect_refused(on_run("verify"), {"det.csv"}, 1);
}

TEST_F(Purge, OneThatWasInterruptedFailsVerifyUntilItIsRepeated) {
  const std::string scores = file("scores.f32");
  ASSERT_EQ(purge().status, 0);
  fs::remove(lab.out / "purged.sha256");
  replace_file(lab.out / "scores.f32", scores);
  expect_refused(on_run("verify"), {"not complete"}, 1);
  ASSERT_EQ(purge().status, 0);
  expect_refused(on_run("verify"), {"Features (8 files"}, 0);
}

TEST_F(Purge, AFolderOfScoreFilesIsArchivedAndThenLosesItsInputsAlone) {
  const Scratch& desk = lab.scratch();
  lab.out = desk / "scores";
  const Arguments measure{
      "scores", "--genuine", desk.write("g", "5\n6\n"), "--impostor", desk.write("i", "1\n2\n"),
      "--out",  lab.out};
  ASSERT_EQ(run_iriseval(measure).status, 0);
  ASSERT_EQ(on_run("export").status, 0);
  for (const char* name : {"inputs/impostor/i", "det.csv"}) {
    const std::string original = file(name);
    replace_file(lab.out / name, "3\n");
    expect_refused(on_run("archive", {"--out", desk / "a.zip"}), {name}, 1);
    replace_file(lab.out / name, original);
  }
  ASSERT_EQ(on_run("archive", {"--out", desk / "a.zip"}).status, 0);
  expect_refused(run_iriseval({"verify", desk / "a.zip"}),
                 {"ok           the kept score files", "recomputed"}, 0);

  desk.write("scores/manifest.csv", "the lab's own");
  expect_refused(purge(), {"left alone", "manifest.csv"}, 0);
  EXPECT_FALSE(fs::exists(lab.out / "inputs") || fs::exists(lab.out / "export"));
  EXPECT_EQ(file("manifest.csv"), "the lab's own");
  EXPECT_THAT(file("purge.zh.html"), HasSubstr("二者一致"));
  expect_refused(on_run("verify"), {"purged       Score files"}, 0);
  for (const Ended& later : {run_iriseval(measure), on_run("report"), on_run("export")})
    expect_refused(later, {"was purged"});
  EXPECT_EQ(on_run("archive", {"--out", desk / "b.zip"}).status, 0);
}

TEST_F(Purge, TakesADamagedRunAndLeavesWhatIsNotItsOwn) {
  fs::remove(lab.out / "journal.sqlite");
  fs::create_directory_symlink(lab.database, lab.out / "export");
  lab.scratch().write("out/database/own.pgm", "an image");
  lab.scratch().write("out/report.signed.pdf", "a scan");
  expect_refused(purge(), {"left alone", "database, export, report.signed.pdf"}, 0);
  EXPECT_FALSE(fs::exists(lab.out / "features"));
  EXPECT_TRUE(fs::exists(lab.manifest()));
  EXPECT_EQ(file("database/own.pgm"), "an image");
  expect_refused(on_run("verify"), {"could not be confirmed"}, 0);
}

}  // namespace
}  // namespace iriseval::test
