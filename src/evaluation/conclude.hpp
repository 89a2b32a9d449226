#pragma once

#include "evaluation/finished_run.hpp"
#include "results/label_review.hpp"
#include "results/results.hpp"

namespace iriseval::evaluation {

struct Conclusion {
  results::Results results;
  results::LabelReview labels;
};

// Clause 8's measures and all else that a report says, from the run folder alone.
Conclusion conclude(const FinishedRun& run, unsigned jobs);

// Writes the results, the reports and the lab's review page into the run folder.
void publish(const FinishedRun& run, Conclusion& conclusion);

}  // namespace iriseval::evaluation
