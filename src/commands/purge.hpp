#pragma once

#include "base/progress.hpp"
#include "documents/assurance/destruction.hpp"
#include "documents/paper/files.hpp"

namespace iriseval::commands {

// The DigestList of what a purged folder keeps. It is written last.
inline constexpr std::string_view kPurgedList = "purged.sha256";

// Whether `scores` wrote it and kept its inputs there, even if they have been purged since.
bool is_scores_folder(const fs::path& folder);

struct PurgeOptions {
  fs::path folder;
  std::string by;
  bool confirmed = false;  // else nothing is changed
  paper::Formats formats{.html = true};
};

struct Purged {
  assurance::Destruction destruction;
  std::vector<std::string> left;  // what iriseval did not write, and does not delete
  bool is_draft = false;          // the report, which can then never be issued
  bool was_done_before = false;
};

// Deletes a test's biometric data, ids and paths, and writes the record. It tells the observer first what
// will go. Repeating it completes one that was interrupted.
Purged purge(const PurgeOptions& options, const Observer& observer);

// A line on Purged::left; empty if there is nothing.
Text describe_left(const Purged& purged);

// What purge() would delete.
std::vector<assurance::Destruction::Item> private_data_in(const fs::path& folder);

}  // namespace iriseval::commands
