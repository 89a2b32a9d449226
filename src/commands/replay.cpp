#include "commands/replay.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "hosting/station/input_layout.hpp"
#include "images/decode.hpp"
#include "run/plan/earlier_options.hpp"
#include "run/plan/submission.hpp"
#include "run/plan/test_images.hpp"
#include "run/store/evidence.hpp"
#include "run/store/journal.hpp"

namespace iriseval::commands {
namespace {

constexpr std::size_t kMostListed = 20;

// Faults first, as a debugger helps most with them; those of a run that stopped early are only suspected.
std::vector<FailedCall> first_failures(const store::RunFolder& folder, const run::History& history,
                                       const database::Manifest& manifest) {
  const std::vector<ImageId> images = history.extraction_order();
  const std::vector<ImageId> features = history.comparison_order();
  const store::ScoreLayout layout = history.score_layout();
  std::vector<FailedCall> failures;
  const auto add = [&](Call call, const hosting::Outcome& outcome) {
    const auto same = [&](const FailedCall& other) {
      return other.call.image == call.image && other.call.against == call.against;
    };
    if (failures.size() < kMostListed && call.image != call.against && std::ranges::none_of(failures, same)) {
      failures.push_back({std::move(call), outcome});
    }
  };
  const auto pair_at = [&](std::uint64_t cell) {
    if (cell >= layout.cells())
      throw InputError(folder.journal(), bilingual("damaged: it names a pair that does not exist",
                                                   "文件已损坏：其中记录了不存在的比对"));
    const auto [row, column] = layout.pair_at(cell);
    return Call{manifest.image(features[row]).path, manifest.image(features[column]).path};
  };
  for (const store::FaultRecord& fault : history.records.faults) {
    if (fault.round != 0 ||
        fault.blame != (history.finished.empty() ? store::Blame::suspected : store::Blame::charged))
      continue;
    add(fault.stage == store::StageId::extraction ? Call{manifest.image(images[fault.position]).path}
                                                  : pair_at(fault.position),
        fault.outcome);
  }
  for (const store::FeatureRecord& feature : history.records.features) {
    if (feature.outcome.failed()) add({manifest.image(feature.image).path}, feature.outcome);
  }
  std::vector<float> buffer;
  for (const store::BatchRecord& batch : history.records.batches) {
    if (batch.failed_by_cause.empty() || failures.size() == kMostListed) continue;
    const auto scores = run::stored_scores(folder, history).read(batch.first, batch.count, buffer);
    for (std::size_t i = 0; i < scores.size() && failures.size() < kMostListed; ++i) {
      const hosting::Cause cause = hosting::cause_of_score(scores[i]);
      if (cause != hosting::Cause::none) add(pair_at(batch.first + i), {hosting::Step::verify, cause});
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
    throw InputError(name,
                     bilingual("the run has no such image; give its path as in {}",
                               "该检测中没有这幅图像；请按 {} 中的写法给出路径", manifest.file.string()));
  return ImageId{static_cast<std::uint32_t>(found - manifest.images.begin())};
}

std::string feature_of(const store::RunFolder& folder, const run::History& history,
                       const database::Manifest& manifest, const std::string& name) {
  const auto found =
      std::ranges::find(history.records.features, find_image(manifest, name), &store::FeatureRecord::image);
  if (found == history.records.features.end() || found->outcome.failed())
    throw InputError(name, bilingual("the run has no feature of this image", "该检测中没有这幅图像的特征"));
  return run::stored_feature(folder, *found);
}

void note_outcome(Replay& replay, const hosting::Outcome& outcome, Text success) {
  replay.failed = outcome.failed();
  replay.outcome = replay.failed ? hosting::describe(outcome) : std::move(success);
}

// `database` is a manifest, or the folder that holds it or the images.
fs::path image_folder(const fs::path& database) {
  if (!fs::exists(database))
    throw InputError("--database " + database.string(),
                     bilingual("no such file or folder", "文件或文件夹不存在"));
  return fs::is_directory(database) ? absolute_name(database) : database::read_manifest(database).folder;
}

images::GreyImage picture_of_the_run(const run::History& history, const database::Manifest& manifest,
                                     ImageId image) {
  const fs::path file = manifest.full_path(manifest.image(image));
  if (!fs::exists(file)) {
    throw InputError(file,
                     bilingual("no such file; if the images have moved, give their place with --database",
                               "文件不存在；如图像已移动，请用 --database 指定其位置"));
  }
  if (sha256_of_file(file) != history.records.images[index_of(image)].sha256) {
    throw InputError(
        file, bilingual("the image has changed since the run; give the run's own images with --database",
                        "该图像在检测之后已改变；请用 --database 指定检测所用的图像"));
  }
  return images::decode_file(file);
}

// Another build is allowed, but must not be taken for the run's.
void announce_another_build(const run::Plan& plan, const fs::path& library, const Observer& observer) {
  if (std::ranges::find(plan.files, plan.library, &results::FileIdentity::name)->sha256 ==
      hex(sha256_of_file(library)))
    return;
  observer.announce(bilingual("{} is not the build that the run tested.", "{} 不是该检测所用的算法库版本。",
                              library.string()));
}

}  // namespace

Replay replay(const ReplayOptions& options, const Observer& observer) {
  const fs::path& folder = options.folder;
  const store::RunFolder files = store::RunFolder::open(folder);
  const run::History history(store::Journal::open(files.journal()).read(), files.journal());
  if (!history.plan) throw InputError(folder, bilingual("the run never began", "该检测从未开始"));
  database::Manifest manifest = run::stored_manifest(files, history);
  if (!options.database.empty()) manifest.folder = image_folder(options.database);
  Replay replay{.failures = first_failures(files, history, manifest)};
  if (!replay.failures.empty()) replay.call = replay.failures.front().call;
  if (!options.call.image.empty()) replay.call = options.call;
  if (!replay.call) return replay;

  run::RunOptions test{.algorithm = options.algorithm, .database = options.database};
  run::take_options(test, history, run::Sequel::replay);
  run::LibraryOptions& library = test.algorithm;
  if (library.library != run::kReference && !fs::exists(library.library)) {
    throw InputError(library.library,
                     bilingual("no such file; if the library has moved, give its place with --algorithm",
                               "文件不存在；如算法库已移动，请用 --algorithm 指定其位置"));
  }
  if (options.plain) library.permissions.sandbox = false;
  const run::Submission submission(library, run::secrets_of(manifest, {folder, test.database}), {}, observer);
  announce_another_build(*history.plan, submission.library, observer);
  hosting::LibraryLog log;
  const auto station = submission.one_station(log, observer);
  const fs::path saved = fs::absolute(folder / "replay.call");
  replay.plain_command = hosting::plain_command(submission.launch, saved);
  if (replay.call->against) {
    const std::string a = feature_of(files, history, manifest, replay.call->image);
    const std::string b = feature_of(files, history, manifest, *replay.call->against);
    replace_file(saved, hosting::saved_call(a, b));
    if (!options.plain) {
      const hosting::Comparison again = station->compare_one(a, b);
      note_outcome(replay, again.outcome, bilingual("the score {}", "比对分数 {}", again.score));
    }
  } else {
    const images::GreyImage picture =
        picture_of_the_run(history, manifest, find_image(manifest, replay.call->image));
    const hosting::ImageView image = run::views_of(std::span(&picture, 1))[0];
    replace_file(saved, hosting::saved_call(image));
    if (!options.plain) {
      const hosting::Extraction again = station->extract_one(image);
      note_outcome(replay, again.outcome,
                   bilingual("a feature of {} bytes", "得到 {} 字节的特征", again.feature.size()));
    }
  }
  station->release();
  replay.output = station->host_state().last_output;
  return replay;
}

}  // namespace iriseval::commands
