#include <algorithm>
#include <cmath>

#include "base/mapped.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/wording.hpp"
#include "hosting/station/outcome.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kAnnex{"Annex", "附录"};
constexpr Phrase kBeyond{"Analysis beyond the standard", "标准之外的分析"};
constexpr Phrase kBeyondMeaning{
    "GB/T 41989-2022 asks for nothing in this annex. It is for whoever improves or deploys the algorithm.",
    "本附录为资料性内容，不属于 GB/T 41989—2022 规定的检测项目，供改进和部署算法时参考。"};
constexpr Phrase kScoresSection{"Scores", "比对分数"};
constexpr Phrase kNoScores{"No comparison gave a score.", "没有任何比对给出分数。"};
constexpr Phrase kKind{"Kind", "类别"};
constexpr Phrase kCount{"Count", "次数"};
constexpr Phrase kFailed{"Failed", "失败"};
constexpr Phrase kLowest{"Lowest", "最小值"};
constexpr Phrase kHighest{"Highest", "最大值"};
constexpr Phrase kMean{"Mean", "平均值"};
constexpr Phrase kDeviation{"Std. deviation", "标准差"};
constexpr Phrase kDPrime{"Decidability d′", "可分性指数 d′"};
constexpr Phrase kBins{"The scores fall into {} equal bins.", "分数分为 {} 个等宽区间。"};
constexpr Phrase kAtBinEdges{"The rates are exact at the edge of each bin, and joined by straight lines.",
                             "各区间端点处的比率为精确值，其间以直线相连。"};
constexpr Phrase kAtFixedFrr{"FAR at fixed FRRs", "给定错误拒绝率下的错误接受率"};
constexpr Phrase kByGroup{"Error rates by group", "分组错误率"};
constexpr Phrase kOneThreshold{
    "At the headline threshold, {}. A pair is in a group when both of its images are.",
    "均取检测结果表所用阈值（{}）。两幅图像都属于某组的比对才计入该组。"};
constexpr Phrase kNarrowerHere{
    "So the same FRR may have a narrower interval here than in the table of results.",
    "因此，同一 FRR 在此处的区间可能比检测结果表中的窄。"};
constexpr Phrase kNoMakers{"There are no rates by device: the manifest does not tell makers apart.",
                           "清单未区分采集设备厂商，故无按设备分组的结果。"};
constexpr Phrase kNoneInGroup{"no such pairs", "无此类比对"};
constexpr Phrase kIdentification{"Identification", "辨识（1:N）性能"};
constexpr Phrase kSearches{"The gallery holds {} identities. {} searches had a mate in it, and {} had none.",
                           "注册库含 {} 个身份；库内有同一身份的检索 {} 次，无同一身份的检索 {} 次。"};
constexpr Phrase kFirstRank{"The mate came first in {} of {} searches ({}).",
                            "首位命中 {} 次，共检索 {} 次（{}）。"};
constexpr Phrase kTimes{"Spread of times, and resources", "耗时分布与资源占用"};
constexpr Phrase kMedian{"Median", "中位数"};
constexpr Phrase kOneImage{"One image (ms)", "单幅图像注册（ms）"};
constexpr Phrase kOneComparison{"One comparison (µs)", "单次比对（µs）"};
constexpr Phrase kByBatch{"Comparisons are timed in batches, so their spread is that of the batches' means.",
                          "比对按批计时，表中为各批平均值的分布。"};
constexpr Phrase kNoSpread{"{}: the spread is not measurable, as only the total time could be relied on.",
                           "{}：仅总时间可信，分布无法测定。"};
constexpr Phrase kNoSpreadUntimed{"{}: the spread is not measurable, as nothing was timed.",
                                  "{}：没有计时数据，分布无法测定。"};
constexpr Phrase kFeatureSize{"Feature size", "特征数据长度"};
constexpr Phrase kFeatureSizes{"mean {} B, largest {} B, declared {} B", "平均 {} B，最大 {} B，声明 {} B"};
constexpr Phrase kDeclaredSize{"declared {} B", "声明 {} B"};
constexpr Phrase kPeakMemory{"Peak memory", "内存峰值"};
constexpr Phrase kFailures{"Failures by step and cause", "失败的步骤与原因"};
constexpr Phrase kStep{"Step", "步骤"};
constexpr Phrase kCause{"Cause", "原因"};
constexpr Phrase kReturnCodes{"Return codes seen", "所见返回值"};
constexpr Phrase kNoFailures{"No call failed.", "没有失败的调用。"};
constexpr Phrase kRestarts{
    "Faults that did not recur in a fresh process, and are charged to no image or pair: {}.",
    "另有 {} 次故障在新进程中重试时未再出现，未计入任何图像或比对。"};
