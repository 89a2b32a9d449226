#include "workbench/jobs/job_fields.hpp"

#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {

Html job_cards(const Visit& visit, Form& form, const SettingsForm& settings, const Html& more) {
  const std::string part = visit.value("part");
  return settings.seal() +
         folded(bilingual("Client and item", "委托单位和样品"), settings.fields(form, kItemSettings),
                part.empty()) +
         folded(bilingual("Report", "报告信息"), settings.fields(form, kReportSettings)) +
         folded(bilingual("Limits", "判定限值"),
                html(R"(<p class="muted">{}</p>)",
                     bilingual("The standard sets no pass mark. With any limit here, the report gives a pass "
                               "or a fail.",
                               "标准未规定合格指标。填写任一限值后，报告即给出合格与否的判定。")) +
                    settings.fields(form, kLimitSettings),
                part == "limits") +
         folded(bilingual("Threshold and further options", "阈值及其他选项"),
                settings.fields(form, kScoreSettings) + more, part == "scores");
}

}  // namespace iriseval::workbench
