#include "scores/analysis/run.hpp"

#include <algorithm>

#include "scores/analysis/breakdowns.hpp"
#include "scores/analysis/identification.hpp"
#include "scores/analysis/label_review.hpp"

namespace iriseval::analysis {
namespace {

metrics::SearchRoles roles_of(const RunTrials& run) {
  metrics::SearchRoles roles;
  for (std::uint32_t index = 0; index < run.manifest().images.size(); ++index) {
    const database::Image& image = run.manifest().images[index];
    roles.identity.push_back(index_of(eye_id(image)));
    roles.enrolled.push_back(run.extracted(ImageId{index}) && image.role == database::Role::enrol);
    roles.probe.push_back(image.role == database::Role::probe);
  }
  return roles;
}

}  // namespace

RunAnalysis measure_run(const RunTrials& run, const Options& options) {
  const Breakdowns breakdowns(run, options.demographics);
  metrics::Measurement measured =
      metrics::measure(run.trials(), {.direction = options.direction,
                                      .threshold = options.threshold_for_floats(),
                                      .jobs = options.jobs,
                                      .groups = breakdowns.pair_sets(),
                                      .strongest_impostors = impostors_to_review(run),
                                      .intervals_of_0_1_1 = options.intervals_of_0_1_1});
  measured.accuracy.breakdowns = breakdowns.with_rates(measured.groups);
  if (options.identification) add_identification(measured.accuracy, run.trials(), roles_of(run), options);
  results::LabelReview labels = review_labels(run, measured);
  const metrics::Orientation orient(options.direction);
  metrics::TrialList strongest;
  for (const auto& [first, second, score] : measured.strongest_impostors)
    strongest.add(orient(score), first, second);
  return {std::move(measured.accuracy), std::move(labels), std::move(measured.resampled),
          std::move(strongest)};
}

}  // namespace iriseval::analysis
