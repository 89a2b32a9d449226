#pragma once

#include <variant>

#include "base/error.hpp"
#include "hosting/cluster/archive.hpp"
#include "hosting/sandbox/launch.hpp"
#include "hosting/station/start_failure.hpp"
#include "hosting/station/station.hpp"

// What the controller and a worker say to each other, over MPI or through a station's pipe. Like a host, a
// worker is never sent a label.
namespace iriseval {

void serialize(auto& archive, FileStamp& stamp) { archive(stamp.bytes, stamp.modified); }
void serialize(auto& archive, Text& text) { archive(text.en, text.zh); }

namespace protocol {
void serialize(auto& archive, Outcome& outcome) { archive(outcome.step, outcome.cause, outcome.code); }
void serialize(auto& archive, Outline& outline) { archive(outline.region, outline.circles); }
void serialize(auto& archive, ProbeChecks& checks) {
  archive(checks.guard_input, checks.ignore_codes, checks.feature_fill);
}
}  // namespace protocol

namespace hosting {
void serialize(auto& archive, WatchedFile& file) { archive(file.path, file.stamp); }
void serialize(auto& archive, Delays& delays) {
  archive(delays.elapsed, delays.paused, delays.host_queued, delays.controller_queued);
}
void serialize(auto& archive, Attempt& attempt) {
  archive(attempt.completed, attempt.fault, attempt.last_suspect, attempt.clocks.host, attempt.clocks.wall,
          attempt.clocks.cpu, attempt.delays, attempt.peak_memory_bytes, attempt.peak_threads);
}
void serialize(auto& archive, Extraction& image) {
  archive(image.outcome, image.time, image.feature, image.outline);
}
void serialize(auto& archive, Extracted& batch) { archive(batch.attempt, batch.images); }
void serialize(auto& archive, Compared& batch) {
  archive(batch.attempt, batch.scores, batch.last_error_code, batch.times);
}
void serialize(auto& archive, ImageView& image) { archive(image.pixels, image.width, image.height); }
void serialize(auto& archive, HostState& host) {
  archive(host.feature_capacity, host.loaded_files, host.last_output);
}
void serialize(auto& archive, FeaturePair& pair) { archive(pair.a, pair.b); }
}  // namespace hosting

namespace cluster {

// A rank's first words.
struct Greeting {
  std::string node;
  std::vector<int> cores;
  void serialize(auto& archive) { archive(node, cores); }
};

struct Assign {
  std::optional<hosting::Launch> launch;  // none for a station, which makes its own
  int core = 0;
  void serialize(auto& archive) { archive(launch, core); }
};

using Images = std::vector<hosting::ImageView>;
using PairsApart = std::vector<hosting::FeaturePair>;

struct Features {
  std::uint32_t first = 0;
  std::vector<std::string> features;
  void serialize(auto& archive) { archive(first, features); }
};

struct Compare {
  std::optional<Features> rows, columns;  // none: as in the request before
  std::uint32_t first_cell = 0, count = 0;
  void serialize(auto& archive) { archive(rows, columns, first_cell, count); }
};

enum class Order : std::uint8_t { release, describe_host };

using Request = std::variant<Order, Assign, Images, Compare, PairsApart, protocol::ProbeChecks>;

struct Failure {
  Text message;
  bool library_did_not_start = false;
  void serialize(auto& archive) { archive(message, library_did_not_start); }
};

struct Answer {
  using Result =
      std::variant<hosting::Outcome, hosting::Extracted, hosting::Compared, hosting::HostState, Failure>;
  Result result;
  std::string library_output;
  void serialize(auto& archive) { archive(result, library_output); }
};

// What `work` gives, or the Failure that it throws.
template <typename Result>
Result result_or_failure(const auto& work) {
  try {
    return work();
  } catch (const hosting::LibraryDidNotStart& error) {
    return Failure{error.message(), true};
  } catch (const InputError& error) {
    return Failure{error.message()};
  } catch (const std::exception& error) {
    return Failure{bilingual("a worker failed; the system says \"{}\"", "工作进程出错，系统给出的原因为“{}”",
                             error.what())};
  }
}

}  // namespace cluster
}  // namespace iriseval
