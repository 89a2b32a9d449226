#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "commands/run.hpp"
#include "workbench/frame/workspace.hpp"
#include "workbench/jobs/stations.hpp"

namespace iriseval::workbench {

// jobs/NAME/job.json: what `iriseval run --out runs/NAME` would be given. Its settings are job.toml beside
// it.
struct Job {
  std::string library;   // as Workspace::short_name() gives it, or "reference"
  std::string database;  // likewise
  std::string station;
  std::string like;  // a run's name
  std::optional<std::uint32_t> subjects;
  bool without_shim = false;
  bool keep_going = false;
  bool retime = false;

  std::uint64_t queued = 0;  // its turn; 0 if it is not in the queue
  Text failure;              // of the last attempt
  std::vector<Text> notices;
};

// A run that the command line began has no file, and is taken as it was last started. None if neither is
// there.
std::optional<Job> read_job(const Workspace& workspace, const std::string& name);
void write_job(const Workspace& workspace, const std::string& name, const Job& job);

inline fs::path job_settings(const Workspace& workspace, const std::string& name) {
  return workspace.confined(workspace.place(Shelf::jobs, name) / "job.toml");
}

// Of all jobs and runs, sorted.
std::vector<std::string> job_names(const Workspace& workspace);

// How `job` has its library called. Like the next, it throws InputError with the field of the job's form as
// the place, also for a file that the workspace does not allow.
run::LibraryOptions library_options(const Workspace& workspace, const Stations& stations, const Job& job,
                                    std::vector<std::string>* typed = nullptr);

commands::RunOptions run_options(const Workspace& workspace, const Stations& stations,
                                 const std::string& name, const Job& job);

// The folder of a run, for a command that also reads its database or its library. Throws InputError if they
// lie outside what the workspace allows.
fs::path run_within_reach(const Workspace& workspace, const std::string& name, const std::string& field = {});

}  // namespace iriseval::workbench
