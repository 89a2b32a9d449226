#pragma once

#include <csignal>
#include <string_view>

#include "base/progress.hpp"

namespace iriseval::cli {

// Standard output and standard error, in the user's language. Whatever a text quotes cannot steer them.
struct Terminal {
  void print(const Text& text) const { print(text.in(language)); }
  static void print(std::string_view text);

  // To standard error, as one message from iriseval.
  void complain(const Text& message) const;

  // Shows progress and notices on standard error: a line that is redrawn, or in a log a line every 30 s.
  Observer observer() const;

  // From now on, Ctrl-C says that the same command resumes the work, and ends the program.
  void explain_interrupts() const;

  Language language = Language::en;
};

// While it lives, Ctrl-C and the like wait: for short work that must not leave a hidden copy of biometric
// data.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();

  // Until one of them comes, which then has no other effect.
  static void await();

 private:
  sigset_t before_{};
};

Language language_of_locale();

}  // namespace iriseval::cli
