#include "documents/report/publish.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "documents/report/parts.hpp"
#include "documents/report/samples.hpp"
#include "documents/report/summary.hpp"
#include "support/scratch.hpp"

namespace iriseval::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Published : public testing::Test {
 protected:
  void publish_it() { samples::publish_in(folder_.path(), results_); }
  std::string file(const char* name) const { return read_file(folder_ / name); }
  std::string page(const char* name = "report.en.html") const { return samples::visible_text(file(name)); }
  std::string first_page() const {
    const std::string text = page();
    return text.substr(0, text.find("Equipment and ambient"));
  }
  std::string results_table() const {
    const std::string text = page();
    const std::size_t first = text.find("Requirement Result Verdict");
    return text.substr(first, text.find("Deviations from the method", first) - first);
  }
  std::string terminal() const { return summary(results_, folder_.path(), Language::en); }

  test::Scratch folder_;
  results::Results results_ = samples::run();
};

TEST_F(Published, TheFirstPageGivesTheAlgorithmAndTheTableTheSixMeasures) {
  publish_it();
  EXPECT_THAT(first_page(), AllOf(HasSubstr("irisrec.so"), HasSubstr(std::string(64, 'b')),
                                  HasSubstr("This was a conforming")));
  EXPECT_THAT(results_table(),
              AllOf(HasSubstr("(FTE) Clause 8.2 — 2.50% 95% interval: 0.100% – 13.0%\n1 / 40 images"),
                    HasSubstr("(FAR) Clause 8.3 — 1.00% 95% interval: 0.400% – 3.00%\n10 / 1,000"),
                    HasSubstr("(FRR) Clause 8.4 — 5.00% 95% interval: 2.00% – 12.0%\n5 / 100"),
                    HasSubstr("20.8% with failed images"),
                    HasSubstr("(EER) Clause 8.5 — 5.00% 95% interval: 3.00% – 8.00%"),
                    HasSubstr("2 ms unrounded 2.500 ms"),
                    HasSubstr("&lt; 1 µs measured 0.05000 µs, which the standard rounds to 0 µs")));
  EXPECT_THAT(page("report.zh.html"),
              AllOf(HasSubstr("注册失败率（FTE） 标准 8.2 — 2.50%"), HasSubstr("本次检测符合")));
}

TEST_F(Published, OnlyAConformingTestThatMeetsItsLimitsIsAPass) {
  results_.paperwork.limits_source = {"tender 7", "招标文件 7"};
  const auto conclusion = [&](bool pass, bool conforms) {
    results_.verdict = results::Verdict{
        .pass = pass, .checks = {{"eer", {"EER", "EER"}, {}, pass ? 0.1 : 0.01, 0.05, 0.05, pass}}};
    results_.deviations.assign(conforms ? 0 : 1, Note{});
    const Banner banner = conclusion_of(results_);
    EXPECT_THAT(banner.text.zh, HasSubstr("招标文件 7"));
    return std::pair(banner.title.zh, banner.style);
  };
  using testing::Pair;
  EXPECT_THAT(conclusion(true, true), Pair("合格", Style::good));
  EXPECT_THAT(conclusion(false, true), Pair("不合格", Style::bad));
  EXPECT_THAT(conclusion(false, false), Pair("不合格（检测条件不符合标准）", Style::bad));
  EXPECT_THAT(conclusion(true, false), Pair("满足技术要求（检测条件不符合标准）", Style::doubtful));
  publish_it();
  EXPECT_THAT(results_table(),
              testing::ContainsRegex("\\(EER\\) Clause 8.5 ≤ 10% 5.00%[^(]* Met\\s+5 Enrolment"));
}

