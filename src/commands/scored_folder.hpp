#pragma once

#include <optional>

#include "run/store/finished_run.hpp"
#include "scores/analysis/run_trials.hpp"
#include "scores/files/score_set.hpp"

namespace iriseval::commands {

// The scores of a run or of a folder from `scores`, with the labels and the settings in force.
class ScoredFolder {
 public:
  // Refuses any other folder, and one from `scores` of 0.1.1.
  ScoredFolder(const fs::path& folder, unsigned jobs);
  ScoredFolder(const ScoredFolder&) = delete;
  ScoredFolder& operator=(const ScoredFolder&) = delete;

  // People are numbered in the order of their ids, so two folders with the same ids are resampled alike.
  // Throws InputError while a run's score may mean "could not compare" and the lab has not said.
  metrics::Trials trials() const;

  // These go by ImageId, which differs from folder to folder. They are empty without identities.
  const std::vector<scorefiles::ImageName>& names() const { return set_.names; }
  const database::Manifest& images() const { return run_ ? run_->manifest() : set_.images; }
  const scorefiles::ImageOrder& order() const { return set_.order; }

  // As its report has it. A run that was given none is measured for this.
  ScoreDirection direction() const;
  bool is_single_precision() const { return run_ || set_.single_precision; }
  bool synthetic() const { return images().synthetic; }
  const settings::Settings& settings() const { return run_ ? run_->settings() : settings_; }

  // Null unless it is one.
  const run::FinishedRun* run() const { return run_ ? &*run_ : nullptr; }

 private:
  fs::path folder_;
  unsigned jobs_;
  std::optional<run::FinishedRun> run_;
  mutable std::optional<analysis::RunTrials> run_trials_;  // once asked for
  settings::Settings settings_;
  scorefiles::ScoreSet set_;  // of a run, only the names and the order
};

}  // namespace iriseval::commands
