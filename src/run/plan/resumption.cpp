#include "run/plan/resumption.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "run/store/evidence.hpp"

namespace iriseval::run {
namespace {

std::string row_of(const database::Manifest& manifest, std::uint32_t image) {
  return database::to_csv(database::subset(manifest, {ImageId{image}}));
}

}  // namespace

Changes changed_library(const Plan& before, const Plan& now) {
  if (before.library != now.library)
    return {
        bilingual("the library was {} and is now {}", "算法库原为 {}，现为 {}", before.library, now.library)};
  std::map<std::string, std::string> digests;
  for (const results::FileIdentity& file : now.files) digests[file.name] = file.sha256;
  Changes changes;
  if (before.emulator != now.emulator) {
    const auto manner = [](const Plan& plan) {
      return plan.emulator.empty() ? bilingual("natively", "直接运行")
                                   : bilingual("under {}", "通过 {} 运行", plan.emulator);
    };
    changes.push_back(bilingual("the library ran {}, and would now run {}; check --on",
                                "算法库原为{}，现为{}；请核对 --on", manner(before), manner(now)));
  }
  if (before.shim.value_or(results::FileIdentity{}).sha256 !=
      now.shim.value_or(results::FileIdentity{}).sha256)
    changes.push_back(bilingual("the shim has changed", "适配层已改变"));
  for (const results::FileIdentity& file : before.files) {
    if (fs::path(file.name).is_absolute() && fs::exists(file.name))
      digests[file.name] = identify({}, file.name).sha256;
    const auto found = digests.find(file.name);
    if (found == digests.end()) {
      changes.push_back(bilingual("the library's file {} is missing", "算法库的文件 {} 缺失", file.name));
    } else if (found->second != file.sha256 && before.is_reference && file.name == before.library) {
      changes.push_back(
          bilingual("it began with another version of the reference algorithm, whose features and scores "
                    "do not mix with this one's; only the iriseval that began it can finish it",
                    "该检测开始时使用的是另一版本的参考算法，其特征和比对分数不能与本版本的混用；"
                    "只有开始该检测的那一版 iriseval 才能将其完成"));
    } else if (found->second != file.sha256) {
      changes.push_back(bilingual("the library's file {} has changed", "算法库的文件 {} 已改变", file.name));
    }
  }
  return changes;
}

Changes changed_manifest(const database::Manifest& before, const database::Manifest& now) {
  if (database::to_csv(before) == database::to_csv(now)) return {};
  if (before.images.size() != now.images.size()) {
    return {bilingual("the manifest {} had {} images and now has {}", "清单 {} 原有 {} 幅图像，现有 {} 幅",
                      now.file.string(), before.images.size(), now.images.size())};
  }
  std::uint32_t image = 0;
  while (image + 1 < now.images.size() && row_of(before, image) == row_of(now, image)) ++image;
  return {bilingual(
      "the manifest differs at {}, the row of {}; `iriseval db correct` corrects labels without a new run",
      "清单在 {}（{} 所在行）处不同；用 `iriseval db correct` 即可更正标注，无需重新检测",
      now.place_of(now.images[image]), now.images[image].path)};
}

Changes changed_images(const History& history, const database::Manifest& manifest, const TestImages& images) {
  Changes changes;
  for (const store::ImageRecord& image : history.records.images) {
    if (images.digest(image.image) == image.sha256) continue;
    changes.push_back(bilingual("the image {} has changed", "图像 {} 已改变",
                                manifest.full_path(manifest.image(image.image)).string()));
  }
  return changes;
}

void refuse_changes(const Changes& changes, const Text& refusal, const Text& way_out) {
  if (changes.empty()) return;
  throw InputError(bilingual("{}:\n  {}\n{}", "{}：\n  {}\n{}", refusal,
                             joined(first_few(changes), {"\n  ", "\n  "}), way_out));
}

bool reconsider_limits(const History& history, const hosting::Limits& limits, store::Journal& journal) {
  const Session& last = history.sessions.back();
  store::Records verdicts;
  for (const store::FaultRecord& fault : history.records.faults) {
    const bool grown =
        (fault.outcome.cause == hosting::Cause::timeout && limits.timeout > last.timeout) ||
        (fault.outcome.cause == hosting::Cause::memory && limits.memory_bytes > last.memory_bytes);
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

  journal.forget({.batches = std::move(damaged)});
  return true;
}

}  // namespace iriseval::run
