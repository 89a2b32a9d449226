#include "documents/report/plots.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "documents/report/publish.hpp"
#include "documents/report/samples.hpp"
#include "results/det_table.hpp"
#include "support/scratch.hpp"

namespace iriseval::report {
namespace {

// Reads a rate's position off the labelled ticks, as a person would.
double read_off(const Axis& axis, double rate) {
  const auto tick = [ticks = axis.ticks()](std::string_view label) {
    return std::ranges::find(ticks, label, &Tick::label)->position;
  };
  return rate == 0 ? tick("0") : tick("100") + std::log10(rate) * (tick("100") - tick("1")) / 2;
}

double distance_to_curve(const Plot& plot, double far, double frr) {
  const Point p = plot.place(read_off(plot.across, far), read_off(plot.up, frr));
  const std::vector<Point>& line = plot.lines.front().points;
  double least = HUGE_VAL;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double dx = line[i].x - line[i - 1].x, dy = line[i].y - line[i - 1].y;
    const double px = p.x - line[i - 1].x, py = p.y - line[i - 1].y;
    const double along = std::clamp((px * dx + py * dy) / std::max(dx * dx + dy * dy, 1e-18), 0.0, 1.0);
    least = std::min(least, std::hypot(px - along * dx, py - along * dy));
  }
  return least;
}

// The standard's smallest database, with every genuine score a step of its own.
results::Results full_size_run() {
  results::Results results = samples::run();
  results::Accuracy& accuracy = results.accuracy;
  accuracy.genuine.count = 40'000;
  accuracy.impostor.count = 99'950'000;
  accuracy.det.clear();
  Random random(1);
  double accepts = accuracy.impostor.count;
  for (std::uint64_t rejects = 0; rejects < accuracy.genuine.count; ++rejects) {
    accuracy.det.push_back({rejects / 7.0, static_cast<std::uint64_t>(accepts), rejects});
    accepts *= random.below(1000) == 0 ? 0.8 : random.uniform(0.9995, 1);
    accuracy.det.push_back({(rejects + 0.5) / 7.0, static_cast<std::uint64_t>(accepts), rejects});
  }
  accuracy.det.push_back({std::nullopt, 0, accuracy.genuine.count});
  return results;
}

TEST(DetPlot, AtAHundredMillionComparisonsThePageIsSmallAndTheCurveTrueToTheTable) {
  results::Results results = full_size_run();
  const test::Scratch folder;
  samples::publish_in(folder.path(), results);
  EXPECT_LT(fs::file_size(folder / "report.zh.html"), 500'000);

  const auto corners = results::read_det_table(folder / "det.csv", results.accuracy);
  ASSERT_EQ(corners, results.accuracy.det);
  const Plot plot = det_plot(results.accuracy);
  for (std::size_t i = 0; i < corners.size(); i += 1 + i / 100) {
    ASSERT_LT(
        distance_to_curve(plot, corners[i].false_accepts / 99'950'000.0, corners[i].false_rejects / 40'000.0),
        1)
        << i;
  }
}

TEST(DetPlot, TheLineBetweenTiedScoresPassesThroughTheEer) {
  const results::Accuracy all_tied{
      .genuine = {1000}, .impostor = {100'000}, .det = {{1, 100'000, 0}, {{}, 0, 1000}}};
  const Plot plot = det_plot(all_tied);
  for (const double far : {0.5, 0.01, 0.9, 0.99}) EXPECT_LT(distance_to_curve(plot, far, 1 - far), 1) << far;
}

TEST(DetPlot, APerfectAlgorithmIsDrawnAtZeroInsideTheFrame) {
  const results::Accuracy perfect{
      .genuine = {100}, .impostor = {1000}, .det = {{0, 1000, 0}, {1, 0, 0}, {{}, 0, 100}}};
  const Plot plot = det_plot(perfect);
  EXPECT_LT(distance_to_curve(plot, 0, 0), 0.01);
  EXPECT_GT(read_off(plot.across, 0), 0);
  EXPECT_LT(read_off(plot.across, 0), read_off(plot.across, 1 / 1000.0) - 0.03);
}

TEST(ThresholdPlot, CountsFailedComparisonsAsRejectedInEitherDirection) {
  results::Accuracy accuracy{.genuine = {.count = 100, .failed = 10},
                             .impostor = {1000},
                             .distribution = {{0, 1, 2}, {20, 70}, {990, 10}}};
  const auto expect_at_one = [&](double frr, double far) {
    const Plot plot = threshold_plot(accuracy);
    EXPECT_NEAR(plot.lines[0].points[1].y, plot.place(0, read_off(plot.up, frr)).y, 1e-6);
    EXPECT_NEAR(plot.lines[1].points[1].y, plot.place(0, read_off(plot.up, far)).y, 1e-6);
  };
  expect_at_one(0.3, 0.01);
  accuracy.direction = ScoreDirection::distance;
  expect_at_one(0.8, 0.99);
}

}  // namespace
}  // namespace iriseval::report
