#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace iriseval::settings {

// A named set of a command's options, as the workbench's stations.toml holds them: `on = "…"` for --on,
// `no-sandbox = true` for a flag, and a list for an option that is repeated.
struct OptionSet {
  struct Option {
    std::string name;   // with its dashes
    std::string value;  // empty for a flag
    std::string place;  // file and line
  };
  std::string name;
  std::vector<Option> options;
};

// None if the file is missing.
std::vector<OptionSet> read_option_sets(const fs::path& file);

}  // namespace iriseval::settings
