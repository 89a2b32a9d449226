#include <algorithm>
#include <set>

#include "run/measure/remarks.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kRestarts{
    "restarts",
    "Restarts of a host after a fault that did not recur in a fresh host, alone: {}. Those faults are "
    "charged to no image or pair.",
    "宿主进程因故障重启 {} 次，这些故障在全新的宿主进程中单独重试时未再出现，未计入任何图像或比对。"};
constexpr Phrase kGivenUp{
    "given_up",
    "The lab ended the comparisons of a feature that had crashed or hung the library every time. {} pairs "
    "were not called and count as failed, so the FAR may be too low and the FRR too high.",
    "有特征每次比对均使算法库崩溃或无响应，实验室终止了其比对。{} "
    "次比对未调用而直接计为失败，因此错误接受率可能偏低，错误拒绝率可能偏高。"};
constexpr Phrase kControlIncomplete{
    "control_incomplete",
    "{} of the control's {} pairs could not be repeated, because the library failed on images that it had "
    "extracted in the run.",
    "对照样本的 {1} 次比对中有 {0} 次无法重做：检测中提取成功的图像在重做时提取失败。"};
constexpr Phrase kAllImagesFailed{
    "every_image_failed",
    "The library failed on every image. If its success code or argument lists are not those of irisrec.h, it "
    "needs a shim.",
    "算法库对所有图像均提取失败。如其成功返回值或参数表与 irisrec.h 不同，应通过适配层（shim）接入。"};
constexpr Phrase kWorseThanChance{
    "worse_than_chance",
    "Impostor pairs scored better than genuine pairs. If the scores are read the wrong way round, `iriseval "
    "report --score` corrects that.",
    "冒充者比对的分数优于真实人比对。如分数方向判断有误，可用 `iriseval report --score` 更正。"};
constexpr Phrase kCopies{"identical_images", "Image files that are exact copies of others: {}.",
                         "有 {} 个图像文件与其他文件完全相同。"};

void add_corrections(const results::CorrectionCounts& counts, std::vector<Note>& notes) {
  constexpr Phrase kRelabelled{
      "corrected_labels",
      "The figures follow the lab's corrections of the labels. Images with another person or eye: {}{}.",
      "结果按实验室更正后的标注计算，其中 {} 幅图像的采集对象或眼别有变{}。"};
  constexpr Phrase kMerged{", counting those of the ids merged into others: {}",
                           "（含并入其他编号的 {} 个编号的图像）"};
  constexpr Phrase kExcluded{"excluded_images",
                             "Images that the lab excluded from the database before this run: {}.",
                             "本次检测开始前，实验室已从测试库中剔除 {} 幅图像。"};
  constexpr Phrase kDismissed{"dismissed_suspicions", "Suspected label errors that the lab dismissed: {}.",
                              "实验室已排除 {} 处疑似标注错误。"};
  if (counts.relabelled_images > 0)
    notes.push_back(kRelabelled.note(grouped(counts.relabelled_images),
                                     counts.merged_ids > 0 ? kMerged(counts.merged_ids) : Text{}));
  if (counts.excluded_before_run > 0) notes.push_back(kExcluded.note(grouped(counts.excluded_before_run)));
  if (counts.dismissed_suspicions > 0) notes.push_back(kDismissed.note(grouped(counts.dismissed_suspicions)));
}

}  // namespace

std::vector<Note> findings_of(const FinishedRun& run, const results::Results& results) {
  const History& history = run.history();
  std::vector<Note> notes;
  if (results.corrections) add_corrections(*results.corrections, notes);
  if (run.scores().images().empty()) notes.push_back(kAllImagesFailed.note());
  if (is_worse_than_chance(results.accuracy)) notes.push_back(kWorseThanChance.note());
  std::set<Digest> distinct;
  const std::size_t images = run.manifest().images.size();
  for (std::uint32_t image = 0; image < images; ++image)
    distinct.insert(history.records.images[index_of(run.tested_id(ImageId{image}))].sha256);
  if (const auto copies = images - distinct.size(); copies > 0) notes.push_back(kCopies.note(copies));

  notes.insert(notes.end(), history.plan->probe_findings.begin(), history.plan->probe_findings.end());
  notes.insert(notes.end(), history.findings.begin(), history.findings.end());
  if (results.run->restarts > 0) notes.push_back(kRestarts.note(results.run->restarts));
  for (const results::FailureCount& failure : results.run->failures) {
    if (failure.cause.id == kGivenUp.id) notes.push_back(kGivenUp.note(failure.count));
  }
  for (const ControlSample& sample : history.control) {
    const std::size_t lost =
        std::ranges::count_if(sample.pairs, [](const ControlPair& pair) { return pair.repeats.empty(); });
    if (4 * lost <= sample.pairs.size()) continue;
    notes.push_back(kControlIncomplete.note(lost, sample.pairs.size()));
    break;
  }
  std::ranges::move(timing_findings(history), std::back_inserter(notes));
  return notes;
}

bool is_worse_than_chance(const results::Accuracy& accuracy) {
  const auto& genuine = accuracy.genuine.mean;
  const auto& impostor = accuracy.impostor.mean;
  // Failed comparisons raise the EER too, whichever way the scores are read.
  const bool reversed =
      genuine && impostor &&
      (accuracy.direction == ScoreDirection::similarity ? *genuine < *impostor : *genuine > *impostor);
  return reversed && accuracy.eer > 0.6 && (!accuracy.eer_interval || accuracy.eer_interval->low > 0.5);
}

}  // namespace iriseval::run
