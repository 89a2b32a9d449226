#pragma once

#include <optional>

#include "settings/form.hpp"

namespace iriseval::commands {

struct InitOptions {
  std::optional<fs::path> file;  // else named after the form, in the working folder
  settings::Form form = settings::Form::whole;
};

// Writes a settings file to fill in, and returns its name.
fs::path init_settings(const InitOptions& options);

}  // namespace iriseval::commands
