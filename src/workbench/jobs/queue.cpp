#include "workbench/jobs/queue.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "base/any_error.hpp"
#include "base/installation.hpp"
#include "hosting/system/spawn.hpp"
#include "workbench/jobs/job_process.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::size_t kMostNoticesOfAJob = 20;

}  // namespace

// The first in the queue first.
std::vector<std::pair<std::uint64_t, std::string>> Queue::waiting() const {
  std::vector<std::pair<std::uint64_t, std::string>> jobs;
  for (const std::string& name : workspace_.names(Shelf::jobs)) {
    try {
      if (const auto job = read_job(workspace_, name); job && job->queued > 0)
        jobs.emplace_back(job->queued, name);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): that job's page says what is wrong with it
    }
  }
  std::ranges::sort(jobs);
  return jobs;
}

void Queue::add(const std::string& name, Job job) {
  const std::scoped_lock lock(mutex_);
  const auto jobs = waiting();
  if (std::ranges::count(jobs, name, &std::pair<std::uint64_t, std::string>::second) > 0 ||
      (running_ && running_->name == name))
    throw InputError(bilingual("This job is in the queue already.", "该任务已在队列中。"));
  job.queued = jobs.empty() ? 1 : jobs.back().first + 1;
  job.failure = {};
  job.notices.clear();
  write_job(workspace_, name, job);
  look_again_ = true;
  changed_.notify_all();
}

void Queue::stop(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  std::optional<Job> job = read_job(workspace_, name);
  if (!job || job->queued == 0) return;
  job->queued = 0;
  write_job(workspace_, name, *job);
  if (!running_ || running_->name != name) return;
  running_->stopping = true;
  stop_running_.request_stop();
}

std::optional<Queue::Running> Queue::running() const {
  const std::scoped_lock lock(mutex_);
  return running_;
}

// Returns why it failed; nothing if it did not.
Text Queue::follow(const std::string& name, const Descriptor& ours, Descriptor theirs) {
  std::vector<std::string> command{installation::program(), "serve", workspace_.root(), "--job=" + name};
  for (const fs::path& folder : workspace_.roots()) command.insert(command.end(), {"--folder", folder});
  const pid_t pid = hosting::spawn(
      command, hosting::our_environment(),
      {{STDIN_FILENO, theirs.get()}, {STDOUT_FILENO, theirs.get()}, {STDERR_FILENO, STDERR_FILENO}});
  theirs = {};
  Text failure;
  std::string unread;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(::read(ours.get(), piece.data(), piece.size()))) > 0;) {
    unread.append(piece.data(), size);
    for (std::size_t end = 0; (end = unread.find('\n')) != std::string::npos; unread.erase(0, end + 1)) {
      const News news = read_news(std::string_view(unread).substr(0, end));
      const std::scoped_lock lock(mutex_);
      if (news.progress) running_->progress = *news.progress;
      if (news.notice && running_->notices.size() < kMostNoticesOfAJob)
        running_->notices.push_back(*news.notice);
      if (news.failure) failure = *news.failure;
    }
  }
  const int status = hosting::wait_for_exit(pid);
  if (status == 0 || failure != Text{}) return failure;
  return bilingual("The job's process ended unexpectedly, with status {}. Its work so far is kept.",
                   "任务进程意外退出（状态码 {}）。已完成的部分均已保存。", status);
}

void Queue::work_off(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return look_again_; }) && !closing.stop_requested()) {
    const auto jobs = waiting();
    if (!(look_again_ = !jobs.empty())) continue;
    const std::string& name = jobs.front().second;
    running_ = Running{.name = name};
    stop_running_ = {};
    const std::stop_token stop = stop_running_.get_token();
    lock.unlock();
    Text failure;
    try {
      auto ends = hosting::socket_pair();
      const auto end_input = [&] { ::shutdown(ends[0].get(), SHUT_WR); };
      const std::stop_callback on_stop(stop, end_input), on_closing(closing, end_input);
      failure = follow(name, ends[0], std::move(ends[1]));
    } catch (const std::exception& error) {
      failure = as_input_error(error).message();
    }
    lock.lock();
    const Running ended = *std::exchange(running_, std::nullopt);
    if (closing.stop_requested() && failure != Text{}) return;
    try {
      Job job = read_job(workspace_, name).value();
      job.queued = 0;
      job.failure = ended.stopping ? Text{} : failure;
      job.notices = ended.notices;
      write_job(workspace_, name, job);
    } catch (const std::exception&) {
      // As on a full disk. It stays first in the queue, and must not be started over and over.
      changed_.wait_for(lock, closing, std::chrono::minutes(1), [] { return false; });
    }
  }
}

}  // namespace iriseval::workbench
