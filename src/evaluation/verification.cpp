#include "evaluation/verification.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/installation.hpp"
#include "base/parallel.hpp"
#include "evaluation/conclude.hpp"
#include "evaluation/evidence.hpp"
#include "evaluation/submission.hpp"
#include "report/page_check.hpp"
#include "results/det_table.hpp"
#include "results/json.hpp"

namespace iriseval::evaluation {
namespace {

void conclude_check(Verification& verification, std::string passed, std::vector<std::string> problems) {
  if (problems.empty()) return verification.passed.push_back(std::move(passed));
  std::ranges::move(first_few(std::move(problems)), std::back_inserter(verification.failed));
}

// Files outside the run folder, each with the digest that the run recorded. If all are gone they have been
// moved, which is no fault.
void check_originals(Verification& verification, std::string_view what,
                     const std::vector<results::FileIdentity>& files, const fs::path& folder, unsigned jobs,
                     const auto& digest_of) {
  std::vector<std::string> problems(files.size());
  std::atomic<std::size_t> missing = 0;
  parallel_for(files.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    const fs::path path = folder / files[index].name;
    std::error_code unreadable;
    if (!fs::exists(fs::symlink_status(path, unreadable))) {
      ++missing;
      problems[index] = path.string() + " is missing";
    } else if (digest_of(files[index].name) != files[index].sha256) {
      problems[index] = path.string() + " has changed since the run";
    }
  });
  if (missing == files.size())
    return verification.skipped.push_back(fmt::format("{}: no longer in {}", what, folder.string()));
  std::erase(problems, "");
  conclude_check(verification, fmt::format("{} ({})", what, grouped(files.size())), problems);
}

void check_inputs(Verification& verification, const FinishedRun& run, unsigned jobs) {
  const History& history = run.history();
  const fs::path library_folder = fs::path(history.sessions.back().library).parent_path();
  check_originals(verification, "the library's files", history.plan->files, library_folder, jobs,
                  [&](const std::string& name) { return identify(library_folder, name).sha256; });
  std::vector<results::FileIdentity> images;
  images.reserve(history.records.images.size());
  for (const store::ImageRecord& image : history.records.images) {
    images.push_back({run.manifest().image(image.image).path, 0, hex(image.sha256)});
  }
  check_originals(verification, "the images", images, run.manifest().folder, jobs,
                  [&](const std::string& name) { return hex(sha256_of_file(run.manifest().folder / name)); });
}

void check_stored(Verification& verification, const FinishedRun& run, unsigned jobs) {
  std::vector<std::string> problems;
  for (const ImageId image : damaged_features(run.files(), run.history(), jobs)) {
    problems.push_back(run.files().feature_file(image).string() + " is missing or has changed");
  }
  conclude_check(verification,
                 fmt::format("the feature files ({})", grouped(run.history().records.features.size())),
                 problems);

  problems.clear();
  const std::string scores = run.files().scores();
  for (const store::BatchRecord& batch : damaged_scores(run.files(), run.history(), jobs)) {
    problems.push_back(fmt::format("{} has changed between bytes {} and {}", scores,
                                   batch.first * sizeof(float), (batch.first + batch.count) * sizeof(float)));
  }
  if (run.scores().file().size() != run.scores().layout().cells() * sizeof(float))
    problems.push_back(scores + " has the wrong size");
  conclude_check(verification, "the scores", problems);
}

// Wording may differ between versions, and publishing numbers the revisions; all else must be the same.
bool is_figure(const std::string& pointer) {
  return !pointer.starts_with("/paperwork") && !pointer.ends_with("/en") && !pointer.ends_with("/zh") &&
         !pointer.ends_with("/text");
}

// A mean or an interval may differ in its last digits on another kind of processor. Counts cannot.
bool differs_by_rounding(const nlohmann::json& published, const nlohmann::json& difference) {
  if (difference["op"] != "replace" || !difference["value"].is_number_float()) return false;
  const nlohmann::json& before =
      published.at(nlohmann::json::json_pointer(difference["path"].get<std::string>()));
  const double now = difference["value"];
  return before.is_number_float() && std::abs(before.get<double>() - now) <= 1e-12 * std::abs(now);
}

void check_published(Verification& verification, const FinishedRun& run, unsigned jobs) {
  results::Results results = conclude(run, jobs).results;
  const fs::path file = run.folder() / "results.json";
  const auto published = nlohmann::json::parse(read_file(file), nullptr, /*allow_exceptions=*/false);
  if (!published.is_object()) throw InputError("{} is not JSON", file.string());
  std::vector<std::string> problems;
  for (const auto& difference :
       nlohmann::json::diff(published, nlohmann::json::parse(results::to_json_text(results)))) {
    const std::string pointer = difference["path"];
    if (is_figure(pointer) && !differs_by_rounding(published, difference))
      problems.push_back(
          fmt::format("{}: {} does not follow from the run's records", file.string(), pointer));
  }
  if (const fs::path table = run.folder() / "det.csv";
      results::read_det_table(table, results.accuracy) != results.accuracy.det) {
    problems.push_back(table.string() + " does not follow from the stored scores");
  }
  conclude_check(verification, "results.json and det.csv, recomputed from the scores", problems);

  problems.clear();
  results.paperwork = results::read_results(run.folder()).paperwork;
  for (const fs::path& page : report::pages_unlike(results, run.folder())) {
    problems.push_back(page.string() +
                       " is not what this iriseval makes of the results; `iriseval report` rebuilds it");
  }
  if (!problems.empty() && results.run->version != installation::version()) {
    verification.skipped.emplace_back("the HTML reports: another version of iriseval made the run");
    return;
  }
  conclude_check(verification, "the HTML reports and det.svg", problems);
}

}  // namespace

Verification verify(const fs::path& folder, unsigned jobs) {
  store::RunFolder files = store::RunFolder::open(folder);
  Verification verification;
  try {
    const FinishedRun run = FinishedRun::just_checked(std::move(files));
    verification.digest = run_digest(run.files(), run.history());
    check_inputs(verification, run, jobs);
    check_stored(verification, run, jobs);
    check_published(verification, run, jobs);
  } catch (const InputError& error) {
    verification.failed.emplace_back(error.what());
  }
  return verification;
}

}  // namespace iriseval::evaluation
