#include <algorithm>

#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"

// What CNAS-CL01 7.8 asks of an accredited lab's report, in the order of a 检测报告.
namespace iriseval::report {

namespace say {
constexpr Phrase kRunTitle{"Iris recognition algorithm: test report", "虹膜识别算法检测报告"};
constexpr Phrase kScoresTitle{"Analysis of comparison scores", "比对分数分析报告"};
constexpr Phrase kScoreFile{"Score file", "分数文件"};
constexpr Phrase kDatabaseSize{"{} people, {} eyes, {} images", "{} 人，{} 只眼，{} 幅图像"};
constexpr Phrase kOtherFindings{"Other findings, at the end of the annex: {}.",
                                "另有 {} 项需说明的情况，见附录末节。"};
constexpr Phrase kClientAddress{"Client's address", "委托单位地址"};
constexpr Phrase kClientSupplied{"Supplied by the client", "所附资料"};
constexpr Phrase kItemVersion{"Version", "版本"};
constexpr Phrase kItemMaker{"Owner of the algorithm", "算法所属单位"};
constexpr Phrase kItemCondition{"Condition on receipt", "样品状态"};
constexpr Phrase kReceived{"Date of receipt", "收样日期"};
constexpr Phrase kFromTo{"{} to {}", "{} 至 {}"};
constexpr Phrase kSamplingPlan{"Sampling plan", "抽样方案"};
constexpr Phrase kDecisionRule{"Decision rule", "判定规则"};
constexpr Phrase kRecordDigest{"Digest of the raw record", "原始记录杂凑值（SHA-256）"};
}  // namespace say

namespace {

// These put no figure of the first page in doubt. Any other finding, and so any new one, stands there in
// full.
constexpr std::array kHarmlessFindings{
    "free_failed",           "fewer_hosts",    "restarts", "retimed",        "asymmetric_scores",
    "unrepeatable_features", "probe_failures", "header",   "unknown_values", "no_failed_value"};

void add_findings(Document& document, const std::vector<Note>& findings) {
  List named{.numbered = true};
  for (const Note& finding : findings) {
    if (std::ranges::find(kHarmlessFindings, finding.id) == kHarmlessFindings.end())
      named.items.push_back(finding.text);
  }
  const std::size_t others = findings.size() - named.items.size();
  if (!named.items.empty()) {
    document.add(Banner{Style::doubtful, say::kBearingFindings()});
    document.add(std::move(named));
  }
  if (others > 0) document.add(SmallPrint{say::kOtherFindings(others)});
}

Facts particulars_of(const results::Results& results) {
  const results::Paperwork& paperwork = results.paperwork;
  const auto fact = [](const Phrase& label, const Text& text) { return Fact{label(), supplied(text)}; };
  Facts facts{
      {{fact(say::kReportNumber, designation(paperwork)), fact(say::kCategory, paperwork.category)},
       {fact(say::kItemName, paperwork.item_name), fact(say::kItemVersion, paperwork.item_version)},
       {fact(say::kItemNumber, paperwork.item_number), fact(say::kItemCondition, paperwork.item_condition)},
       {fact(say::kClient, paperwork.client_name), fact(say::kClientContact, paperwork.client_contact)},
       {fact(say::kClientAddress, paperwork.client_address),
        fact(say::kClientSupplied, paperwork.client_supplied)},
       {fact(say::kItemMaker, paperwork.item_maker), fact(say::kReceived, paperwork.received)},
       {fact(say::kPlace, paperwork.place)},
       {fact(say::kTested, period_of(results))},
       {fact(say::kMethod, method_of(results))}},
      "table.particulars"};
  auto& rows = facts.rows;
  if (paperwork.revision > 0)
    rows.insert(rows.begin() + 1,
                {{say::kReplaces(),
                  {paperwork.replaces, supplied(paperwork.replaces).style, paperwork.revision_reason}}});
  if (results.verdict) {
    const Text& source = paperwork.limits_source;
    rows.push_back({{say::kLimitsSource(),
                     {source, supplied(source).style,
                      say::kLabelled(say::kDecisionRule(), results.verdict->rule_statement)}}});
  }
  if (results.run) {
    const results::AlgorithmRecord& algorithm = results.run->algorithm;
    rows.push_back({{say::kAlgorithm(),
                     {algorithm_name(algorithm), Style::plain, verbatim("SHA-256 " + algorithm.sha256)}}});
  }
  if (results.database) rows.push_back({fact(say::kDatabase, database_of(results))});
  for (const auto& [name, bytes, sha256] : results.score_files)
    rows.push_back(
        {{say::kScoreFile(), {say::kInBrackets(name, byte_size(bytes)), Style::plain, verbatim(sha256)}}});
  rows.push_back({fact(say::kSamplingPlan, paperwork.sampling_plan)});
  if (results.run) rows.push_back({{say::kRecordDigest(), {results.run->digest, Style::code}}});
  rows.push_back({fact(say::kRemarks, paperwork.remarks)});
  return facts;
}

}  // namespace

Text period_of(const results::Results& results) {
  const auto& run = results.run;
  if (!run) return results.paperwork.tested;
  return say::kFromTo(local_time(run->started, run->utc_offset_minutes),
                      local_time(run->finished, run->utc_offset_minutes));
}

Text method_of(const results::Results& results) {
  return results.run ? say::kStandard()
                     : say::kLabelled(say::kStandard(), bilingual("8.3–8.5, 8.8", "8.3～8.5、8.8"));
}

Text database_of(const results::Results& results) {
  const auto& database = results.database;
  return joined(results.paperwork.database_name, {": ", "："},
                database ? say::kDatabaseSize(grouped(database->subjects), grouped(database->eyes),
                                              grouped(database->images))
                         : Text{});
}

Document report_on(const results::Results& results) {
  Document document =
      report_by(results.paperwork, results.run ? say::kRunTitle() : say::kScoresTitle(),
                results.run ? bilingual("TEST REPORT", "检测报告") : bilingual("ANALYSIS", "分析报告"),
                results.paperwork.item());
  document.synthetic = results.synthetic;
  document.alarm = invalidity_of(results);
  document.draft = results.paperwork.draft;
  document.add(Heading{Level::part, say::kParticulars()});
  document.add(particulars_of(results));
  document.add(Signatures{conclusion_of(results), results.paperwork.issued});
  add_findings(document, all_findings(results));
  add_equipment(document, results);
  add_results_table(document, results);
  add_deviations(document, results);
  add_conditions(document, results);
  add_test_results(document, results);
  number_headings(document);
  add_annex(document, results);
  add_values(document, results);
  return document;
}

}  // namespace iriseval::report
