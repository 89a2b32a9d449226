#pragma once

#include <optional>
#include <string>

#include "base/progress.hpp"
#include "workbench/jobs/stations.hpp"

// A job is a process of its own, `iriseval serve WORKSPACE --job NAME`. It writes its news to standard
// output, a line each, and stops when its standard input ends, so it never outlives the workbench.
namespace iriseval::workbench {

struct News {
  std::optional<ProgressReport> progress;
  std::optional<Text> notice;
  std::optional<Text> failure;  // the last line, if it has one
};

// Nothing for a line that is no news.
News read_news(std::string_view line);

// All that the process does. Returns whether the run has its results.
bool run_job(const Workspace& workspace, const Stations& stations, const std::string& name);

}  // namespace iriseval::workbench