TEST_F(Published, UnmetRulesComeFirstAndThoseUnknownForOneReasonTogether) {
  using enum results::CheckStatus;
  auto& rules = results_.database.value().rules;
  rules = {{"sex", verbatim("Sex"), {}, verbatim("no such column"), unknown},
           {"age", verbatim("Age"), {}, verbatim("no such column"), unknown},
           {"makers", verbatim("Makers"), {}, verbatim("one"), fail}};
  results_.deviations = {{"trial", verbatim("A trial.")}};
  for (const auto& rule : rules)
    results_.deviations.push_back({"database_" + rule.id, verbatim("Lapse of " + rule.id)});
  publish_it();
  EXPECT_THAT(
      page(),
      testing::ContainsRegex(
          "Lapse of makers\\s+A trial.\\s+Clause 5 not shown for 2 of its rules. Sex, Age: no such column."));
  EXPECT_THAT(page(), HasSubstr("Deviations from the method: 3."));
  EXPECT_LT(page().find("Makers one Not met"), page().find("Sex no such column Unknown"));
}

TEST_F(Published, SuspectedLabelErrorsAreCountedOnTheTerminalWhichNamesTheReviewPage) {
  EXPECT_THAT(terminal(),
              AllOf(HasSubstr((folder_ / "review.en.html").string()), Not(HasSubstr("Suspected"))));
  results_.open_suspicions = 3;
  EXPECT_THAT(terminal(), HasSubstr("Suspected label errors that the lab has not yet decided: 3."));
  results_.run.reset();
  EXPECT_THAT(terminal(), Not(HasSubstr("review.en.html")));
}

TEST_F(Published, TheFirstPageCountsTheDeviationsAndTheReportAndTheJsonListThem) {
  results_.deviations = {{"one", {"First lapse.", "一"}}, {"two", {"Second lapse.", "二"}}};
  publish_it();
  EXPECT_THAT(first_page(), AllOf(HasSubstr("was not a conforming"), HasSubstr("from the method: 2.")));
  EXPECT_THAT(page(), AllOf(HasSubstr("First lapse."), HasSubstr("Second lapse.")));
  const auto json = nlohmann::json::parse(file("results.json"));
  EXPECT_EQ(json["conforms"], false);
  EXPECT_EQ(json["deviations"][1]["id"], "two");
  EXPECT_EQ(json["deviations"][1]["text"]["zh"], "二");
}

TEST_F(Published, InvalidResultsSaySoBeforeAllElseAndPassNoLimit) {
  results_.synthetic = true;
  results_.verdict = results::Verdict{
      .checks = {{.measure = {"EER", "EER"}, .limit = 0.1, .measured = 0.05, .judged = 0.05}}};
  results_.run.value().control =
      results::Control{.learnt = true, .statement = {"What was repeated.", "复测内容。"}};
  publish_it();
  EXPECT_LT(page().find("These results are invalid"), page().find("Synthetic data"));
  EXPECT_THAT(first_page(), AllOf(HasSubstr("No limit is passed"), Not(HasSubstr("are not met"))));
  EXPECT_THAT(page(), AllOf(HasSubstr("What was repeated."), HasSubstr("5.00% Invalid")));
  EXPECT_THAT(terminal(), testing::StartsWith("These results are invalid"));

  const results::Comparison comparison{.runs = {{"a", {}, samples::run()}, {"b", {}, results_}}};
  EXPECT_THAT(summary(comparison, "", Language::en),
              testing::ContainsRegex("^Some results are invalid[^\n]*: b\\.\n"));
}

