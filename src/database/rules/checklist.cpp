#include "database/rules/checklist.hpp"

#include <algorithm>
#include <set>

#include "base/listing.hpp"
#include "base/mapped.hpp"
#include "database/import/identity_numbers.hpp"
#include "database/manifest/wording.hpp"
#include "results/database_check_json.hpp"

namespace iriseval::database {
namespace {

std::ptrdiff_t rules_with(const results::DatabaseCheck& check, results::CheckStatus status) {
  return std::ranges::count(check.rules, status, &results::RuleCheck::status);
}

// All of one width in a terminal.
Text status_label(results::CheckStatus status) {
  using enum results::CheckStatus;
  return status == pass       ? bilingual("pass    ", "符合    ")
         : status == fail     ? bilingual("FAIL    ", "不符合  ")
         : status == attested ? bilingual("attested", "已声明  ")
                              : bilingual("unknown ", "未知    ");
}

Phrase scope_of(const Manifest& manifest, const std::vector<ImageId>& duplicates) {
  std::set<EyeId> eyes;
  for (const ImageId id : duplicates) eyes.insert(eye_id(manifest.image(id)));
  if (eyes.size() == 1) return {"one_eye", "within one eye", "同一只眼"};
  if (owner_of(*eyes.begin()) == owner_of(*eyes.rbegin()))
    return {"both_eyes", "under both eyes of a person", "同一人的两只眼"};
  return {"across_people", "across people", "不同采集对象"};
}

void add_rule(const results::RuleCheck& rule, const Cases& cases, Lines& lines) {
  lines.add("{}  {} ({})", "{}  {}（{}）", status_label(rule.status), rule.name, rule.id);
  lines.add("          required: {}", "          要求：{}", rule.required);
  lines.add("          measured: {}", "          实测：{}", rule.measured);
  if (!rule.met()) lines.add("          to mend:  {}", "          建议：{}", rule.remedy);
  if (const auto named = cases.find(rule.id); named != cases.end()) {
    for (const Text& one : first_few(named->second)) {
      lines.add("            {}", "            {}", one);
    }
  }
}

// Long lists go to the current folder, since the database's own may be read-only.
Text pictures_summary(const PictureCheck& pictures, const Manifest& manifest, Language language) {
  std::vector<Text> duplicates;
  for (const auto& same : pictures.duplicates) {
    duplicates.push_back(
        bilingual("The same picture, {}:", "相同的图像（{}）：", scope_of(manifest, same)()));
    for (const ImageId id : same) {
      const Image& image = manifest.image(id);
      duplicates.push_back(bilingual("  {}: {} (subject {}, {})", "  {}：{}（采集对象 {} {}）",
                                     manifest.place_of(image), image.path, manifest.subject_of(image).id,
                                     eye_name(image.eye)));
    }
  }
  const std::string name = absolute_name(manifest.file).stem();
  const std::vector<Text> frames = mapped(pictures.two_eyes, [&](ImageId id) {
    return bilingual("{}: {}", "{}：{}", manifest.place_of(manifest.image(id)), manifest.image(id).path);
  });
  const Text two_eyes = frames.empty()
                            ? Text()
                            : bilingual(
                                  "Frames with two eyes: {}. A test needs one eye an image; split them with "
                                  "`iriseval db import --both-eyes`.\n{}",
                                  "含两只眼的图像：{} 幅。检测要求每幅图像只含一只眼；请用 `iriseval db "
                                  "import --both-eyes` 分割。\n{}",
                                  grouped(frames.size()), show_few(frames, name + ".two-eyes.txt", language));
  return bilingual("\nUnreadable images: {}\n{}Duplicate pictures: {}\n{}",
                   "\n无法读取的图像：{}\n{}重复的图像：{}\n{}", grouped(pictures.unreadable.size()),
                   show_few(fault_lines(pictures.unreadable, manifest), name + ".unreadable.txt", language),
                   grouped(pictures.duplicates.size()),
                   show_few(duplicates, name + ".duplicates.txt", language)) +
         two_eyes;
}

}  // namespace

bool Checklist::failed() const {
  return rules_with(check, results::CheckStatus::fail) > 0 || (pictures && !pictures->clean());
}

std::string Checklist::summary(Language language) const {
  Lines lines(language);
  lines.add("{}: {}, {}, {}", "{}：{}、{}、{}", manifest.file.string(), people_count(check.subjects),
            eye_count(check.eyes), image_count(check.images));
  if (check.synthetic)
    lines.add("Synthetic images: no conforming test can use them.", "合成图像：不能用于符合标准的检测。");
  if (std::ranges::any_of(manifest.subjects, holds_identity_number, &Subject::id)) {
    lines.add(
        "Subject ids are identity numbers, and every run folder would hold them. Use ids of the lab's own.",
        "采集对象编号是身份证号，会随之存入每个检测文件夹。请改用实验室自己的编号。");
  }
  lines.add("", "");
  for (const results::RuleCheck& rule : check.rules) add_rule(rule, cases, lines);
  Lines verdict(language);
  if (conforms()) {
    verdict.add("\nThe database meets every rule of GB/T 41989-2022 clause 5.",
                "\n测试库符合 GB/T 41989—2022 第 5 章的全部要求。");
  } else {
    verdict.add("\nThe database {} GB/T 41989-2022 clause 5. Rules failed: {}; unknown: {}.",
                "\n测试库{} GB/T 41989—2022 第 5 章。不符合 {} 项，未知 {} 项。",
                failed() ? bilingual("does not conform to", "不符合")
                         : bilingual("is not yet shown to conform to", "尚未证实符合"),
                rules_with(check, results::CheckStatus::fail),
                rules_with(check, results::CheckStatus::unknown));
  }
  return lines.text() + (pictures ? pictures_summary(*pictures, manifest, language).in(language) : "") +
         verdict.text();
}

std::string Checklist::json() const {
  Json document = check;
  document["conforms"] = conforms();
  for (Json& rule : document["rules"]) {
    const auto named = cases.find(rule["id"]);
    rule["cases"] = named == cases.end() ? Json::array() : Json(named->second);
  }
  if (pictures) {
    const auto entry = [&](ImageId id) {
      const Image& image = manifest.image(id);
      return Json{{"line", image.line}, {"path", image.path}, {"subject", manifest.subject_of(image).id}};
    };
    Json& unreadable = document["unreadable"] = Json::array();
    for (const ImageFault& fault : pictures->unreadable) {
      unreadable.emplace_back(entry(fault.image))["cause"] = fault.text.en;
    }
    Json& two_eyes = document["two_eyes"] = Json::array();
    for (const ImageId id : pictures->two_eyes) two_eyes.push_back(entry(id));
    Json& duplicates = document["duplicates"] = Json::array();
    for (const auto& same : pictures->duplicates) {
      Json& set = duplicates.emplace_back(Json{{"reach", scope_of(manifest, same).id}});
      for (const ImageId id : same) set["images"].push_back(entry(id));
    }
  }
  // In ASCII, so that nothing needs escaping again on its way to a terminal.
  return document.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace iriseval::database
