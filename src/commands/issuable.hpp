#pragma once

#include "base/error.hpp"
#include "results/results.hpp"

namespace iriseval::commands {

struct Unissuable : InputError {
  Unissuable(const fs::path& folder, std::vector<Note> its_obstacles);
  std::vector<Note> obstacles;  // with the key of the settings that would mend each, if one would
};

// Why no report on these results can be issued on that date, if so.
std::optional<Text> fault_of_date_of_issue(const Text& date, const results::Results& results);

// Marks results as issued before they are published in `folder`. Throws Unissuable with all that stands
// in the way: blank paperwork, impossible dates, open suspicions and invalid figures.
void end_draft(results::Results& results, const fs::path& folder);

}  // namespace iriseval::commands
