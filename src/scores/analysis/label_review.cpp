#include "scores/analysis/label_review.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "scores/metrics/strongest.hpp"

namespace iriseval::analysis {
namespace {

using results::ScoredPair;

constexpr std::size_t kPairsListed = 20;
constexpr std::size_t kPairsAsEvidence = 3;

// The first few, each pair in one order only, in the library's scale.
std::vector<ScoredPair> listed(std::span<const ScoredPair> pairs, std::size_t count,
                               metrics::Orientation orient) {
  std::vector<ScoredPair> list;
  std::set<std::pair<ImageId, ImageId>> seen;
  for (const ScoredPair& pair : pairs) {
    if (list.size() == count) break;
    if (seen.insert(std::minmax(pair.first, pair.second)).second) {
      list.push_back({pair.first, pair.second, orient(pair.score)});
    }
  }
  return list;
}

}  // namespace

// Room for a fifth of the people to stand under two ids.
std::size_t impostors_to_review(const RunTrials& run) {
  return 2000 + run.trials().genuine.scores.size() / 2;
}

std::optional<ScoreLevels> score_levels(std::span<const ScoredPair> genuine,
                                        const results::Comparisons& impostor) {
  if (genuine.empty() || !impostor.mean || !impostor.deviation) return std::nullopt;
  const double usual_impostor = *impostor.mean;
  const double usual_genuine = genuine[genuine.size() / 2].score;
  const double low_genuine = genuine[genuine.size() / 4].score;
  if (usual_genuine <= usual_impostor + 2 * *impostor.deviation) return std::nullopt;

  const double weak =
      std::min((usual_impostor + usual_genuine) / 2, usual_impostor + 3 * *impostor.deviation);
  // The highest of n normal scores lies about this many deviations up.
  const double by_chance = std::max(5.0, std::sqrt(2 * std::log(impostor.count)));
  const double clear = std::min(weak + 4 * *impostor.deviation, low_genuine);
  // Real impostor scores have a longer tail than normal ones: among millions, some reach 8 deviations.
  const double sure = std::min(weak + 7 * *impostor.deviation, genuine[genuine.size() / 100].score);
  return ScoreLevels{weak,
                     std::max(weak, std::min(usual_impostor + by_chance * *impostor.deviation, low_genuine)),
                     clear, std::max(clear, sure)};
}

results::LabelReview review_labels(const LabelEvidence& evidence, metrics::Orientation orient) {
  Suspects suspects = find_suspects(evidence);
  for (results::Suspicion& suspicion : suspects.suspicions) {
    suspicion.evidence = listed(suspicion.evidence, kPairsAsEvidence, orient);
  }
  return {.suspicions = std::move(suspects.suspicions),
          .poor_images = std::move(suspects.poor_images),
          .strongest_impostors = listed(evidence.impostor, kPairsListed, orient),
          .weakest_genuine = listed(evidence.genuine, kPairsListed, orient)};
}

results::LabelReview review_labels(const RunTrials& run, const metrics::Measurement& measured) {
  const metrics::Orientation orient(measured.accuracy.direction);
  const metrics::Block all_genuine = run.trials().genuine;
  std::vector<ScoredPair> genuine;
  for (std::size_t i = 0; i < all_genuine.scores.size(); ++i) {
    const double score = orient(all_genuine.scores[i]);
    if (std::isfinite(score)) genuine.push_back({all_genuine.firsts[i], all_genuine.seconds[i], score});
  }
  std::sort(genuine.rbegin(), genuine.rend(), metrics::kStronger);
  std::vector<ImageId> extracted;
  for (std::uint32_t image = 0; image < run.manifest().images.size(); ++image) {
    if (run.extracted(ImageId{image})) extracted.push_back(ImageId{image});
  }
  results::Comparisons impostor = measured.accuracy.impostor;
  if (impostor.mean) impostor.mean = orient(*impostor.mean);
  return review_labels(
      {run.manifest(), extracted, genuine, measured.strongest_impostors, score_levels(genuine, impostor)},
      orient);
}

}  // namespace iriseval::analysis
