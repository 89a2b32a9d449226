#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "workbench/frame/workspace.hpp"

namespace iriseval::workbench {

// Of what there is only one at a time in a workspace, whichever process has it.
enum class Turn : std::uint8_t {
  cores,  // a job's timed calls, or a piece of the workbench's heavy work
  job
};

// Waits for the turn, which lasts while the result is kept. Throws Cancelled.
std::shared_ptr<void> take_turn(const Workspace& workspace, const std::stop_token& stop,
                                Turn turn = Turn::cores);

}  // namespace iriseval::workbench
