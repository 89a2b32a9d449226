#include "hosting/station/host_system.hpp"

#include <array>
#include <cstring>

#include "hosting/remote/station/windows/job.hpp"
#include "hosting/remote/station/windows/machine.hpp"
// Only after windows.h.
#include <psapi.h>

namespace iriseval::windows {
namespace {

// Its list of rights is empty, or a library could duplicate its handle for reading into one for writing.
Handle new_section(std::uint64_t bytes) {
  ACL nobody{};
  SECURITY_DESCRIPTOR rights{};
  require(InitializeAcl(&nobody, sizeof nobody, ACL_REVISION) &&
              InitializeSecurityDescriptor(&rights, SECURITY_DESCRIPTOR_REVISION) &&
              SetSecurityDescriptorDacl(&rights, TRUE, &nobody, FALSE),
          "SetSecurityDescriptorDacl");
  SECURITY_ATTRIBUTES attributes{sizeof attributes, &rights, FALSE};
  return owned(CreateFileMappingW(INVALID_HANDLE_VALUE, &attributes, PAGE_READWRITE, bytes >> 32,
                                  static_cast<DWORD>(bytes), nullptr),
               "CreateFileMapping");
}

// Memory that a host maps too.
struct Section {
  explicit Section(std::uint64_t bytes)
      : handle(new_section(bytes)),
        view(static_cast<std::byte*>(MapViewOfFile(handle.get(), FILE_MAP_WRITE, 0, 0, bytes)),
             UnmapViewOfFile),
        size(bytes) {
    require(view != nullptr, "MapViewOfFile");
  }

  Handle handle;
  std::shared_ptr<std::byte> view;
  std::size_t size;
};

Handle doorbell() { return owned(CreateEventW(nullptr, FALSE, FALSE, nullptr), "CreateEvent"); }

// Only the low 32 bits of a handle count, also between a 64-bit and a 32-bit process.
std::uint32_t number_of(HANDLE handle) { return HandleToULong(handle); }

class WindowsHost final : public hosting::HostSystem {
 public:
  WindowsHost(const hosting::Launch& launch, int core) : memory_limit_(launch.limits.memory_bytes) {
    constexpr DWORD kOutputBytes = 1 << 20;  // it is read only between waits
    HANDLE reading = nullptr, writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, kOutputBytes), "CreatePipe");
    output_.reset(reading);
    const Handle their_output(writing);
    const std::vector<std::string>& sandbox = launch.sandbox_options;
    JobOrder order{.program = path_from(launch.command.front()),
                   .argument = wide(launch.command.back()),
                   .folder = path_from(launch.folder),
                   .environment = launch.environment,
                   .confinement = sandbox.empty()                    ? Confinement::none
                                  : sandbox.back() == kNetworkOption ? Confinement::container_with_network
                                                                     : Confinement::container,
                   .core = core,
                   .memory_bytes = memory_limit_,
                   .handles = {writing, request_.get(), answer_.get(), exchange_.handle.get()}};
    order.environment.push_back(fmt::format("{}={} {} {}", protocol::kHandlesVariable,
                                            number_of(request_.get()), number_of(answer_.get()),
                                            number_of(exchange_.handle.get())));
    job_.emplace(order);
  }

  protocol::Exchange& exchange() override {
    return *reinterpret_cast<protocol::Exchange*>(exchange_.view.get());
  }
  std::span<std::byte> input() override { return {input_.view.get(), input_.size}; }

  // A section cannot grow.
  void grow_input(std::size_t bytes) override {
    Section larger(bytes);
    std::memcpy(larger.view.get(), input_.view.get(), input_.size);
    input_ = std::move(larger);
  }

  void ring() override {
    if (exchange().request.command == protocol::Command::map_input) {
      HANDLE theirs = nullptr;
      // If the host has ended, the wait tells.
      const bool given = DuplicateHandle(GetCurrentProcess(), input_.handle.get(), job_->process(), &theirs,
                                         FILE_MAP_READ, FALSE, 0);
      require(given || GetLastError() == ERROR_ACCESS_DENIED, "DuplicateHandle");
      const std::uint32_t number = number_of(theirs);
      std::memcpy(exchange_.view.get() + sizeof(protocol::Exchange), &number, sizeof number);
    }
    SetEvent(request_.get());
  }

