#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/score_matrix.hpp"
#include "hosting/cluster/workers.hpp"
#include "hosting/sandbox/launch.hpp"
#include "settings/settings.hpp"

namespace iriseval::run {

// Clauses 8.6 and 8.7.
inline constexpr std::uint32_t kStandardSample = 5000;

// Stands for the bundled algorithm where a library is asked for.
inline constexpr std::string_view kReference = "reference";

struct LibraryOptions {
  std::string library;  // a file, or kReference
  hosting::Permissions permissions;
  std::string station;  // the command that starts one; empty for this machine
  std::optional<std::chrono::nanoseconds> timeout;
  std::optional<std::uint64_t> memory_bytes;
  bool compare_together = false;  // many pairs in one call, if it is in Python and offers that; not in a test

  hosting::Limits limits() const {
    const hosting::Limits standard;
    return {timeout.value_or(standard.timeout), memory_bytes.value_or(standard.memory_bytes)};
  }
};

struct RunOptions {
  LibraryOptions algorithm;
  fs::path database;
  unsigned jobs = core_count();
  std::optional<std::uint64_t> seed;
  std::optional<ScoreDirection> direction;
  std::optional<std::uint32_t> timing_sample;
  std::optional<std::uint32_t> subjects;  // a trial on so many of the database's people
  std::optional<fs::path> like;           // a run whose samples and settings this one takes
  std::vector<fs::path> settings_files;
  settings::Choices choices;
  bool quick = false;           // an engineer's trial: nothing is timed, and there is no control
  bool reuse_features = false;  // those of `like`; only when quick
  bool retime = false;
  bool keep_going = false;  // even if most calls crash or hang
  // A feature that has ended its host in so many comparisons in a row fails the rest without a call.
  std::optional<std::uint32_t> give_up_after;
  cluster::Workers* workers = nullptr;  // under mpirun; each rank then has one host, whatever `jobs` is
  std::vector<std::string> arguments;
  Observer observer;
};

}  // namespace iriseval::run
