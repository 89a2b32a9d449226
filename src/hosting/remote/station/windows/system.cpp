#include <algorithm>
#include <random>

#include "hosting/remote/station/windows/canary.hpp"
#include "hosting/remote/station/windows/job.hpp"
#include "hosting/remote/station/windows/machine.hpp"
#include "hosting/sandbox/one_core.hpp"
// Only after windows.h.
#include <aclapi.h>

namespace iriseval::remote::system {
namespace {

using windows::require;

constexpr std::string_view kFolderPrefix = "iriseval-station.tmp-";

// Null while the folder's station lives.
windows::Handle lock(const fs::path& folder) {
  HANDLE file = CreateFileW((folder / "lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, 0, nullptr);
  return windows::Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

void clear(const fs::path& folder) {
  windows::delete_containers(folder);
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

// Returns the error.
DWORD grant_containers(HANDLE object, SE_OBJECT_TYPE type, DWORD rights, DWORD inheritance = NO_INHERITANCE) {
  EXPLICIT_ACCESSW grant{rights, GRANT_ACCESS, inheritance};
  const windows::Sid all_containers = windows::sid_named(L"S-1-15-2-1");
  BuildTrusteeWithSidW(&grant.Trustee, all_containers.get());
  PACL before = nullptr, after = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  DWORD error = GetSecurityInfo(object, type, DACL_SECURITY_INFORMATION, nullptr, nullptr, &before, nullptr,
                                &descriptor);
  // Where there is no list, one with only this entry would shut the user out.
  if (error == ERROR_SUCCESS && before != nullptr) error = SetEntriesInAclW(1, &grant, before, &after);
  if (error == ERROR_SUCCESS && after != nullptr)
    error = SetSecurityInfo(object, type, DACL_SECURITY_INFORMATION, nullptr, nullptr, after, nullptr);
  LocalFree(descriptor);
  LocalFree(after);
  return error;
}

// And all that is put into it later.
void let_containers_read(const fs::path& folder) {
  const windows::Handle opened =
      windows::owned(CreateFileW(folder.c_str(), GENERIC_READ | WRITE_DAC, windows::kShareAll, nullptr,
                                 OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr),
                     "CreateFile");
  // NOLINTNEXTLINE(misc-redundant-expression): the two sets of rights overlap
  constexpr DWORD kRights = FILE_GENERIC_READ | FILE_GENERIC_EXECUTE;
  SetLastError(grant_containers(opened.get(), SE_FILE_OBJECT, kRights, SUB_CONTAINERS_AND_OBJECTS_INHERIT));
  require(GetLastError() == ERROR_SUCCESS, "SetSecurityInfo");
}

// Most libraries import user32.dll, which does not load without a desktop. The one that the user sees admits
// containers; the hidden one of an SSH login does not. If this fails, only such libraries are refused.
void let_containers_load_user32() {
#define USER32(name) windows::function_of<decltype(name)>(L"user32.dll", #name)
  if (!windows::has_containers() || USER32(GetProcessWindowStation) == nullptr) return;
  HWINSTA station = USER32(GetProcessWindowStation)();
  USEROBJECTFLAGS flags{};
  if (!USER32(GetUserObjectInformationW)(station, UOI_FLAGS, &flags, sizeof flags, nullptr) ||
      (flags.dwFlags & WSF_VISIBLE) != 0)
    return;
  grant_containers(station, SE_WINDOW_OBJECT,
                   READ_CONTROL | WINSTA_READATTRIBUTES | WINSTA_ENUMDESKTOPS | WINSTA_ACCESSGLOBALATOMS |
                       WINSTA_EXITWINDOWS);
  grant_containers(
      USER32(GetThreadDesktop)(GetCurrentThreadId()), SE_WINDOW_OBJECT,
      READ_CONTROL | DESKTOP_READOBJECTS | DESKTOP_WRITEOBJECTS | DESKTOP_CREATEWINDOW | DESKTOP_CREATEMENU);
#undef USER32
}

fs::path own_program() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), name.size()));
  return name;
}

class WindowsPremises final : public Premises {
 public:
  WindowsPremises() {
    const fs::path parent = windows::long_name(fs::temp_directory_path());
    std::error_code ignored;
    for (const fs::path& other : fs::directory_iterator(parent, ignored)) {
      // The lock is the first file in a folder, but may not be the last to go.
      const bool abandoned = name_of(other.filename()).starts_with(kFolderPrefix) &&
                             !fs::is_empty(other, ignored) && lock(other);
      if (abandoned) clear(other);
    }
    folder_ = parent / fmt::format("{}{:08x}", kFolderPrefix, std::random_device()());
    require(CreateDirectoryW(folder_.c_str(), nullptr), "CreateDirectory");
    lock_ = lock(folder_);
    require(lock_ != nullptr, "CreateFile");
    // With nobody at the keyboard, Windows would go to sleep in the middle of a run.
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
    SetProcessAffinityMask(GetCurrentProcess(), windows::cores().for_watching);
  }
  WindowsPremises(const WindowsPremises&) = delete;
  WindowsPremises& operator=(const WindowsPremises&) = delete;

  ~WindowsPremises() override {
    lock_.reset();
    clear(folder_);
  }

  const fs::path& folder() const override { return folder_; }
  hosting::Gauge& gauge() override { return *gauge_; }

  Introduction introduce() override {
    try {
      for (const char* name : {"programs", "library", "shim"}) {
        fs::create_directory(folder_ / name);
        let_containers_read(folder_ / name);
      }
      let_containers_load_user32();
      obstacle_ = windows::sandbox_obstacle(readable_copy(own_program()));
    } catch (const InputError& error) {
      obstacle_ = error.message();
    }
    return {machine_, windows::cores().for_hosts, name_of(folder_), obstacle_};
  }

