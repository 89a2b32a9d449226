#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <set>
#include <sstream>

#include "base/installation.hpp"
#include "hosting/sandbox/keeper/contract.hpp"
#include "hosting/sandbox/obstacle.hpp"
#include "hosting/sandbox/one_core.hpp"
#include "hosting/station/host_process.hpp"
#include "hosting/station/resource_watch.hpp"
#include "hosting/station/shared_memory.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::hosting {
namespace {

// Bubblewrap's, each ended by a zero. Adds the files that they read.
std::string sandbox_arguments(const Launch& launch, int core, std::vector<Descriptor>& files) {
  std::vector<std::string> options = launch.sandbox_options;
  for (const std::string& contents : launch.sandbox_files) files.push_back(memory_file(contents));
  for (const auto& [place, contents] : files_of_one_core(core)) {
    options.insert(options.end(),
                   {"--ro-bind-data", std::to_string(keeper::kFirstFile + files.size()), place});
    files.push_back(memory_file(contents));
  }
  for (const std::string& variable : launch.environment) {
    const std::size_t sign = variable.find('=');
    options.insert(options.end(), {"--setenv", variable.substr(0, sign), variable.substr(sign + 1)});
  }
  std::string arguments;
  for (const std::string& option : options) arguments.append(option).push_back('\0');
  return arguments;
}

// The kernel says who sent the next byte, as a process number of ours and not of the sandbox.
pid_t sender_of_next_byte(const Descriptor& socket) {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
  ucred sender{};
  if (::recvmsg(socket.get(), &message, MSG_DONTWAIT) == 1 && CMSG_FIRSTHDR(&message) != nullptr) {
    std::memcpy(&sender, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof sender);
  }
  return sender.pid;
}

class LinuxHost final : public HostSystem {
 public:
  LinuxHost(const Launch& launch, int core) : launch_(launch) {
    for (const WatchedFile& file : launch.watched) {
      if (stamp_of(file.path) != file.stamp) refuse_changed(file.path);
    }
    start(core);
  }
  LinuxHost(const LinuxHost&) = delete;
  LinuxHost& operator=(const LinuxHost&) = delete;
  ~LinuxHost() override { LinuxHost::stop(); }

  protocol::Exchange& exchange() override { return *reinterpret_cast<protocol::Exchange*>(exchange_.data()); }
  std::span<std::byte> input() override { return {input_.data(), input_.size()}; }
  void grow_input(std::size_t bytes) override { input_.grow(bytes); }

  void ring() override { ::send(doorbell_.get(), "!", 1, MSG_NOSIGNAL | MSG_DONTWAIT); }

  // The keeper holds the other end of the doorbell too, so that end closes only with the lifeline.
  Event wait(std::chrono::nanoseconds most) override {
    std::array<pollfd, 3> sources{
        {{lifeline_.get(), POLLIN}, {doorbell_.get(), POLLIN}, {output_.get(), POLLIN}}};
    const timespec timeout{0, static_cast<long>(most.count())};
    ::ppoll(sources.data(), sources.size(), &timeout, nullptr);
    if (sources[0].revents != 0) return Event::death;
    return sources[1].revents != 0 && take_rings() ? Event::ring : Event::nothing;
  }

  std::chrono::nanoseconds timer_slack() const override { return std::chrono::milliseconds(2); }

  std::string take_output() override {
    std::array<char, 64 << 10> buffer;
    return {buffer.data(),
            buffer.data() + std::max<ssize_t>(0, ::read(output_.get(), buffer.data(), buffer.size()))};
  }

  int stop() override {
    if (keeper_ == 0) return 0;
    lifeline_ = {};
    return wait_for_exit(std::exchange(keeper_, 0));
  }

  Reading read(std::uint64_t our_bytes) override { return watch_->read(our_bytes); }

  Delays queued() const override { return watch_->queued(); }

