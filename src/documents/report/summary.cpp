#include "documents/report/summary.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/comparison_tables.hpp"
#include "documents/report/measures.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kReport{"Report", "报告"};
constexpr Phrase kReview{"Review, for the lab only", "复核页（仅限实验室内部使用）"};

constexpr Phrase kNoFolder{"Add --out DIR for a report with the curves.",
                           "加上 --out 文件夹 可生成含曲线的报告。"};
constexpr Phrase kOnTheSameImages{"On the {} images that every algorithm extracted:",
                                  "在各算法均提取成功的 {} 幅图像上："};
constexpr Phrase kDelta{"Δ is the difference from {}, for rates in percentage points, with its 95% interval.",
                        "Δ 为与 {} 之差（比率以百分点计）及其 95% 置信区间。"};
constexpr Phrase kFinding{"Finding", "提示"};
constexpr Phrase kFrrAtFar{"FRR at FAR {}", "FAR {} 时的 FRR"};
constexpr Phrase kSimilarityScores{"Scores are similarities.", "比对分数为相似度。"};
constexpr Phrase kDistanceScores{"Scores are distances.", "比对分数为距离。"};
constexpr Phrase kStillDraft{"The report is a draft until `iriseval issue`.",
                             "报告为草稿，执行 `iriseval issue` 后方为签发。"};
constexpr Phrase kWillReplace{"It will then be {}, and replace {}.", "签发后编号为 {}，替代 {}。"};
constexpr Phrase kIssuedAs{"Report {} is issued, dated {}. Its files stay as they are.",
                           "报告 {} 已签发，签发日期 {}。其文件不再改动。"};
constexpr Phrase kPointBasis{"{}, {}", "{}，{}"};
}  // namespace say

namespace {

// A terminal gives a Chinese character two columns, and fmt knows which those are.
std::size_t columns_of(const std::string& text) {
  const std::size_t enough = 2 * text.size();
  return enough - (fmt::formatted_size("{:<{}}", text, enough) - text.size());
}

class Lines {
 public:
  explicit Lines(Language language) : language_(language) {}

  void add(const Text& line) {
    if (line != Text{}) text += on_one_line(line.in(language_)) + "\n";
  }

  void add(const std::vector<std::vector<Text>>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], columns_of(on_one_line(row[i].in(language_))));
    }
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i)
        text += fmt::format("  {:<{}}", on_one_line(row[i].in(language_)), widths[i]);
      text.erase(text.find_last_not_of(' ') + 1);
      text += "\n";
    }
  }

  void add(const std::optional<Banner>& banner) {
    if (banner) add(say::kLabelled(banner->title, banner->text));
  }

  void add_report(const fs::path& folder) {
    if (folder.empty()) return add(say::kNoFolder());
    add(say::kLabelled(say::kReport(), (folder / file_name("report", language_, "html")).string()));
  }

  std::string text;

 private:
  const Language language_;
};

// A row for the rate of rejects at each fixed rate of accepts.
void add_points(std::vector<std::vector<Text>>& rows, const Phrase& name,
                std::span<const results::OperatingPoint> points, const results::Accuracy& accuracy) {
  for (const results::OperatingPoint& point : points) {
    if (!point.far_target || point.frr.trials == 0) continue;
    rows.push_back({name(plain_percent(*point.far_target)), verbatim(marked_percent(point.frr)),
                    interval_text(point.frr),
                    say::kPointBasis(counts(point.frr), at_threshold(point.threshold, accuracy))});
  }
}

std::vector<std::vector<Text>> rows_of(const results::Results& results, const Measures& measures) {
  std::vector<std::vector<Text>> rows{{say::kMeasure(), say::kResult(), say::kInterval(), {}}};
  for (const Measure* measure : measures.all()) {
    if ((!results.run && !measure->is_about_scores()) || (is_quick(results) && measure->is_time())) continue;
    rows.push_back({measure->name, measure->value, measure->uncertainty, measure->basis});
  }
  add_points(rows, say::kFrrAtFar, results.accuracy.operating_points, results.accuracy);
  return rows;
}

std::vector<std::vector<Text>> rows_of(const Table& table) {
  std::vector<std::vector<Text>> rows{table.head};
  const auto beside = [](const Cell& cell) { return joined(cell.text, {"  ", "  "}, cell.detail); };
  for (const auto& cells : table.rows) rows.push_back(mapped(cells, beside));
  return rows;
}

Text standing_of(const results::Paperwork& paperwork) {
  if (!paperwork.draft) return say::kIssuedAs(designation(paperwork), paperwork.issued);
  return joined(
      say::kStillDraft(), kNextSentence,
      paperwork.revision == 0 ? Text{} : say::kWillReplace(designation(paperwork), paperwork.replaces));
}

