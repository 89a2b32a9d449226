#pragma once

#include "commands/verify.hpp"

namespace iriseval::commands {

struct ArchiveOptions {
  fs::path folder;
  fs::path out;
  unsigned jobs = core_count();
};

struct Archived {
  Verification verification;  // of the folder alone; if anything failed, there is no archive
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

// Packs a folder of `run` or `scores` into one new file, private to its owner, that verify() takes.
Archived archive(const ArchiveOptions& options, const Observer& observer);

}  // namespace iriseval::commands