  std::vector<std::string> loaded_files() const override {
    std::set<std::string> files;
    const std::string maps = fmt::format("/proc/{}/maps", host_);
    if (::access(maps.c_str(), R_OK) != 0) return {};
    std::istringstream lines(read_file(maps));
    for (std::string line; std::getline(lines, line);) {
      if (const auto path = line.find('/'); path != std::string::npos) files.insert(line.substr(path));
    }
    return {files.begin(), files.end()};
  }

 private:
  void start(int core);

  bool take_rings() {
    std::array<char, 4096> rings;
    if (watch_) return ::recv(doorbell_.get(), rings.data(), rings.size(), MSG_DONTWAIT) > 0;
    host_ = sender_of_next_byte(doorbell_);
    if (host_ != 0) watch_.emplace(keeper_, host_, launch_);
    return host_ != 0;
  }

  const Launch& launch_;
  SharedMemory exchange_{sizeof(protocol::Exchange)};
  SharedMemory input_{protocol::kAlignment};
  Descriptor doorbell_;
  Descriptor lifeline_;
  Descriptor output_;
  pid_t keeper_ = 0;
  pid_t host_ = 0;
  std::optional<ResourceWatch> watch_;
};

void LinuxHost::start(int core) {
  std::vector<std::string> command{installation::private_file("keeper"), std::to_string(core)};
  std::vector<std::string> environment{"PATH=/usr/bin:/bin", "LANG=C.UTF-8"};
  std::string arguments;
  std::vector<Descriptor> files;
  if (launch_.sandbox_options.empty()) {
    environment = our_environment();
    command.insert(command.end(), {"bare", launch_.folder});
    command.insert(command.end(), launch_.environment.begin(), launch_.environment.end());
  } else {
    // Through a descriptor, because a library can read the command line of the sandbox's first process.
    command.insert(command.end(), {"sandbox", bubblewrap().value_or("bwrap"), "--args",
                                   std::to_string(keeper::kSandboxArguments), "--seccomp",
                                   std::to_string(keeper::kSystemCallFilter), "--"});
    arguments = sandbox_arguments(launch_, core, files);
  }
  command.insert(command.end(), launch_.command.begin(), launch_.command.end());

  auto doorbell = socket_pair();
  auto lifeline = socket_pair();
  std::array<int, 2> output{};
  if (::pipe2(output.data(), O_CLOEXEC) != 0)
    throw_errno(bilingual("cannot start a host", "无法启动宿主进程"));
  output_ = Descriptor(output[0]);
  const Descriptor their_output(output[1]);
  ::fcntl(output_.get(), F_SETFL, O_NONBLOCK);
  const int on = 1;
  ::setsockopt(doorbell[0].get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on);

  const File nothing("/dev/null", O_RDONLY);
  const File input(path_of(input_.descriptor()), O_RDONLY);
  const Descriptor filter = memory_file(launch_.system_call_filter);
  const Descriptor arguments_file = memory_file(arguments);
  std::map<int, int> descriptors{{STDIN_FILENO, nothing.descriptor()},
                                 {STDOUT_FILENO, their_output.get()},
                                 {STDERR_FILENO, their_output.get()},
                                 {protocol::kDoorbell, doorbell[1].get()},
                                 {protocol::kExchange, exchange_.descriptor().get()},
                                 {protocol::kInput, input.descriptor()},
                                 {keeper::kLifeline, lifeline[1].get()},
                                 {keeper::kSystemCallFilter, filter.get()},
                                 {keeper::kSandboxArguments, arguments_file.get()}};
  for (int number = keeper::kFirstFile; const Descriptor& file : files) descriptors[number++] = file.get();
  keeper_ = spawn(command, environment, descriptors);
  doorbell_ = std::move(doorbell[0]);
  lifeline_ = std::move(lifeline[0]);
}

}  // namespace

std::unique_ptr<HostSystem> start_host(const Launch& launch, int core) {
  return std::make_unique<LinuxHost>(launch, core);
}

}  // namespace iriseval::hosting
