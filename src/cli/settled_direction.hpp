#pragma once

#include "evaluation/conclude.hpp"

namespace iriseval::cli {

// The direction that the run's report states. Unless the lab gave it, the scores have a say.
inline ScoreDirection settled_direction(const evaluation::FinishedRun& run, unsigned jobs) {
  const auto known = run.given_direction();
  return known ? *known : evaluation::conclude(run, jobs).results.accuracy.direction;
}

}  // namespace iriseval::cli
