#pragma once

#include "documents/report/plot.hpp"
#include "results/accuracy.hpp"
#include "results/comparison.hpp"

namespace iriseval::report {

// Without corners it is an empty frame that says so.
Plot det_plot(const results::Accuracy& accuracy);
Plot det_plot(const results::Comparison& comparison);

// FNIR against FPIR.
Plot det_plot(const results::Identification& identification, const results::Accuracy& accuracy);

// These two need a distribution with at least one bin.
Plot distribution_plot(const results::Accuracy& accuracy);
Plot threshold_plot(const results::Accuracy& accuracy);

// Needs at least one mated search.
Plot cmc_plot(const results::Identification& identification);

}  // namespace iriseval::report
