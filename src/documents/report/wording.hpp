#pragma once

#include "base/text.hpp"

namespace iriseval::report {

// With `separator` between them, unless one is empty.
inline Text joined(const Text& first, const Phrase& separator, const Text& second) {
  return iriseval::joined({first, second}, separator);
}
using iriseval::joined;

// Phrases that several parts share; each file keeps its own in this namespace too. The Chinese terms are the
// standard's own.
namespace say {
inline constexpr Phrase kLabelled{"{}: {}", "{}：{}"};

inline constexpr Phrase kFte{"Failure-to-enrol rate (FTE)", "注册失败率（FTE）"};
inline constexpr Phrase kFar{"False accept rate (FAR)", "错误接受率（FAR）"};
inline constexpr Phrase kFrr{"False reject rate (FRR)", "错误拒绝率（FRR）"};
inline constexpr Phrase kEer{"Equal error rate (EER)", "等错误率（EER）"};
inline constexpr Phrase kEnrolTime{"Enrolment time", "注册时间"};
inline constexpr Phrase kCompareTime{"Comparison time", "比对时间"};
inline constexpr Phrase kGeneralisedFrr{"Generalised FRR", "广义错误拒绝率"};
inline constexpr Phrase kDetCurve{"DET curve", "DET 曲线"};
inline constexpr Phrase kGenuine{"Genuine comparisons", "真实人比对"};
inline constexpr Phrase kImpostor{"Impostor comparisons", "冒充者比对"};
inline constexpr Phrase kThreshold{"Threshold", "阈值"};
inline constexpr Phrase kHeadlineThreshold{"Headline threshold", "检测结果所用阈值"};
inline constexpr Phrase kAcceptsNothing{"accepts nothing", "全部拒绝"};
inline constexpr Phrase kInterval{"95% interval", "95% 置信区间"};
inline constexpr Phrase kMeasure{"Measure", "检测项目"};
inline constexpr Phrase kResult{"Result", "检测结果"};
inline constexpr Phrase kNotMeasurable{"not measurable", "无法测定"};
inline constexpr Phrase kNoSuchComparisons{"There is no such comparison.", "没有此类比对。"};
inline constexpr Phrase kUnderEachRate{"Under each rate stand errors / trials, and the 95% interval.",
                                       "各比率下方依次为“错误数 / 总数”和 95% 置信区间。"};
inline constexpr Phrase kAndAlso{" and ", "、"};
inline constexpr Phrase kZeroLane{
    "The axes of rates are logarithmic; a rate of zero is drawn at the tick 0, before the break in the axis.",
    "比率采用对数坐标，比率为零的点画在坐标轴断口前的 0 刻度处。"};
inline constexpr Phrase kLowerIsBetter{"Clause 9 sets no pass mark: on every measure, lower is better.",
                                       "标准第 9 章未规定合格指标：各检测项目的结果越低，算法性能越好。"};
inline constexpr Phrase kInvalid{"These results are invalid", "本次检测结果无效"};
inline constexpr Phrase kPass{"Pass", "合格"};
inline constexpr Phrase kFail{"Fail", "不合格"};
inline constexpr Phrase kStandard{
    "GB/T 41989-2022 Public security — Iris recognition applications — Test methods for algorithms",
    "GB/T 41989—2022《公共安全　虹膜识别应用　算法评测方法》"};
inline constexpr Phrase kClient{"Client", "委托单位"};
inline constexpr Phrase kIssued{"Date of issue", "签发日期"};
inline constexpr Phrase kFigure{"Figure {}. {}", "图 {}　{}"};
inline constexpr Phrase kStatements{"Statements", "声明"};
inline constexpr Phrase kConclusion{"Conclusion", "检测结论"};
inline constexpr Phrase kSeal{"(Seal of the lab)", "（检验检测专用章）"};
inline constexpr Phrase kBlankDate{"____________", "　　　年　　月　　日"};
inline constexpr Phrase kEndMark{"— End of report —", "—— 报告结束 ——"};
inline constexpr Phrase kPageOf{"Page {} of {}", "第 {} 页　共 {} 页"};
inline constexpr Phrase kDraftMark{"DRAFT", "草　稿"};
inline constexpr Phrase kInBrackets{"{} ({})", "{}（{}）"};
inline constexpr Phrase kAmbient{"Ambient conditions", "环境条件"};
inline constexpr Phrase kSerial{"No.", "序号"};
inline constexpr Phrase kClause{"Clause", "条款"};
inline constexpr Phrase kNumberedClause{"Clause {}", "第 {} 章"};
inline constexpr Phrase kAlgorithm{"Algorithm", "被测试算法"};
inline constexpr Phrase kAlgorithmDigest{"Algorithm's SHA-256", "算法 SHA-256"};
inline constexpr Phrase kDatabase{"Test database", "测试库"};
inline constexpr Phrase kDatabaseDigest{"Database's SHA-256", "测试库 SHA-256"};
inline constexpr Phrase kReplaces{"Replaces", "替代报告"};
inline constexpr Phrase kBearingFindings{"Findings that may bear on these results", "可能影响上述结果的情况"};
inline constexpr Phrase kPlace{"Place of test", "检测地点"};
inline constexpr Phrase kClientContact{"Client's contact", "联系方式"};
inline constexpr Phrase kItemName{"Item tested", "样品名称"};
inline constexpr Phrase kItemNumber{"Item number", "样品编号"};
inline constexpr Phrase kTested{"Date of test", "检测日期"};
inline constexpr Phrase kMethod{"Method", "检测依据"};
inline constexpr Phrase kRemarks{"Remarks", "备注"};
inline constexpr Phrase kParticulars{"Particulars and conclusion", "基本信息与检测结论"};
inline constexpr Phrase kCategory{"Kind of test", "检测类别"};
inline constexpr Phrase kLimitsSource{"Source of the limits", "判定依据"};
inline constexpr Phrase kRanksInBrackets{"Ranks stand in brackets.", "括号内为名次。"};
inline constexpr Phrase kReportNumber{"Report number", "报告编号"};
inline constexpr Phrase kReferenceAlgorithm{"iriseval's reference algorithm", "iriseval 参考算法"};
inline constexpr Phrase kSynthetic{"Synthetic data: not a conforming test", "合成数据：不是符合标准的检测"};
inline constexpr Phrase kSyntheticMeaning{
    "The images were drawn by a program. The figures say nothing about accuracy on real eyes.",
    "图像由程序生成，检测结果不代表算法在真实虹膜图像上的性能。"};
}  // namespace say

}  // namespace iriseval::report
