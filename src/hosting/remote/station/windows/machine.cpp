#include "hosting/remote/station/windows/machine.hpp"

#include <bcrypt.h>
#include <winternl.h>

#include <algorithm>
#include <array>
#include <map>

namespace iriseval::windows {
namespace {

constexpr const wchar_t* kProcessorKey = LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)";
constexpr int kMostCores = 64;  // of one processor group

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes) !=
      ERROR_SUCCESS)
    return {};
  const std::u8string letters = fs::path(text.data()).u8string();
  return {letters.begin(), letters.begin() + letters.find_last_not_of(u8' ') + 1};
}

// For the calls that return their error, and do not set it.
void require_status(NTSTATUS status, const char* call) {
  SetLastError(status);
  require(status >= 0, call);
}

std::string fingerprint_of(std::string identity) {
  std::array<UCHAR, 32> digest{};
  BCRYPT_ALG_HANDLE sha256 = nullptr;
  require_status(BCryptOpenAlgorithmProvider(&sha256, BCRYPT_SHA256_ALGORITHM, nullptr, 0),
                 "BCryptOpenAlgorithmProvider");
  require_status(BCryptHash(sha256, nullptr, 0, reinterpret_cast<UCHAR*>(identity.data()), identity.size(),
                            digest.data(), digest.size()),
                 "BCryptHash");
  BCryptCloseAlgorithmProvider(sha256, 0);
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 8, ""));
}

Cores find_cores() {
  ULONG_PTR ours = 0, all = 0;
  require(GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) && ours != 0, "GetProcessAffinityMask");
  GROUP_AFFINITY group{};
  require(GetThreadGroupAffinity(GetCurrentThread(), &group), "GetThreadGroupAffinity");
  DWORD bytes = 0;
  GetLogicalProcessorInformationEx(RelationProcessorCore, nullptr, &bytes);
  std::vector<std::byte> records(bytes);
  const auto record_at = [&](DWORD offset) {
    return reinterpret_cast<SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX*>(records.data() + offset);
  };
  require(GetLogicalProcessorInformationEx(RelationProcessorCore, record_at(0), &bytes),
          "GetLogicalProcessorInformationEx");
  // The last of the fastest kind, since the first serves most interrupts.
  ULONG_PTR timed = ours & -ours;
  BYTE fastest = 0;
  for (DWORD offset = 0; offset < bytes; offset += record_at(offset)->Size) {
    const PROCESSOR_RELATIONSHIP& core = record_at(offset)->Processor;
    // EfficiencyClass, which not every MinGW names.
    const BYTE speed = (&core.Flags)[1];
    if (core.GroupMask[0].Group != group.Group || (core.GroupMask[0].Mask & ours) == 0 || speed < fastest)
      continue;
    fastest = speed;
    timed = core.GroupMask[0].Mask & ours;
  }
  Cores found{.for_hosts = {std::countr_zero(timed)}};
  for (int core = 0; core < kMostCores; ++core) {
    if ((ours >> core & 1) != 0 && core != found.for_hosts.front()) found.for_hosts.push_back(core);
  }
  found.for_watching = timed != ours ? ours & ~timed : std::has_single_bit(ours) ? ours : ours & (ours - 1);
  return found;
}

class WindowsGauge final : public hosting::Gauge {
 public:
  explicit WindowsGauge(int timed_core) : timed_core_(timed_core) {}

  Reading read() override {
    const auto times = times_of_cores();
    // Windows counts processor time in sixty-fourths of a second, and both a host's and a core's may be one
    // out.
    Reading reading{.time = std::chrono::steady_clock::now().time_since_epoch(),
                    .our_cpu = cpu_of(GetCurrentProcess()),
                    .idle_on_core = Ticks(times[timed_core_].IdleTime.QuadPart),
                    .tick = Seconds(2.0 / 64),
                    .cores = static_cast<std::uint32_t>(cores().for_hosts.size())};
    for (const int core : cores().for_hosts) reading.idle_on_all += Ticks(times[core].IdleTime.QuadPart);
    return reading;
  }

