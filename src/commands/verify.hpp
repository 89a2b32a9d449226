#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"

namespace iriseval::commands {

struct VerifyOptions {
  fs::path folder;  // of `run` or `scores`, purged or not, or one with an issued report; or an archive
  // Where they are now, as `run` takes them; else where the run last found them.
  std::optional<std::string> database;
  std::optional<std::string> algorithm;
  unsigned jobs = core_count();
  bool folder_alone = false;  // without the library and the images
};

struct Verification {
  std::vector<Text> passed;
  std::vector<Text> skipped;  // the library and the images need not be where they were
  std::vector<Text> failed;
  std::vector<Text> purged;  // who did it, and what went
  // That the folder's reports carry; empty if the journal cannot be read.
  std::string digest;
  // That reports of 0.1.1 carried, if that version began the run and they are rebuilt.
  std::string earlier_digest;

  // Adds the first few problems, or `subject` as passed if there are none.
  void add(Text subject, std::vector<Text> problems);
};

// Checks every digest of a run, and that the published figures follow from the stored scores. Changes
// nothing.
Verification verify(const VerifyOptions& options, const Observer& observer);

}  // namespace iriseval::commands
