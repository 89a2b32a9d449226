#pragma once

#include <memory>
#include <stop_token>

#include "workbench/frame/workspace.hpp"

namespace iriseval::workbench {

// A job's timed calls and the workbench's heavy work take turns, through a lock on one file of the workspace.
// This waits for the turn, which lasts while the result is kept. Throws Cancelled.
std::shared_ptr<void> take_turn(const Workspace& workspace, const std::stop_token& stop);

}  // namespace iriseval::workbench
