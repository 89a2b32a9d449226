#include "commands/inspect.hpp"

namespace iriseval::commands {

inspection::Inspection inspect(const InspectOptions& options) {
  return inspection::inspect(options.image,
                             options.out.value_or(options.image.stem().string() + ".inspect.png"));
}

}  // namespace iriseval::commands
