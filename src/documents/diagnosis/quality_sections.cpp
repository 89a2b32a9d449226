#include <algorithm>

#include "base/mapped.hpp"
#include "documents/diagnosis/failures.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::diagnosis {
namespace {

using report::Axis;
using report::Plot;

constexpr std::array<std::uint64_t, 4> kDiscardedPercents{2, 5, 10, 20};
constexpr std::uint64_t kMostDiscardedPercent = 40;
constexpr std::size_t kDiscardCurves = 4;

double in_percent(const results::Rate& rate) { return 100 * rate.value().value_or(0); }

Axis frr_axis(double highest) {
  return Axis::linear(bilingual("FRR (%)", "FRR（%）"), 0, highest > 0 ? 1.05 * highest : 1);
}

// The best first, by the mean FRR of what is left over the range that is plotted.
std::vector<const QualityEffect*> by_merit(const std::vector<QualityEffect>& effects) {
  auto order = mapped(effects, [](const QualityEffect& effect) { return &effect; });
  std::ranges::stable_sort(order, {}, [](const QualityEffect* effect) {
    double sum = 0;
    for (std::uint64_t percent = 1; percent <= kMostDiscardedPercent; ++percent)
      sum += in_percent(effect->frr_at(effect->after_discarding(percent)));
    return sum;
  });
  return order;
}

report::Table discard_table(std::span<const QualityEffect* const> effects) {
  report::Table table{.head = {bilingual("Discarded by", "剔除依据")}};
  for (const std::uint64_t percent : kDiscardedPercents)
    table.head.push_back(bilingual("FRR after {}%", "剔除 {}% 后的 FRR", percent));
  for (const QualityEffect* effect : effects) {
    table.rows.push_back({effect->metric.text});
    for (const std::uint64_t percent : kDiscardedPercents) {
      const results::Rate frr = effect->frr_at(effect->after_discarding(percent));
      table.rows.back().emplace_back(report::percent(frr.value().value_or(0)), report::Style::number,
                                     report::counts(frr));
    }
  }
  return table;
}

Plot discard_plot(std::span<const QualityEffect* const> effects) {
  constexpr int kStepsAPercent = 10;
  const QualityEffect& any = *effects.front();
  const auto shown = [](const QualityEffect* effect) {
    return std::span(effect->discards.data(), &effect->after_discarding(kMostDiscardedPercent) + 1);
  };
  double highest = 0;
  for (const QualityEffect* effect : effects) {
    for (const DiscardPoint& point : shown(effect))
      highest = std::max(highest, in_percent(effect->frr_at(point)));
  }
  Plot plot{.name = "discard",
            .title = bilingual("Error against discard", "错误率随剔除比例的变化"),
            .across = Axis::linear(bilingual("Genuine comparisons discarded (%)", "剔除的真实人比对（%）"), 0,
                                   kMostDiscardedPercent),
            .up = frr_axis(highest),
            .height = 260};
  for (const QualityEffect* effect : effects) {
    report::Line line{.series = static_cast<int>(plot.lines.size()), .label = effect->metric.text};
    for (const DiscardPoint& point : shown(effect)) {
      const report::Point next =
          plot.at(100.0 * point.discarded / any.pairs, in_percent(effect->frr_at(point)));
      if (!line.points.empty()) {
        const report::Point last = line.points.back();
        if (next.x - last.x < 1 && std::abs(next.y - last.y) < 1) continue;
        line.points.push_back({next.x, last.y});
      }
      line.points.push_back(next);
    }
    line.points.push_back({plot.place(1, 0).x, line.points.back().y});
    plot.lines.push_back(std::move(line));
  }
  report::Line ideal{
      .series = report::Line::kGuide,
      .label = bilingual("If only false rejects were discarded", "理想情况（只剔除错误拒绝）")};
  const double all = in_percent(any.frr_at(any.discards.front()));
  for (int step = 0; step <= kStepsAPercent * static_cast<int>(kMostDiscardedPercent); ++step) {
    const double gone = static_cast<double>(step) / kStepsAPercent;
    ideal.points.push_back(plot.at(gone, 100 * (all - gone) / (100 - gone)));
    if (gone >= all) break;
  }
  plot.lines.push_back(std::move(ideal));
  return plot;
}

Plot band_plot(const QualityEffect& effect, double highest) {
  const double margin = (effect.bands.back().median - effect.bands.front().median) / 25;
  Plot plot{.name = effect.metric.id,
            .title = bilingual("FRR against: {}", "FRR 与{}的关系", effect.metric.text),
            .across = Axis::linear(effect.metric.text, effect.bands.front().median - margin,
                                   effect.bands.back().median + margin),
            .up = frr_axis(highest),
            .height = 130};
  report::Line line;
  report::Area interval;
  report::Marks marks;
  for (const QualityBand& band : effect.bands) {
    const results::Interval range = band.frr.interval.value_or(results::Interval{});
    line.points.push_back(plot.at(band.median, in_percent(band.frr)));
    interval.outline.push_back(plot.at(band.median, 100 * range.high));
    interval.outline.insert(interval.outline.begin(), plot.at(band.median, 100 * range.low));
    marks.readouts.push_back(bilingual("{} to {}\nFRR {} ({})", "{}～{}\nFRR {}（{}）", band.lowest,
                                       band.highest, report::marked_percent(band.frr),
                                       report::counts(band.frr)));
  }
  marks.points = line.points;
  plot.areas.push_back(std::move(interval));
  plot.lines.push_back(std::move(line));
  plot.marks.push_back(std::move(marks));
  return plot;
}

}  // namespace