TEST_F(Published, TheReportGivesWhatTheControlRecordedOrSaysThatThereWasNone) {
  publish_it();
  EXPECT_THAT(page(), AllOf(HasSubstr("This run had no control"), HasSubstr("2025-03-01 08:00:00 (UTC)")));
  results::RunRecord& run = results_.run.value();
  run.control = results::Control{.statement = {"What was repeated.", "复测内容。"}};
  run.timing.compare.first_sight = std::chrono::nanoseconds(43'600);
  run.timing.compare.retimed_batches = 3;
  run.algorithm.peak_threads = 8;
  run.sandbox.environment = {"MODEL=small"};
  run.utc_offset_minutes = 480;
  publish_it();
  for (const std::string& text : {results_table(), terminal()})
    EXPECT_THAT(text,
                AllOf(HasSubstr("43.6 µs for features seen for the first time"), Not(HasSubstr("invalid"))));
  EXPECT_THAT(page(), AllOf(HasSubstr("What was repeated."), Not(HasSubstr("no control")),
                            HasSubstr("3 of comparison"), HasSubstr("8 in one process"),
                            HasSubstr("MODEL=small"), HasSubstr("2025-03-01 16:00:00 (UTC+08:00)")));
}

TEST_F(Published, TheFirstPageNamesEveryFindingThatIsNotKnownToBeHarmless) {
  results_.findings = {{"free_failed", {"Harmless.", "无害。"}},
                       {"never_heard_of", {"A new doubt.", "新疑点。"}}};
  publish_it();
  EXPECT_THAT(first_page(),
              AllOf(HasSubstr("A new doubt."), Not(HasSubstr("Harmless.")), HasSubstr("annex: 1.")));
  EXPECT_THAT(page(), HasSubstr("Harmless."));
}

TEST_F(Published, EachTableSaysWhatItsIntervalsCoverAndATimesRangeIsNoInterval) {
  for (int ms = 1; ms <= 7; ++ms) results_.run.value().timing.enrol.spread.emplace_back(ms * 1e6);
  results_.accuracy.breakdowns = {{.groups = {{.frr = results_.accuracy.headline.value().frr}}}};
  publish_it();
  EXPECT_THAT(page(), HasSubstr("of images took 2.00 ms to 6.00 ms"));
  EXPECT_THAT(results_table(),
              AllOf(HasSubstr("2 ms unrounded"),
                    HasSubstr("people; for FRR and EER, also that the threshold was found")));
  EXPECT_THAT(page(), AllOf(HasSubstr("for FRR and Generalised FRR, also"),
                            HasSubstr("with the threshold held fixed")));
}

TEST_F(Published, AValueJustOverItsLimitIsShownWithTheDigitsThatSaySo) {
  results_.verdict = results::Verdict{
      .rule_statement = {"The rule.", "规则。"},
      .checks = {{.measure = {"EER", "EER"}, .limit = 0.005, .measured = 0.0050004, .judged = 0.0050004}}};
  publish_it();
  EXPECT_THAT(first_page(),
              AllOf(HasSubstr("Fail"), HasSubstr("EER 0.50004% (limit 0.5%)"), HasSubstr("The rule.")));
}

TEST_F(Published, AQuickRunSaysThatItWasNotTimed) {
  results_.run.value().timing = {};
  results_.deviations = {{"quick", verbatim("A quick trial.")}};
  publish_it();
  EXPECT_THAT(results_table(), HasSubstr("Not timed: a quick run."));
  EXPECT_THAT(terminal(), AllOf(HasSubstr("A quick trial."), Not(HasSubstr("Enrolment time"))));
}

TEST_F(Published, TheDetTableHoldsEveryCornerExactly) {
  publish_it();
  EXPECT_EQ(file("det.csv"),
            "threshold,far,frr,false_accepts,false_rejects\n1,1,0,1000,0\n2,0.1,0,100,0\n3,0.1,0.05,100,5\n"
            "4,0.01,0.05,10,5\n5,0.01,0.2,10,20\n6,0,0.2,0,20\ninf,0,1,0,100\n");
}

TEST_F(Published, SyntheticDataSaysSoEverywhere) {
  results_.synthetic = true;
  publish_it();
  int files = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder_.path())) {
    if (!entry.is_regular_file()) continue;
    ++files;
    EXPECT_THAT(read_file(entry),
                testing::ContainsRegex("Synthetic data|合成数据|,synthetic\n|\"synthetic\": true"))
        << entry;
  }
  EXPECT_EQ(files, 11);
  EXPECT_THAT(terminal(), HasSubstr("Synthetic data"));
  EXPECT_THAT(first_page(), HasSubstr("was not a conforming"));
}

