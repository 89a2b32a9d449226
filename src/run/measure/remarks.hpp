#pragma once

#include <vector>

#include "results/results.hpp"
#include "run/store/finished_run.hpp"

// What a report says about a run besides its figures. `results` has its accuracy, run and database.
namespace iriseval::run {

// Every way in which this was not the test that the standard prescribes.
std::vector<Note> deviations_of(const FinishedRun& run, const results::Results& results);

// What a reader should know of the library or the conditions.
std::vector<Note> findings_of(const FinishedRun& run, const results::Results& results);

// Those of them that bear on the enrolment time and the comparison time.
std::vector<Note> timing_findings(const History& history);

// Clearly, and not by the luck of a small database.
bool is_worse_than_chance(const results::Accuracy& accuracy);

// Our decisions where clauses 7 and 8 are silent or their text is lost.
std::vector<Note> procedure_readings();

}  // namespace iriseval::run
