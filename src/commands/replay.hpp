#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hosting/station/outcome.hpp"
#include "run/plan/run_options.hpp"

namespace iriseval::commands {

// An extraction, or with `against` a comparison. Images are named as in the manifest.
struct Call {
  std::string image;
  std::optional<std::string> against;
};

struct FailedCall {
  Call call;
  hosting::Outcome outcome;
};

struct Replay {
  std::vector<FailedCall> failures;        // the run's first few
  std::optional<Call> call;                // none if none was chosen and none failed
  std::vector<std::string> plain_command;  // repeats the call in a host by itself: no sandbox, no limits
  Text outcome;
  std::string output;  // the library's
  bool failed = false;
};

struct ReplayOptions {
  fs::path folder;                // of a run, which need not be finished
  Call call;                      // without an image, the run's first failure
  run::LibraryOptions algorithm;  // what is not given is the run's
  fs::path database;              // likewise
  bool plain = false;             // only prepare Replay::plain_command
};

Replay replay(const ReplayOptions& options, const Observer& observer);

}  // namespace iriseval::commands
