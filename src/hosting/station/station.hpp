#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hosting/station/outcome.hpp"

namespace iriseval::hosting {

struct ImageView {
  std::span<const std::uint8_t> pixels;
  std::int32_t width = 0;
  std::int32_t height = 0;
};

// Features that stand together in the run's order. One station is never given other features under the
// same numbers, so it may keep them from one batch to the next. A range of one is never kept.
struct FeatureRange {
  std::uint32_t first = 0;
  std::span<const std::string> features;
};

// Consecutive cells of rows x columns. Where the row and the column have one number, no call is made.
struct PairBatch {
  FeatureRange rows;
  FeatureRange columns;
  std::uint32_t first_cell = 0;
  std::uint32_t count = 0;
};

// Two features that are compared by themselves, outside the run's order.
struct FeaturePair {
  std::string a;
  std::string b;
};

// Three accounts of one batch. The library can forge the first, but not the others.
struct Clocks {
  std::chrono::nanoseconds host{};  // read in the host, around the calls alone
  // The controller's, from request to answer, less a little waiting for a core. After a fault, a lower
  // bound.
  std::chrono::nanoseconds wall{};
  std::chrono::nanoseconds cpu{};  // the kernel's, of all the library's processes, since the batch before
};

// What may have held a batch up.
struct Delays {
  std::chrono::nanoseconds elapsed{};  // from request to answer, with nothing taken off
  std::chrono::nanoseconds paused{};   // for which the controller was stopped too, which no library can cause
  std::chrono::nanoseconds host_queued{};  // standing in line for a core
  std::chrono::nanoseconds controller_queued{};

  Delays& operator+=(const Delays& more) {
    elapsed += more.elapsed;
    paused += more.paused;
    host_queued += more.host_queued;
    controller_queued += more.controller_queued;
    return *this;
  }
};

// How far a batch got.
struct Attempt {
  std::uint32_t completed = 0;  // the results of this many calls, from the first, hold
  Outcome fault;                // what ended the host, if anything did
  // The fault lies in a call from `completed` to this. They differ when a limit was passed between two looks.
  std::uint32_t last_suspect = 0;
  Clocks clocks;
  Delays delays;
  std::uint64_t peak_memory_bytes = 0;
  std::uint32_t peak_threads = 0;
};

struct Extraction {
  Outcome outcome;
  std::chrono::nanoseconds time{};
  std::string feature;
  protocol::Outline outline;
};

struct Extracted {
  Attempt attempt;
  std::vector<Extraction> images;  // the completed ones
};

struct Compared {
  Attempt attempt;
  std::vector<float> scores;  // the completed ones; see cause_of_score()
  std::int32_t last_error_code = 0;
  std::vector<std::chrono::nanoseconds> times;  // of each, if they were compared apart
};

struct Comparison {
  Outcome outcome;
  float score = 0;
};

struct HostState {
  std::uint32_t feature_capacity = 0;
  std::vector<std::string> loaded_files;
  std::string last_output;  // also of a host that has ended
};

// 13 days. No time that we are told may be longer, which keeps a batch's sum from overflowing.
inline constexpr std::chrono::nanoseconds kAbsurdTime(std::int64_t{1} << 50);

// A place where the library is called: one core, here or on another machine. It starts a fresh host when
// it has none, and a host serves only one of the two stages. A library that cannot be loaded or
// initialised throws InputError.
class Station {
 public:
  virtual ~Station() = default;

  // At most protocol::kMaxImages.
  virtual Extracted extract(std::span<const ImageView> images) = 0;

  // At most protocol::kMaxCells.
  virtual Compared compare(const PairBatch& pairs) = 0;

  // At most protocol::kMaxImages.
  virtual Compared compare_apart(std::span<const FeaturePair> pairs) = 0;

  // Calls IR_Alg_Free and ends the host, if there is one.
  virtual Outcome release() = 0;

  // For the probe. While any check is set, the library gets no call but those asked for.
  virtual void set_probe_checks(const protocol::ProbeChecks& probe_checks) = 0;
  virtual HostState host_state() = 0;

  // One call by itself. A fault is its outcome too.
  Extraction extract_one(const ImageView& image) {
    Extracted one = extract({&image, 1});
    return one.images.empty() ? Extraction{one.attempt.fault} : std::move(one.images[0]);
  }
  Comparison compare_one(const std::string& a, const std::string& b) {
    const Compared one = compare({.rows = {0, {&a, 1}}, .columns = {1, {&b, 1}}, .count = 1});
    if (one.scores.empty()) return {one.attempt.fault, failed_score(one.attempt.fault.cause)};
    Cause cause = cause_of_score(one.scores[0]);
    if (one.last_error_code != 0 && cause != Cause::overrun) cause = Cause::error_code;
    return {cause == Cause::none ? Outcome{} : Outcome{Step::verify, cause, one.last_error_code},
            one.scores[0]};
  }
};

}  // namespace iriseval::hosting
