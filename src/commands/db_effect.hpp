#pragma once

#include "commands/db_browse.hpp"
#include "documents/review/findings_file.hpp"
#include "results/results.hpp"

// What a database's decisions do to its suspicions, and to the runs on it. Nothing here writes.
namespace iriseval::commands {

// The manifest or folder that the run was last given.
fs::path database_of_run(const fs::path& run);

// Whether the run's database has decisions that its report has not taken up. It reads a row of the journal
// and the two lists, and takes no lock.
bool is_out_of_date(const fs::path& run);

enum class Standing : std::uint8_t {
  open,
  accepted,
  dismissed,
  settled,  // by other decisions, which left nothing to change
};

struct Answer {
  Standing standing = Standing::open;
  database::Corrections decisions;  // those in force that name the suspicion
};

// For each suspicion.
std::vector<Answer> answers_to(const review::StoredFindings& findings, const DatabaseState& database);

// The decisions in force that change a label or exclude an image.
database::Corrections label_changes(const database::Corrections& list);

struct Figures {
  results::DatabaseCheck database;  // without the lab's attestations
  // Only of a run.
  std::optional<results::Rate> fte;
  std::optional<double> eer;
  std::optional<results::OperatingPoint> headline;
  std::optional<bool> pass;  // none without limits
};

Figures figures_with(const database::Manifest& listed, const database::Corrections& changes);

Figures figures_in(const results::Results& reported);

// What the run's report would say with these changes in place of those that it has. The headline keeps the
// FAR target of `reported`, as far as the pairs reach.
Figures figures_with(const fs::path& run, const results::Results& reported,
                     const database::Corrections& changes, unsigned jobs);

}  // namespace iriseval::commands
