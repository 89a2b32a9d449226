#include <fcntl.h>
#include <sys/file.h>

#include "settings/settings.hpp"
#include "workbench/frame/turns.hpp"
#include "workbench/workspace_lab.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;
using testing::Not;

class Jobs : public WorkspaceLab {
 protected:
  // While this is kept, a job gets no further than its first timed call.
  std::shared_ptr<void> hold_jobs() const { return take_turn(Workspace(root), {}); }
};

TEST_F(Jobs, AJobFromTheFormGivesTheOraclesFigures) {
  lab.spoil_image(3, DEED_ERROR);
  queue("acme", {{"item.name", "Acme \"Iris\" <b>"}, {"item.name.en", ""}, {"limits.fte_percent", "５％"}});
  const Seen done = await("acme");
  lab.expect_right_figures();
  EXPECT_THAT(done.text, HasSubstr("8.33%"));  // 1 of 12
  EXPECT_THAT(done.text, HasSubstr("Not met ≤ 5%"));
  EXPECT_THAT(visitor().get("/").text, HasSubstr("Acme \"Iris\" <b>"));
  EXPECT_THAT(visitor().get("/").body, Not(HasSubstr("<b>")));

  EXPECT_EQ(test::run_iriseval({"verify", lab.out}).status, 0);
}

TEST_F(Jobs, EachMistakeStandsBesideItsFieldAndAllThatWasTypedStays) {
  const Seen refused = queue("a/b", {{"subjects", "ten"},
                                     {"limits.eer_percent", "120"},
                                     {"limits.frr_at_far.0.01", "low"},
                                     {"codes.owner", "1.5"},
                                     {"client.name", "甲方"}});
  EXPECT_EQ(refused.status, Status::refused);
  EXPECT_THAT(refused.problem("name"), HasSubstr("without a slash"));
  EXPECT_THAT(refused.problem("subjects"), HasSubstr("whole number"));
  EXPECT_THAT(refused.problem("limits.eer_percent"), HasSubstr("from 0 to 100"));
  EXPECT_THAT(refused.problem("limits.frr_at_far.0.01"), HasSubstr("from 0 to 100"));
  EXPECT_THAT(refused.problem("codes.owner"), HasSubstr("whole number"));
  EXPECT_EQ(refused.problem("client.name"), "");
  EXPECT_EQ(refused.value("client.name"), "甲方");
  EXPECT_EQ(refused.value("subjects"), "ten");
  EXPECT_THAT(visitor().get("/").text, HasSubstr("Run the demo"));
}

TEST_F(Jobs, JobsRunOneAtATimeAndAStoppedOneResumes) {
  auto held = hold_jobs();
  queue("acme");
  queue("-second");
  await("acme", "Running");
  EXPECT_THAT(job("-second").text, HasSubstr("In the queue"));
  EXPECT_FALSE(fs::exists(root / "runs/-second"));
  EXPECT_THAT(visitor().post("/job/start", {{"name", "acme"}}).text, HasSubstr("in the queue already"));

  visitor().post("/job/stop", {{"name", "acme"}});
  EXPECT_THAT(await("acme").text, HasSubstr("Stopped"));
  EXPECT_THAT(await("-second", "Running").text, HasSubstr("Running"));
  visitor().post("/job/start", {{"name", "acme"}});
  held.reset();
  await("acme");
  EXPECT_TRUE(fs::exists(root / "runs/-second/results.json"));
  lab.expect_right_figures();
}

TEST_F(Jobs, ASecondVendorFollowsAJobThatIsStillInTheQueue) {
  auto held = hold_jobs();
  queue("acme", {{"limits.eer_percent", "12.5"}});
  EXPECT_THAT(visitor().get("/job/new").body, HasSubstr(R"(<option value="acme")"));
  EXPECT_THAT(queue("second", {{"like", "acme"}}).text, HasSubstr("In the queue"));
  held.reset();
  EXPECT_THAT(await("second").text, HasSubstr("12.5%"));
}

TEST_F(Jobs, AJobGoesOnWhenTheWorkbenchIsNextStarted) {
  auto held = hold_jobs();
  queue("acme");
  await("acme", "Running");
  close_workbench();
  held.reset();
  EXPECT_FALSE(fs::exists(lab.out / "results.json"));
  await("acme");
  lab.expect_right_figures();
}

TEST_F(Jobs, HeavyWorkAndTimedCallsTakeTurns) {
  lab.add_to_script("image_ns", 50'000'000);
  hold_jobs();
  queue("acme");
  bool job_had_its_turn = false;
  while (!job_had_its_turn && job("acme").body.find("data-live") != std::string::npos)
    job_had_its_turn = ::flock(File(root / ".iriseval-cores", O_RDWR).descriptor(), LOCK_EX | LOCK_NB) != 0;
  EXPECT_TRUE(job_had_its_turn);
  await("acme");

  auto timing = hold_jobs();
  Site& site = visitor().bench().site();
  EXPECT_EQ(site.answer({.method = "POST", .path = "/job/archive", .query = {{"name", "acme"}}}).status,
            Status::see_other);
  EXPECT_THAT(site.answer({.path = "/work", .query = {{"id", "1"}}}).body, HasSubstr("This waits"));
  EXPECT_FALSE(fs::exists(root / "archives/acme.zip"));
  timing.reset();
  EXPECT_THAT(visitor().get("/work", {{"id", "1"}}).text, HasSubstr("Archived as archives/acme.zip"));
}

