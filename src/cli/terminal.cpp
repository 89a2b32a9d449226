#include "cli/terminal.hpp"

#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"

namespace iriseval::cli {
namespace {

using namespace std::chrono_literals;

Text progress_line(const ProgressReport& report) {
  const Text time = report.done < report.total
                        ? bilingual("{} left", "剩余 {}", as_clock_time(report.left.count()))
                        : bilingual("took {}", "用时 {}", as_clock_time(report.elapsed.count()));
  const Text rate = report.rate < 10 ? bilingual("{:.2g}/s", "每秒 {:.2g}", report.rate)
                                     : bilingual("{}/s", "每秒 {}", grouped(std::llround(report.rate)));
  return bilingual("{}: {} / {}, {}, {}", "{}：{} / {}，{}，{}", report.label, grouped(report.done),
                   grouped(report.total), rate, time);
}

class ProgressDisplay {
 public:
  explicit ProgressDisplay(Language language) : language_(language) {}

  void show(const ProgressReport& report) {
    const std::scoped_lock lock(mutex_);
    if (!redraws_ && !report.last && report.elapsed < next_in_log_) return;
    next_in_log_ = report.last ? kFirstInLog : report.elapsed + 30s;
    write(progress_line(report), report.last);
  }

  void show(const Text& notice) {
    const std::scoped_lock lock(mutex_);
    write(notice, true);
  }

 private:
  static constexpr std::chrono::duration<double> kFirstInLog = 1s;

  void write(const Text& line, bool stays) const {
    const std::string text =
        (redraws_ ? "\r\x1b[K" : "") + printable(line.in(language_)) + (stays || !redraws_ ? "\n" : "");
    std::fputs(text.c_str(), stderr);
  }

  const Language language_;
  const bool redraws_ = ::isatty(STDERR_FILENO) != 0;
  std::mutex mutex_;
  std::chrono::duration<double> next_in_log_ = kFirstInLog;
};

sigset_t interrupts() {
  sigset_t signals{};
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&signals, signal);
  return signals;
}

// Nothing needs putting in order: the journal is always whole, and the keepers end the hosts.
template <Language kLanguage>
void stop_on_interrupt(int signal) {
  constexpr Phrase kMessage{"\niriseval: interrupted; the same command goes on from here\n",
                            "\niriseval：已中断；再次执行同一命令即可从中断处继续\n"};
  constexpr std::string_view kText = kLanguage == Language::zh ? kMessage.zh : kMessage.en;
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, kText.data(), kText.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void Terminal::print(std::string_view text) {
  if (std::fputs(printable(text).c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw_errno(bilingual("standard output", "标准输出"));
  }
}

void Terminal::complain(const Text& message) const {
  std::fputs(printable(bilingual("iriseval: {}\n", "iriseval：{}\n", message).in(language)).c_str(), stderr);
}

Observer Terminal::observer() const {
  const auto display = std::make_shared<ProgressDisplay>(language);
  const auto show = [display](const auto& news) { display->show(news); };
  return {.on_progress = show, .on_notice = show};
}

void Terminal::explain_interrupts() const {
  std::signal(SIGINT,
              language == Language::zh ? stop_on_interrupt<Language::zh> : stop_on_interrupt<Language::en>);
}

DeferredInterrupts::DeferredInterrupts() {
  const sigset_t deferred = interrupts();
  ::pthread_sigmask(SIG_BLOCK, &deferred, &before_);
}

void DeferredInterrupts::await() {
  const sigset_t awaited = interrupts();
  int signal = 0;
  ::sigwait(&awaited, &signal);
}

DeferredInterrupts::~DeferredInterrupts() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

Language language_of_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* locale = std::getenv(variable);
    if (locale != nullptr && *locale != '\0') {
      return std::string_view(locale).starts_with("zh") ? Language::zh : Language::en;
    }
  }
  return Language::en;
}

}  // namespace iriseval::cli
