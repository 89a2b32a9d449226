#pragma once

#include "database/manifest/manifest.hpp"
#include "hosting/station/library_log.hpp"
#include "run/plan/run_options.hpp"
#include "run/plan/submission.hpp"
#include "run/plan/test_images.hpp"
#include "run/store/history.hpp"

namespace iriseval::run {

// Refuses a database from which no rate could follow.
void require_both_kinds_of_pair(const database::Manifest& manifest);

// All images of `subjects` people, drawn by the seed.
// They are drawn from `listed`, which also has the excluded images, so that no exclusion changes the draw.
database::Manifest trial_database(const database::Manifest& whole, const database::Manifest& listed,
                                  std::uint32_t subjects, std::uint64_t seed);

// What the options and the files say, before the library has been called.
Plan draft_plan(const RunOptions& options, const database::Manifest& manifest,
                const settings::Settings& settings, const Submission& submission);

// Probes the library on some of the database's images. Throws InputError if it may be wrongly connected, and
// the run would then be useless or judge the vendor by `limits`. Returns the features that it saw.
std::vector<std::string> add_probe(Plan& plan, const database::Manifest& manifest,
                                   const Submission& submission, const RunOptions& options,
                                   const results::Limits& limits, hosting::LibraryLog& log);

// Adds a finding if a sample of the images has frames with both eyes.
void look_for_two_eyes(Plan& plan, const TestImages& images, const RunOptions& options);

// After the probe, makes the plan's files those that are the algorithm: with what it uses outside its folder,
// and without other algorithms there that it did not load, or what it writes itself.
void settle_files(Plan& plan, const Submission& submission, const hosting::Secrets& secrets);

// An upper bound on the size of the run folder.
std::uint64_t disk_bytes_for(std::uint64_t images, std::uint32_t feature_capacity);

}  // namespace iriseval::run
