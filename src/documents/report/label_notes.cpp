#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"

namespace iriseval::report {
namespace {

Text rate_with_counts(const results::Rate& rate) {
  return bilingual("{} ({} of {})", "{}（{}/{}）", percent(rate.value().value_or(0)), grouped(rate.errors),
                   grouped(rate.trials));
}

Text headline_in_words(const results::OperatingPoint& point) {
  if (point.far_target) {
    return bilingual("the FRR at a FAR of at most {1} is {0}", "FAR 不大于 {1} 时 FRR 为 {0}",
                     rate_with_counts(point.frr), plain_percent(*point.far_target));
  }
  return bilingual("the FRR at the given threshold is {} and the FAR {}", "给定阈值下 FRR 为 {}、FAR 为 {}",
                   rate_with_counts(point.frr), rate_with_counts(point.far));
}

Note note_on_suspicions(const results::Results& results) {
  const auto& aside = results.suspicions_set_aside;
  return {"open_suspicions",
          bilingual("Suspected label errors that the lab has not yet decided: {}.{}",
                    "有 {} 处疑似标注错误尚待实验室处理。{}", grouped(results.open_suspicions),
                    aside ? bilingual(" With the pairs in doubt set aside, {}.", "不计存疑的比对，{}。",
                                      headline_in_words(*aside))
                          : Text{})};
}

Note note_on_exclusions(std::uint64_t count, const results::BeforeExclusions& before) {
  const Text verdict = !before.pass   ? Text{}
                       : *before.pass ? bilingual("the limits are met", "限值判定为合格")
                                      : bilingual("the limits are not met", "限值判定为不合格");
  const Text figures = joined(
      {bilingual("the FTE is {}", "FTE 为 {}", rate_with_counts({before.failed_images, before.images})),
       before.headline ? headline_in_words(*before.headline) : Text{},
       before.eer ? bilingual("the EER is {}", "EER 为 {}", percent(*before.eer)) : Text{}, verdict},
      kSemicolon);
  return {"excluded_after_run",
          bilingual("Images that the lab excluded after the run had begun: {}. With them, {}.",
                    "检测开始后，实验室剔除了 {} 幅图像。剔除前，{}。", grouped(count), figures)};
}

}  // namespace

std::vector<Note> label_notes(const results::Results& results) {
  std::vector<Note> notes;
  if (results.open_suspicions > 0) notes.push_back(note_on_suspicions(results));
  if (results.corrections && results.before_exclusions)
    notes.push_back(note_on_exclusions(results.corrections->excluded_after_run, *results.before_exclusions));
  return notes;
}

std::vector<Note> all_findings(const results::Results& results) {
  std::vector<Note> notes = label_notes(results);
  notes.insert(notes.end(), results.findings.begin(), results.findings.end());
  return notes;
}

}  // namespace iriseval::report
