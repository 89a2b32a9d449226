#include "documents/report/cells.hpp"

#include <algorithm>
#include <cctype>

#include "base/mapped.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kFewErrorsNote{
    "†\u00a0The errors come from fewer than 30 distinct pairs or images, so the rate is rough.",
    "†\u00a0错误来自不足 30 对（幅）不同的图像，该比率仅供参考。"};
constexpr Phrase kNoErrorsNote{
    "‡\u00a0No error was seen. The interval takes distinct pairs or images as independent; a bound per "
    "person "
    "takes each person as one trial.",
    "‡\u00a0未观测到错误。置信区间假定各对（幅）图像相互独立；“按人计”的上限把每人视为一次试验。"};
constexpr Phrase kFewErrorsBriefly{"†\u00a0Rests on few errors.", "†\u00a0错误次数少，仅供参考。"};
constexpr Phrase kNoErrorsBriefly{"‡\u00a0No error seen; the interval assumes independence.",
                                  "‡\u00a0未观测到错误，置信区间假定相互独立。"};
constexpr Phrase kCoversPeople{"The intervals cover the choice of people", "置信区间反映采集对象的抽样误差"};
constexpr Phrase kCoversComparisons{"The intervals cover the choice of comparisons, taken as independent",
                                    "置信区间反映比对的抽样误差（假定各次比对相互独立）"};
constexpr Phrase kThresholdFixed{"{}, with the threshold held fixed.", "{}，阈值视为固定。"};
constexpr Phrase kThresholdEstimated{"{}; for {}, also that the threshold was found from the same data.",
                                     "{}；{} 的区间还计入由同一批数据确定阈值的不确定度。"};
constexpr Phrase kPerPerson{"(per person ≤ {})", "（按人计 ≤ {}）"};
constexpr Phrase kSentence{"{}.", "{}。"};
constexpr Phrase kAtAThreshold{"at threshold {}", "阈值 {}"};
constexpr Phrase kAtNoThreshold{"at the threshold that accepts nothing", "无满足条件的阈值"};
constexpr Phrase kMet{"Met", "符合"};
constexpr Phrase kNotMet{"Not met", "不符合"};
constexpr Phrase kAttested{"Attested", "实验室声明"};
constexpr Phrase kUnknown{"Unknown", "未知"};
}  // namespace say

namespace {

bool has_no_errors(const results::Rate& rate) { return rate.trials > 0 && rate.errors == 0; }
bool has_few_errors(const results::Rate& rate) { return rate.errors > 0 && rate.few_errors; }

Text explain_marks(std::span<const results::Rate> rates, const Phrase& few, const Phrase& none) {
  return joined(std::ranges::any_of(rates, has_few_errors) ? few() : Text{}, kNextSentence,
                std::ranges::any_of(rates, has_no_errors) ? none() : Text{});
}

}  // namespace

Cell unmeasured(Text reason) { return {say::kNotMeasurable(), Style::plain, std::move(reason)}; }

Text why_absent(const results::Accuracy& accuracy, std::string_view id) {
  const auto found = std::ranges::find(accuracy.not_measurable, id, &Note::id);
  if (found == accuracy.not_measurable.end() || found->text.en.empty()) return {};
  Text reason = found->text;
  reason.en.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(reason.en.front())));
  return reason.en.ends_with('.') ? reason : say::kSentence(reason);
}

Text counts(const results::Rate& rate) {
  return bilingual("{} / {}", "{} / {}", grouped(rate.errors), grouped(rate.trials));
}

std::string marked_percent(const results::Rate& rate) {
  return percent(rate.value().value()) + (has_no_errors(rate) ? " ‡" : has_few_errors(rate) ? " †" : "");
}

Text interval_text(const results::Rate& rate) { return rate.interval ? percent(*rate.interval) : Text{}; }

Text per_person_text(const results::Rate& rate) {
  return rate.per_person_bound ? say::kPerPerson(percent(*rate.per_person_bound)) : Text{};
}

Cell rate_cell(const results::Rate& rate, const Text& why_no_trials) {
  if (rate.trials == 0) return unmeasured(why_no_trials);
  const Text uncertainty = joined(interval_text(rate), kNewLine, per_person_text(rate));
  return {marked_percent(rate), Style::number, joined(counts(rate), kNewLine, uncertainty)};
}

Text what_intervals_cover(const results::Accuracy& accuracy, const Text& estimated) {
  const Text sampling = accuracy.people ? say::kCoversPeople() : say::kCoversComparisons();
  return estimated == Text{} ? say::kThresholdFixed(sampling) : say::kThresholdEstimated(sampling, estimated);
}

Text footnotes(std::span<const results::Rate> rates) {
  return explain_marks(rates, say::kFewErrorsNote, say::kNoErrorsNote);
}

Text short_footnotes(std::span<const results::Rate> rates) {
  return explain_marks(rates, say::kFewErrorsBriefly, say::kNoErrorsBriefly);
}

Text threshold_text(const results::Threshold& threshold, const results::Accuracy& accuracy) {
  if (!threshold) return say::kAcceptsNothing();
  return bilingual("{1} {0}", "{0}", score_text(*threshold, accuracy.is_run()),
                   accuracy.direction == ScoreDirection::distance ? "≤" : "≥");
}

Text match_rule(const results::Accuracy& accuracy) {
  return accuracy.direction == ScoreDirection::distance ? bilingual("", "（距离不大于阈值判为匹配）")
                                                        : bilingual("", "（相似度不小于阈值判为匹配）");
}

Text at_threshold(const results::Threshold& threshold, const results::Accuracy& accuracy) {
  return threshold ? say::kAtAThreshold(threshold_text(threshold, accuracy)) : say::kAtNoThreshold();
}

Cell status_cell(results::CheckStatus status) {
  using enum results::CheckStatus;
  if (status == pass) return {say::kMet(), Style::good};
  if (status == attested) return {say::kAttested(), Style::good};
  if (status == fail) return {say::kNotMet(), Style::bad};
  return {say::kUnknown(), Style::doubtful};
}

Cell supplied(const Text& text) { return {text, text == Text{} ? Style::blank : Style::plain}; }

List list_of(std::span<const Note> notes, std::string name) {
  return {.items = mapped(notes, &Note::text), .name = std::move(name)};
}

Text algorithm_name(const results::AlgorithmRecord& algorithm) {
  return algorithm.is_reference ? say::kReferenceAlgorithm() : verbatim(algorithm.library.name);
}

}  // namespace iriseval::report