  Event wait(std::chrono::nanoseconds most) override {
    const std::array<HANDLE, 2> sources{job_->process(), answer_.get()};
    const DWORD woken = WaitForMultipleObjects(sources.size(), sources.data(), FALSE,
                                               std::chrono::ceil<std::chrono::milliseconds>(most).count());
    require(woken != WAIT_FAILED, "WaitForMultipleObjects");
    return woken == WAIT_OBJECT_0 ? Event::death : woken == WAIT_OBJECT_0 + 1 ? Event::ring : Event::nothing;
  }

  std::chrono::nanoseconds timer_slack() const override { return std::chrono::milliseconds(20); }

  std::string take_output() override {
    DWORD bytes = 0;
    if (!PeekNamedPipe(output_.get(), nullptr, 0, nullptr, &bytes, nullptr) || bytes == 0) return {};
    std::string output(bytes, '\0');
    output.resize(ReadFile(output_.get(), output.data(), bytes, &bytes, nullptr) ? bytes : 0);
    std::erase(output, '\r');
    return output;
  }

  int stop() override {
    constexpr DWORD kFailFast = 0xC000'0409;  // how Microsoft's abort() ends
    const DWORD code = job_->stop();
    return code == kFailFast   ? 128 + hosting::kAbortSignal
           : code >> 28 == 0xC ? 128 + hosting::kFaultSignal
                               : static_cast<int>(code);
  }

  hosting::Cause limit_enforced() override { return job_->limit_passed(); }

  // Wine keeps no accounts of a job, so the host's own count too.
  Reading read(std::uint64_t our_bytes) override {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account{};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION peaks{};
    PROCESS_MEMORY_COUNTERS memory{};
    QueryInformationJobObject(job_->object(), JobObjectBasicAccountingInformation, &account, sizeof account,
                              nullptr);
    QueryInformationJobObject(job_->object(), JobObjectExtendedLimitInformation, &peaks, sizeof peaks,
                              nullptr);
    GetProcessMemoryInfo(job_->process(), &memory, sizeof memory);
    const Ticks cpu = std::max({cpu_, cpu_of(job_->process()),
                                Ticks(account.TotalUserTime.QuadPart + account.TotalKernelTime.QuadPart)});
    cpu_of_hosts() += (cpu - std::exchange(cpu_, cpu)).count();
    // Threads are not counted: Windows starts its own in every process.
    Reading reading{
        .memory_bytes = std::max(peaks.PeakJobMemoryUsed,
                                 memory.PeakWorkingSetSize - std::min(memory.PeakWorkingSetSize, our_bytes)),
        .cpu = cpu,
        .excess = job_->limit_passed()};
    if (reading.memory_bytes > memory_limit_) reading.excess = hosting::Cause::memory;
    return reading;
  }

  hosting::Delays queued() const override { return {}; }

  std::vector<std::string> loaded_files() const override {
    std::vector<std::string> files;
    std::vector<HMODULE> modules(4096);
    DWORD bytes = 0;
    // It may fail while a thread of the library loads a DLL.
    for (int tries = 1; !EnumProcessModulesEx(job_->process(), modules.data(),
                                              modules.size() * sizeof(HMODULE), &bytes, LIST_MODULES_ALL);
         ++tries, Sleep(10))
      require(tries < 20, "EnumProcessModulesEx");
    modules.resize(std::min(modules.size(), bytes / sizeof(HMODULE)));
    for (HMODULE module : modules) {
      std::wstring name(32768, L'\0');
      name.resize(GetModuleFileNameExW(job_->process(), module, name.data(), name.size()));
      if (!name.empty()) files.push_back(name_of(long_name(name)));
    }
    return files;
  }

 private:
  std::uint64_t memory_limit_;
  Section exchange_{sizeof(protocol::Exchange) + sizeof(std::uint32_t)};
  Section input_{protocol::kAlignment};
  Handle request_ = doorbell();
  Handle answer_ = doorbell();
  Handle output_;
  std::optional<Job> job_;
  Ticks cpu_{};
};

}  // namespace
}  // namespace iriseval::windows

std::unique_ptr<iriseval::hosting::HostSystem> iriseval::hosting::start_host(const Launch& launch, int core) {
  return std::make_unique<windows::WindowsHost>(launch, core);
}