TEST_F(Jobs, AQuestionAboutAFailedScoreIsAnsweredOnTheJobsForm) {
  lab.library_source = test::build_folder() / "test-libraries/cannot_compare.so";
  lab.script = "-1 1 0 100";
  lab.spoil_pair(1, 8, DEED_ERROR);
  lab.spoil_pair(3, 4, DEED_ERROR);
  queue("acme");
  EXPECT_THAT(await("acme").text, HasSubstr("--failed-value -1"));
  send("/job/edit", {{"name", "acme"}},
       {{"library", "submissions/acme/irisrec.so"},
        {"database", "databases/eyes/manifest.csv"},
        {"measurement.failed_value", "-1"}});
  await("acme");
  lab.expect_right_figures(ScoreDirection::distance);
}

TEST_F(Jobs, AVendorsFolderIsCopiedAsItIsAndProbed) {
  visitor();
  fs::copy(lab.vendor, lab.scratch() / "given/\xB3\xA7\xC9\xCC");  // 厂商 in GBK
  const std::string typed = (lab.scratch() / R"(given/\xB3\xA7\xC9\xCC)").string();
  EXPECT_THAT(visitor().get("/choose", {{"kind", "folder"}, {"in", typed}}).text, HasSubstr("irisrec.so"));
  EXPECT_THAT(visitor().post("/submissions", {}, {{"folder", typed}, {"name", "acme"}}).problem("name"),
              HasSubstr("is taken"));
  EXPECT_THAT(visitor().post("/submissions", {}, {{"folder", "databases"}}).problem("folder"),
              HasSubstr("holds a .so"));
  visitor().post("/submissions", {}, {{"folder", typed}, {"name", "乙"}});
  EXPECT_EQ(read_file(root / "submissions/乙/irisrec.so"), read_file(lab.library()));

  const Parameters probe{{"library", "submissions/乙/irisrec.so"},
                         {"database", "databases/eyes/manifest.csv"}};
  EXPECT_THAT(visitor().post("/submission", {{"name", "乙"}}, probe).text, HasSubstr("The probe passed"));
  replace_file(root / "submissions/乙/script.txt", fmt::format("in_init {}\n", int{DEED_CRASH}));
  EXPECT_THAT(visitor().post("/submission", {{"name", "乙"}}, probe).text, HasSubstr("The probe failed"));
}

TEST_F(Jobs, NoRequestReachesAFileOutsideOrNamesACommand) {
  ASSERT_EQ(lab.run().status, 0);
  const fs::path secret = lab.scratch().write("outside/secret.so", "secret");
  fs::create_directory_symlink(secret.parent_path(), root / "submissions/link");
  fs::create_symlink(secret, lab.out / "report.zh.pdf");
  for (const std::string& path :
       {secret.string(), std::string("../outside/secret.so"), std::string("submissions/link/secret.so"),
        std::string("nothing/../submissions/link/secret.so")}) {
    EXPECT_THAT(queue("x", {{"library", path}}).problem("library"), HasSubstr("lies outside")) << path;
    EXPECT_THAT(send("/lab", {}, {{"lab.logo", path}}).problem("lab.logo"), HasSubstr("lies outside"))
        << path;
    EXPECT_THAT(visitor().get("/choose", {{"in", fs::path(path).parent_path()}}).body,
                Not(HasSubstr(">secret.so")))
        << path;
  }
  for (const std::string file :
       {"report.zh.pdf", "../../../outside/secret.so", "journal.sqlite", "features/0000/0000000.fea"})
    EXPECT_EQ(visitor().get("/download", {{"run", "acme"}, {"file", file}}).status, Status::bad_request)
        << file;
  EXPECT_EQ(visitor().get("/archive", {{"name", "../../outside/secret.so"}}).status, Status::bad_request);

  lab.scratch().write("workspace/databases/far/manifest.csv",
                      "path,subject,eye\n" + secret.string() + ",1,L\n");
  EXPECT_THAT(queue("x", {{"database", "databases/far/manifest.csv"}}).text, HasSubstr("lies outside"));
  EXPECT_THAT(queue("x", {{"station", "touch owned"}}).problem("station"), HasSubstr("stations.toml has no"));
  EXPECT_FALSE(fs::exists(root / "jobs/x"));
}

TEST_F(Jobs, TheLabsFormKeepsWhatItDoesNotShowAndNeverOverwritesAnotherTabUnsaid) {
  lab.scratch().write(
      "workspace/lab.toml",
      "# ours\n[lab]\nname = { zh = \"甲\", en = \"A\" }\n[quality]\nsharpness = { min = 3 }\n");
  const std::string opened = visitor().get("/lab").value("seen");
  send("/lab", {}, {{"lab.name", "乙"}, {"attestations.devices", "true"}, {"codes.devices.camera", "7"}});
  const Seen late = visitor().post("/lab", {}, {{"seen", opened}, {"lab.name", "丙"}});
  EXPECT_THAT(late.text, HasSubstr("changed elsewhere"));
  EXPECT_EQ(late.value("lab.name"), "丙");

  const settings::Settings saved = settings::load(std::vector{root / "lab.toml"});
  EXPECT_EQ(saved.paperwork.lab_name, (Text{"A", "乙"}));
  EXPECT_TRUE(saved.attested.devices);
  EXPECT_EQ(saved.codes.device("camera"), 7);
  EXPECT_EQ(saved.quality.at("sharpness").min, 3);
  EXPECT_THAT(read_file(root / "lab.old-1.toml"), HasSubstr("# ours"));

  send("/lab", {}, {{"attestations.devices", ""}});
  EXPECT_FALSE(settings::load(std::vector{root / "lab.toml"}).attested.devices);
  EXPECT_FALSE(fs::exists(root / "lab.old-2.toml"));
}

}  // namespace
}  // namespace iriseval::workbench
