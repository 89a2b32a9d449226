#include "commands/init.hpp"

namespace iriseval::commands {

fs::path init_settings(const InitOptions& options) {
  using settings::Form;
  fs::path file = options.file.value_or(options.form == Form::lab   ? "lab.toml"
                                        : options.form == Form::job ? "job.toml"
                                                                    : "settings.toml");
  settings::write_form(options.form, file);
  return file;
}

}  // namespace iriseval::commands