void add_quality_effects(const Failures& failures, report::Document& page) {
  page.add(report::Heading{report::Level::part,
                           bilingual("False rejects and image quality", "错误拒绝与图像质量")});
  if (failures.effects.empty()) {
    return page.add(report::Paragraph{bilingual(
        "For the FRR against each quality metric, and error against discard: iriseval report DIR --quality",
        "如需 FRR 与各项质量指标的关系及剔除曲线，请执行：iriseval report DIR --quality")});
  }
  page.add(report::Paragraph{bilingual(
      "The metrics are those of ISO/IEC 29794-6, measured by iriseval and not by the library. A genuine pair "
      "has "
      "the lower value of its two images; for dilation, the one further from 45%. The threshold is held "
      "fixed. "
      "The numbers are in review/discard.csv and review/frr-by-quality.csv.",
      "各项指标依据 ISO/IEC 29794-6，由 iriseval "
      "测量，与算法库无关。真实人比对取两幅图像中较低的值；瞳孔伸缩率取"
      "偏离 45% 较多的值。阈值保持不变。数据见 review/discard.csv 和 review/frr-by-quality.csv。")});
  const std::vector<const QualityEffect*> effects = by_merit(failures.effects);
  page.add(report::Figure{discard_plot(std::span(effects).first(kDiscardCurves)),
                          bilingual("The {} metrics that best foresee a false reject.",
                                    "最能预示错误拒绝的 {} 项指标。", kDiscardCurves)});
  page.add(discard_table(effects));
  page.add(report::SmallPrint{bilingual(
      "Pairs that could not be measured go first, then the worst. Pairs of equal value go together, so "
      "less than the stated share may be discarded.",
      "先剔除无法测量的比对，再剔除质量最差的。取值相同的比对一并剔除，故实际剔除的比例可能低于所列值。")});

  // One scale for all, or noise would look like an effect.
  double highest = 0;
  for (const QualityEffect* effect : effects) {
    for (const QualityBand& band : effect->bands)
      highest = std::max(highest, 100 * band.frr.interval.value_or(results::Interval{}).high);
  }
  page.add(report::Paragraph{
      bilingual("Below, the genuine pairs are parted into up to {} bands of about equal size. Each is drawn "
                "at its median, "
                "with the 95% interval shaded.",
                "以下各图将真实人比对分为数量大致相等的至多 {} 段，各段画在其中位数处，阴影为 95% 置信区间。",
                kMostBands)});
  for (const QualityEffect* effect : effects) {
    if (effect->bands.size() < 2) {
      page.add(report::SmallPrint{bilingual("{}: the pairs hardly differ, so there is no curve.",
                                            "{}：各比对的取值几乎相同，故无曲线。", effect->metric.text)});
      continue;
    }
    const results::Rate& unmeasured = effect->unmeasured;
    page.add(report::Figure{band_plot(*effect, highest),
                            unmeasured.trials == 0
                                ? Text{}
                                : bilingual("Rejected where it could not be measured: {}.",
                                            "无法测量的比对中，错误拒绝 {}。", report::counts(unmeasured))});
  }
}

}  // namespace iriseval::diagnosis
