#include "database/rules/rules.hpp"

#include "base/mapped.hpp"
#include "database/manifest/wording.hpp"
#include "database/rules/rule_checks.hpp"

namespace iriseval::database {
namespace {

using results::CheckStatus;

results::RuleCheck check_attested(const Phrase& name, Text required, bool attested) {
  results::RuleCheck rule{.id = std::string(name.id), .name = name(), .required = std::move(required)};
  if (attested) {
    rule.status = CheckStatus::attested;
    rule.measured = bilingual("attested by the lab", "由实验室声明");
  } else {
    rule.measured = bilingual("cannot be measured here, and is not attested", "无法在此测量，且未经声明");
    rule.remedy = bilingual("if it holds, attest `{}` in the settings file that `iriseval init` writes",
                            "如属实，在 `iriseval init` 生成的设置文件中声明 `{}`", name.id);
  }
  return rule;
}

// Over a rule's name, what was measured and what is required. We know the number of only one subclause.
constexpr Phrase kNotMet{"Clause 5 not met. {}: {}. Required: {}.", "不符合第 5 章（{}）：{}。要求：{}。"};
constexpr Phrase kNotShown{"Clause 5 not shown. {}: {}. Required: {}.",
                           "未能确认符合第 5 章（{}）：{}。要求：{}。"};
constexpr Phrase kTooFewSubjects{kNotMet.en, "不符合 5.2：采集对象 {1}，要求{2}。"};

constexpr std::array kClause5Readings{
    Phrase{"database_bounds",
           "Every bound of clause 5 is inclusive and is compared in whole numbers. A rule whose data is "
           "missing is unknown, not met.",
           "第 5 章的各项界限均含端点，并按整数比较。缺少数据的规则记为未知，不视为符合。"},
    Phrase{"database_ages",
           "Ages are completed years. People of 15 and of 65 are in the middle band, and anyone under 1 "
           "fails the rule.",
           "年龄按周岁计。15 岁和 65 岁归入中间年龄段；有不满 1 岁的采集对象即不符合该规则。"},
    Phrase{"database_eyes",
           "The five images of an eye are counted over all makers together. The ratio of enrolment to probe "
           "images must hold for each eye.",
           "每只眼的 5 幅图像按所有厂商合计。注册用与识别用图像的比例须对每只眼成立。"},
};

}  // namespace

results::RuleCheck with_status(results::RuleCheck rule, bool can_be_met, const Gaps& gaps) {
  rule.status = !can_be_met ? CheckStatus::fail : gaps.count > 0 ? CheckStatus::unknown : CheckStatus::pass;
  if (can_be_met) rule.remedy = {};
  if (gaps.count > 0) {
    rule.counts.push_back({"not_given", static_cast<std::uint64_t>(gaps.count)});
    rule.measured =
        joined({rule.measured, bilingual("not given for {}", "{}未填写", gaps.whose)}, kSemicolon);
    rule.remedy =
        joined({rule.remedy, bilingual("fill in the column `{}`", "填写 `{}` 列", gaps.column)}, kSemicolon);
  }
  return rule;
}

results::DatabaseCheck check_rules(const Manifest& manifest, const Attested& attested) {
  const Census census(manifest);
  results::DatabaseCheck check{
      .subjects = manifest.subjects.size(),
      .images = manifest.images.size(),
      .genuine_pairs = static_cast<std::uint64_t>(census.genuine_pairs),
      .cross_maker_genuine_pairs = static_cast<std::uint64_t>(census.cross_maker_genuine_pairs),
      .synthetic = manifest.synthetic};
  for (const EyeCount& eye : census.eyes) check.eyes += eye.images > 0;
  const auto& [sex, age, ethnicity] = quotas();
  check.rules = {
      check_makers(census),
      check_attested({"devices", "Capture devices", "采集设备"},
                     bilingual("they meet GB/T 41990-2022 clause 5", "符合 GB/T 41990—2022 第 5 章"),
                     attested.devices),
      check_subjects(manifest),
      check_quota(sex, manifest),
      check_quota(age, manifest),
      check_quota(ethnicity, manifest),
      check_tinted_eyewear(census),
      check_clear_eyewear(census),
      check_images_per_eye(census),
      check_role_ratio(census),
      check_maker_balance(census),
      check_attested({"image_quality", "Image quality", "图像质量"},
                     bilingual("frontal gaze, and quality as in GB/T 41988-2022 clause 5",
                               "正视采集设备，质量符合 GB/T 41988—2022 第 5 章"),
                     attested.image_quality),
  };
  return check;
}

std::vector<Note> deviations_of(const results::DatabaseCheck& check) {
  std::vector<Note> notes;
  for (const results::RuleCheck& rule : check.rules) {
    if (rule.met()) continue;
    const Phrase& wording = rule.id == "subjects"              ? kTooFewSubjects
                            : rule.status == CheckStatus::fail ? kNotMet
                                                               : kNotShown;
    notes.push_back({"database_" + rule.id, wording(rule.name, rule.measured, rule.required)});
  }
  return notes;
}

std::vector<Note> database_readings() { return mapped(kClause5Readings, &Phrase::note<>); }

}  // namespace iriseval::database
