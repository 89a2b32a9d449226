#include "documents/report/cells.hpp"
#include "documents/report/measures.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kTestResults{"Test methods and results", "检测方法与结果"};
constexpr Phrase kTimingSample{
    "Every image counted on the first page was used. For timing, {} images and {} feature files were drawn "
    "at random (8.6, 8.7).",
    "首页所列图像全部参与检测；计时子集为随机挑选的 {} 幅图像和 {} 个特征文件（8.6、8.7）。"};
constexpr Phrase kFteFormula{"FTE = images whose feature extraction failed / all images × 100%.",
                             "FTE = 提取特征失败的虹膜图像数 ÷ 总的虹膜图像数 × 100%。"};
constexpr Phrase kFarFormula{
    "FAR = impostor comparisons taken for genuine / all impostor comparisons × 100%.",
    "FAR = 误判为真实人比对的次数 ÷ 总的冒充者比对次数 × 100%。"};
constexpr Phrase kFrrFormula{
    "FRR = genuine comparisons taken for impostors / all genuine comparisons × 100%.",
    "FRR = 误判为冒充者比对的次数 ÷ 总的真实人比对次数 × 100%。"};
constexpr Phrase kEerFormula{"The error rate at which the FAR and FRR curves cross, as the threshold varies.",
                             "在不同阈值下，错误接受率和错误拒绝率曲线的相交点对应的错误率。"};
constexpr Phrase kEnrolFormula{
    "Mean enrolment time = total enrolment time / images of a random sample, on one thread, to 1 ms.",
    "平均注册时间 = 总注册时间 ÷ 虹膜图像子集的图像数。以单线程形式调用，结果精确到毫秒。"};
constexpr Phrase kCompareFormula{
    "Mean comparison time = total time in IR_Alg_IrisVerifyF / comparisons within a random sample, on one "
    "thread, to 1\u00a0µs.",
    "平均比对时间 = 总比对时间 ÷ 特征文件子集内的比对次数。以单线程形式调用，结果精确到微秒。"};
constexpr Phrase kFailedComparisons{
    "Comparisons that failed stay in the denominator, and no threshold accepts them.",
    "失败的比对仍计入分母，且在任何阈值下均按拒绝处理。"};
constexpr Phrase kTotalTime{"The total time was {} s, for {} comparisons.", "总比对时间 {} s，比对 {} 次。"};
constexpr Phrase kTotalImageTime{"The total time was {} s, for {} images.", "总注册时间 {} s，图像 {} 幅。"};
constexpr Phrase kCutShort{"{} sound calls, in batches that a fault cut short, are left out.",
                           "另有 {} 次正常调用因所在批次被故障中断而未计入。"};
constexpr Phrase kInterrupted{"The timing was interrupted and resumed.", "计时曾中断，后继续完成。"};
constexpr Phrase kMachineBusy{"The machine was busy with other work, so the time may be too long.",
                              "计时期间机器上有其他负载，结果可能偏大。"};
constexpr Phrase kFirstSightMeaning{
    "The time for features seen for the first time is the control's. In the standard's sample each feature "
    "is "
    "compared many times, and a library may keep work from one call to the next, so the mean stands.",
    "特征首次参与比对的用时取自对照试验。标准规定的计时子集中每个特征参与多次比对，算法库可以复用此前的运算，"
    "故比对时间仍以上述平均值为准。"};
constexpr Phrase kAtFixedFar{"FRR at fixed FARs", "给定错误接受率下的错误拒绝率"};
constexpr Phrase kGeneralisedMeaning{
    "The standard leaves failed images out of the FRR, so an algorithm gains by refusing hard ones. The "
    "generalised FRR, which goes beyond the standard, counts their genuine pairs as rejected.",
    "标准规定的 FRR "
    "不计入注册失败的图像，算法拒收困难图像反而有利。广义错误拒绝率是标准之外的指标，把这些图像的真实人比对一"
    "律计为拒绝。"};
constexpr Phrase kDrawingDet{"DET curve", "DET 曲线的绘制"};
constexpr Phrase kDetCaption{
    "In the grey region a rate rests on too few errors to be sure of. det.csv holds every corner of the "
    "curve.",
    "灰色区域内错误次数过少，比率不够可靠。曲线的全部折点见 det.csv。"};
