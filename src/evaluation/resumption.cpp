#include "evaluation/resumption.hpp"

#include <algorithm>
#include <cstdio>
#include <map>

#include "base/error.hpp"
#include "evaluation/evidence.hpp"

namespace iriseval::evaluation {
namespace {

std::string option_text(const std::optional<ScoreDirection>& direction) {
  return direction ? name_of(*direction) : "not given";
}

std::string option_text(const std::optional<std::uint32_t>& number) {
  return number ? std::to_string(*number) : "not given";
}

std::string option_text(const std::vector<std::string>& paths) {
  return paths.empty() ? "not given" : fmt::format("{}", fmt::join(paths, " "));
}

std::string flag_text(bool given) { return given ? "given" : "not given"; }

std::string row_of(const database::Manifest& manifest, std::uint32_t image) {
  return database::to_csv(database::subset(manifest, {ImageId{image}}));
}

}  // namespace

Changes changed_settings(const History& history, const Plan& now, const algorithm::Limits& limits) {
  const Plan& before = *history.plan;
  Changes changes;
  const auto compare = [&](std::string_view option, const std::string& was, const std::string& is) {
    if (was != is) changes.push_back(fmt::format("{} was {} and is now {}", option, was, is));
  };
  if (before.seed != now.seed) changes.emplace_back("--seed is not the run's; leave it out to keep that one");
  compare("--timing-sample", option_text(before.timing_sample), option_text(now.timing_sample));
  compare("--subjects", option_text(before.subjects), option_text(now.subjects));
  if (before.direction != now.direction) {
    changes.push_back(
        fmt::format("--score was {} and is now {}; `iriseval report --score` corrects it without a new run",
                    option_text(before.direction), option_text(now.direction)));
  }
  compare("--no-sandbox", flag_text(!before.sandbox.enabled), flag_text(!now.sandbox.enabled));
  compare("--allow-network", flag_text(before.sandbox.network), flag_text(now.sandbox.network));
  compare("--allow-path", option_text(before.sandbox.allowed_paths), option_text(now.sandbox.allowed_paths));
  if (before.codes != now.codes)
    changes.emplace_back("the Table 1 codes in the settings are not those in the feature files");

  const Session& last = history.sessions.back();
  if (limits.timeout < last.timeout) {
    changes.push_back(fmt::format("--timeout was {} s, and may only grow",
                                  std::chrono::duration<double>(last.timeout).count()));
  }
  if (limits.memory_bytes < last.memory_bytes) {
    changes.push_back(fmt::format("--memory-limit was {} MiB, and may only grow", last.memory_bytes >> 20));
  }
  return changes;
}

Changes changed_library(const Plan& before, const Plan& now) {
  if (before.library != now.library)
    return {fmt::format("the library was {} and is now {}", before.library, now.library)};
  std::map<std::string, std::string> digests;
  for (const results::FileIdentity& file : now.files) digests[file.name] = file.sha256;
  Changes changes;
  for (const results::FileIdentity& file : before.files) {
    if (fs::path(file.name).is_absolute() && fs::exists(file.name))
      digests[file.name] = identify({}, file.name).sha256;
    const auto found = digests.find(file.name);
    if (found == digests.end() || found->second != file.sha256) {
      changes.push_back(fmt::format("the library's file {} {}", file.name,
                                    found == digests.end() ? "is missing" : "has changed"));
    }
  }
  return changes;
}

Changes changed_manifest(const database::Manifest& before, const database::Manifest& now) {
  if (database::to_csv(before) == database::to_csv(now)) return {};
  if (before.images.size() != now.images.size()) {
    return {fmt::format("the manifest {} had {} images and now has {}", now.file.string(),
                        before.images.size(), now.images.size())};
  }
  std::uint32_t image = 0;
  while (image + 1 < now.images.size() && row_of(before, image) == row_of(now, image)) ++image;
  return {
      fmt::format("the manifest differs at {}, the row of {}; `iriseval report --labels` corrects labels "
                  "without a new run",
                  now.place_of(now.images[image]), now.images[image].path)};
}

Changes changed_images(const History& history, const database::Manifest& manifest, const TestImages& images) {
  Changes changes;
  for (const store::ImageRecord& image : history.records.images) {
    if (images.digest(image.image) == image.sha256) continue;
    changes.push_back(
        fmt::format("the image {} has changed", manifest.full_path(manifest.image(image.image)).string()));
  }
  return changes;
}

void refuse_changes(const Changes& changes, std::string_view refusal, std::string_view way_out) {
  if (changes.empty()) return;
  throw InputError("{}:\n  {}\n{}", refusal, fmt::join(first_few(changes), "\n  "), way_out);
}

bool reconsider_limits(const History& history, const algorithm::Limits& limits, store::Journal& journal) {
  const Session& last = history.sessions.back();
  store::Records verdicts;
  for (const store::FaultRecord& fault : history.records.faults) {
    const bool grown =
        (fault.ending.cause == algorithm::Cause::timeout && limits.timeout > last.timeout) ||
        (fault.ending.cause == algorithm::Cause::memory && limits.memory_bytes > last.memory_bytes);
    if (!grown || fault.round != 0 || fault.blame != store::Blame::charged) continue;
    verdicts.faults.push_back(fault);
    verdicts.batches.push_back({.stage = fault.stage, .first = fault.position});
  }
  if (!verdicts.empty()) journal.forget(verdicts);
  return !verdicts.empty();
}

bool forget_damaged_work(const store::RunFolder& folder, const History& history, store::Journal& journal,
                         unsigned jobs) {
  std::vector<store::BatchRecord> damaged = damaged_scores(folder, history, jobs);
  const std::vector<ImageId> images = damaged_features(folder, history, jobs);
  const std::vector<ImageId> order = history.extraction_order();
  for (const store::BatchRecord& batch : history.records.batches) {
    if (batch.stage == store::StageId::extraction && batch.round == 0 &&
        std::ranges::any_of(std::span(order).subspan(batch.first, batch.count),
                            [&](ImageId image) { return std::ranges::binary_search(images, image); })) {
      damaged.push_back(batch);
    }
  }
  if (damaged.empty()) return false;
  std::fputs("Some stored features or scores are missing or damaged; they will be computed again.\n", stderr);
  journal.forget({.batches = std::move(damaged)});
  return true;
}

}  // namespace iriseval::evaluation
