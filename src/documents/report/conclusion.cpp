#include <algorithm>

#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kConforming{"This was a conforming GB/T 41989-2022 test.",
                             "本次检测符合 GB/T 41989—2022 的规定。"};
constexpr Phrase kNotConforming{"This was not a conforming GB/T 41989-2022 test.",
                                "本次检测的条件不符合 GB/T 41989—2022 的规定。"};
constexpr Phrase kScoresOnly{"This is not a GB/T 41989-2022 test.",
                             "本报告不是 GB/T 41989—2022 规定的检测。"};
constexpr Phrase kScoresOnlyMeaning{
    "The scores were supplied as files. The rates follow clause 8, but no database or library was examined.",
    "分数以文件形式提供。各比率按第8章计算，但未核查测试库，也未调用被测试算法。"};
constexpr Phrase kLearnt{
    "The library scored better in the test than when a sample of the pairs was repeated in fresh processes, "
    "which shows that it used what it had seen in earlier calls. The figures are given for the record only. "
    "The report describes this under “Control”.",
    "算法库在检测中给出的分数，优于抽取部分图像对在全新进程中复测的分数，表明其利用了此前调用的信息。"
    "所列数据仅作记录，不得用于评价。详见报告“对照试验”一节。"};
constexpr Phrase kNoPass{"No limit is passed", "不能判为合格"};
constexpr Phrase kInvalidPassesNothing{"Invalid results meet no limit, whatever their values.",
                                       "结果无效，无论数值如何，均不满足任何限值。"};
constexpr Phrase kUpperEnd{"up to {}", "区间上限 {}"};
constexpr Phrase kMissed{"{} {} (limit {})", "{} {}（限值 {}）"};
constexpr Phrase kDeviationCount{"Deviations from the method: {}.", "对检测方法共有 {} 项偏离。"};
constexpr Phrase kTheLabs{"that the lab set", "实验室"};
constexpr Phrase kAllLimitsMet{"Every limit {1} is met ({0} of {0}).",
                               "所检 {0} 个项目均满足{1}规定的技术要求。"};
constexpr Phrase kLimitsMissed{"These limits {1} are not met: {0}.",
                               "下列项目不满足{1}规定的技术要求：{0}。"};
constexpr Phrase kNoLimits{"No limits were set, so this report gives no pass or fail.",
                           "未规定技术要求，本报告仅提供检测数据，不作合格判定。"};
constexpr Phrase kNotJudged{"Figures only", "不作判定"};
constexpr Phrase kLimitsMet{"Limits met", "满足技术要求"};
constexpr Phrase kWithoutConforming{"{}, in a test that does not conform", "{}（检测条件不符合标准）"};
constexpr Phrase kNoPassUnderStandard{"So this is no pass under that standard.",
                                      "因此不能据此按该标准判为合格。"};
}  // namespace say

namespace {

Text conformity_of(const results::Results& results) {
  if (!results.run) return joined(say::kScoresOnly(), kNextSentence, say::kScoresOnlyMeaning());
  if (results.conforms()) return say::kConforming();
  const auto quick = std::ranges::find(results.deviations, "quick", &Note::id);
  if (quick != results.deviations.end()) return joined(say::kNotConforming(), kNextSentence, quick->text);
  const std::size_t count = deviations_in_words(results).size();
  return joined(say::kNotConforming(), kNextSentence, count > 0 ? say::kDeviationCount(count) : Text{});
}

Text limits_in_words(const results::Results& results) {
  if (!results.verdict) return say::kNoLimits();
  if (!results.valid()) return say::kInvalidPassesNothing();
  const Text& source = results.paperwork.limits_source;
  const Text whose = source == Text{} ? say::kTheLabs() : bilingual("of {}", "{}", source);
  if (results.verdict->pass) return say::kAllLimitsMet(results.verdict->checks.size(), whose);
  Text missed;
  for (const results::LimitCheck& check : results.verdict->checks) {
    if (check.pass) continue;
    const Text judged = against_limit(check, check.judged);
    missed =
        joined(missed, kSemicolon,
               say::kMissed(check.measure,
                            check.judged && check.judged != check.measured ? say::kUpperEnd(judged) : judged,
                            limit_text(check)));
  }
  return say::kLimitsMissed(missed, whose);
}

}  // namespace

std::optional<Banner> invalidity_of(const results::Results& results) {
  if (results.valid()) return std::nullopt;
  return Banner{Style::bad, say::kInvalid(), say::kLearnt()};
}

std::string limit_text(const results::LimitCheck& check) {
  using enum results::Unit;
  if (check.unit == fraction) return plain_percent(check.limit);
  return plain(check.limit) + (check.unit == milliseconds ? " ms" : " µs");
}

Text against_limit(const results::LimitCheck& check, const std::optional<double>& value) {
  if (!value) return say::kNotMeasurable();
  int digits = 3;
  while (*value != check.limit && digits < 12 &&
         significant(*value, digits) == significant(check.limit, digits))
    ++digits;
  return verbatim(quantity(*value, check.unit, digits));
}

Banner conclusion_of(const results::Results& results) {
  const Text text = joined(limits_in_words(results), kNextSentence, conformity_of(results));
  const auto& verdict = results.verdict;
  if (!results.valid()) return {Style::bad, verdict ? say::kNoPass() : say::kInvalid(), text};
  const bool deviates = results.run && !results.conforms();
  const auto titled = [&](const Phrase& title) {
    return deviates ? say::kWithoutConforming(title()) : title();
  };
  if (!verdict) return {deviates ? Style::doubtful : Style::plain, titled(say::kNotJudged), text};
  if (!verdict->pass) return {Style::bad, titled(say::kFail), text};
  if (results.conforms()) return {Style::good, say::kPass(), text};
  return {Style::doubtful, titled(say::kLimitsMet), joined(text, kNextSentence, say::kNoPassUnderStandard())};
}

}  // namespace iriseval::report