TEST_F(Published, ARateThatDoesNotExistIsNotMeasurableWithTheReason) {
  results_ = samples::run_without_features();
  publish_it();
  for (const std::string& text : {results_table(), terminal()}) {
    EXPECT_THAT(
        text,
        AllOf(HasSubstr("100%"),
              testing::ContainsRegex("\\(FAR\\) +(Clause 8.. — )?not measurable +No image was extracted"),
              testing::ContainsRegex("\\(EER\\) +(Clause 8.. — )?not measurable +No image was extracted"),
              testing::ContainsRegex("Comparison time +(Clause 8.7 — )?not measurable +Fewer than two")));
  }
  EXPECT_THAT(page() + file("det.svg"), Not(testing::ContainsRegex("[^a-z](nan|inf)[^a-z]")));
  EXPECT_THAT(file("det.svg"), HasSubstr("not measurable"));
}

TEST_F(Published, UsersTextStaysText) {
  const std::string hostile = "</style><img src=x>\"{{title}}\x1b[2J\xff";
  for (const auto& field : results::kPaperworkFields) results_.paperwork.*field.text = {hostile, hostile};
  results_.findings = {{"x", {hostile, hostile}}};
  results_.run.value().algorithm.library.name = hostile;
  publish_it();
  EXPECT_THAT(file("report.en.html"),
              AllOf(Not(HasSubstr("<img")), Not(HasSubstr("\x1b")), Not(HasSubstr("\xff")),
                    HasSubstr("&lt;/style&gt;&lt;img src=x&gt;&quot;{{title}}\\x1b[2J\\xff")));
  EXPECT_THAT(terminal(), AllOf(Not(HasSubstr("\x1b")), HasSubstr("\\x1b[2J")));
  EXPECT_TRUE(nlohmann::json::accept(file("results.json")));
}

TEST_F(Published, AComparisonOverlaysTheCurvesAndGivesEachDifference) {
  const results::Comparison comparison{
      .runs = {{"a", {"A<i>", "A<i>"}, results_},
               {"b", {"B", "B"}, results_},
               {"c", {"C", "C"}, samples::run_without_features()}},
      .measures = {{.name = {"EER", "等错误率"},
                    .values = {{0.05}, {0.03, -0.02, results::Interval{-0.03, 0.001}, 1}, {}}}},
      .synthetic = true};
  {
    Draft draft(folder_.path(), {});
    publish(comparison, {}, draft);
    draft.commit();
  }
  for (const std::string& text : {page(), summary(comparison, folder_.path(), Language::en)}) {
    EXPECT_THAT(
        text,
        testing::ContainsRegex(
            "EER +5.00% +not ranked +3.00% +rank 1 +Δ -2.00 \\[-3.00, \\+0.100\\] +not measurable +Too few"));
  }
  EXPECT_THAT(file("table.csv"), AllOf(HasSubstr(",synthetic\n"), testing::EndsWith(",1\n")));
  EXPECT_THAT(file("det.svg"), AllOf(HasSubstr(">A&lt;i&gt;<"), HasSubstr(">C (not measurable)<"),
                                     testing::ContainsRegex("\"curve\"[^>]*dasharray=\"none\"[^>]* d=\"M"),
                                     testing::ContainsRegex("\"curve\"[^>]*dasharray=\"7 3\"[^>]* d=\"M")));
}

TEST_F(Published, APdfIsRemovedOnceItsResultsChange) {
  publish_it();
  const fs::path pdf = folder_.write("report.en.pdf", "printed");
  publish_it();
  EXPECT_TRUE(fs::exists(pdf));
  results_.accuracy.eer = 0.06;
  publish_it();
  EXPECT_FALSE(fs::exists(pdf));
}

}  // namespace
}  // namespace iriseval::report
