#include "base/error.hpp"
#include "commands/issuable.hpp"
#include "issued_lab.hpp"

namespace iriseval::test {
namespace {

using testing::HasSubstr;
using Issue = IssuedLab;

std::string text_of_pdf(const fs::path& pdf) { return run_program({"pdftotext", pdf, "-"}).out; }

TEST_F(Issue, EndsTheDraftInEveryFormatAndFixesTheFiles) {
  ASSERT_EQ(on_run("report", {"--pdf", "--docx"}).status, 0);
  EXPECT_THAT(file("report.zh.html"), HasSubstr("草稿"));
  EXPECT_THAT(text_of_pdf(lab.out / "report.zh.pdf"), HasSubstr("草稿"));
  expect_refused(on_run("issue"), {"R-1 is issued"}, 0);
  EXPECT_THAT(file("report.zh.html"), testing::Not(HasSubstr("草稿")));
  EXPECT_THAT(text_of_pdf(lab.out / "report.zh.pdf"),
              testing::AllOf(HasSubstr("R-1"), testing::Not(HasSubstr("草稿"))));
  EXPECT_EQ(run_program({"env", "-C", lab.out, "sha256sum", "--check", "issued.sha256"}).status, 0);

  const std::string list = file("issued.sha256");
  EXPECT_EQ(on_run("issue").status, 0);
  EXPECT_EQ(on_run("report", {"--pdf"}).status, 0);
  EXPECT_EQ(lab.run().status, 0);
  EXPECT_EQ(file("issued.sha256"), list);
  expect_refused(on_run("verify"), {"ok           the files of report R-1"}, 0);

  for (const std::string name : {"report.en.docx", "plots/det.zh.svg", "results.json"}) {
    const std::string original = file(name);
    replace_file(lab.out / name, original + ' ');
    expect_refused(on_run("verify"), {name + " is missing, or has changed since its issue"}, 1);
    replace_file(lab.out / name, original);
  }
  fs::remove(lab.out / "issued.sha256");
  expect_refused(on_run("verify"), {"issued.sha256 is missing"}, 1);
}

TEST_F(Issue, ALostPageIsRebuiltAndALaterPrintIsFixedToo) {
  ASSERT_EQ(on_run("issue").status, 0);
  fs::remove(lab.out / "results.json");
  fs::remove(lab.out / "report.en.html");
  expect_refused(on_run("report", {"--pdf"}), {"R-1 is issued"}, 0);
  EXPECT_THAT(file("issued.sha256"), HasSubstr("report.zh.pdf"));
  EXPECT_EQ(on_run("verify").status, 0);
}

TEST_F(Issue, TwoCorrectionsMakeOneRevisionAndTheFirstIssueIsStillChecked) {
  ASSERT_EQ(on_run("issue").status, 0);
  const std::string first = file("report.zh.html");
  expect_refused(with_settings("report", "client.name = 'B'"), {"is a draft", "will then be R-1 rev. 1"}, 0);
  EXPECT_EQ(on_run("verify").status, 0);
  ASSERT_EQ(with_settings("report", "client.name = 'C'").status, 0);
  expect_refused(with_settings("issue", "report.issued = 2999-01-01"),
                 {"before that of the report that it replaces"});
  expect_refused(on_run("issue"), {"R-1 rev. 1 is issued"}, 0);
  EXPECT_TRUE(file("superseded/revision-0/report.zh.html") == first);
  EXPECT_EQ(on_run("verify").status, 0);
  replace_file(lab.out / "superseded/revision-0/report.zh.html", first + ' ');
  expect_refused(on_run("verify"), {"revision-0/report.zh.html"}, 1);
}

TEST_F(Issue, RefusesBlanksAndImpossibleDatesAndChangesNothing) {
  const std::string draft = file("results.json");
  for (const auto& [settings, words] : std::vector<std::pair<std::string, std::string>>{
           {"lab.name = ' '", "lab.name, is blank"},
           {"report.number = ''", "report.number, is blank"},
           {"report.issued = '2999/2/30'", "which is no date"},
           {"report.issued = '2020年1月1日'", "is before the date of receipt"},
           {"report.issued = 2020-01-03", "is before the date of the test"},
           {"item.received = 2998-01-01", "is before the date of receipt"}}) {
    expect_refused(with_settings("issue", settings), {words});
  }
  EXPECT_TRUE(file("results.json") == draft);
  EXPECT_EQ(on_run("issue").status, 0);
}

TEST_F(Issue, RefusesOpenSuspicionsAndInvalidFigures) {
  const auto refusal = [&](const auto& change) -> std::string {
    results::Results results = results::read_results(lab.out);
    change(results);
    try {
      commands::end_draft(results, lab.out);
      return {};
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal([](results::Results&) {}), "");
  EXPECT_THAT(refusal([](results::Results& results) { results.open_suspicions = 1; }),
              HasSubstr("still open"));
  EXPECT_THAT(refusal([](results::Results& results) { results.run->control->learnt = true; }),
              HasSubstr("invalid"));
}

TEST_F(Issue, AReportOnScoreFilesNeedsItsDateOfTestAndIsVerifiedByItsDigests) {
  const Scratch& desk = lab.scratch();
  lab.out = desk / "scores";
  ASSERT_EQ(run_iriseval({"scores", "--genuine", desk.write("g", "5\n6\n"), "--impostor",
                          desk.write("i", "1\n2\n"), "--out", lab.out, "--settings", desk / "paperwork.toml"})
                .status,
            0);
  expect_refused(on_run("issue"), {"report.tested, is blank"});
  ASSERT_EQ(with_settings("issue", "report.tested = '2020-01-02 至 2020-01-05'").status, 0);
  expect_refused(on_run("verify"), {"as issued"}, 0);
  replace_file(lab.out / "det.csv", "");
  EXPECT_EQ(on_run("verify").status, 1);
}

}  // namespace
}  // namespace iriseval::test
