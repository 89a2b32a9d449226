#pragma once

#include <memory>
#include <string>

#include "hosting/cluster/messages.hpp"
#include "hosting/station/library_log.hpp"

namespace iriseval::cluster {

// The way to one worker.
class Line {
 public:
  virtual ~Line() = default;

  // Sends a request, and waits for the answer.
  virtual std::string exchange(std::string_view request) = 0;

  // What the worker says, after the name of its place.
  virtual Text attributed(const Text& words) const = 0;

  // Our names for the files that the worker's host has loaded.
  virtual std::vector<std::string> our_names(std::vector<std::string> files) const { return files; }
};

// Whatever the worker answers, the station keeps the promises of station.hpp, or throws InputError.
std::unique_ptr<hosting::Station> remote_station(std::unique_ptr<Line> line, Assign assignment,
                                                 hosting::LibraryLog& log);

[[noreturn]] void refuse_garbled(const Line& line);

// The result of that kind. Throws a Failure as the error that it was, and Garbled for any other kind.
template <typename Wanted>
Wanted unwrapped(auto result, const Line& line) {
  if (const auto* failure = std::get_if<Failure>(&result)) {
    Text text = line.attributed({printable(failure->message.en), printable(failure->message.zh)});
    if (failure->library_did_not_start) throw hosting::LibraryDidNotStart(std::move(text));
    throw InputError(std::move(text));
  }
  require_sense(std::holds_alternative<Wanted>(result));
  return std::get<Wanted>(std::move(result));
}

}  // namespace iriseval::cluster
