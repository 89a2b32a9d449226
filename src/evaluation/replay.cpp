#include "evaluation/replay.hpp"

#include <algorithm>

#include "algorithm/input_layout.hpp"
#include "algorithm/local_station.hpp"
#include "base/error.hpp"
#include "evaluation/cores.hpp"
#include "evaluation/evidence.hpp"
#include "evaluation/submission.hpp"
#include "evaluation/test_images.hpp"
#include "images/decode.hpp"
#include "store/journal.hpp"

namespace iriseval::evaluation {
namespace {

constexpr std::size_t kMostListed = 20;

// Faults first, as a debugger helps most with them; those of a run that stopped early are only suspected.
std::vector<FailedCall> first_failures(const store::RunFolder& folder, const History& history,
                                       const database::Manifest& manifest) {
  const std::vector<ImageId> images = history.extraction_order();
  const std::vector<ImageId> features = history.comparison_order();
  const store::ScoreLayout layout = history.score_layout();
  std::vector<FailedCall> failures;
  const auto add = [&](Call call, const algorithm::Ending& ending) {
    const auto same = [&](const FailedCall& other) {
      return other.call.image == call.image && other.call.against == call.against;
    };
    if (failures.size() < kMostListed && call.image != call.against && std::ranges::none_of(failures, same)) {
      failures.push_back({std::move(call), ending});
    }
  };
  const auto pair_at = [&](std::uint64_t cell) {
    if (cell >= layout.cells())
      throw InputError("{}: damaged: it names a pair that does not exist", folder.journal().string());
    const auto [row, column] = layout.pair_at(cell);
    return Call{manifest.image(features[row]).path, manifest.image(features[column]).path};
  };
  for (const store::FaultRecord& fault : history.records.faults) {
    if (fault.round != 0 ||
        fault.blame != (history.finished.empty() ? store::Blame::suspected : store::Blame::charged))
      continue;
    add(fault.stage == store::StageId::extraction ? Call{manifest.image(images[fault.position]).path}
                                                  : pair_at(fault.position),
        fault.ending);
  }
  for (const store::FeatureRecord& feature : history.records.features) {
    if (feature.ending.failed()) add({manifest.image(feature.image).path}, feature.ending);
  }
  std::vector<float> buffer;
  for (const store::BatchRecord& batch : history.records.batches) {
    if (batch.failed_by_cause.empty() || failures.size() == kMostListed) continue;
    const auto scores = stored_scores(folder, history).read(batch.first, batch.count, buffer);
    for (std::size_t i = 0; i < scores.size() && failures.size() < kMostListed; ++i) {
      const algorithm::Cause cause = algorithm::cause_of_score(scores[i]);
      if (cause != algorithm::Cause::none) add(pair_at(batch.first + i), {algorithm::Step::verify, cause});
    }
  }
  return failures;
}

ImageId find_image(const database::Manifest& manifest, const std::string& name) {
  const fs::path full = fs::absolute(name).lexically_normal();
  const auto found = std::ranges::find_if(manifest.images, [&](const database::Image& image) {
    return image.path == name || manifest.full_path(image).lexically_normal() == full;
  });
  if (found == manifest.images.end())
    throw InputError("{}: the run has no such image; give its path as in {}", name, manifest.file.string());
  return ImageId{static_cast<std::uint32_t>(found - manifest.images.begin())};
}

std::string feature_of(const store::RunFolder& folder, const History& history,
                       const database::Manifest& manifest, const std::string& name) {
  const auto found =
      std::ranges::find(history.records.features, find_image(manifest, name), &store::FeatureRecord::image);
  if (found == history.records.features.end() || found->ending.failed())
    throw InputError("{}: the run has no feature of this image", name);
  return stored_feature(folder, *found);
}

void note_outcome(Replay& replay, const algorithm::Ending& ending, std::string success) {
  replay.failed = ending.failed();
  replay.outcome = replay.failed ? algorithm::describe(ending).en : std::move(success);
}

// As in the run, where the command does not say otherwise.
void complete_options(LibraryOptions& options, const History& history) {
  const Session& session = history.sessions.back();
  const results::Sandbox& sandbox = history.plan->sandbox;
  if (options.library.empty()) options.library = history.plan->is_reference ? kReference : session.library;
  if (!options.timeout) options.timeout = session.timeout;
  if (!options.memory_bytes) options.memory_bytes = session.memory_bytes;
  options.permissions.sandbox = options.permissions.sandbox && sandbox.enabled;
  options.permissions.network = options.permissions.network || sandbox.network;
  if (options.permissions.paths.empty())
    options.permissions.paths.assign(sandbox.allowed_paths.begin(), sandbox.allowed_paths.end());
}

}  // namespace

Replay replay(const fs::path& folder, const std::optional<Call>& chosen, LibraryOptions options,
              ReplayMode mode) {
  const store::RunFolder files = store::RunFolder::open(folder);
  const History history(store::Journal::open(files.journal()).read(), files.journal());
  if (!history.plan) throw InputError("{}: the run never began", folder.string());
  const database::Manifest manifest = stored_manifest(files, history);
  Replay replay{.failures = first_failures(files, history, manifest), .call = chosen};
  if (!replay.call && !replay.failures.empty()) replay.call = replay.failures.front().call;
  if (!replay.call) return replay;

  complete_options(options, history);
  if (mode == ReplayMode::only_prepare) options.permissions.sandbox = false;
  const Submission submission(options, secrets_of(manifest, {folder}));
  algorithm::LibraryLog log;
  algorithm::LocalStation station(submission.launch, cores_for_hosts().front(), log);
  const fs::path saved = fs::absolute(folder / "replay.call");
  replay.plain_command = algorithm::plain_command(submission.launch, saved);
  if (replay.call->against) {
    const std::string a = feature_of(files, history, manifest, replay.call->image);
    const std::string b = feature_of(files, history, manifest, *replay.call->against);
    replace_file(saved, algorithm::saved_call(a, b));
    if (mode == ReplayMode::call_in_sandbox) {
      const algorithm::Comparison again = station.compare_one(a, b);
      note_outcome(replay, again.ending, fmt::format("the score {}", again.score));
    }
  } else {
    const images::GreyImage picture =
        images::decode_file(manifest.full_path(manifest.image(find_image(manifest, replay.call->image))));
    const algorithm::ImageView image = views_of(std::span(&picture, 1))[0];
    replace_file(saved, algorithm::saved_call(image));
    if (mode == ReplayMode::call_in_sandbox) {
      const algorithm::Extraction again = station.extract_one(image);
      note_outcome(replay, again.ending, fmt::format("a feature of {} bytes", again.feature.size()));
    }
  }
  station.release();
  replay.output = station.last_output();
  return replay;
}

}  // namespace iriseval::evaluation
