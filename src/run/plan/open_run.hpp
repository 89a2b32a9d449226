#pragma once

#include <optional>

#include "database/corrections/correction.hpp"
#include "hosting/station/library_log.hpp"
#include "run/plan/reused_features.hpp"
#include "run/plan/run_options.hpp"
#include "run/plan/submission.hpp"
#include "run/plan/test_images.hpp"
#include "run/store/history.hpp"
#include "run/store/journal.hpp"
#include "run/store/run_folder.hpp"

namespace iriseval::run {

// A run that has passed every check and whose plan is in its journal: a new one, or an earlier one of which
// nothing has changed. All bad input is refused here, before any long work and with nothing overwritten.
class OpenRun {
 public:
  OpenRun(const store::RunFolder& folder, RunOptions options);
  OpenRun(const OpenRun&) = delete;
  OpenRun& operator=(const OpenRun&) = delete;

  const RunOptions& options() const { return options_; }
  // With the corrected labels.
  const database::Manifest& manifest() const { return manifest_; }
  const TestImages& images() const { return *images_; }
  const Submission& submission() const { return *submission_; }
  hosting::LibraryLog& log() { return log_; }
  store::Journal& journal() { return journal_; }

  // Whose features a new run is to take, if any.
  const std::optional<ReusedFeatures>& reused_features() const { return reused_; }

  // The number under which this command's work is recorded; none if there is nothing to do.
  std::optional<std::uint32_t> session() const { return session_; }

  // If so, its journal is only a draft, which must not be committed without the images' digests.
  bool is_new() const { return session_ == 0; }

 private:
  void settle_options(const History& history);
  // Returns what the library must not see, which includes the images that a trial leaves out.
  hosting::Secrets read_database(const History& history);
  // Returns its settings, as far as they hold for another vendor.
  settings::Settings open_model(const fs::path& other);
  void forget_excluded_of_model();
  void begin(Plan plan, const hosting::Secrets& secrets);
  bool resume(const History& history, const Plan& plan);
  store::Records session_record(std::uint32_t number);

  const store::RunFolder& folder_;
  RunOptions options_;
  store::Journal journal_;
  hosting::LibraryLog log_;
  std::optional<History> model_;  // --like
  std::optional<database::Manifest> model_manifest_;
  std::string model_labels_;  // if they were corrected
  std::optional<ReusedFeatures> reused_;
  database::Corrections corrections_;
  database::Manifest manifest_;
  std::optional<Submission> submission_;
  std::optional<TestImages> images_;
  settings::Settings settings_;
  std::optional<std::uint32_t> session_;
};

}  // namespace iriseval::run
