#include "base/mapped.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kSetFor{"Set for", "设定条件"};
constexpr Phrase kNoThreshold{"accepts nothing", "无满足条件的阈值"};
constexpr Phrase kGiven{"given threshold", "给定阈值"};
}  // namespace say

namespace {

std::vector<Fact> row_of(const results::OperatingPoint& point, const results::Accuracy& accuracy,
                         const RateNames& names) {
  const Text target = point.far_target ? verbatim(names.accepts + " ≤ " + plain_percent(*point.far_target))
                      : point.frr_target ? verbatim(names.rejects + " ≤ " + plain_percent(*point.frr_target))
                                         : say::kGiven();
  std::vector<Fact> row{
      {say::kSetFor(), {target, Style::number}},
      {say::kThreshold() + match_rule(accuracy),
       {point.threshold ? threshold_text(point.threshold, accuracy) : say::kNoThreshold(), Style::number}},
      {verbatim(names.accepts), rate_cell(point.far, say::kNoSuchComparisons())},
      {verbatim(names.rejects), rate_cell(point.frr, say::kNoSuchComparisons())}};
  if (point.generalised_frr)
    row.push_back({say::kGeneralisedFrr(), rate_cell(*point.generalised_frr, say::kNoSuchComparisons())});
  return row;
}

}  // namespace

Text row_in_lines(const results::OperatingPoint& point, const results::Accuracy& accuracy,
                  const RateNames& names) {
  Text lines;
  for (auto [label, cell] : row_of(point, accuracy, names)) {
    for (std::string* detail : {&cell.detail.en, &cell.detail.zh}) {
      for (std::size_t at = 0; (at = detail->find('\n')) != std::string::npos;) detail->replace(at, 1, "; ");
    }
    lines = joined(
        lines, kNewLine,
        say::kLabelled(label, cell.detail == Text{} ? cell.text : say::kInBrackets(cell.text, cell.detail)));
  }
  return lines;
}

void add_point_table(Document& document, std::span<const results::OperatingPoint> points,
                     const results::Accuracy& accuracy, const RateNames& names, std::string name) {
  if (points.empty()) return;
  Table table{.head = mapped(row_of(points.front(), accuracy, names), &Fact::label), .name = std::move(name)};
  std::vector<results::Rate> rates;
  for (const results::OperatingPoint& point : points) {
    table.rows.push_back(mapped(row_of(point, accuracy, names), &Fact::value));
    rates.insert(rates.end(), {point.far, point.frr, point.generalised_frr.value_or(results::Rate{})});
  }
  document.add(std::move(table));
  Text estimated = verbatim(points.front().frr_target ? names.accepts : names.rejects);
  if (points.front().far_target && points.front().generalised_frr)
    estimated = joined(estimated, say::kAndAlso, say::kGeneralisedFrr());
  const Text reading =
      joined(say::kUnderEachRate(), kNextSentence, what_intervals_cover(accuracy, estimated));
  document.add(SmallPrint{joined(reading, kNextSentence, footnotes(rates))});
}

}  // namespace iriseval::report