constexpr Phrase kFindings{"Findings", "需说明的情况"};
constexpr Phrase kNoFindings{"The probe of the library, and the run, found nothing to remark on.",
                             "接口预检和检测过程中未发现异常。"};
}  // namespace say

namespace {

class Annex {
 public:
  Annex(Document& document, const results::Accuracy& accuracy) : document_(document), accuracy_(accuracy) {}

  void add_scores() {
    begin(say::kScoresSection());
    if (accuracy_.distribution.genuine.empty()) return add_absent(say::kNoScores());
    document_.add(Table{
        {say::kKind(), say::kCount(), say::kFailed(), say::kLowest(), say::kMean(), say::kHighest(),
         say::kDeviation()},
        {statistics(say::kGenuine(), accuracy_.genuine), statistics(say::kImpostor(), accuracy_.impostor)},
        false,
        "table.scores"});
    const Text d_prime = accuracy_.d_prime
                             ? verbatim(significant(*accuracy_.d_prime))
                             : joined(say::kNotMeasurable(), kSemicolon, why_absent(accuracy_, "d_prime"));
    document_.add(Paragraph{say::kLabelled(say::kDPrime(), d_prime)});
    document_.add(
        Figure{distribution_plot(accuracy_),
               joined(say::kBins(accuracy_.distribution.genuine.size()), kNextSentence, say::kZeroLane())});
    document_.add(Figure{threshold_plot(accuracy_), say::kAtBinEdges()});
    if (accuracy_.at_fixed_frr.empty()) return;
    begin(say::kAtFixedFrr());
    add_point_table(document_, accuracy_.at_fixed_frr, accuracy_, {}, "table.fixed_frr");
  }

  void add_breakdown(const results::Breakdown& breakdown) {
    const bool with_fte = accuracy_.fte.has_value();
    Table table{.head = {breakdown.title, verbatim("FAR"), verbatim("FRR")},
                .equal_columns = true,
                .name = "table.groups"};
    if (with_fte) table.head.push_back(verbatim("FTE"));
    for (const results::Group& group : breakdown.groups) {
      table.rows.push_back(
          {group.name, rate_cell(group.far, say::kNoneInGroup()), rate_cell(group.frr, say::kNoneInGroup())});
      if (with_fte)
        table.rows.back().push_back(group.fte ? rate_cell(*group.fte, say::kNoneInGroup())
                                              : Cell(verbatim("—")));
    }
    document_.add(std::move(table));
  }

  void add_breakdowns() {
    if (accuracy_.breakdowns.empty() || !accuracy_.headline) return;
    std::vector<results::Rate> rates;
    for (const results::Breakdown& breakdown : accuracy_.breakdowns) {
      for (const results::Group& group : breakdown.groups)
        rates.insert(rates.end(), {group.far, group.frr, group.fte.value_or(results::Rate{})});
    }
    begin(say::kByGroup());
    document_.add(Paragraph{say::kOneThreshold(threshold_text(accuracy_.headline->threshold, accuracy_))});
    Text reading = joined(say::kUnderEachRate(), kNextSentence, what_intervals_cover(accuracy_));
    if (accuracy_.headline->far_target) reading = joined(reading, kNextSentence, say::kNarrowerHere());
    document_.add(SmallPrint{joined(reading, kNextSentence, footnotes(rates))});
    for (const results::Breakdown& breakdown : accuracy_.breakdowns) add_breakdown(breakdown);
    const auto by_maker = std::ranges::find(accuracy_.breakdowns, "maker", &results::Breakdown::id);
    if (accuracy_.is_run() && by_maker == accuracy_.breakdowns.end())
      document_.add(SmallPrint{say::kNoMakers()});
  }

  void add_identification() {
    const Text reason = why_absent(accuracy_, "identification");
    if (!accuracy_.identification && reason == Text{}) return;
    begin(say::kIdentification());
    if (!accuracy_.identification) return add_absent(reason);
    const results::Identification& searches = *accuracy_.identification;
    document_.add(Paragraph{joined(say::kSearches(grouped(searches.gallery), grouped(searches.mated_searches),
                                                  grouped(searches.non_mated_searches)),
                                   kNextSentence, searches.method)});
    if (searches.mated_searches > 0 && !searches.cmc.empty()) {
      const std::uint64_t hits = searches.cmc.front().hits;
      document_.add(Figure{cmc_plot(searches),
                           say::kFirstRank(grouped(hits), grouped(searches.mated_searches),
                                           percent(static_cast<double>(hits) / searches.mated_searches))});
    }
    if (!searches.det.empty()) document_.add(Figure{det_plot(searches, accuracy_), say::kZeroLane()});
    add_point_table(document_, searches.operating_points, accuracy_, {"FPIR", "FNIR"},
                    "table.identification");
  }

