#include "database/import/import_summary.hpp"

#include <algorithm>

#include "base/listing.hpp"
#include "base/mapped.hpp"
#include "database/manifest/wording.hpp"

namespace iriseval::database {
namespace {

// In the order of Layout.
constexpr std::array<Phrase, 6> kLayoutNames{{
    {"--pattern", "由 --pattern 给出"},
    {"CASIA", "CASIA"},
    {"MMU2, with eye 01 taken as the left", "MMU2（01 视为左眼）"},
    {"person/eye/image", "采集对象/眼别/图像"},
    {"person/image with the eye in its name", "采集对象/文件名含眼别的图像"},
    {"person/image", "采集对象/图像"},
}};

Text some_names(const std::vector<std::string>& names, std::size_t most = 10) {
  return joined(first_few(mapped(names, verbatim), most), kSemicolon);
}

void add_people(const PeopleJoin& people, Lines& lines) {
  const std::vector<Text> used = mapped(people.headings.used, [](const auto& one) {
    const auto& [heading, column] = one;
    return heading == word_for(column) ? verbatim(heading)
                                       : bilingual("{} as {}", "{0}", heading, word_for(column));
  });
  lines.add("Columns of the sheet that were used: {}", "人员表中已使用的列：{}", joined(used, kSemicolon));
  if (!people.headings.ignored.empty())
    lines.add("Columns that were ignored: {}", "已忽略的列：{}", some_names(people.headings.ignored, 100));
  if (people.ages_worked_out > 0)
    lines.add("The age of {} was worked out for the day of capture.", "已按采集日期算出 {}的年龄。",
              people_count(people.ages_worked_out));
  if (people.without_age > 0)
    lines.add("The sheet gives no age, date of birth or identity number for {}.",
              "人员表中有 {}没有年龄、出生日期或身份证号。", people_count(people.without_age));
  if (people.with_eyewear > 0)
    lines.add("The sheet gives glasses or lenses for {}.", "人员表中有 {}佩戴眼镜或隐形眼镜。",
              people_count(people.with_eyewear));
  if (!people.respelled.empty()) {
    const auto& [in_sheet, in_folder] = people.respelled.front();
    lines.add("The sheet writes the ids of {} otherwise, such as {} for {}; each had only one match.",
              "人员表中有 {}的编号写法不同（如 {} 对应 {}），且均只有唯一对应。",
              people_count(people.respelled.size()), in_sheet, in_folder);
  }
  if (!people.not_in_sheet.empty()) {
    lines.add("The sheet lacks {}: {}", "人员表中缺少 {}：{}", people_count(people.not_in_sheet.size()),
              some_names(people.not_in_sheet));
  }
  if (people.without_images > 0) {
    lines.add("The sheet has {} without images.", "人员表中有 {}没有图像。",
              people_count(people.without_images));
  }
}

void add_split(const Split& split, Lines& lines) {
  lines.add("Frames split into a left and a right eye: {}", "已分割为左眼和右眼的双眼图像：{} 幅",
            grouped(split.frames));
  if (split.cut_in_the_middle.empty()) return;
  lines.add("  Cut in the middle, as two open eyes were not found: {}",
            "  因未找到两只睁开的眼而从正中分割的：{}", some_names(split.cut_in_the_middle));
}

void add_addition(const PoolAddition& added, Lines& lines) {
  lines.add("Added to the pool: {}, and {} new to it.", "已加入候选库：{}，其中新增采集对象 {}。",
            image_count(added.new_images), people_count(added.new_people));
  if (added.known_people > 0)
    lines.add("  Taken for the pool's people of the same id: {}", "  编号已在候选库中、视为同一人的：{}",
              people_count(added.known_people));
  if (added.known_images > 0)
    lines.add("  In the pool already: {}", "  候选库中已有的：{}", image_count(added.known_images));
}

}  // namespace

std::string summary(const ImportOutcome& outcome, const fs::path& long_list, Language language) {
  Lines lines(language);
  const Import& import = outcome.import;
  const Manifest& manifest = import.manifest;
  lines.add("Placed {} of {}.", "已归类 {1}的 {0}。", image_count(manifest.images.size()),
            people_count(manifest.subjects.size()));
  for (const auto& [layout, images] : import.images_by_layout) {
    lines.add("  {} by the layout: {}", "  {}的存放方式：{}", image_count(images),
              kLayoutNames[index_of(layout)]());
  }
  lines.add("  For example, {} is {}.", "  例如，{} 为{}。", import.example.first, import.example.second);
  if (outcome.split) add_split(*outcome.split, lines);
  if (const auto sideless = std::ranges::count(import.lacks_side, true); sideless > 0) {
    lines.add(
        "The paths of {} name no eye, so all of a subject's are taken for one eye, and entered as the left. "
        "If a folder holds both eyes, every error rate will be wrong: give a --pattern with {{eye}}, or "
        "--both-eyes for frames with two.",
        "有 "
        "{}"
        "的路径中没有眼别，同一采集对象的这些图像均视为同一只眼，记为左眼。如果一个文件夹中混有左右眼，各项错"
        "误率都会出错：请在 --pattern 中写明 {{eye}}；双眼图像请用 --both-eyes。",
        image_count(sideless));
  }
  if (!import.other_files.empty()) {
    lines.add("Skipped, as they are no images: {}", "已跳过非图像文件：{}", some_names(import.other_files));
  }
  if (!import.companions.empty())
    lines.add("Skipped, as masks or copies of other images: {}", "已跳过其他图像的掩膜或副本：{}",
              some_names(import.companions));
  if (outcome.people) add_people(*outcome.people, lines);
  if (outcome.addition) add_addition(*outcome.addition, lines);
  if (!import.unplaced.empty()) {
    lines.add("Could not place {}, left out of the manifest:", "有 {}无法归类，未写入清单：",
              image_count(import.unplaced.size()));
  }
  const std::vector<Text> unplaced = mapped(import.unplaced, [](const LeftOut& file) {
    return bilingual("{}: {}", "{}：{}", file.path, file.cause);
  });
  return lines.text() + show_few(unplaced, long_list, language).in(language) +
         (import.advice.en.empty() ? "" : import.advice.in(language) + '\n');
}

}  // namespace iriseval::database
