#include "workbench/workbench.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>

#include "base/module.hpp"
#include "workbench/databases/routes.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/review/routes.hpp"

namespace iriseval::workbench {
namespace {

Routes all_routes(Queue& queue, const Stations& stations) {
  Routes all;
  for (const Routes& part : {overview_routes(queue), lab_routes(), database_routes(), review_routes(),
                             submission_routes(stations), job_routes(queue, stations), paper_routes(),
                             issuing_routes(), retention_routes(), comparison_routes()})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace

Workbench::Workbench(const Options& options)
    : workspace_(options.workspace, options.folders),
      lock_(open_locked(workspace_.root() / ".iriseval-workbench", O_RDWR | O_CREAT, Readers::owner,
                        options.workspace)),
      stations_(workspace_, options.take_option),
      queue_(workspace_),
      site_(workspace_, all_routes(queue_, stations_), options.language),
      responder_{[this](const Request& request) { return site_.refuse(request); },
                 [this](const Request& request) { return site_.answer(request); }} {}

std::string Workbench::listen(std::uint16_t port) {
  const StartServer start = load_module<const StartServer>("http.so", "iriseval_http");
  const Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  // So that it can be started again at once on the same port.
  const int yes = 1;
  ::setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  sockaddr_in loopback{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof loopback;
  auto* name = reinterpret_cast<sockaddr*>(&loopback);
  if (::bind(listener.get(), name, size) == 0 && ::listen(listener.get(), SOMAXCONN) == 0 &&
      ::getsockname(listener.get(), name, &size) == 0)
    server_ = start(::fcntl(listener.get(), F_DUPFD_CLOEXEC, 0), responder_);
  if (!server_) {
    throw InputError("--port", errno == EADDRINUSE
                                   ? bilingual("another program has port {}; give another, or none",
                                               "端口 {} 已被其他程序占用；请换一个端口，或不指定端口", port)
                                   : words_for({errno, std::generic_category()}));
  }
  // These read every run and database, which are then at hand by the time that the browser asks.
  warming_ = std::jthread([this] {
    for (const char* path : {"/", "/databases", "/comparisons"}) site_.answer({.path = path});
  });
  return fmt::format("http://127.0.0.1:{}/?token={}", ntohs(loopback.sin_port), site_.token());
}

}  // namespace iriseval::workbench
