#pragma once

#include <string_view>

#include "base/files.hpp"

// Everything is found from the running program, so an installation can be moved. The build tree has the
// same layout.
namespace iriseval::installation {

std::string_view version();

// PREFIX/bin/iriseval, to start it again.
fs::path program();

// PREFIX/lib/irisrec.so
fs::path reference_library();

// PREFIX/lib/iriseval/NAME: the hosts, and modules that are loaded only when needed.
fs::path private_file(std::string_view name);

}  // namespace iriseval::installation
