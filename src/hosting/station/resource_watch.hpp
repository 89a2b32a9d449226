#pragma once

#include <sys/types.h>

#include <vector>

#include "base/files.hpp"
#include "hosting/station/host_system.hpp"
#include "hosting/system/process_tree.hpp"

namespace iriseval::hosting {

// Holds one host, and all that it starts, to the limits on memory, processes and scratch space.
class ResourceWatch {
 public:
  // Made before the library is loaded, which could shut us out.
  ResourceWatch(pid_t keeper, pid_t host, const Launch& launch);

  // `our_bytes` of the host's memory are our buffers, and not the library's.
  HostSystem::Reading read(std::uint64_t our_bytes);

  // How long the host and the calling thread have so far stood in line for a core; zero if the kernel does
  // not say.
  Delays queued() const;

 private:
  Usage usage(std::uint64_t our_bytes);

  Descriptor host_schedule_;
  bool sandboxed_;
  pid_t host_in_tree_;
  clockid_t host_clock_{};  // exact, where /proc counts in ticks

  ProcessTree tree_;
  std::vector<Descriptor> scratch_;
  std::uint64_t memory_limit_;
};

}  // namespace iriseval::hosting
