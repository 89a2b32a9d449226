#include "hosting/station/resource_watch.hpp"

#include <fcntl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <thread>

#include "base/error.hpp"
#include "hosting/sandbox/keeper/contract.hpp"

namespace iriseval::hosting {
namespace {

// Empty files take no blocks, but they take the kernel's memory.
constexpr std::uint64_t kMaxScratchFiles = 100'000;

bool is_full(const Descriptor& scratch) {
  struct statfs space {};
  return ::fstatfs(scratch.get(), &space) == 0 &&
         (space.f_bavail == 0 || space.f_files - space.f_ffree > kMaxScratchFiles);
}

std::chrono::nanoseconds time_queued(const Descriptor& schedstat) {
  std::array<char, 128> text{};
  long long nanoseconds = 0;
  if (::pread(schedstat.get(), text.data(), text.size() - 1, 0) > 0)
    std::sscanf(text.data(), "%*s %lld", &nanoseconds);
  return std::chrono::nanoseconds(nanoseconds);
}

// The last number of the line "NSpid:", which is the one that it has in its sandbox.
pid_t innermost_number_of(pid_t pid) {
  const std::string status = read_file(fmt::format("/proc/{}/status", pid));
  const auto line = status.find("\nNSpid:");
  if (line == std::string::npos) return pid;
  return std::atoi(status.c_str() + status.rfind('\t', status.find('\n', line + 1)));
}

}  // namespace

Delays ResourceWatch::queued() const {
  thread_local const Descriptor our_schedule(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC));
  return {.host_queued = time_queued(host_schedule_), .controller_queued = time_queued(our_schedule)};
}

ResourceWatch::ResourceWatch(pid_t keeper, pid_t host, const Launch& launch)
    : host_schedule_(::open(fmt::format("/proc/{}/schedstat", host).c_str(), O_RDONLY | O_CLOEXEC)),
      sandboxed_(!launch.sandbox_options.empty()),
      host_in_tree_(sandboxed_ ? innermost_number_of(host) : host),
      tree_(sandboxed_ ? fmt::format("/proc/{}/root/proc", host) : "/proc", sandboxed_ ? 0 : keeper),
      memory_limit_(launch.limits.memory_bytes) {
  if (!tree_.readable() || (errno = ::clock_getcpuclockid(host, &host_clock_)) != 0)
    throw_errno(bilingual("cannot watch the host through /proc", "无法通过 /proc 监视宿主进程"));
  for (const std::string& folder : launch.scratch_folders)
    scratch_.emplace_back(::open(fmt::format("/proc/{}/root{}", host, folder).c_str(), O_PATH | O_CLOEXEC));
}

Usage ResourceWatch::usage(std::uint64_t our_bytes) {
  Usage usage = tree_.usage(keeper::kMaxProcesses + 1, host_in_tree_);
  usage.memory_bytes -= std::min(usage.memory_bytes, our_bytes);
  if (sandboxed_ && usage.threads > 0) --usage.threads;  // bubblewrap's own
  timespec used{};
  ::clock_gettime(host_clock_, &used);
  usage.cpu += std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
  return usage;
}

HostSystem::Reading ResourceWatch::read(std::uint64_t our_bytes) {
  Usage usage = this->usage(our_bytes);
  if (usage.memory_bytes > memory_limit_) {
    // Until it runs its own program, a child of vfork shows all of its parent's memory as its own.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    usage.memory_bytes = std::min(usage.memory_bytes, this->usage(our_bytes).memory_bytes);
  }
  const Cause excess = usage.processes > keeper::kMaxProcesses || usage.threads > keeper::kMaxThreads
                           ? Cause::processes
                       : usage.memory_bytes > memory_limit_     ? Cause::memory
                       : std::ranges::any_of(scratch_, is_full) ? Cause::file_size
                                                                : Cause::none;
  return {usage.threads, usage.memory_bytes, usage.cpu, excess};
}

}  // namespace iriseval::hosting
