#include "workbench/workspace_lab.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;
using testing::Not;

// On a run that the command line made.
class Results : public WorkspaceLab {
 protected:
  void SetUp() override {
    lab.spoil_image(3, DEED_ERROR);
    ASSERT_EQ(lab.run().status, 0);
  }

  const Parameters acme{{"name", "acme"}};
  Parameters paperwork{{"lab.name", "Lab"},      {"lab.address", "Road"},           {"client.name", "Acme"},
                       {"item.name", "Matcher"}, {"item.received", "2020年1月2日"}, {"report.number", "R-1"}};
};

TEST_F(Results, LimitsAreSetChangedAndTakenAwayOneByOne) {
  send("/job/details", acme,
       {{"limits.fte_percent", "10"}, {"limits.eer_percent", "100"}, {"limits.source", "Tender"}});
  EXPECT_EQ(lab.results()["verdict"]["pass"], true);  // 1 of 12 is 8.3%
  send("/job/details", acme, {{"limits.fte_percent", "8"}});
  EXPECT_EQ(lab.results()["verdict"]["pass"], false);
  send("/job/details", acme, {{"client.name", "Acme"}});
  EXPECT_EQ(lab.results()["verdict"]["pass"], false);
  send("/job/details", acme, {{"limits.fte_percent", ""}});
  EXPECT_EQ(lab.results()["verdict"]["checks"].size(), 1);
  send("/job/details", acme, {{"limits.eer_percent", ""}, {"client.name", ""}});
  EXPECT_TRUE(lab.results()["verdict"].is_null());
  EXPECT_EQ(visitor().get("/job/details", acme).value("limits.source"), "Tender");
  EXPECT_EQ(visitor().get("/job/details", acme).value("client.name"), "");
}

TEST_F(Results, AReportIsIssuedOnlyWholeAndAsItWasSeenThenArchivedAndPurged) {
  const Seen page = visitor().get("/job/issue", acme);
  const Seen blank = send("/job/issue", acme, {{"item.received", "soon"}});
  EXPECT_THAT(blank.problem("client.name"), HasSubstr("is blank"));
  EXPECT_THAT(blank.problem("item.received"), HasSubstr("no date"));

  paperwork.emplace_back("report.issued", page.value("report.issued"));
  ASSERT_EQ(test::run_iriseval({"report", lab.out, "--threshold", "50"}).status, 0);
  Parameters stale = paperwork;
  stale.insert(stale.end(), {{"figures", page.value("figures")},
                             {"seen", visitor().get("/job/issue", acme).value("seen")}});
  EXPECT_THAT(visitor().post("/job/issue", acme, stale).text, HasSubstr("has changed since"));
  EXPECT_FALSE(fs::exists(lab.out / "issued.sha256"));

  EXPECT_THAT(send("/job/issue", acme, paperwork).text, HasSubstr("Report R-1 is issued"));
  EXPECT_EQ(visitor().get("/download", {{"run", "acme"}, {"file", "report.zh.pdf"}}).body,
            read_file(lab.out / "report.zh.pdf"));
  EXPECT_THAT(visitor().post("/job/verify", acme).text,
              HasSubstr(lab.results()["digest"].get<std::string>()));
  EXPECT_THAT(visitor().post("/job/archive", acme).text, HasSubstr("Issued and archived"));
  EXPECT_THAT(visitor().post("/job/verify", {{"name", "acme"}, {"archive", "acme.zip"}}).text,
              HasSubstr("All that was checked agrees"));

  EXPECT_THAT(visitor().post("/job/purge", acme, {{"by", "Li"}}).problem("yes"), HasSubstr("Tick"));
  EXPECT_TRUE(fs::exists(lab.out / "scores.f32"));
  EXPECT_THAT(visitor().post("/job/purge", acme, {{"by", "Li"}, {"yes", "true"}}).text,
              HasSubstr("Data destroyed"));
  EXPECT_FALSE(fs::exists(lab.out / "scores.f32"));
  EXPECT_EQ(test::run_iriseval({"verify", lab.out}).status, 0);
}

TEST_F(Results, ACorrectionMarksRunsAndComparisonsUntilTheyAreMadeAnew) {
  lab.out = root / "runs/zenith";
  ASSERT_EQ(lab.run().status, 0);
  EXPECT_THAT(send("/comparisons", {}, {{"runs", "acme"}, {"name", "tender"}}).problem("runs"),
              HasSubstr("two or more"));
  send("/comparisons", {},
       {{"runs", "acme"},
        {"runs", "zenith"},
        {"name", "tender"},
        {"ranking.eer", "1"},
        {"ranking.points", "100, 80"}});
  EXPECT_THAT(visitor().get("/paper", {{"comparison", "tender"}, {"file", "report.en.html"}}).text,
              HasSubstr("Overall"));

  ASSERT_EQ(test::run_iriseval({"db", "correct", lab.manifest(), "--image", test::Lab::image_name(0),
                                "--exclude", "--by", "Li", "--why", "x"})
                .status,
            0);
  EXPECT_THAT(job("acme").text, HasSubstr("Out of date"));
  EXPECT_THAT(visitor().post("/job/rebuild", acme).text, Not(HasSubstr("Out of date")));
  EXPECT_THAT(job("zenith").text, HasSubstr("Out of date"));
  EXPECT_THAT(visitor().get("/comparisons").text, HasSubstr("A run has changed"));
}

TEST_F(Results, AComparisonCanBeChangedWhileItIsADraftAndNeverAfter) {
  lab.out = root / "runs/zenith";
  ASSERT_EQ(lab.run().status, 0);
  const Parameters tender{{"runs", "acme"}, {"runs", "zenith"}, {"name", "tender"}};
  const auto compare = [&](const Parameters& query, Parameters more) {
    more.insert(more.end(), tender.begin(), tender.end());
    return send("/comparisons", query, more);
  };
  const auto report = [&] { return read_file(root / "comparisons/tender/report.en.html"); };
  compare({}, {{"ranking.eer", "1"}, {"client.name", "Buyer"}});
  EXPECT_THAT(compare({}, {}).problem("name"), HasSubstr("is taken"));

  const Parameters from{{"from", "tender"}};
  EXPECT_EQ(visitor().get("/comparisons", from).value("name"), "tender");
  compare(from, {{"report.number", "C-7"}, {"report.issued", "2999-01-02"}});
  EXPECT_THAT(report(), AllOf(HasSubstr("C-7"), HasSubstr("Buyer"), HasSubstr("Overall"),
                              Not(HasSubstr("Draft: not issued"))));
  EXPECT_THAT(compare(from, {{"report.number", "C-8"}}).problem("name"), HasSubstr("is taken"));
  EXPECT_THAT(report(), HasSubstr("C-7"));
}

TEST_F(Results, ADamagedRunSpoilsOnlyItsOwnRow) {
  lab.scratch().write("workspace/runs/broken/results.json", "{");
  EXPECT_THAT(visitor().get("/").text,
              testing::AllOf(HasSubstr("broken Cannot be read"), HasSubstr("Draft")));
  replace_file(lab.out / "scores.f32", std::string(fs::file_size(lab.out / "scores.f32"), 'x'));
  EXPECT_THAT(visitor().post("/job/archive", acme).text, HasSubstr("does not verify"));
  EXPECT_FALSE(fs::exists(root / "archives/acme.zip"));
}

}  // namespace
}  // namespace iriseval::workbench
