#pragma once

#include <functional>

#include "database/corrections/correction.hpp"
#include "documents/review/review.hpp"
#include "run/store/finished_run.hpp"
#include "scores/audit/audit.hpp"

// All that an audit or a run gives the lab to look at: audit.json, and a run's review/review.json. Images are
// named by their paths, which no correction changes.
namespace iriseval::review {

inline constexpr std::string_view kFindingsOfRun = "review/review.json";

// `picture` gives the place of an image's copy, relative to the file; or nothing, if there is none.
std::string audit_json(const database::Manifest& manifest, const audit::Findings& findings,
                       const std::function<std::string(ImageId)>& picture);

std::string run_json(const run::FinishedRun& run, std::span<const FailedImage> failed,
                     const results::LabelReview& labels);

struct NamedPair {
  std::string first;
  std::string second;
  double score = 0;
};

struct NamedSuspicion {
  std::string id;
  results::LabelFault cause{};
  Text explanation;
  std::vector<std::string> images;  // those whose label is in doubt
  database::Corrections proposals;
  std::vector<NamedPair> evidence;
};

enum class Flaw : std::uint8_t { failed, copy, likely_copy, blank, no_eye, refused, poor, unreadable };

struct FlawedImage {
  Flaw flaw{};
  std::string path;
  Text cause;            // if it failed, was refused or is unreadable
  std::string original;  // of a copy
};

struct StoredFindings {
  std::size_t decisions = 0;  // that the database had when these were found
  std::vector<NamedSuspicion> suspicions;
  std::vector<FlawedImage> images;
  std::vector<NamedPair> strongest_impostors;
  std::vector<NamedPair> weakest_genuine;
  results::Distribution distribution;  // only of an audit; a run has its own in results.json
};

// Reads either file.
StoredFindings read_findings(const fs::path& file);

}  // namespace iriseval::review
