#include <algorithm>
#include <cmath>
#include <numeric>

#include "documents/report/plots.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kDistributions{"Score distributions", "比对分数分布"};
constexpr Phrase kSimilarityAxis{"Similarity score", "比对分数（相似度）"};
constexpr Phrase kDistanceAxis{"Distance score", "比对分数（距离）"};
constexpr Phrase kShareAxis{"Share of comparisons (%)", "占比对次数的比例（%）"};
constexpr Phrase kAgainstThreshold{"FAR and FRR against the threshold", "FAR、FRR 随阈值的变化"};
constexpr Phrase kErrorAxis{"Error rate (%)", "错误率（%）"};

constexpr Phrase kCmc{"Cumulative match characteristic (CMC)", "累积匹配特性（CMC）曲线"};
constexpr Phrase kRankAxis{"Rank", "排名"};
constexpr Phrase kHitAxis{"Mates found (%)", "命中率（%）"};
}  // namespace say

namespace {

Plot score_frame(const results::Accuracy& accuracy, std::string name, Text title, Text across, Text up) {
  constexpr double kHeight = 250;
  const auto& edges = accuracy.distribution.edges;
  return {
      .name = std::move(name),
      .title = std::move(title),
      .across = Axis::linear(std::move(across), edges.front(), edges.back()),
      .up = Axis::of_rates(std::move(up), std::max(accuracy.genuine.count, accuracy.impostor.count), kHeight),
      .height = kHeight};
}

void add_threshold_line(Plot& plot, const results::Accuracy& accuracy) {
  const auto threshold = accuracy.headline ? accuracy.headline->threshold : std::nullopt;
  if (!threshold || !plot.across.holds(*threshold)) return;
  const double x = plot.across.position(*threshold);
  plot.lines.push_back({{plot.place(x, 0), plot.place(x, 1)}, Line::kGuide, say::kHeadlineThreshold()});
}

void add_histogram(Plot& plot, const std::vector<double>& edges, const std::vector<std::uint64_t>& bins,
                   std::uint64_t count, int series, Text label) {
  if (count == 0) return;
  std::vector<Point> steps{plot.at(edges.front(), 0)};
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const double share = static_cast<double>(bins[bin]) / count;
    steps.push_back(plot.at(edges[bin], share));
    steps.push_back(plot.at(edges[bin + 1], share));
  }
  steps.push_back(plot.at(edges.back(), 0));
  plot.areas.push_back({steps, series});
  plot.lines.push_back({steps, series, std::move(label)});
}

// How many scores each edge accepts as a threshold.
std::vector<std::uint64_t> accepted_at_edges(const std::vector<std::uint64_t>& bins,
                                             ScoreDirection direction) {
  std::vector<std::uint64_t> accepted(bins.size() + 1);
  if (direction == ScoreDirection::distance) {
    std::partial_sum(bins.begin(), bins.end(), accepted.begin() + 1);
  } else {
    std::partial_sum(bins.rbegin(), bins.rend(), accepted.rbegin() + 1);
  }
  return accepted;
}

}  // namespace

Plot distribution_plot(const results::Accuracy& accuracy) {
  const bool distances = accuracy.direction == ScoreDirection::distance;
  Plot plot = score_frame(accuracy, "distributions", say::kDistributions(),
                          distances ? say::kDistanceAxis() : say::kSimilarityAxis(), say::kShareAxis());
  const auto& [edges, genuine, impostor] = accuracy.distribution;
  add_histogram(plot, edges, genuine, accuracy.genuine.count, 0, say::kGenuine());
  add_histogram(plot, edges, impostor, accuracy.impostor.count, 1, say::kImpostor());
  add_threshold_line(plot, accuracy);
  return plot;
}

Plot threshold_plot(const results::Accuracy& accuracy) {
  Plot plot =
      score_frame(accuracy, "thresholds", say::kAgainstThreshold(), say::kThreshold(), say::kErrorAxis());
  const auto& [edges, genuine, impostor] = accuracy.distribution;
  const auto true_accepts = accepted_at_edges(genuine, accuracy.direction);
  const auto false_accepts = accepted_at_edges(impostor, accuracy.direction);
  Line frr{.series = 0, .label = say::kFrr()};
  Line far{.series = 1, .label = say::kFar()};
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const results::Rate rejected{accuracy.genuine.count - true_accepts[edge], accuracy.genuine.count};
    const results::Rate accepted{false_accepts[edge], accuracy.impostor.count};
    if (const auto rate = rejected.value()) frr.points.push_back(plot.at(edges[edge], *rate));
    if (const auto rate = accepted.value()) far.points.push_back(plot.at(edges[edge], *rate));
  }
  for (Line* line : {&frr, &far}) {
    if (!line->points.empty()) plot.lines.push_back(std::move(*line));
  }
  add_threshold_line(plot, accuracy);
  return plot;
}

Plot cmc_plot(const results::Identification& identification) {
  const auto found = [&](const results::CmcPoint& point) {
    return 100.0 * point.hits / identification.mated_searches;
  };
  const double first = found(identification.cmc.front());
  const double lowest = std::max(0.0, std::floor(first - 0.5));
  const results::CmcPoint& last = identification.cmc.back();
  // Beyond its last rise the curve is known only if it has reached the top.
  const bool complete = last.hits == identification.mated_searches;
  const std::uint64_t last_rank =
      complete ? std::max(last.rank, std::min<std::uint64_t>(identification.gallery, 100)) : last.rank;
  Plot plot{.name = "cmc",
            .title = say::kCmc(),
            .across = Axis::of_ranks(say::kRankAxis(), last_rank),
            .up = Axis::linear(say::kHitAxis(), lowest, 100 + (100 - lowest) / 25),
            .height = 220};
  Line steps{.label = plot.title};
  for (const results::CmcPoint& point : identification.cmc) {
    const Point next = plot.at(point.rank, found(point));
    if (!steps.points.empty()) steps.points.push_back({next.x, steps.points.back().y});
    steps.points.push_back(next);
  }
  steps.points.push_back(plot.at(last_rank, found(last)));
  plot.marks.push_back({{steps.points.front()}});
  plot.lines.push_back(std::move(steps));
  return plot;
}

}  // namespace iriseval::report
