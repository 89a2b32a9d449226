#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "results/results.hpp"
#include "workbench/frame/form.hpp"
#include "workbench/jobs/queue.hpp"

namespace iriseval::workbench {

enum class Stage : std::uint8_t {
  stopped,
  queued,
  running,
  failed,
  unreadable,
  invalid,
  out_of_date,  // its database's labels were corrected since
  to_review,
  draft,
  issued,
  archived,
  purged
};

// Where a job stands, as its folders and the queue have it.
struct JobStanding {
  JobStanding(const Workspace& workspace, const Queue& queue, std::string its_name);

  Html state() const;      // a badge
  Html next_step() const;  // a button; nothing once all is done

  std::string name;
  Stage stage = Stage::stopped;
  std::optional<Job> job;
  std::optional<Queue::Running> running;
  std::shared_ptr<const results::Results> results;  // null until it has them
  Text trouble;
};

// Cached.
std::shared_ptr<const results::Results> results_in(const Workspace& workspace, const fs::path& run);

// The names in archives/ of a run's: NAME.zip, NAME~2.zip, ...; and the next that is free.
std::vector<std::string> archives_of(const Workspace& workspace, const std::string& run);
std::string next_archive(const Workspace& workspace, const std::string& run);

// A page that belongs to the job which the visit names.
Page page_of_job(const Visit& visit, const Text& title, const Html& body);

}  // namespace iriseval::workbench
