#pragma once

#include <optional>

#include "database/quality/inspection/inspect.hpp"

namespace iriseval::commands {

struct InspectOptions {
  fs::path image;
  std::optional<fs::path> out;  // else NAME.inspect.png in the working folder
};

inspection::Inspection inspect(const InspectOptions& options);

}  // namespace iriseval::commands
