#pragma once

#include "base/progress.hpp"
#include "run/plan/probing.hpp"

namespace iriseval::commands {

struct ProbeOptions {
  run::LibraryOptions algorithm;
  std::optional<fs::path> database;      // else synthetic eyes
  std::vector<fs::path> settings_files;  // for their shim
};

// Tries a library on a few images. What it does wrong is in the report, and is no error.
run::ProbeReport probe(const ProbeOptions& options, const Observer& observer);

// A few lines on a library that passed.
Text describe_pass(const run::ProbeReport& report);

// Whether other images than those might have given a better verdict.
bool may_refuse_synthetic_eyes(const run::ProbeReport& report);

}  // namespace iriseval::commands
