#include "hosting/remote/station/windows/canary.hpp"

#include <algorithm>

#include "hosting/remote/station/windows/job.hpp"
#include "hosting/remote/station/windows/machine.hpp"

namespace iriseval::windows {
namespace {

// The exit code is the first plus any of the others, so that no crash can pass for a report.
constexpr DWORD kReported = 0x1715'0000;
constexpr DWORD kSecretDenied = 1;
constexpr DWORD kListenerDenied = 2;
constexpr DWORD kGrantedRead = 4;

class Socket {
 public:
  Socket() {
    WSADATA unused;
    SetLastError(WSAStartup(MAKEWORD(2, 2), &unused));
    require(GetLastError() == 0, "WSAStartup");
    socket_ = ::socket(AF_INET, SOCK_STREAM, IPPROTO_TCP);
    u_long on = 1;
    if (socket_ != INVALID_SOCKET) ::ioctlsocket(socket_, FIONBIO, &on);
  }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() {
    ::closesocket(socket_);
    WSACleanup();
  }

  // Returns the port.
  u_short listen() {
    sockaddr_in address = loopback(0);
    int size = sizeof address;
    require(::bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0 && ::listen(socket_, 4) == 0 &&
                ::getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) == 0,
            "listen");
    return ntohs(address.sin_port);
  }

  bool has_caller() {
    fd_set callers{1, {socket_}};
    timeval now{};
    return ::select(0, &callers, nullptr, nullptr, &now) != 0;
  }

  // Zero, or the error.
  int connect(u_short port) {
    const sockaddr_in address = loopback(port);
    if (socket_ != INVALID_SOCKET &&
        ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
      return 0;
    if (WSAGetLastError() != WSAEWOULDBLOCK) return WSAGetLastError();
    fd_set connected{1, {socket_}}, failed{1, {socket_}};
    timeval patience{1, 0};
    if (const int ready = ::select(0, nullptr, &connected, &failed, &patience); ready <= 0)
      return ready == 0 ? WSAETIMEDOUT : WSAGetLastError();
    int error = WSAEINVAL, size = sizeof error;
    ::getsockopt(socket_, SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&error), &size);
    return error;
  }

 private:
  static sockaddr_in loopback(u_short port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
  }

  SOCKET socket_ = INVALID_SOCKET;
};

DWORD error_in_reading(const std::wstring& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return GetLastError();
  const Handle closer(file);
  char byte = 0;
  DWORD bytes = 0;
  return ReadFile(file, &byte, 1, &bytes, nullptr) && bytes == 1 ? ERROR_SUCCESS : ERROR_READ_FAULT;
}

std::vector<Text> faults_of_the_sandbox(const fs::path& copy) {
  const fs::path secret =
      fs::path(variable(L"USERPROFILE")) / (copy.parent_path().parent_path().filename() += ".secret");
  const Handle secret_file = owned(CreateFileW(secret.c_str(), GENERIC_WRITE, kShareAll, nullptr, CREATE_NEW,
                                               FILE_FLAG_DELETE_ON_CLOSE, nullptr),
                                   "CreateFile");
  DWORD written = 0;
  require(WriteFile(secret_file.get(), "?", 1, &written, nullptr) && error_in_reading(secret) == 0,
          "ReadFile");
  const Handle nowhere =
      owned(CreateFileW(L"NUL", GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr), "CreateFile");
  Socket listener;
  const u_short port = listener.listen();

  // Without containers it still shows the user what a library could do.
  Job canary({.program = copy,
              .argument = wide(std::string(kCanaryOption)),
              .folder = copy.parent_path(),
              .environment = {"IRISEVAL_SECRET=" + name_of(secret), "IRISEVAL_GRANTED=" + name_of(copy),
                              fmt::format("IRISEVAL_PORT={}", port)},
              .confinement = has_containers() ? Confinement::container : Confinement::none,
              .core = cores().for_hosts.front(),
              .memory_bytes = 256 << 20,
              .handles = {nowhere.get()}});
  WaitForSingleObject(canary.process(), 60'000);
  const DWORD code = canary.stop();

  std::vector<Text> faults;
  if (!has_containers())
    faults.push_back(bilingual("this system has no AppContainer", "本系统不支持 AppContainer"));
  if ((code & ~DWORD{7}) != kReported) {
    faults.push_back(bilingual("a trial program ended with code {:#x}, without a report",
                               "试探程序未给出结果即退出，退出码为 {:#x}", code));
    return faults;
  }
  if ((code & kSecretDenied) == 0)
    faults.push_back(bilingual("a trial program was not denied a file in the user's profile",
                               "试探程序读取用户文件夹中的文件时未被拒绝"));
  // Silence counts as a denial only if the listener can be reached from outside the container.
  if ((code & kListenerDenied) == 0 || listener.has_caller() || Socket().connect(port) != 0)
    faults.push_back(
        bilingual("a trial program was not denied a connection on loopback; see that the Windows Firewall "
                  "service is running",
                  "试探程序连接本机回环地址时未被拒绝，请确认 Windows 防火墙服务正在运行"));
  if ((code & kGrantedRead) == 0)
    faults.push_back(bilingual("a trial program could not read a file that it was granted",
                               "试探程序无法读取已向其开放的文件"));
  return faults;
}

}  // namespace

std::optional<Text> sandbox_obstacle(const fs::path& copy) {
  try {
    const std::vector<Text> faults = faults_of_the_sandbox(copy);
    return faults.empty() ? std::nullopt : std::optional(joined(faults, kSemicolon));
  } catch (const InputError& error) {
    return error.message();
  }
}

int be_canary() {
  const int connecting = Socket().connect(_wtoi(variable(L"IRISEVAL_PORT").c_str()));
  // The firewall drops a container's packets to loopback without a word.
  return kReported |
         (error_in_reading(variable(L"IRISEVAL_SECRET")) == ERROR_ACCESS_DENIED ? kSecretDenied : 0) |
         (connecting == WSAEACCES || connecting == WSAETIMEDOUT ? kListenerDenied : 0) |
         (error_in_reading(variable(L"IRISEVAL_GRANTED")) == ERROR_SUCCESS ? kGrantedRead : 0);
}

}  // namespace iriseval::windows
