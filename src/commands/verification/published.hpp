#pragma once

#include "commands/verify.hpp"
#include "run/store/finished_run.hpp"

namespace iriseval::commands {

// Holds results.json, det.csv, the pages and the PDFs against the run's records, and fills in the digests.
void check_published(Verification& verification, const run::FinishedRun& run, unsigned jobs);

// The same for a folder from `scores`, against the inputs that it keeps.
void check_published_scores(Verification& verification, const fs::path& folder, unsigned jobs);

}  // namespace iriseval::commands
