#include <algorithm>
#include <cmath>

#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kFarAxis{"False accept rate, FAR (%)", "错误接受率 FAR（%）"};
constexpr Phrase kFrrAxis{"False reject rate, FRR (%)", "错误拒绝率 FRR（%）"};
constexpr Phrase kFpirAxis{"False positive identification rate, FPIR (%)", "错误肯定辨识率 FPIR（%）"};
constexpr Phrase kFnirAxis{"False negative identification rate, FNIR (%)", "错误否定辨识率 FNIR（%）"};
constexpr Phrase kFnirAgainstFpir{"FNIR against FPIR", "FNIR–FPIR 曲线"};
constexpr Phrase kFixedFarPoints{"At fixed {}", "给定 {} 的工作点"};

constexpr Phrase kFewerErrors{"Fewer than {} errors", "错误少于 {} 次"};
constexpr Phrase kNoCurve{"{} (not measurable)", "{}（无法测定）"};
}  // namespace say

namespace {

constexpr double kDetHeight = 400;

struct Curve {
  std::span<const results::DetPoint> corners;
  std::uint64_t impostors = 0;
  std::uint64_t genuines = 0;
  bool floats = false;
};

Curve curve_of(const results::Accuracy& accuracy) {
  return {accuracy.det, accuracy.impostor.count, accuracy.genuine.count, accuracy.is_run()};
}

// A run compares each pair in both orders.
std::uint64_t enough_errors(const results::Accuracy& accuracy) {
  return (accuracy.is_run() ? 2 : 1) * results::kEnoughErrors;
}

// Draws a curve of any length with a few thousand points, and within a unit of the drawing.
class Tracing {
 public:
  Tracing(const Plot& plot, const Curve& curve) : plot_(plot), curve_(curve) {
    if (curve.corners.empty()) return;
    keep(0);
    follow(0, curve.corners.size() - 1);
  }

  std::vector<Point> line;
  std::vector<Readout> readouts;

 private:
  struct Rates {
    double far, frr;
  };

  Rates rates(std::size_t corner) const {
    return {static_cast<double>(curve_.corners[corner].false_accepts) / curve_.impostors,
            static_cast<double>(curve_.corners[corner].false_rejects) / curve_.genuines};
  }
  Point place(Rates rates) const { return plot_.at(rates.far, rates.frr); }
  Point extent(Rates from, Rates to) const {
    const Point a = place(from), b = place(to);
    return {std::abs(a.x - b.x), std::abs(a.y - b.y)};
  }

  void keep(std::size_t index) {
    const results::DetPoint& corner = curve_.corners[index];
    line.push_back(place(rates(index)));
    readouts.push_back({line.back(), corner.threshold ? score_text(*corner.threshold, curve_.floats) : "",
                        corner.false_accepts, corner.false_rejects});
  }

  // The curve is monotonic, so all between two corners lies in the box that they span.
  void follow(std::size_t from, std::size_t to) {
    if (from == to) return;
    const Point box = extent(rates(from), rates(to));
    if (to > from + 1 && std::max(box.x, box.y) > 1) {
      follow(from, (from + to) / 2);
      follow((from + to) / 2, to);
    } else {
      bend(rates(from), rates(to));
      keep(to);
    }
  }

  // Tied scores give a slanted straight line, which logarithmic axes bend.
  void bend(Rates from, Rates to, int depth = 0) {
    const Point box = extent(from, to);
    if (std::min(box.x, box.y) <= 1 || depth > 60) return;
    const Rates middle{(from.far + to.far) / 2, (from.frr + to.frr) / 2};
    bend(from, middle, depth + 1);
    line.push_back(place(middle));
    bend(middle, to, depth + 1);
  }

