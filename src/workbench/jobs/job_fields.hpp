#pragma once

#include <array>

#include "workbench/jobs/settings_form.hpp"

// A job's settings, which can be given before its run and, but for the codes, corrected after it.
namespace iriseval::workbench {

inline constexpr Phrase kDateHelp{"Such as 2025-01-31.", "如 2025-01-31 或 2025年1月31日。"};
inline constexpr Phrase kCodeHelp{"From 0 to 254; else it is 255, unknown.",
                                  "0～254；不填则为 255（未知）。"};

inline constexpr Setting kClientName{"client.name", Control::name, {"Client", "委托单位"}};
inline constexpr Setting kItemName{"item.name", Control::name, {"Name of the algorithm", "样品名称"}};
inline constexpr Setting kReceived{
    "item.received", Control::line, {"Date of receipt", "收样日期"}, kDateHelp};
inline constexpr Setting kReportNumber{"report.number", Control::line, {"Report number", "报告编号"}};
inline constexpr Setting kIssued{"report.issued", Control::line, {"Date of issue", "签发日期"}, kDateHelp};
inline constexpr Setting kLabName{"lab.name", Control::name, {"Name of the lab", "实验室名称"}};
inline constexpr Setting kLabAddress{"lab.address", Control::name, {"Address of the lab", "实验室地址"}};

inline constexpr auto kItemSettings = std::to_array<Setting>({
    kClientName,
    {"client.address", Control::line, {"Client's address", "委托单位地址"}},
    kItemName,
    {"item.version", Control::line, {"Version", "版本"}},
    {"client.contact", Control::line, {"Client's contact", "联系方式"}},
    {"item.maker", Control::line, {"Maker", "算法所属单位"}},
    {"item.number", Control::line, {"The lab's number for it", "样品编号"}},
    kReceived,
    {"item.condition", Control::line, {"Condition as received", "样品状态"}},
    {"client.supplied", Control::line, {"What the client supplied", "委托单位提供的资料"}},
});

inline constexpr auto kReportSettings = std::to_array<Setting>({
    kReportNumber,
    {"report.category", Control::line, {"Kind of test", "检测类别"}},
    {"report.operator", Control::line, {"Who ran the test", "检测人员"}},
    {"report.environment", Control::line, {"Temperature and humidity", "环境条件"}},
    {"database.name", Control::line, {"Name of the database", "测试库名称"}},
    {"database.sampling_plan", Control::paragraph, {"How its people were chosen", "抽样方案"}},
    {"report.remarks", Control::paragraph, {"Remarks", "备注"}},
    {"annex.demographics",
     Control::tick,
     {"Add rates by sex, age and ethnicity", "附录：按性别、年龄、民族分组的错误率"}},
    {"annex.identification", Control::tick, {"Add one-to-many accuracy", "附录：辨识（1:N）性能"}},
});

inline constexpr auto kLimitSettings = std::to_array<Setting>({
    {"limits.source",
     Control::line,
     {"Where the limits come from", "判定依据"},
     {"Such as a tender.", "如招标文件的名称和条款。"}},
    {"limits.rule", Control::rule, {"A measure passes if", "判定规则"}},
    {"limits.fte_percent", Control::number, {"Failure to enrol, at most (%)", "注册失败率上限（%）"}},
    {"limits.eer_percent", Control::number, {"EER, at most (%)", "等错误率 EER 上限（%）"}},
    {"limits.far_percent", Control::number, {"FAR, at most (%)", "错误接受率 FAR 上限（%）"}},
    {"limits.frr_percent", Control::number, {"FRR, at most (%)", "错误拒绝率 FRR 上限（%）"}},
    {"limits.generalised_frr_percent",
     Control::number,
     {"Generalised FRR, at most (%)", "广义错误拒绝率上限（%）"}},
    {"limits.enrol_ms", Control::number, {"Time to enrol, at most (ms)", "注册时间上限（ms）"}},
    {"limits.compare_us", Control::number, {"Time to compare, at most (µs)", "比对时间上限（µs）"}},
    {"limits.frr_at_far", Control::by_far, {"FRR at FAR {}%, at most (%)", "FAR {}% 时的 FRR 上限（%）"}},
});

inline constexpr auto kScoreSettings = std::to_array<Setting>({
    {"measurement.threshold",
     Control::number,
     {"Threshold of FAR and FRR", "FAR 和 FRR 所用的阈值"},
     {"In the library's own scale. Without it, one is found from the scores.",
      "按算法自身的分数尺度填写；不填则由分数确定。"}},
    {"measurement.failed_value",
     Control::numbers,
     {"Score that means \"could not compare\"", "表示“无法比对”的分数"},
     {"Ask the vendor. Such as -1, or none if there is no such score.",
      "请向厂商确认。如 -1；没有此类分数则填 none。"}},
});

inline constexpr auto kCodeSettings = std::to_array<Setting>({
    {"codes.algorithm_version",
     Control::number,
     {"Code of the version (Table 1)", "算法版本号（表1）"},
     kCodeHelp},
    {"codes.owner", Control::number, {"Code of the maker (Table 1)", "算法所属单位代码（表1）"}, kCodeHelp},
});

// The cards of a job's form, with `more` in the last. Each is open if the visit asks for it by `part`.
Html job_cards(const Visit& visit, Form& form, const SettingsForm& settings, const Html& more = {});

}  // namespace iriseval::workbench
