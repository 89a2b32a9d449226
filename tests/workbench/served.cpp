#include "workbench/served.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "hosting/system/spawn.hpp"

namespace iriseval::workbench {

Served::Served(const fs::path& workspace, const test::Arguments& options) : output_(hosting::socket_pair()) {
  test::Arguments command = test::iriseval_command({"serve", workspace, "--lang", "en"});
  command.insert(command.end(), options.begin(), options.end());
  pid_ = hosting::spawn(command, hosting::our_environment(),
                        {{0, output_[1].get()}, {1, output_[1].get()}, {2, STDERR_FILENO}});
  output_[1] = {};
  for (char letter = 0; ::read(output_[0].get(), &letter, 1) == 1 && letter != '\n';) address_ += letter;
  if (!address_.starts_with("http://127.0.0.1:")) throw std::runtime_error("serve printed: " + address_);
}

std::string Served::exchange(const std::string& request) const {
  const Descriptor connection(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in to{
      .sin_family = AF_INET, .sin_port = htons(std::stoi(port())), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::connect(connection.get(), reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0)
    throw std::runtime_error("serve does not listen");
  ::send(connection.get(), request.data(), request.size(), MSG_NOSIGNAL);
  std::string reply;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = ::read(connection.get(), piece.data(), piece.size())) > 0;)
    reply.append(piece.data(), size);
  return reply;
}

int Served::stop(int signal) {
  if (pid_ == 0) return 0;
  ::kill(pid_, signal);
  return hosting::wait_for_exit(std::exchange(pid_, 0));
}

}  // namespace iriseval::workbench
