#pragma once

#include <optional>
#include <stop_token>

#include "hosting/cluster/messages.hpp"
#include "hosting/station/local_station.hpp"

namespace iriseval::cluster {

// The far end of a RemoteStation: it makes the calls that it is sent, in one host, and writes no file.
class Worker {
 public:
  // `launch` holds unless an assignment brings one.
  explicit Worker(hosting::Launch launch = {}, std::stop_token cancel = {})
      : launch_(std::move(launch)), cancel_(std::move(cancel)) {}

  // From the bytes of a Request to those of its Answer.
  std::string answer(std::string_view request);

 private:
  Answer::Result carry_out(Request request);

  hosting::Launch launch_;
  std::stop_token cancel_;
  hosting::LibraryLog log_;
  std::optional<hosting::LocalStation> station_;
  Features rows_;
  Features columns_;
};

}  // namespace iriseval::cluster
