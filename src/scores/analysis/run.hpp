#pragma once

#include "results/accuracy.hpp"
#include "results/label_review.hpp"
#include "scores/analysis/options.hpp"
#include "scores/analysis/run_trials.hpp"
#include "scores/metrics/bootstrap.hpp"

namespace iriseval::analysis {

struct RunAnalysis {
  results::Accuracy accuracy;
  results::LabelReview labels;
  metrics::Resampled resampled;
  // The strongest first. If the last is rejected they hold every false accept, which spares a pass.
  metrics::TrialList strongest_impostors;
};

// Clause 8's rates and all that goes beyond them. Images of the manifest that the scores lack failed to
// enrol; that may be all of them. No figure depends on the order of the images, the tiling or the jobs.
RunAnalysis measure_run(const RunTrials& run, const Options& options);

inline RunAnalysis measure_run(const ScoreMatrix& scores, const database::Manifest& manifest,
                               const Options& options) {
  return measure_run(RunTrials(scores, manifest, options.jobs), options);
}

}  // namespace iriseval::analysis
