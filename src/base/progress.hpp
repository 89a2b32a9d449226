#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "base/text.hpp"

namespace iriseval {

struct ProgressReport {
  Text label;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  double rate = 0;  // a second
  std::chrono::duration<double> elapsed{};
  std::chrono::duration<double> left{};
  bool last = false;  // of this piece of work, finished or not
};

// The work was stopped because its observer asked. All that a later command needs has been kept.
struct Cancelled : std::exception {};

// Whoever waits for long work: a terminal, a page, or nobody. Its functions may be called from any thread.
struct Observer {
  std::function<void(const ProgressReport&)> on_progress;
  std::function<void(const Text&)> on_notice;
  // Before calls are timed. It may wait until the machine is quiet; what it returns is dropped afterwards.
  std::function<std::shared_ptr<void>()> on_timing;
  std::stop_token stop;

  // Tells the user something while the work goes on.
  void announce(const Text& notice) const {
    if (on_notice) on_notice(notice);
  }

  [[nodiscard]] std::shared_ptr<void> keep_quiet() const { return on_timing ? on_timing() : nullptr; }
  void throw_if_cancelled() const {
    if (stop.stop_requested()) throw Cancelled();
  }
};

// "26:03:09"
std::string as_clock_time(double seconds);

// Reports the count, rate and time left of long work, five times a second. Threads may share one.
class Progress {
 public:
  // `done` is the work of earlier attempts, which does not count towards the rate.
  Progress(Observer observer, Text label, std::uint64_t total, std::uint64_t done = 0);

  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Throws Cancelled if the observer has asked for that.
  void advance(std::uint64_t count = 1);

  // Of work that has been put off, and that the time left includes.
  void set_time_put_off(std::chrono::duration<double> time);

 private:
  using Clock = std::chrono::steady_clock;

  void report(Clock::time_point now, bool last) const;

  const Observer observer_;
  const Text label_;
  const std::uint64_t total_;
  const std::uint64_t done_before_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::uint64_t done_;
  Clock::time_point next_report_;
  std::chrono::duration<double> put_off_{};
};

}  // namespace iriseval
