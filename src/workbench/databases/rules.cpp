#include <algorithm>

#include "database/rules/cases.hpp"
#include "database/rules/clause5.hpp"
#include "database/rules/rules.hpp"
#include "workbench/databases/pages.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

using results::CheckStatus;

results::DatabaseCheck checked(const OpenDatabase& open) {
  const Workspace& workspace = open.workspace;
  const auto attested = workspace.cached<database::Attested>({workspace.lab_settings()}, [&] {
    const settings::Attestations lab = settings::load(workspace.lab_settings_if_any()).attested;
    return database::Attested{lab.devices.has_value(), lab.image_quality.has_value()};
  });
  return database::check_rules(open.state->corrected, *attested);
}

Html status_badge(CheckStatus status) {
  return status == CheckStatus::pass       ? badge(Tone::good, bilingual("pass", "符合"))
         : status == CheckStatus::attested ? badge(Tone::good, bilingual("attested", "已声明"))
         : status == CheckStatus::fail     ? badge(Tone::bad, bilingual("fail", "不符合"))
                                           : badge(Tone::doubtful, bilingual("unknown", "未知"));
}

struct Span {
  double low = 0;
  double high = 0;
};

// A value on a scale, with the band that the rule allows. One beyond the scale stands at its end.
Html gauge(const Text& label, double value, Span band, Span scale) {
  const auto place = [&](double number) {
    return 5 + 150 * std::clamp((number - scale.low) / (scale.high - scale.low), 0.0, 1.0);
  };
  const auto digits = [](double number) { return fmt::format("{:.1f}", number); };
  return html(
      R"(<div class="gauge"><svg viewBox="0 0 160 14" aria-hidden="true"><path d="M5 7H155"/><rect x="{}" y="2" width="{}" height="10" rx="2"/>)"
      R"(<circle class="{}" cx="{}" cy="7" r="4"/></svg><small>{}</small></div>)",
      digits(place(band.low)), digits(place(band.high) - place(band.low)),
      value >= band.low && value <= band.high ? "within" : "beyond", digits(place(value)), label);
}

Html gauges_of(const results::RuleCheck& rule, const results::DatabaseCheck& check) {
  const auto count = [&](std::string_view of) -> double {
    const auto found = std::ranges::find(rule.counts, of, &results::RuleCount::of);
    return found == rule.counts.end() ? 0 : found->count;
  };
  const auto at_least = [](double value, double least) {
    return gauge({}, value, {least, HUGE_VAL}, {0, 1.5 * least});
  };
  if (count("not_given") ==
      (rule.id == "makers" || rule.id == "clear_eyewear" ? check.images : check.subjects))
    return {};
  if (rule.id == "subjects") return at_least(count("subjects"), database::kLeastSubjects);
  if (rule.id == "makers") return at_least(count("makers"), database::kLeastMakers);
  if (rule.id == "images_per_eye") return at_least(count("fewest_images"), database::kLeastImagesPerEye);
  if (rule.id == "clear_eyewear")
    return gauge({}, 100 * count("clear") / check.images, {0, database::kMostClearEyewearPercent}, {0, 100});
  Html gauges;
  for (const database::Quota& quota : database::quotas()) {
    if (quota.name.id != rule.id) continue;
    for (const database::Share& share : quota.shares) {
      const auto around = [&](double times) {
        return Span{share.percent - times * share.tolerance, share.percent + times * share.tolerance};
      };
      gauges += gauge(share.people(), 100 * count(share.people.id) / check.subjects, around(1), around(4));
    }
  }
  return gauges;
}

Html remedy_of(const results::RuleCheck& rule, const database::Cases& cases) {
  if (rule.met()) return {};
  if (rule.id == "devices" || rule.id == "image_quality")
    return html(
        "<small>{}</small>",
        link({bilingual("If it holds, attest it on the lab's page", "如属实，请在“实验室”页声明"), "/lab"}));
  // The usual words for these two name a column and a command.
  const Text step = rule.id == "role_ratio" ? bilingual("select from the pool, which assigns the roles",
                                                        "从候选库中选出测试库，选出时将分配图像用途")
                    : rule.status == CheckStatus::unknown
                        ? bilingual("give what is missing in the sheet or the form, and import again",
                                    "在人员表或导入页面中补全后重新导入")
                        : rule.remedy;
  Html remedy = html(R"(<small class="remedy">{}</small>)", bilingual("To mend: {}", "建议：{}", step));
  if (const auto named = cases.find(rule.id); named != cases.end() && !named->second.empty()) {
    const std::vector<Text> few = first_few(named->second, 200);
    remedy += html(R"(<details class="cases"><summary>{}</summary>{}</details>)", bilingual("Which", "明细"),
                   list({few.begin(), few.end()}));
  }
  return remedy;
}

Html badge_of(const results::DatabaseCheck& check) {
  const auto failed = std::ranges::count(check.rules, CheckStatus::fail, &results::RuleCheck::status);
  const auto unknown = std::ranges::count(check.rules, CheckStatus::unknown, &results::RuleCheck::status);
  return failed > 0    ? badge(Tone::bad, bilingual("Rules failed: {}", "{} 项不符合", failed))
         : unknown > 0 ? badge(Tone::doubtful, bilingual("Rules unknown: {}", "{} 项未知", unknown))
                       : badge(Tone::good, bilingual("Meets every rule", "全部符合"));
}

}  // namespace

Html clause_5_badge(const OpenDatabase& open) { return badge_of(checked(open)); }

Html clause_5_section(const OpenDatabase& open) {
  const results::DatabaseCheck check = checked(open);
  const database::Cases cases = database::cases_of(open.state->corrected);
  std::vector<std::vector<Html>> rows;
  rows.reserve(check.rules.size());
  for (const results::RuleCheck& rule : check.rules) {
    rows.push_back({status_badge(rule.status), html("<b>{}</b><small>{}</small>", rule.name, rule.required),
                    Html(rule.measured) + remedy_of(rule, cases), gauges_of(rule, check)});
  }
  const Html note =
      check.conforms()
          ? Html()
          : html("<small>{}</small>", bilingual("A database that does not conform can still be used; the "
                                                "report then lists what it lacks.",
                                                "不符合要求的测试库仍可使用，检测报告中将列出偏离情况。"));
  return section(
      bilingual("Clause 5 of GB/T 41989-2022", "GB/T 41989—2022 第 5 章"),
      note + html(R"(<div class="rules">{}</div>)", table({{},
                                                           bilingual("Rule", "要求"),
                                                           bilingual("Measured", "实测"),
                                                           bilingual("Against the band", "与允许范围对照")},
                                                          rows)),
      badge_of(check));
}

}  // namespace iriseval::workbench