  hosting::Launch prepare(const Setup& setup) override {
    check(setup);
    const fs::path library = folder_ / path_from(setup.library);
    const auto spelled = [](fs::path path) {
      const std::u8string name = path.make_preferred().u8string();
      return std::string(name.begin(), name.end());
    };
    hosting::Launch launch{
        .library = name_of(library),
        .folder = name_of(library.parent_path()),
        .sight = setup.sight,
        .command = {name_of(readable_copy(host_for(setup.platform))), name_of(library.filename())},
        .emulator = windows::wine_version() != nullptr ? "Wine" : "",
        .limits = setup.limits};
    std::vector<std::string>& variables = launch.environment;
    for (const char* name : hosting::kThreadVariables) variables.push_back(fmt::format("{}=1", name));
    variables.push_back(fmt::format(R"(PATH={0}\vendor;{0};{0}\lib;{1})", spelled(library.parent_path()),
                                    spelled(setup.sandbox ? windows::variable(L"SystemRoot") + LR"(\System32)"
                                                          : windows::variable(L"PATH"))));
    variables.insert(variables.end(), setup.environment.begin(), setup.environment.end());
    const bool shimmed = !setup.shim.empty();
    variables.push_back("IRISEVAL_SHIM=" + (shimmed ? spelled(folder_ / path_from(setup.shim)) : ""));
    variables.push_back("IRISEVAL_LIBRARY=" + (shimmed ? "./" + name_of(library.filename()) : ""));
    if (setup.sandbox)
      launch.sandbox_options = {setup.network ? windows::kNetworkOption : windows::kContainerOption};
    return launch;
  }

 private:
  void check(const Setup& setup) const {
    if (!setup.platform.starts_with("windows")) {
      throw InputError(
          bilingual("this is a Windows station, and the library is for Linux; give the vendor's "
                    "irisrec.dll, or a Linux station",
                    "这是 Windows 测试站，而算法库适用于 Linux；请指定被测试方的 irisrec.dll，或改用 "
                    "Linux 测试站"));
    }
    if (setup.sandbox && obstacle_) throw InputError(*obstacle_);
    // It would take a lasting change to the rights on the user's files.
    if (setup.sandbox && !setup.paths.empty()) {
      throw InputError(
          "--allow-path",
          bilingual("a Windows station grants no path; put the file into the library's folder, or "
                    "give --no-sandbox",
                    "Windows 测试站不支持开放路径；请把该文件放入算法库所在文件夹，或指定 --no-sandbox"));
    }
  }

  static fs::path host_for(const std::string& platform) {
    const fs::path name = fmt::format("host-{}.exe", platform);
    const fs::path here = own_program().parent_path();
    for (const fs::path& folder : {here, here.parent_path() / "lib" / "iriseval"}) {
      if (fs::exists(folder / name)) return folder / name;
    }
    throw InputError(
        bilingual("{} is missing; copy it from lib/iriseval to the folder of iriseval-station.exe",
                  "缺少 {}；请将其从 lib/iriseval 复制到 iriseval-station.exe 所在的文件夹", name_of(name)));
  }

  // A container cannot read where the user has put our programs. A new file takes its folder's rights.
  fs::path readable_copy(const fs::path& program) const {
    fs::path copy = folder_ / "programs" / program.filename();
    if (!fs::exists(copy)) require(CopyFileW(program.c_str(), copy.c_str(), TRUE), "CopyFile");
    SetFileAttributesW(copy.c_str(), FILE_ATTRIBUTE_NORMAL);  // a read-only copy could not be deleted
    return copy;
  }

  results::Machine machine_ = windows::this_machine();
  std::unique_ptr<hosting::Gauge> gauge_ = hosting::gauge_of_this_machine(windows::cores().for_hosts.front());
  fs::path folder_;
  windows::Handle lock_;
  std::optional<Text> obstacle_ = Text{};  // until the canary has reported
};

// By ReadFile or WriteFile, and 0 at the end. OpenSSH opens its pipes as overlapped, and a call on those must
// say so; on other pipes that does no harm.
template <typename Call, typename Byte>
DWORD transfer(Call call, DWORD stream, std::span<Byte> bytes) {
  thread_local const windows::Handle done(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  HANDLE handle = GetStdHandle(stream);
  DWORD count = 0;
  if (GetFileType(handle) != FILE_TYPE_PIPE)
    return call(handle, bytes.data(), bytes.size(), &count, nullptr) ? count : 0;
  OVERLAPPED pending{.hEvent = done.get()};
  const bool begun =
      call(handle, bytes.data(), bytes.size(), nullptr, &pending) || GetLastError() == ERROR_IO_PENDING;
  return begun && GetOverlappedResult(handle, &pending, &count, TRUE) ? count : 0;
}

}  // namespace

std::optional<int> serve_own_option(std::string_view option) {
  return option == windows::kCanaryOption ? std::optional(windows::be_canary()) : std::nullopt;
}

bool take_standard_streams() {
  // Hosts inherit this, so no dialog waits for a user who is not there.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  DWORD mode = 0;
  return !GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

bool read_input(std::span<std::byte> bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
    count = transfer(ReadFile, STD_INPUT_HANDLE, bytes);
    if (count == 0) return false;
  }
  return true;
}

void write_output(std::span<const std::byte> bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
    count = transfer(WriteFile, STD_OUTPUT_HANDLE, bytes);
    if (count == 0) return;
  }
}

std::unique_ptr<Premises> open_premises() { return std::make_unique<WindowsPremises>(); }

}  // namespace iriseval::remote::system
