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
                    const Text& remedy = bilingual("install iriseval again", "请重新安装 iriseval")) {
  const fs::path file = installation::private_file(name);
  void* module = ::dlopen(file.c_str(), RTLD_NOW | scope);
  void* exported = module != nullptr ? ::dlsym(module, symbol) : nullptr;
  if (exported == nullptr) {
    throw InputError(file.string(),
                     bilingual("cannot be loaded ({0}); {1}",
                               "无法加载：该文件或它依赖的系统库缺失或已损坏；{1}", ::dlerror(), remedy));
  }
  return *reinterpret_cast<Export*>(exported);
}

}  // namespace iriseval
