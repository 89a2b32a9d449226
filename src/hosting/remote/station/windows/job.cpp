#include "hosting/remote/station/windows/job.hpp"

#include <userenv.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "hosting/sandbox/keeper/contract.hpp"

namespace iriseval::windows {
namespace {

// Making and deleting profiles change the same registry keys and firewall rules, so they take turns.
std::scoped_lock<std::mutex> turn_with_profiles() {
  static std::mutex mutex;
  return std::scoped_lock(mutex);
}

auto* container_maker() {
  return function_of<decltype(CreateAppContainerProfile)>(L"userenv.dll", "CreateAppContainerProfile");
}

void delete_container(const fs::path& name) {
  const auto turn = turn_with_profiles();
  auto* remove =
      function_of<decltype(DeleteAppContainerProfile)>(L"userenv.dll", "DeleteAppContainerProfile");
  // After a failure it is to be called again.
  if (remove != nullptr && FAILED(remove(name.c_str()))) remove(name.c_str());
}

Sid make_container(const fs::path& name) {
  const auto turn = turn_with_profiles();
  PSID sid = nullptr;
  const HRESULT result = has_containers()
                             ? container_maker()(name.c_str(), L"iriseval", L"iriseval", nullptr, 0, &sid)
                             : E_NOTIMPL;
  SetLastError(result);
  require(SUCCEEDED(result), "CreateAppContainerProfile");
  return {sid, FreeSid};
}

// Sorted by name without regard to case, as Windows wants it.
std::wstring environment_block(const JobOrder& order, const fs::path& scratch) {
  std::map<std::wstring, std::wstring> variables;
  const auto set = [&](const std::wstring& variable) {
    std::wstring name = variable.substr(0, variable.find(L'=', 1));
    for (wchar_t& letter : name) letter = towupper(letter);
    variables[name] = variable;
  };
  if (order.confinement == Confinement::none) {
    const std::shared_ptr<wchar_t> ours(GetEnvironmentStringsW(), FreeEnvironmentStringsW);
    for (const wchar_t* one = ours.get(); *one != 0; one += wcslen(one) + 1) set(one);
  }
  // No container starts without LOCALAPPDATA. Windows points that, TEMP and TMP to the container's storage.
  for (const wchar_t* name : {L"SystemRoot", L"SystemDrive", L"windir", L"LOCALAPPDATA"})
    set(name + (L"=" + variable(name)));
  for (const wchar_t* name : {L"TEMP=", L"TMP="}) set(name + scratch.native());
  for (const std::string& variable : order.environment) set(wide(variable));
  std::wstring block;
  for (const auto& [name, variable] : variables) block.append(variable).push_back(0);
  return block;
}

class Attributes {
 public:
  Attributes() {
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &bytes);
    storage_.resize(bytes);
    require(InitializeProcThreadAttributeList(list(), 2, 0, &bytes), "InitializeProcThreadAttributeList");
  }
  Attributes(const Attributes&) = delete;
  Attributes& operator=(const Attributes&) = delete;
  ~Attributes() { DeleteProcThreadAttributeList(list()); }

  LPPROC_THREAD_ATTRIBUTE_LIST list() {
    return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
  }

  // The value must outlive this.
  void set(DWORD_PTR attribute, void* value, std::size_t bytes) {
    require(UpdateProcThreadAttribute(list(), 0, attribute, value, bytes, nullptr, nullptr),
            "UpdateProcThreadAttribute");
  }

 private:
  std::vector<std::byte> storage_;
};

fs::path fresh_scratch(const fs::path& station_folder) {
  static std::atomic<unsigned> jobs = 0;
  fs::path folder =
      station_folder / "scratch" / fmt::format("{}-{}", name_of(station_folder.filename()), ++jobs);
  fs::create_directories(folder);
  return folder;
}

}  // namespace

bool has_containers() { return container_maker() != nullptr; }

void delete_containers(const fs::path& station_folder) {
  std::error_code none;
  for (const fs::path& scratch : fs::directory_iterator(station_folder / "scratch", none))
    delete_container(scratch.filename());
}

Job::Job(const JobOrder& order) : scratch_(fresh_scratch(order.folder.parent_path())) {
  try {
    limit(order);
    start(order);
  } catch (...) {
    clear_up();
    throw;
  }
}

Job::~Job() { clear_up(); }

