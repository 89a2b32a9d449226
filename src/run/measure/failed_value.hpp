#pragma once

#include <optional>

#include "results/results.hpp"
#include "run/store/finished_run.hpp"
#include "scores/metrics/trials.hpp"

// Some libraries say "could not compare" with a score, such as a distance of -1, which then counts as the
// best match of all. Only the lab can tell that from a real score, so it is asked.
namespace iriseval::run {

// False if the range of the scores alone rules such a constant out. It reads no score.
bool may_hold_failed_value(const Plan& plan, const results::Accuracy& accuracy);

// Throws InputError, with the options to give, if the scores hold such a constant of which the lab has said
// nothing. The answer does not depend on the direction that the scores are taken to have.
void require_failed_value_settled(const FinishedRun& run, const metrics::Trials& trials, unsigned jobs);

// None if the genuine and impostor scores have one median.
std::optional<ScoreDirection> direction_by_medians(const FinishedRun& run, const metrics::Trials& trials,
                                                   unsigned jobs);

// What the lab said, if anything, for the report.
void add_failed_values(const settings::FailedValues& failed, results::Results& results);

}  // namespace iriseval::run
