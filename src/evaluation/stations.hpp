#pragma once

#include <memory>
#include <vector>

#include "algorithm/launch.hpp"
#include "algorithm/library_log.hpp"
#include "algorithm/station.hpp"
#include "evaluation/run_options.hpp"

namespace iriseval::evaluation {

// Where a run calls its library. The first station is on this machine, and does all that must run alone.
struct Stations {
  int timed_core = 0;
  std::vector<int> spare_cores;     // for our own work beside timed calls; there may be none
  std::vector<int> watching_cores;  // for our threads that mostly wait: those, or else any but the timed one
  std::vector<std::unique_ptr<algorithm::Station>> all;
  std::size_t first_parallel = 0;  // 1 where this machine is needed to feed the others
};

Stations stations_for(const algorithm::Launch& launch, const RunOptions& options, algorithm::LibraryLog& log);

}  // namespace iriseval::evaluation