void add_searches(const results::Accuracy& accuracy, Lines& lines) {
  if (!accuracy.identification) {
    const Text reason = why_absent(accuracy, "identification");
    return lines.add(reason == Text{} ? reason
                                      : say::kLabelled(bilingual("Identification", "一对多辨识"), reason));
  }
  const results::Identification& searches = *accuracy.identification;
  lines.add(bilingual("Identification in a gallery of {}: {} searches with a mate, {} without.",
                      "一对多辨识：注册库含 {} 个身份；库内有同一身份的检索 {} 次，无同一身份的检索 {} 次。",
                      grouped(searches.gallery), grouped(searches.mated_searches),
                      grouped(searches.non_mated_searches)));
  std::vector<std::vector<Text>> rows;
  for (const std::uint64_t rank : {1, 5, 10}) {
    const auto next = std::ranges::upper_bound(searches.cmc, rank, {}, &results::CmcPoint::rank);
    if (next == searches.cmc.begin() || searches.mated_searches == 0 ||
        (rank > 1 && rank >= searches.gallery))
      break;
    const results::Rate found{(next - 1)->hits, searches.mated_searches};
    rows.push_back({bilingual("Rank-{}", "前 {} 位命中率", rank),
                    verbatim(percent(found.value().value_or(0))),
                    {},
                    counts(found)});
  }
  add_points(rows, {"FNIR at FPIR {}", "FPIR {} 时的 FNIR"}, searches.operating_points, accuracy);
  if (!rows.empty()) lines.add(rows);
}

Text marks_explained(const results::Accuracy& accuracy) {
  std::vector<results::Rate> rates{accuracy.fte.value_or(results::Rate{})};
  if (accuracy.headline) rates.insert(rates.end(), {accuracy.headline->far, accuracy.headline->frr});
  for (const results::OperatingPoint& point : accuracy.operating_points) rates.push_back(point.frr);
  if (accuracy.identification) {
    for (const results::OperatingPoint& point : accuracy.identification->operating_points)
      rates.push_back(point.frr);
  }
  return short_footnotes(rates);
}

}  // namespace

std::string summary(const Table& table, Language language) {
  Lines lines(language);
  lines.add(rows_of(table));
  return lines.text;
}

std::string summary(const results::Results& results, const fs::path& folder, Language language) {
  Lines lines(language);
  lines.add(invalidity_of(results));
  if (results.run && results.run->control && !results.valid()) lines.add(results.run->control->statement);
  if (results.synthetic) lines.add(say::kSynthetic());
  const Measures measures(results);
  lines.add(rows_of(results, measures));
  add_searches(results.accuracy, lines);
  lines.add(marks_explained(results.accuracy));
  lines.add(measures.threshold);
  lines.add(measures.coverage);
  const bool distances = results.accuracy.direction == ScoreDirection::distance;
  lines.add(joined(distances ? say::kDistanceScores() : say::kSimilarityScores(), kNextSentence,
                   results.direction_reason));
  for (const Note& finding : all_findings(results)) lines.add(say::kLabelled(say::kFinding(), finding.text));
  if (results.run || results.verdict) lines.add(conclusion_of(results));
  lines.add(standing_of(results.paperwork));

  if (results.run)
    lines.add(say::kLabelled(say::kReview(), (folder / file_name("review", language, "html")).string()));
  lines.add_report(folder);
  return lines.text;
}

std::string summary(const results::Comparison& comparison, const fs::path& folder, Language language) {
  Lines lines(language);
  lines.add(invalidity_of(comparison));
  if (comparison.synthetic) lines.add(say::kSynthetic());
  // More entries than these do not fit side by side.
  const bool few = comparison.runs.size() <= 3;
  const auto add_table = [&](const std::vector<results::ComparedMeasure>& measures) {
    const MeasureList shown = measures_to_show(comparison, measures, few ? Shown::all : Shown::headline);
    Table table = few ? side_by_side(comparison, shown)
                      : in_brief(comparison, shown, &measures == &comparison.measures);
    for (std::vector<Cell>& row : table.rows) {
      for (Cell& cell : row) {
        if (!few && cell.detail != Text{}) cell = bilingual("{} ({})", "{} ({})", cell.text, cell.detail);
      }
    }
    lines.add(rows_of(table));
  };
  add_table(comparison.measures);
  if (comparison.differ_in_images()) {
    lines.add(say::kOnTheSameImages(grouped(comparison.common_images)));
    add_table(comparison.on_common_images);
  }
  lines.add(few ? say::kDelta(comparison.runs.front().title) : say::kRanksInBrackets());
  lines.add(comparison.method.empty() ? Text{} : comparison.method.front().text);
  for (const Text& remark : remarks_on(comparison)) lines.add(say::kLabelled(say::kFinding(), remark));
  lines.add(comparison.overall_rule.value_or(Text{}));
  for (const Text& line : conclusions_in_lines(comparison)) lines.add(line);
  lines.add_report(folder);
  return lines.text;
}

}  // namespace iriseval::report