  void add_times(const results::RunRecord& run) {
    using namespace std::chrono_literals;
    begin(say::kTimes());
    Table table{.head = {{},
                         say::kLowest(),
                         verbatim("5%"),
                         verbatim("25%"),
                         say::kMedian(),
                         verbatim("75%"),
                         verbatim("95%"),
                         say::kHighest()},
                .name = "table.times"};
    const auto add_row = [&](const Phrase& name, const results::TimedCalls& calls,
                             std::chrono::nanoseconds unit) {
      if (calls.spread.empty()) return;
      table.rows.push_back({{name(), Style::number}});
      for (const auto time : calls.spread)
        table.rows.back().emplace_back(significant(time / unit), Style::number);
    };
    add_row(say::kOneImage, run.timing.enrol, 1ms);
    add_row(say::kOneComparison, run.timing.compare, 1us);
    if (!table.rows.empty()) document_.add(std::move(table));
    if (!run.timing.compare.spread.empty()) document_.add(SmallPrint{say::kByBatch()});
    for (const auto& [name, calls] :
         {std::pair(say::kEnrolTime, &run.timing.enrol), std::pair(say::kCompareTime, &run.timing.compare)}) {
      if (calls->spread.empty())
        document_.add(Paragraph{calls->count == 0 ? say::kNoSpreadUntimed(name()) : say::kNoSpread(name())});
    }
    const results::AlgorithmRecord& algorithm = run.algorithm;
    const auto declared = grouped(algorithm.declared_feature_bytes);
    const Text sizes = algorithm.largest_feature_bytes == 0
                           ? say::kDeclaredSize(declared)
                           : say::kFeatureSizes(grouped(std::llround(algorithm.mean_feature_bytes)),
                                                grouped(algorithm.largest_feature_bytes), declared);
    document_.add(Facts{
        {{{say::kFeatureSize(), sizes}}, {{say::kPeakMemory(), byte_size(algorithm.peak_memory_bytes)}}},
        "table.resources"});
  }

  void add_failures(const results::RunRecord& run) {
    begin(say::kFailures());
    Table table = failures_of(run);
    document_.add(table.rows.empty() ? Block(Paragraph{say::kNoFailures()}) : Block(std::move(table)));
    if (run.restarts > 0) document_.add(Paragraph{say::kRestarts(grouped(run.restarts))});
  }

  void add_findings(const std::vector<Note>& findings) {
    begin(say::kFindings());
    document_.add(findings.empty() ? Block(Paragraph{say::kNoFindings()})
                                   : Block(list_of(findings, "list.findings")));
  }

 private:
  void begin(const Text& title) {
    document_.add(Heading{Level::section, title, verbatim(fmt::format("A.{}", ++sections_))});
  }
  void add_absent(const Text& reason) { document_.add(Banner{Style::plain, say::kNotMeasurable(), reason}); }

  static std::vector<Cell> statistics(const Text& name, const results::Comparisons& scores) {
    std::vector<Cell> row{{name, Style::number},
                          {grouped(scores.count), Style::number},
                          {grouped(scores.failed), Style::number}};
    const int digits = digits_to_tell_apart(scores.lowest.value_or(0), scores.highest.value_or(0));
    for (const auto& [value, shown] : {std::pair(scores.lowest, digits),
                                       {scores.mean, digits},
                                       {scores.highest, digits},
                                       {scores.deviation, 4}}) {
      row.emplace_back(value ? verbatim(significant(*value, shown)) : say::kNotMeasurable(), Style::number);
    }
    return row;
  }

  Document& document_;
  const results::Accuracy& accuracy_;
  int sections_ = 0;
};

}  // namespace

Table failures_of(const results::RunRecord& run) {
  Table table{.head = {say::kStep(), say::kCause(), say::kReturnCodes(), say::kCount()},
              .name = "table.failures"};
  for (const auto& [step, cause, count, codes] : run.failures) {
    const auto listed = mapped(codes, [](std::int32_t code) { return verbatim(std::to_string(code)); });
    table.rows.push_back({{hosting::step_in_words(step), Style::number},
                          cause.text,
                          codes.empty() ? verbatim("—") : joined(first_few(listed), kComma),
                          {grouped(count), Style::number}});
  }
  return table;
}

void add_annex(Document& document, const results::Results& results) {
  document.add(Heading{Level::part_on_new_page, say::kBeyond(), say::kAnnex()});
  document.add(Paragraph{say::kBeyondMeaning()});
  Annex annex(document, results.accuracy);
  annex.add_scores();
  annex.add_breakdowns();
  annex.add_identification();
  if (results.run) {
    annex.add_times(*results.run);
    annex.add_failures(*results.run);
  }
  if (results.run || !results.findings.empty()) annex.add_findings(all_findings(results));
}

}  // namespace iriseval::report
