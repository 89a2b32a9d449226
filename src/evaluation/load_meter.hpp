#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "base/parallel.hpp"

namespace iriseval::evaluation {

// Tells whether other programs competed with a timed pass.
class LoadMeter {
 public:
  explicit LoadMeter(int timed_core) : timed_core_(timed_core) {}

  // After each batch, with the processor time that the library used for it.
  void note_batch(std::chrono::nanoseconds library_cpu);

  // A host's start is no part of the timing, and its processor time is unknown.
  void note_restart();

  // Takes in the batches since the last reading.
  void read();

  bool busy() const;

 private:
  using Seconds = std::chrono::duration<double>;

  struct Reading {
    Seconds time, our_cpu, idle_on_core, idle_on_all;
  };

  Reading take_reading() const;

  int timed_core_;
  std::vector<int> cores_ = usable_cores();
  std::optional<Reading> last_;
  Seconds library_cpu_{};
  Seconds elapsed_{}, others_on_core_{}, others_on_all_{};
};

}  // namespace iriseval::evaluation
