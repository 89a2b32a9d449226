#include "database/manifest/other_columns.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "tables/csv_cell.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

// Beyond these a column holds measurements or remarks, not groups.
constexpr std::size_t kMostValues = 10'000;
constexpr std::size_t kLongestValue = 200;

bool heads_personal_details(std::string_view heading) {
  static const RE2 personal(
      "^((full|first|last|sur)?name|tel|phone|dob)$|"
      "姓名|名字|身份证|证件|护照|电话|手机号|地址|住址|邮箱|出生|"
      "idnumber|idcard|passport|telephone|email|address|birth|nationalid|phonenumber|"
      "givenname|subjectname|personname");
  return RE2::PartialMatch(tables::folded(heading, "_-"), personal);
}

// Whether at least half of its values are shared by several people.
bool groups_people(const OtherColumn& column, const Manifest& manifest) {
  std::vector<std::optional<SubjectId>> holder(column.values.size());
  std::vector<bool> shared(column.values.size());
  for (std::size_t row = 0; row < manifest.images.size(); ++row) {
    const std::uint16_t value = column.of_row[row];
    const SubjectId subject = manifest.images[row].subject;
    if (value != 0 && holder[value].value_or(subject) != subject) shared[value] = true;
    holder[value] = subject;
  }
  const std::size_t count = std::ranges::count(shared, true);
  return count > 0 && 2 * count >= column.values.size() - 1;
}

}  // namespace

// "Lab" after "lab" is that value again.
void OtherColumnsBuilder::Gathered::add(std::string_view cell) {
  auto met = by_spelling.find(cell);
  if (met == by_spelling.end()) {
    if (by_spelling.size() > kMostValues || cell.size() > kLongestValue) {
      *this = {.dropped = true};
      return;
    }
    const auto [entry, is_new] = by_folded.emplace(tables::folded(cell), column.values.size());
    if (is_new) column.values.push_back(tables::composed(cell));
    met = by_spelling.emplace(cell, entry->second).first;
  }
  column.of_row.push_back(met->second);
}

void OtherColumnsBuilder::add(const Record& record) {
  for (std::size_t at = 0; at < record.others.size(); ++at) {
    const auto& [heading, cell] = record.others[at];
    if (at == gathered_.size()) {
      gathered_.push_back({.column = {std::string(heading)},
                           .dropped = heads_personal_details(heading),
                           .by_folded = {{"", 0}}});
    }
    if (!gathered_[at].dropped) gathered_[at].add(tables::cell_text(cell));
  }
}

void OtherColumnsBuilder::finish(Manifest& manifest) && {
  OtherColumns kept;
  for (Gathered& one : gathered_) {
    if (!one.dropped && groups_people(one.column, manifest)) kept.list.push_back(std::move(one.column));
  }
  if (kept.list.empty()) return;
  manifest.other_columns = std::make_shared<const OtherColumns>(std::move(kept));
  for (std::uint32_t row = 0; row < manifest.images.size(); ++row) manifest.images[row].other_row = row;
}

void take_other_columns(Manifest& manifest, const Manifest& source) {
  if (!source.other_columns) return;
  manifest.other_columns = source.other_columns;
  for (std::size_t row = 0; row < manifest.images.size(); ++row)
    manifest.images[row].other_row = source.images.at(row).other_row;
}

}  // namespace iriseval::database