void Job::clear_up() {
  if (process_) stop();
  delete_container(scratch_.filename());
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

void Job::limit(const JobOrder& order) {
  job_ = owned(CreateJobObjectW(nullptr, nullptr), "CreateJobObject");
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // The second keeps the crash dialog away.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
      JOB_OBJECT_LIMIT_AFFINITY | JOB_OBJECT_LIMIT_ACTIVE_PROCESS | JOB_OBJECT_LIMIT_JOB_MEMORY;
  limits.BasicLimitInformation.Affinity = ULONG_PTR{1} << order.core;
  limits.BasicLimitInformation.ActiveProcessLimit = hosting::keeper::kMaxProcesses;
  limits.JobMemoryLimit = order.memory_bytes;
  require(SetInformationJobObject(object(), JobObjectExtendedLimitInformation, &limits, sizeof limits),
          "SetInformationJobObject");
  messages_ = owned(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1), "CreateIoCompletionPort");
  JOBOBJECT_ASSOCIATE_COMPLETION_PORT port{nullptr, messages_.get()};
  require(SetInformationJobObject(object(), JobObjectAssociateCompletionPortInformation, &port, sizeof port),
          "SetInformationJobObject");
}

void Job::start(const JobOrder& order) {
  const Handle no_input =
      owned(CreateFileW(L"NUL", GENERIC_READ, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr), "CreateFile");
  std::vector<HANDLE> handles = order.handles;
  handles.push_back(no_input.get());
  for (HANDLE handle : handles)
    require(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT), "SetHandleInformation");
  // The capabilities internetClient and privateNetworkClientServer.
  const Sid internet = sid_named(L"S-1-15-3-1"), local_network = sid_named(L"S-1-15-3-3");
  std::array<SID_AND_ATTRIBUTES, 2> network{
      {{internet.get(), SE_GROUP_ENABLED}, {local_network.get(), SE_GROUP_ENABLED}}};
  const Sid container =
      order.confinement == Confinement::none ? nullptr : make_container(scratch_.filename());
  SECURITY_CAPABILITIES capabilities{container.get()};
  if (order.confinement == Confinement::container_with_network)
    capabilities = {container.get(), network.data(), network.size()};

  Attributes attributes;
  attributes.set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, static_cast<void*>(handles.data()),
                 handles.size() * sizeof(HANDLE));
  if (container)
    attributes.set(PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, &capabilities, sizeof capabilities);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = no_input.get(),
                          .hStdOutput = handles.front(),
                          .hStdError = handles.front()},
                         attributes.list()};
  const std::wstring program = fs::path(order.program).make_preferred();
  // No name of a file holds a quotation mark.
  std::wstring command = L'"' + program + L"\" \"" + order.argument + L'"';
  std::wstring environment = environment_block(order, scratch_);
  // Cores are numbered within a group of 64, so the host must start in ours.
  constexpr DWORD kFlags = CREATE_SUSPENDED | DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT |
                           EXTENDED_STARTUPINFO_PRESENT | INHERIT_PARENT_AFFINITY;
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, kFlags, environment.data(),
                         fs::path(order.folder).make_preferred().c_str(), &startup.StartupInfo, &started),
          "CreateProcess");
  process_.reset(started.hProcess);
  const Handle thread(started.hThread);
  // Windows may run a program without a window at a lower clock rate. Before version 1709 it does not, and
  // this fails.
  PROCESS_POWER_THROTTLING_STATE full_speed{PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                            PROCESS_POWER_THROTTLING_EXECUTION_SPEED, 0};
  if (auto* set = function_of<decltype(SetProcessInformation)>(L"kernel32.dll", "SetProcessInformation"))
    set(process(), ProcessPowerThrottling, &full_speed, sizeof full_speed);
  // Wine's jobs hold nothing to a core.
  require(SetProcessAffinityMask(process(), ULONG_PTR{1} << order.core), "SetProcessAffinityMask");
  require(AssignProcessToJobObject(object(), process()), "AssignProcessToJobObject");
  require(ResumeThread(thread.get()) != static_cast<DWORD>(-1), "ResumeThread");
}

hosting::Cause Job::limit_passed() {
  DWORD message = 0;
  ULONG_PTR key = 0;
  OVERLAPPED* process = nullptr;
  while (GetQueuedCompletionStatus(messages_.get(), &message, &key, &process, 0)) {
    if (message == JOB_OBJECT_MSG_JOB_MEMORY_LIMIT) passed_ = hosting::Cause::memory;
    if (message == JOB_OBJECT_MSG_ACTIVE_PROCESS_LIMIT) passed_ = hosting::Cause::processes;
  }
  return passed_;
}

DWORD Job::stop() {
  constexpr DWORD kKilled = 128 + 9;
  constexpr DWORD kMostMilliseconds = 10'000;
  TerminateJobObject(object(), kKilled);
  TerminateProcess(process(), kKilled);  // it may never have joined the job
  WaitForSingleObject(process(), kMostMilliseconds);
  // Their files can be deleted only once they have gone.
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account{};
  for (DWORD waited = 0; waited < kMostMilliseconds; waited += 10, Sleep(10)) {
    if (!QueryInformationJobObject(object(), JobObjectBasicAccountingInformation, &account, sizeof account,
                                   nullptr) ||
        account.ActiveProcesses == 0)
      break;
  }
  DWORD code = kKilled;
  GetExitCodeProcess(process(), &code);
  return code;
}

}  // namespace iriseval::windows
