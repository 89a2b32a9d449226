#include "hosting/system/machine.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>

#include "base/sha256.hpp"
#include "hosting/system/cgroup.hpp"
#include "hosting/system/cores.hpp"

namespace iriseval::hosting {
namespace {

// What follows `key` and a colon or equals sign on the first such line; empty if there is none.
std::string setting_in(const fs::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const auto value = line.find_first_not_of(" \t:=\"", key.size());
    if (line.starts_with(key) && value != std::string::npos)
      return line.substr(value, line.find_last_not_of('"') + 1 - value);
  }
  return {};
}

results::CheckStatus status_of(bool met) {
  return met ? results::CheckStatus::pass : results::CheckStatus::fail;
}

}  // namespace

std::string processor_in(const fs::path& cpuinfo) {
  const std::string part = setting_in(cpuinfo, "CPU part");
  std::string name = setting_in(cpuinfo, "model name");
  if (!name.empty() || part.empty()) return name;
  return fmt::format("ARM, CPU implementer {}, CPU part {}", setting_in(cpuinfo, "CPU implementer"), part);
}

results::Machine this_machine() {
  utsname kernel{};
  ::uname(&kernel);
  results::Machine machine{
      .processor = processor_in("/proc/cpuinfo"),
      .architecture = kernel.machine,
      .cores = static_cast<unsigned>(::sysconf(_SC_NPROCESSORS_ONLN)),
      .memory_bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE),
      .system = setting_in("/etc/os-release", "PRETTY_NAME"),
      .kernel = fmt::format("{} {}", kernel.sysname, kernel.release)};
  machine.memory_bytes =
      std::min(machine.memory_bytes, Cgroup().memory_limit().value_or(machine.memory_bytes));
  double ghz = top_ghz_of(cores_for_hosts().front());
  // A virtual machine has no frequency driver, and shows its nominal clock here.
  if (ghz == 0) ghz = std::atof(setting_in("/proc/cpuinfo", "cpu MHz").c_str()) / 1000;
  if (ghz > 0) machine.clock_ghz = ghz;
  const std::string identity = fmt::format("iriseval\n{}\n{}\n{}\n{}", setting_in("/etc/machine-id", ""),
                                           kernel.nodename, machine.processor, machine.cores);
  machine.fingerprint = hex(sha256(identity)).substr(0, 16);
  return machine;
}

std::vector<results::PlatformCheck> check_platform(const results::Machine& machine) {
  const std::string& architecture = machine.architecture;
  const bool x86_or_arm = architecture == "x86_64" || architecture.ends_with("86") ||
                          architecture == "aarch64" || architecture.starts_with("arm");
  return {
      {"architecture",
       {"x86, x64, ARM or compatible", "x86、x64、ARM 或兼容架构"},
       architecture,
       status_of(x86_or_arm)},
      {"clock",
       {"Processor clock above 2.0 GHz", "CPU 主频大于 2.0 GHz"},
       machine.clock_ghz ? fmt::format("{:.2f} GHz", *machine.clock_ghz) : "",
       machine.clock_ghz ? status_of(*machine.clock_ghz > 2.0) : results::CheckStatus::unknown},
      {"memory",
       {"More than 1 GB of memory", "内存大于 1 GB"},
       fmt::format("{:.1f} GiB", static_cast<double>(machine.memory_bytes) / (1 << 30)),
       status_of(machine.memory_bytes > (1 << 30))},
      {"system",
       {"Windows, Linux, Kylin or compatible", "Windows、Linux、麒麟或兼容操作系统"},
       machine.system.empty() ? machine.kernel : machine.system,
       status_of(machine.kernel.starts_with("Linux") || machine.kernel.starts_with("Windows"))},
  };
}

std::string utc_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::int32_t utc_offset_minutes() {
  return static_cast<std::int32_t>(fmt::localtime(std::time(nullptr)).tm_gmtoff / 60);
}

}  // namespace iriseval::hosting