  Seconds cpu_of_others() override {
    Ticks busy{};
    // The kernel's time includes the idle time.
    for (const auto& core : times_of_cores())
      busy += Ticks(core.KernelTime.QuadPart + core.UserTime.QuadPart - core.IdleTime.QuadPart);
    return std::max(Ticks(), busy - cpu_of(GetCurrentProcess()) - Ticks(cpu_of_hosts().load()));
  }

  Memory memory() override { return {}; }

 private:
  static std::array<SYSTEM_PROCESSOR_PERFORMANCE_INFORMATION, kMostCores> times_of_cores() {
    std::array<SYSTEM_PROCESSOR_PERFORMANCE_INFORMATION, kMostCores> times{};
    require_status(
        NtQuerySystemInformation(SystemProcessorPerformanceInformation, times.data(), sizeof times, nullptr),
        "NtQuerySystemInformation");
    return times;
  }

  int timed_core_;
};

}  // namespace

const Cores& cores() {
  static const Cores found = find_cores();
  return found;
}

const char* wine_version() {
  auto* version = function_of<const char*()>(L"ntdll.dll", "wine_get_version");
  return version != nullptr ? version() : nullptr;
}

std::atomic<std::int64_t>& cpu_of_hosts() {
  static std::atomic<std::int64_t> ticks = 0;
  return ticks;
}

results::Machine this_machine() {
  // Windows on ARM would emulate the station and its hosts, and say that it is x86-64.
  USHORT ours = 0, native = IMAGE_FILE_MACHINE_AMD64;
  if (auto* ask = function_of<BOOL WINAPI(HANDLE, USHORT*, USHORT*)>(L"kernel32.dll", "IsWow64Process2"))
    ask(GetCurrentProcess(), &ours, &native);
  if (native != IMAGE_FILE_MACHINE_AMD64)
    throw InputError(
        bilingual("a Windows station needs an x86-64 processor", "Windows 测试站需要 x86-64 处理器"));
  // GetVersionEx tells a program without a manifest that this is Windows 8.
  RTL_OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
  function_of<LONG WINAPI(RTL_OSVERSIONINFOW*)>(L"ntdll.dll", "RtlGetVersion")(&version);
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  require(GlobalMemoryStatusEx(&memory), "GlobalMemoryStatusEx");
  results::Machine machine{.processor = registry_text(kProcessorKey, L"ProcessorNameString"),
                           .architecture = "x86_64",
                           .cores = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS),
                           .memory_bytes = memory.ullTotalPhys,
                           .system = wine_version() != nullptr ? fmt::format("Wine {}", wine_version()) : "",
                           .kernel = fmt::format("Windows {}.{}.{}", version.dwMajorVersion,
                                                 version.dwMinorVersion, version.dwBuildNumber)};
  if (machine.system.empty()) machine.system = machine.kernel;
  DWORD megahertz = 0, bytes = sizeof megahertz;
  RegGetValueW(HKEY_LOCAL_MACHINE, kProcessorKey, L"~MHz", RRF_RT_REG_DWORD, nullptr, &megahertz, &bytes);
  if (megahertz > 0) machine.clock_ghz = megahertz / 1000.0;
  machine.fingerprint = fingerprint_of(fmt::format(
      "iriseval\n{}\n{}\n{}\n{}", registry_text(LR"(SOFTWARE\Microsoft\Cryptography)", L"MachineGuid"),
      name_of(variable(L"COMPUTERNAME")), machine.processor, machine.cores));
  return machine;
}

}  // namespace iriseval::windows

std::unique_ptr<iriseval::hosting::Gauge> iriseval::hosting::gauge_of_this_machine(int timed_core) {
  return std::make_unique<windows::WindowsGauge>(timed_core);
}
