#pragma once

#include <dlfcn.h>

#include <string_view>

#include "base/error.hpp"
#include "base/installation.hpp"

namespace iriseval {

// Loads one of the installation's private modules for good, and returns the table or function that it
// exports. `remedy` ends the message if it does not load.
template <typename Export>
Export& load_module(std::string_view name, const char* symbol, int scope = RTLD_LOCAL,
                    std::string_view remedy = "install iriseval again") {
  void* module = ::dlopen(installation::private_file(name).c_str(), RTLD_NOW | scope);
  void* exported = module != nullptr ? ::dlsym(module, symbol) : nullptr;
  if (exported == nullptr) throw InputError("{}; {}", ::dlerror(), remedy);
  return *reinterpret_cast<Export*>(exported);
}

}  // namespace iriseval
