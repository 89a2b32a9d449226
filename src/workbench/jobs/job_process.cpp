#include "workbench/jobs/job_process.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "base/any_error.hpp"
#include "results/json.hpp"
#include "workbench/frame/turns.hpp"
#include "workbench/jobs/job.hpp"

namespace iriseval::workbench {
namespace {

// A call into the library may hang. Nothing needs putting in order then: the journal is always whole, and the
// keepers end the hosts.
constexpr std::chrono::seconds kPatience{3};

void tell(const Json& news) {
  const std::string line = news.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  ::send(STDOUT_FILENO, line.data(), line.size(), MSG_NOSIGNAL);
}

std::stop_token stop_at_end_of_input() {
  std::stop_source stop;
  std::thread([stop]() mutable {
    for (char ignored = 0; TEMP_FAILURE_RETRY(::read(STDIN_FILENO, &ignored, 1)) > 0;) {
    }
    stop.request_stop();
    std::this_thread::sleep_for(kPatience);
    std::_Exit(EXIT_FAILURE);
  }).detach();
  return stop.get_token();
}

}  // namespace

News read_news(std::string_view line) {
  try {
    const Json news = Json::parse(line);
    if (news.contains("notice")) return {.notice = news["notice"].get<Text>()};
    if (news.contains("failure")) return {.failure = news["failure"].get<Text>()};
    return {.progress = ProgressReport{.label = news.at("label"),
                                       .done = news.at("done"),
                                       .total = news.at("total"),
                                       .rate = news.at("rate"),
                                       .left = std::chrono::duration<double>(news.at("left").get<double>()),
                                       .last = news.at("last")}};
  } catch (const Json::exception&) {
    return {};
  }
}

bool run_job(const Workspace& workspace, const Stations& stations, const std::string& name) {
  const std::stop_token stop = stop_at_end_of_input();
  const Observer observer{.on_progress =
                              [](const ProgressReport& report) {
                                tell({{"label", report.label},
                                      {"done", report.done},
                                      {"total", report.total},
                                      {"rate", report.rate},
                                      {"left", report.left.count()},
                                      {"last", report.last}});
                              },
                          .on_notice =
                              [](const Text& notice) {
                                tell({{"notice", notice}});
                              },
                          .on_timing = [&] { return take_turn(workspace, stop); },
                          .stop = stop};
  try {
    // The job of a workbench that was killed may still be ending.
    const auto turn = take_turn(workspace, stop, Turn::job);
    workspace.find(Shelf::jobs, name);
    commands::run_test(run_options(workspace, stations, name, read_job(workspace, name).value()), observer);
    return true;
  } catch (const Cancelled&) {
    return false;
  } catch (const std::exception& error) {
    tell({{"failure", as_input_error(error).message()}});
    return false;
  }
}

}  // namespace iriseval::workbench
