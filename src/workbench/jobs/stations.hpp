#pragma once

#include <functional>
#include <string>
#include <vector>

#include "run/plan/run_options.hpp"
#include "settings/option_sets.hpp"
#include "workbench/frame/form.hpp"

namespace iriseval::workbench {

// Applies an option such as --on as the command line does. Throws InputError for one that it lacks.
using OptionTaker = std::function<void(run::LibraryOptions&, const settings::OptionSet::Option&)>;

// Where a library is called, and how far it is trusted. Only the owner's stations.toml can name a command or
// relax the sandbox; a request merely picks one of its sections, or none for this machine.
class Stations {
 public:
  Stations(const Workspace& workspace, OptionTaker take) : workspace_(workspace), take_(std::move(take)) {}

  // Returns the options as they would be typed.
  std::vector<std::string> apply(const std::string& name, run::LibraryOptions& library) const;

  // The field "station".
  Html field(Form& form, const std::string& chosen) const;

 private:
  std::vector<settings::OptionSet> read() const;

  const Workspace& workspace_;
  OptionTaker take_;
};

}  // namespace iriseval::workbench
