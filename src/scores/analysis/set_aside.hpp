#pragma once

#include "scores/analysis/run.hpp"

namespace iriseval::analysis {

// The headline once more, without the pairs that the suspicions put in doubt: those that their
// corrections would turn from genuine to impostor or back, and those of an image that they would exclude. It
// has no intervals. None if too few pairs are left.
std::optional<results::OperatingPoint> headline_set_aside(const RunTrials& run, const RunAnalysis& measured,
                                                          unsigned jobs);

}  // namespace iriseval::analysis
