#pragma once

#include <optional>
#include <vector>

#include "database/corrections/correction.hpp"
#include "hosting/station/outcome.hpp"
#include "results/label_state.hpp"
#include "results/run_record.hpp"
#include "run/store/history.hpp"
#include "run/store/run_folder.hpp"
#include "run/store/score_file.hpp"
#include "settings/settings.hpp"

namespace iriseval::run {

struct FailedImage {
  ImageId image{};
  hosting::Outcome outcome;
};

// A run whose calls have all been made. It needs neither the library nor the images.
class FinishedRun {
 public:
  // Throws InputError if the run is unfinished, or its scores are not those that it wrote. It follows its
  // database's corrections.
  explicit FinishedRun(const fs::path& folder);

  // The same, but with the corrections that it has.
  static FinishedRun to_amend(store::RunFolder folder);

  // For a caller that has itself written or checked the scores.
  static FinishedRun just_checked(store::RunFolder folder) { return FinishedRun(std::move(folder)); }

  const fs::path& folder() const { return folder_.path(); }
  const store::RunFolder& files() const { return folder_; }
  const History& history() const { return history_; }
  // In its tiles the lab's failed values are NaN.
  const store::ScoreFile& scores() const { return scores_; }
  const settings::Settings& settings() const { return settings_; }

  // With the labels in force, and without the images that were excluded. Its ImageIds are those of scores()
  // and failed_images().
  const database::Manifest& manifest() const { return manifest_; }
  // The same with every image that the library was given. Its ImageIds are those of history().
  const database::Manifest& tested() const { return tested_; }
  // For each image of manifest(), its ImageId there.
  const std::vector<ImageId>& tested_ids() const { return kept_; }
  ImageId tested_id(ImageId image) const { return kept_[index_of(image)]; }
  store::ScoreFile tested_scores() const;

  // The manifest or folder that the run was last given.
  fs::path database() const { return history_.sessions.back().database; }
  // The database's list, as the run last took it up.
  const database::Corrections& corrections() const { return corrections_; }
  // `dismissed` are the ids of the run's own suspicions that were. None if no decision bears on the run.
  std::optional<results::CorrectionCounts> correction_counts(const std::set<std::string>& dismissed) const;

  // With `run --score` or `report --score`.
  std::optional<ScoreDirection> given_direction() const;

  // The lab's attestations, less that of a shim if the library went through none.
  settings::Attestations attested() const;

  std::vector<FailedImage> failed_images() const;
  std::string record_digest() const;
  results::RunRecord record() const;

  // These write nothing, so what one refuses leaves no trace of another.
  void adopt_settings(settings::Settings settings);
  // `corrected` names every image of the run by the same path; other rows are passed over.
  void adopt_labels(const database::Manifest& corrected);
  // Takes up the corrections that the database has gained, and returns whether there were any.
  bool follow_database();
  // Takes the list of the database that now lies there, in place of its own.
  void adopt_corrections_of(const fs::path& database);
  void adopt_corrections(database::Corrections list) {
    corrections_ = std::move(list);
    apply_corrections();
  }
  void adopt_direction(ScoreDirection direction);
  // Commits the draft with what was adopted, which then holds for every later report.
  void commit_adopted(Draft& draft) const;

 private:
  explicit FinishedRun(store::RunFolder folder);

  void apply_corrections();

  store::RunFolder folder_;
  History history_;
  database::Manifest original_;
  std::optional<database::Manifest> corrected_;
  std::optional<std::string> corrected_text_;  // of labels.csv
  database::Corrections corrections_;
  database::Corrections applied_;
  database::Manifest tested_;
  std::vector<ImageId> kept_;
  database::Manifest manifest_;
  settings::Settings settings_;
  store::ScoreFile scores_;
  store::Records adopted_facts_;
};

}  // namespace iriseval::run