constexpr Phrase kUncertainty{"Uncertainty", "测量不确定度"};
constexpr Phrase kSeparator{"  ·  ", "；"};
}  // namespace say

namespace {

void add_measure(Document& document, const Measure& measure, const Phrase& formula, const Text& remark = {}) {
  document.add(Heading{Level::section, measure.name, verbatim(std::string(measure.clause))});
  document.add(Paragraph{formula()});
  document.add(
      Banner{Style::plain, measure.value, joined(measure.interval(), say::kSeparator, measure.basis)});
  document.add(Paragraph{joined(remark, kNextSentence, measure.range)});
}

Text failures_among(const results::Comparisons& comparisons) {
  return comparisons.failed == 0 ? Text{} : say::kFailedComparisons();
}

Text remarks_on(const results::TimedCalls& calls, const Phrase& total) {
  if (calls.count == 0) return {};
  Text remarks =
      total(significant(std::chrono::duration<double>(calls.total).count(), 5), grouped(calls.count));
  if (calls.left_out > 0) remarks = joined(remarks, kNextSentence, say::kCutShort(grouped(calls.left_out)));
  if (calls.interrupted) remarks = joined(remarks, kNextSentence, say::kInterrupted());
  if (calls.machine_busy) remarks = joined(remarks, kNextSentence, say::kMachineBusy());
  if (calls.first_sight) remarks = joined(remarks, kNextSentence, say::kFirstSightMeaning());
  return remarks;
}

void add_fixed_fars(Document& document, const results::Accuracy& accuracy) {
  document.add(Heading{Level::section, say::kAtFixedFar()});
  add_point_table(document, accuracy.operating_points, accuracy, {}, "table.fixed_far");
  const Text out_of_reach = why_absent(accuracy, "operating_points");
  if (accuracy.operating_points.empty())
    return document.add(Banner{Style::plain, say::kNotMeasurable(), out_of_reach});
  document.add(SmallPrint{
      joined(out_of_reach, kNextSentence, accuracy.is_run() ? say::kGeneralisedMeaning() : Text{})});
}

void add_det(Document& document, const results::Accuracy& accuracy) {
  document.add(Heading{Level::section, say::kDrawingDet(), verbatim("8.8")});
  if (accuracy.det.empty())
    return document.add(Banner{Style::plain, say::kNotMeasurable(), why_absent(accuracy, "eer")});
  document.add(Figure{det_plot(accuracy), joined(say::kZeroLane(), kNextSentence, say::kDetCaption())});
}

}  // namespace

void add_test_results(Document& document, const results::Results& results) {
  const results::Accuracy& accuracy = results.accuracy;
  const Measures measures(results);
  document.add(Heading{Level::part, say::kTestResults(), say::kNumberedClause(8)});
  if (const auto& run = results.run; run && !is_quick(results))
    document.add(Paragraph{
        say::kTimingSample(grouped(run->timing.enrol.sample), grouped(run->timing.compare.sample))});
  if (results.run) add_measure(document, measures.fte, say::kFteFormula);
  add_measure(document, measures.far, say::kFarFormula, failures_among(accuracy.impostor));
  add_measure(document, measures.frr, say::kFrrFormula, failures_among(accuracy.genuine));
  document.add(Paragraph{measures.threshold});
  add_fixed_fars(document, accuracy);
  add_measure(document, measures.eer, say::kEerFormula);
  if (results.run) {
    const results::Timing& timing = results.run->timing;
    add_measure(document, measures.enrol_time, say::kEnrolFormula,
                remarks_on(timing.enrol, say::kTotalImageTime));
    add_measure(document, measures.compare_time, say::kCompareFormula,
                remarks_on(timing.compare, say::kTotalTime));
  }
  add_det(document, accuracy);
  if (accuracy.interval_method != Text{}) {
    document.add(Heading{Level::section, say::kUncertainty()});
    document.add(Paragraph{accuracy.interval_method});
  }
}

}  // namespace iriseval::report
