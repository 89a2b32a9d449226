#pragma once

#include "workbench/frame/visit.hpp"
#include "workbench/jobs/queue.hpp"

namespace iriseval::workbench {

Routes lab_routes();
Routes submission_routes(const Stations& stations);
// Filling in a job, and queueing, stopping and removing it; and the demo.
Routes job_routes(Queue& queue, const Stations& stations);

inline std::string job_address(std::string_view path, const std::string& name) {
  return address(path, {{"name", name}});
}

}  // namespace iriseval::workbench
