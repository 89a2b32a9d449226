#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "workbench/jobs/job.hpp"

namespace iriseval::workbench {

// Runs the queued jobs one at a time. The queue is the jobs' own files, so a job that was running when this
// ended goes on when the next one begins. Threads may share one.
class Queue {
 public:
  struct Running {
    std::string name;
    ProgressReport progress;
    std::vector<Text> notices;
    bool stopping = false;
  };

  explicit Queue(const Workspace& workspace) : workspace_(workspace) {}

  // Writes the job, as the last of the queue. Throws InputError if it is in the queue already.
  void add(const std::string& name, Job job);
  // Takes it out of the queue, and stops it if it runs. Its work so far is kept.
  void stop(const std::string& name);

  std::optional<Running> running() const;

 private:
  std::vector<std::pair<std::uint64_t, std::string>> waiting() const;
  void work_off(const std::stop_token& closing);
  Text follow(const std::string& name, const Descriptor& ours, Descriptor theirs);

  const Workspace& workspace_;
  mutable std::mutex mutex_;  // over the jobs' files too
  std::condition_variable_any changed_;
  std::optional<Running> running_;
  std::stop_source stop_running_;
  bool look_again_ = true;
  std::jthread worker_{[this](const std::stop_token& closing) { work_off(closing); }};
};

}  // namespace iriseval::workbench
