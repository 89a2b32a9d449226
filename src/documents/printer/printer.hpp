#pragma once

#include <string>

#include "documents/paper/pages.hpp"

// What needs fonts. It is the module printer.so, so that no other command pays for loading Pango and Cairo.
// Threads may call it at once. A result is empty if Cairo failed.
namespace iriseval::paper {

struct Printer {
  // Before any other call: takes the fonts that this file of fontconfig's names, in place of the system's.
  void (*use_fonts)(const char* settings);
  bool (*has_chinese_font)();
  std::string (*pdf)(const Pages& pages);
  std::string (*png)(const report::Drawing& drawing);
};

}  // namespace iriseval::paper

extern "C" [[gnu::visibility("default")]] const iriseval::paper::Printer iriseval_printer;
