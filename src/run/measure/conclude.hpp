#pragma once

#include <memory>

#include "results/results.hpp"
#include "run/store/finished_run.hpp"
#include "scores/analysis/run.hpp"

namespace iriseval::run {

// It must not outlive its run.
struct Conclusion : analysis::RunAnalysis {
  results::Results results;
  std::unique_ptr<const analysis::RunTrials> trials;
};

enum class Extent : std::uint8_t {
  whole,
  without_annex,  // the optional analyses
  as_0_1_1        // with its intervals, and no question; only for checking what that version published
};

// The rates with other labels than a report's, and none of its analyses.
results::Accuracy accuracy_alone(const ScoreMatrix& scores, const database::Manifest& manifest,
                                 const analysis::Options& options);

// Clause 8's measures and all else that a report says, from the run folder alone. Throws InputError while a
// score may mean "could not compare" and the lab has not said.
Conclusion conclude(const FinishedRun& run, unsigned jobs, Extent extent = Extent::whole);

}  // namespace iriseval::run
