#pragma once

#include <winsock2.h>
// Only after that.
#include <windows.h>
// And this after that.
#include <sddl.h>

#include <chrono>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "hosting/remote/station/system.hpp"

// What makes calls to Windows bearable.
namespace iriseval::windows {

using remote::system::name_of;
using remote::system::path_from;

// `call` is the function that failed.
inline void require(bool succeeded, const char* call) {
  if (succeeded) return;
  throw InputError(bilingual("Windows refused {} with error {}", "Windows 拒绝了 {}，错误码为 {}", call,
                             static_cast<std::uint32_t>(GetLastError())));
}

struct CloseIt {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

inline Handle owned(HANDLE handle, const char* call) {
  require(handle != nullptr && handle != INVALID_HANDLE_VALUE, call);
  return Handle(handle);
}

using Sid = std::shared_ptr<void>;

inline Sid sid_named(const wchar_t* name) {
  PSID sid = nullptr;
  require(ConvertStringSidToSidW(name, &sid), "ConvertStringSidToSid");
  return {sid, LocalFree};
}

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// For what Wine lacks, or alone has. Null if it is not there.
template <typename Function>
Function* function_of(const wchar_t* library, const char* name) {
  const HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return module == nullptr
             ? nullptr
             : reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)));
}

inline std::wstring wide(const std::string& text) {
  std::wstring letters(text.size(), L'\0');
  letters.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), letters.data(), letters.size()));
  return letters;
}

// One spelling for each file: no 8.3 names, and the case that it was made with.
inline fs::path long_name(const fs::path& path) {
  const Handle file(
      CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  std::wstring name(32768, L'\0');
  name.resize(std::min<std::size_t>(
      name.size(), GetFinalPathNameByHandleW(file.get(), name.data(), name.size(), FILE_NAME_NORMALIZED)));
  const bool on_a_drive = name.starts_with(LR"(\\?\)") && name.find(L':') == 5;
  return on_a_drive ? fs::path(name.substr(4)) : path;
}

inline std::wstring variable(const wchar_t* name) {
  const wchar_t* value = _wgetenv(name);
  return value != nullptr ? value : L"";
}

// The unit of Windows's clocks.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

inline Ticks cpu_of(HANDLE process) {
  FILETIME created{}, ended{}, kernel{}, user{};
  GetProcessTimes(process, &created, &ended, &kernel, &user);
  const auto ticks = [](FILETIME time) {
    return Ticks(std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
  };
  return ticks(kernel) + ticks(user);
}

}  // namespace iriseval::windows
