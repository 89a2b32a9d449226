#include "scores/diagnosis/quality_effects.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "scores/metrics/error_rates.hpp"

namespace iriseval::diagnosis {
namespace {

constexpr Phrase kDilationDifference{"dilation_difference", "Difference in dilation (points)",
                                     "瞳孔伸缩率之差（百分点）"};
constexpr std::size_t kDilation = index_of(quality::Metric::pupil_dilation);

struct Valued {
  double value = 0;
  double goodness = 0;  // the lowest are discarded first
};

struct ValuedPair : Valued {
  std::size_t trial = 0;  // among the genuine ones
  bool rejected = false;
};

// The metrics have three decimals, and equal differences must stay equal.
double distance_between(double a, double b) { return std::round(1000 * std::abs(a - b)) / 1000; }

Valued value_of_pair(std::size_t effect, double a, double b) {
  if (effect == quality::kDefinitions.size()) return {distance_between(a, b), -distance_between(a, b)};
  const auto [low, high] = std::minmax(a, b);
  const auto& [least, most] = quality::kDefinitions[effect].limit;
  if (!least || !most) return {low, low};
  const double below = distance_between(low, (*least + *most) / 2);
  const double above = distance_between(high, (*least + *most) / 2);
  return above > below ? Valued{high, -above} : Valued{low, -below};
}

results::Rate frr_of(std::span<const ValuedPair> pairs, const LabelledScores& scores, double threshold) {
  metrics::TrialList chosen;
  for (const ValuedPair& pair : pairs) chosen.append(scores.trials.genuine.part(pair.trial, 1));
  const metrics::Orientation orient(scores.standard.direction);
  return metrics::false_reject_rate({chosen.block(), scores.trials.impostors, &scores.people()}, orient,
                                    orient(threshold));
}

std::vector<QualityBand> bands_of(std::span<ValuedPair> pairs, const LabelledScores& scores,
                                  double threshold) {
  std::ranges::sort(pairs, {}, &Valued::value);
  std::vector<QualityBand> bands;
  while (!pairs.empty()) {
    const double last = pairs[(pairs.size() - 1) / (kMostBands - bands.size())].value;
    const auto band = pairs.first(std::ranges::upper_bound(pairs, last, {}, &Valued::value) - pairs.begin());
    bands.push_back({band.front().value, last, band[band.size() / 2].value, frr_of(band, scores, threshold)});
    pairs = pairs.subspan(band.size());
  }
  return bands;
}

std::vector<DiscardPoint> discards_of(std::span<ValuedPair> pairs, const results::Rate& unmeasured) {
  std::ranges::sort(pairs, {}, &Valued::goodness);
  DiscardPoint point{unmeasured.trials,
                     static_cast<std::uint64_t>(std::ranges::count(pairs, true, &ValuedPair::rejected))};
  std::vector<DiscardPoint> points;
  if (unmeasured.trials > 0) points.push_back({0, point.false_rejects + unmeasured.errors});
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i == 0 || pairs[i].goodness != pairs[i - 1].goodness) points.push_back(point);
    ++point.discarded;
    point.false_rejects -= pairs[i].rejected ? 1 : 0;
  }
  return points;
}

}  // namespace

const DiscardPoint& QualityEffect::after_discarding(std::uint64_t percent) const {
  return *(std::ranges::upper_bound(discards, pairs * percent / 100, {}, &DiscardPoint::discarded) - 1);
}

std::vector<QualityEffect> quality_effects(const LabelledScores& scores, double threshold,
                                           std::span<const quality::Measures> images) {
  const metrics::Block& genuine = scores.trials.genuine;
  const Accepts accepts(scores.standard.direction, threshold);
  std::vector<QualityEffect> effects(genuine.scores.empty() ? 0 : quality::kDefinitions.size() + 1);
  parallel_for(effects.size(), scores.jobs, [&](std::size_t effect, unsigned /*worker*/) {
    const bool is_metric = effect < quality::kDefinitions.size();
    const std::size_t metric = is_metric ? effect : kDilation;
    std::vector<ValuedPair> measured, unmeasured;
    for (std::size_t i = 0; i < genuine.scores.size(); ++i) {
      const std::optional<double>& a = images[index_of(genuine.firsts[i])][metric];
      const std::optional<double>& b = images[index_of(genuine.seconds[i])][metric];
      (a && b ? measured : unmeasured)
          .push_back({a && b ? value_of_pair(effect, *a, *b) : Valued{}, i, !accepts(genuine.scores[i])});
    }
    QualityEffect& out = effects[effect];
    out = {.metric = (is_metric ? quality::kDefinitions[effect].name : kDilationDifference).note(),
           .bands = bands_of(measured, scores, threshold),
           .unmeasured = frr_of(unmeasured, scores, threshold),
           .pairs = genuine.scores.size()};
    out.discards = discards_of(measured, out.unmeasured);
  });
  return effects;
}

}  // namespace iriseval::diagnosis
