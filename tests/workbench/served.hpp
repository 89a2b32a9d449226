#pragma once

#include <csignal>

#include "support/command_line.hpp"

namespace iriseval::workbench {

// `iriseval serve`, as a user starts it.
class Served {
 public:
  explicit Served(const fs::path& workspace, const test::Arguments& options = {});
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;
  ~Served() { stop(); }

  // The first line that it printed, and its parts.
  const std::string& address() const { return address_; }
  std::string host() const { return address_.substr(7, address_.find("/?") - 7); }
  std::string port() const { return host().substr(host().find(':') + 1); }
  std::string token() const { return address_.substr(address_.find('=') + 1); }

  // Sends these very bytes, and returns all that comes back before it hangs up.
  std::string exchange(const std::string& request) const;

  // Returns its exit status.
  int stop(int signal = SIGTERM);

 private:
  std::array<Descriptor, 2> output_;
  pid_t pid_ = 0;
  std::string address_;
};

}  // namespace iriseval::workbench
