#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "workbench/frame/site.hpp"
#include "workbench/jobs/queue.hpp"

namespace iriseval::workbench {

struct Options {
  fs::path workspace;
  std::vector<fs::path> folders;  // that it may read too
  Language language = Language::en;
  OptionTaker take_option;
};

// All pages of one workspace, of which there can be only one workbench at a time.
class Workbench {
 public:
  explicit Workbench(const Options& options);

  const Workspace& workspace() const { return workspace_; }
  Site& site() { return site_; }

  // Serves the pages on the loopback address while this lives, and returns the address to open. Port 0 is any
  // free one.
  std::string listen(std::uint16_t port);

 private:
  Workspace workspace_;
  File lock_;
  Stations stations_;
  Queue queue_;
  Site site_;
  Responder responder_;
  std::shared_ptr<void> server_;
  std::jthread warming_;
};

}  // namespace iriseval::workbench
