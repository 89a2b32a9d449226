#include "evaluation/load_meter.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>

namespace iriseval::evaluation {

// Idle time, because the kernel measures it exactly and only samples the rest. What a hypervisor takes
// away is not idle, so it counts as load.
LoadMeter::Reading LoadMeter::take_reading() const {
  Reading reading{.time = std::chrono::steady_clock::now().time_since_epoch(),
                  .our_cpu = Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC)};
  std::ifstream lines("/proc/stat");
  std::string line;
  std::getline(lines, line);  // the sum over all cores
  int core = 0;
  double idle = 0, waiting = 0;
  while (std::getline(lines, line) &&
         std::sscanf(line.c_str(), "cpu%d %*s %*s %*s %lf %lf", &core, &idle, &waiting) == 3) {
    const Seconds unused((idle + waiting) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
    if (core == timed_core_) reading.idle_on_core = unused;
    if (std::ranges::binary_search(cores_, core)) reading.idle_on_all += unused;
  }
  return reading;
}

void LoadMeter::note_batch(std::chrono::nanoseconds library_cpu) {
  library_cpu_ += library_cpu;
  if (!last_ || std::chrono::steady_clock::now().time_since_epoch() - last_->time > Seconds(0.25)) read();
}

void LoadMeter::note_restart() { last_.reset(); }

void LoadMeter::read() {
  const Reading now = take_reading();
  if (last_) {
    const Seconds elapsed = now.time - last_->time;
    const Seconds ours = now.our_cpu - last_->our_cpu;
    elapsed_ += elapsed;
    others_on_core_ += elapsed - (now.idle_on_core - last_->idle_on_core) - library_cpu_ -
                       (cores_.size() == 1 ? ours : Seconds());
    others_on_all_ += cores_.size() * elapsed - (now.idle_on_all - last_->idle_on_all) - library_cpu_ - ours;
  }
  last_ = now;
  library_cpu_ = {};
}

// Work on the timed core adds to the time directly; work on the others through the caches and the clock rate.
bool LoadMeter::busy() const {
  constexpr Seconds kRounding(0.04);  // the kernel counts in ticks of 10 ms
  return others_on_core_ > 0.05 * elapsed_ + kRounding ||
         others_on_all_ > cores_.size() * (0.25 * elapsed_ + kRounding);
}

}  // namespace iriseval::evaluation