  const Plot& plot_;
  const Curve curve_;
};

Plot det_frame(std::uint64_t impostors, std::uint64_t genuines, const Text& across = say::kFarAxis(),
               const Text& up = say::kFrrAxis(), const RateNames& names = {}) {
  return {.name = "det",
          .title = say::kDetCurve(),
          .across = Axis::of_rates(across, impostors, Plot::kWidth),
          .up = Axis::of_rates(up, genuines, kDetHeight),
          .height = kDetHeight,
          .rate_across = verbatim(names.accepts),
          .rate_up = verbatim(names.rejects)};
}

void shade_few_errors(Plot& plot, const Curve& curve, std::uint64_t errors) {
  if (curve.corners.empty()) return;
  const double x = plot.across.position(static_cast<double>(errors) / curve.impostors);
  const double y = plot.up.position(static_cast<double>(errors) / curve.genuines);
  plot.areas.push_back({{plot.place(0, 0), plot.place(1, 0), plot.place(1, y), plot.place(x, y),
                         plot.place(x, 1), plot.place(0, 1)},
                        Area::kFewErrors,
                        say::kFewerErrors(errors)});
}

void add_curve(Plot& plot, const Curve& curve, int series, const Text& label, const Text& name) {
  Tracing tracing(plot, curve);
  plot.lines.push_back(
      {std::move(tracing.line), series, curve.corners.empty() ? say::kNoCurve(label) : label});
  if (curve.corners.empty()) return;
  plot.readouts.push_back({name, curve.impostors, curve.genuines, std::move(tracing.readouts)});
}

void add_band(Plot& plot, std::span<const results::BandPoint> band) {
  if (band.size() < 2) return;
  Area area{.label = say::kInterval()};
  for (const auto& [far, frr] : band) area.outline.push_back(plot.at(far, frr.low));
  std::ranges::reverse(area.outline);
  for (const auto& [far, frr] : band) area.outline.push_back(plot.at(far, frr.high));
  plot.areas.push_back(std::move(area));
}

void mark_points(Plot& plot, std::span<const results::OperatingPoint> points,
                 const results::Accuracy& accuracy, Symbol symbol, const Text& label) {
  Marks marks{.symbol = symbol, .label = label};
  for (const results::OperatingPoint& point : points) {
    const auto far = point.far.value(), frr = point.frr.value();
    if (!far || !frr) continue;
    marks.points.push_back(plot.at(*far, *frr));
    marks.readouts.push_back(joined(symbol == Symbol::square ? label : Text{}, kNewLine,
                                    row_in_lines(point, accuracy, {plot.rate_across.en, plot.rate_up.en})));
  }
  if (!marks.points.empty()) plot.marks.push_back(std::move(marks));
}

void mark_eer(Marks& marks, const Plot& plot, const results::Accuracy& accuracy, const Text& name) {
  if (!accuracy.eer) return;
  marks.points.push_back(plot.at(*accuracy.eer, *accuracy.eer));
  marks.readouts.push_back(joined({name, verbatim("EER " + percent(*accuracy.eer)),
                                   accuracy.eer_interval ? percent(*accuracy.eer_interval) : Text{},
                                   at_threshold(accuracy.eer_threshold, accuracy)},
                                  kNewLine));
}

void add_diagonal(Plot& plot, const Curve& curve) {
  if (curve.corners.empty()) return;
  const double least =
      std::max({1.0 / std::min(curve.impostors, curve.genuines), plot.across.low(), plot.up.low()});
  const double most = std::min({1.0, plot.across.high(), plot.up.high()});
  if (least < most)
    plot.lines.push_back({{plot.at(least, least), plot.at(most, most)}, Line::kGuide, verbatim("FAR = FRR")});
}

// An axis puts what lies beyond its range on its end, so there a curve runs along the frame.
void cut_to_frame(const Plot& plot, std::vector<Point>& line) {
  const Point low = plot.place(0, 0), high = plot.place(1, 1);
  const auto inside = [&](Point a, Point b) {
    const double x = (a.x + b.x) / 2, y = (a.y + b.y) / 2;
    return std::min({x - low.x, high.x - x, low.y - y, y - high.y}) > 1e-6;
  };
  line.erase(line.begin(), std::adjacent_find(line.begin(), line.end(), inside));
  line.erase(std::adjacent_find(line.rbegin(), line.rend(), inside).base(), line.end());
}

}  // namespace

Plot det_plot(const results::Accuracy& accuracy) {
  const Curve curve = curve_of(accuracy);
  Plot plot = det_frame(curve.impostors, curve.genuines);
  shade_few_errors(plot, curve, enough_errors(accuracy));
  add_band(plot, accuracy.det_band);
  add_curve(plot, curve, 0, say::kDetCurve(), {});
  add_diagonal(plot, curve);
  mark_points(plot, accuracy.operating_points, accuracy, Symbol::circle, say::kFixedFarPoints("FAR"));
  if (accuracy.headline)
    mark_points(plot, {&*accuracy.headline, 1}, accuracy, Symbol::square, say::kHeadlineThreshold());
  if (accuracy.eer) {
    plot.marks.push_back({.symbol = Symbol::diamond, .label = verbatim("EER " + percent(*accuracy.eer))});
    mark_eer(plot.marks.back(), plot, accuracy, {});
  }
  return plot;
}

Plot det_plot(const results::Comparison& comparison) {
  const auto& runs = comparison.runs;
  const results::Accuracy& fullest = std::ranges::max_element(runs, {}, [](const auto& run) {
                                       return run.results.accuracy.impostor.count;
                                     })->results.accuracy;
  std::uint64_t genuines = 0;
  for (const auto& run : runs) genuines = std::max(genuines, run.results.accuracy.genuine.count);

  const results::DetView& view = comparison.det;
  Plot plot =
      det_frame(fullest.impostor.count, genuines, view.far_title == Text{} ? say::kFarAxis() : view.far_title,
                view.frr_title == Text{} ? say::kFrrAxis() : view.frr_title);
  if (view.far) plot.across = Axis::of_rates_between(plot.across.title(), view.far->low, view.far->high);
  if (view.frr) plot.up = Axis::of_rates_between(plot.up.title(), view.frr->low, view.frr->high);
  shade_few_errors(plot, curve_of(fullest), enough_errors(fullest));
  Marks equal{.symbol = Symbol::diamond, .label = verbatim("EER")};
  int series = 0;
  for (const auto& run : runs) {
    const results::Accuracy& accuracy = run.results.accuracy;
    add_curve(plot, curve_of(accuracy), series++, run.title, run.title);
    cut_to_frame(plot, plot.lines.back().points);
    if (accuracy.eer && plot.across.shows(*accuracy.eer) && plot.up.shows(*accuracy.eer))
      mark_eer(equal, plot, accuracy, run.title);
  }
  add_diagonal(plot, curve_of(fullest));
  if (!equal.points.empty()) plot.marks.push_back(std::move(equal));
  return plot;
}

Plot det_plot(const results::Identification& identification, const results::Accuracy& accuracy) {
  const Curve curve{identification.det, identification.non_mated_searches, identification.mated_searches,
                    accuracy.is_run()};
  Plot plot =
      det_frame(curve.impostors, curve.genuines, say::kFpirAxis(), say::kFnirAxis(), {"FPIR", "FNIR"});
  plot.name = "identification";
  plot.title = say::kFnirAgainstFpir();
  shade_few_errors(plot, curve, results::kEnoughErrors);
  add_curve(plot, curve, 0, plot.title, {});
  mark_points(plot, identification.operating_points, accuracy, Symbol::circle, say::kFixedFarPoints("FPIR"));
  return plot;
}

}  // namespace iriseval::report
