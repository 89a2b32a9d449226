#include "scores/analysis/set_aside.hpp"

#include <algorithm>
#include <map>

#include "database/corrections/labels.hpp"
#include "database/corrections/proposals.hpp"
#include "scores/metrics/measure.hpp"
#include "scores/metrics/sources.hpp"

namespace iriseval::analysis {
namespace {

// Each image's class under other labels; none if they exclude it.
using MendedEyes = std::vector<std::optional<database::EyeId>>;

MendedEyes mended_eyes(const database::Manifest& manifest, const results::LabelReview& review) {
  database::Labels labels(manifest, {});
  for (const results::Suspicion& suspicion : review.suspicions) {
    for (const database::Correction& proposal : database::proposals_for(suspicion, manifest))
      labels.apply(proposal);
  }
  const database::Manifest mended = labels.whole();
  MendedEyes eyes(mended.images.size());
  for (const ImageId image : labels.kept()) eyes[index_of(image)] = eye_id(mended.image(image));
  return eyes;
}

std::vector<double> undoubted(const metrics::Block& block, const MendedEyes& eyes, bool genuine) {
  std::vector<double> scores;
  scores.reserve(block.scores.size());
  for (std::size_t i = 0; i < block.scores.size(); ++i) {
    const auto a = eyes[index_of(block.firsts[i])], b = eyes[index_of(block.seconds[i])];
    if (a && b && (a == b) == genuine) scores.push_back(block.scores[i]);
  }
  return scores;
}

// Each image meets, in both orders, the earlier ones that share its class under neither set of labels.
std::uint64_t count_undoubted_impostors(const RunTrials& run, const MendedEyes& eyes) {
  std::map<database::EyeId, std::uint64_t> as_listed, as_mended;
  std::map<std::pair<database::EyeId, database::EyeId>, std::uint64_t> as_both;
  std::uint64_t earlier = 0, count = 0;
  for (std::uint32_t image = 0; image < eyes.size(); ++image) {
    const auto mended = eyes[image];
    if (!mended || !run.extracted(ImageId{image})) continue;
    const database::EyeId listed = eye_id(run.manifest().images[image]);
    count += 2 * (earlier++ + as_both[{listed, *mended}]++ - as_listed[listed]++ - as_mended[*mended]++);
  }
  return count;
}

}  // namespace

std::optional<results::OperatingPoint> headline_set_aside(const RunTrials& run, const RunAnalysis& measured,
                                                          unsigned jobs) {
  const std::optional<results::OperatingPoint>& headline = measured.accuracy.headline;
  if (!headline) return std::nullopt;
  const MendedEyes eyes = mended_eyes(run.manifest(), measured.labels);
  const std::vector<double> genuine = undoubted(run.trials().genuine, eyes, /*genuine=*/true);
  const std::vector<double> strongest =
      undoubted(measured.strongest_impostors.block(), eyes, /*genuine=*/false);
  const auto point_among = [&](const metrics::TrialSource& impostors, std::uint64_t weaker) {
    const results::Accuracy rest =
        metrics::measure({{genuine}, impostors},
                         {.direction = measured.accuracy.direction,
                          .threshold = headline->far_target ? std::nullopt : headline->threshold,
                          .jobs = jobs,
                          .weaker_impostors = weaker})
            .accuracy;
    const auto same_target =
        std::ranges::find(rest.operating_points, headline->far_target, &results::OperatingPoint::far_target);
    return same_target == rest.operating_points.end() ? rest.headline : *same_target;
  };
  auto point = point_among(metrics::HeldTrials({metrics::Block{strongest}}),
                           count_undoubted_impostors(run, eyes) - strongest.size());
  const auto pass_on = [&](const metrics::Block& block, const metrics::BlockVisitor& visit) {
    visit({undoubted(block, eyes, /*genuine=*/false)});
  };
  if (!point || point->far.errors >= strongest.size()) point = point_among(filtered(run, pass_on), 0);
  if (!point) return std::nullopt;
  return results::OperatingPoint{.far_target = point->far_target,
                                 .threshold = point->threshold,
                                 .far = {point->far.errors, point->far.trials},
                                 .frr = {point->frr.errors, point->frr.trials}};
}

}  // namespace iriseval::analysis
