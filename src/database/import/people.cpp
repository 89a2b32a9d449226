#include "database/import/people.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"

#include "base/mapped.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

using Alike = std::unordered_map<std::string, std::vector<std::size_t>>;

Alike by_likeness(const std::vector<Subject>& subjects) {
  Alike groups;
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    groups[tables::likeness_of_id(subjects[index].id)].push_back(index);
  }
  return groups;
}

// Returns whether the two agree.
template <typename Value>
bool take_detail(std::optional<Value>& detail, const std::optional<Value>& given) {
  if (!detail) detail = given;
  return !given || detail == given;
}

}  // namespace

PeopleJoin join_people(Manifest& manifest, const PeopleSheet& sheet) {
  tables::Problems problems(sheet.file.string());
  const std::vector<Subject> people = mapped(sheet.people, &PeopleSheet::Person::details);
  std::vector<std::optional<Eyewear>> eyewear(manifest.subjects.size());

  Alike in_sheet = by_likeness(people);
  Alike in_manifest = by_likeness(manifest.subjects);
  PeopleJoin join{
      .headings = sheet.headings, .ages_worked_out = sheet.ages_worked_out, .without_images = people.size()};
  for (Subject& subject : manifest.subjects) {
    const std::string likeness = tables::likeness_of_id(subject.id);
    const std::vector<std::size_t>& rows = in_sheet[likeness];
    if (rows.empty()) {
      join.not_in_sheet.push_back(subject.id);
      continue;
    }
    auto row = std::ranges::find(rows, subject.id, [&](std::size_t index) { return people[index].id; });
    const std::size_t namesakes = in_manifest[likeness].size();
    if (rows.size() != namesakes || (row == rows.end() && namesakes > 1)) {
      problems.add(sheet.people[rows.back()].line,
                   bilingual("it is unclear whether subject {} here is the folder's {}, as there are other "
                             "ids like them; give "
                             "each person one row, with the id written as in the folder",
                             "存在其他相似的编号，无法确定此处的采集对象 {} 是否就是文件夹中的 "
                             "{}；请每人只填一行，编号的写法与文件夹一致",
                             tables::in_quotes(people[rows.back()].id), tables::in_quotes(subject.id)));
      continue;
    }
    if (row == rows.end()) join.respelled.emplace_back(people[*(row = rows.begin())].id, subject.id);
    const Subject& person = people[*row];
    if (!take_detail(subject.sex, person.sex) || !take_detail(subject.age, person.age) ||
        !take_detail(subject.ethnicity, person.ethnicity)) {
      problems.add(
          sheet.people[*row].line,
          bilingual("subject {} has other details here than in the images' paths; correct one of them",
                    "采集对象 {} 在此处的信息与图像路径中的不一致；请改正其中一处",
                    tables::in_quotes(person.id)));
    }
    --join.without_images;
    join.without_age += subject.age ? 0 : 1;
    const auto worn = eyewear[&subject - manifest.subjects.data()] = sheet.people[*row].eyewear;
    join.with_eyewear += worn.value_or(Eyewear::none) == Eyewear::none ? 0 : 1;
  }
  problems.throw_if_any();
  if (join.not_in_sheet.size() == manifest.subjects.size()) {
    throw InputError(sheet.file.string(),
                     bilingual("none of its subjects has images; the folder's are named like {}",
                               "表中的采集对象都没有图像；文件夹中的编号形如 {}",
                               tables::in_quotes(manifest.subjects.front().id)));
  }
  for (Image& image : manifest.images) {
    if (!image.eyewear) image.eyewear = eyewear[index_of(image.subject)];
  }
  return join;
}

void fill_eyewear(Manifest& manifest, std::optional<Eyewear> usual, const std::optional<PeopleSheet>& sheet) {
  static const RE2 about_eyewear("(?i)镜|美瞳|glasses|lens|eyewear");
  bool is_stated = false;
  for (Image& image : manifest.images) {
    if (!image.eyewear) image.eyewear = usual;
    is_stated = is_stated || image.eyewear;
  }
  if (!sheet || !is_stated) return;
  for (const std::string& heading : sheet->headings.ignored) {
    if (!RE2::PartialMatch(heading, about_eyewear)) continue;
    throw InputError(
        sheet->file.string(),
        bilingual("the column {} may tell of glasses or lenses, and is not understood; give them in one "
                  "column `eyewear` as none, clear or tinted, and remove this one",
                  "{} 列可能记有戴镜情况，但无法识别；请合并为一列“眼镜”，填写“无”“无色”或“有色”，并删去该列",
                  tables::in_quotes(heading)));
  }
}

}  // namespace iriseval::database
