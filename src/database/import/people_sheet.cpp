#include <re2/re2.h>

#include "database/import/identity_numbers.hpp"
#include "database/import/layout.hpp"
#include "database/import/people.hpp"
#include "database/manifest/manifest_builder.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

// Reads what a row says of a person's birth. No message quotes those cells.
class BirthRow {
 public:
  BirthRow(const Record& record, tables::Problems& problems)
      : record_(record), problems_(problems), stated_(age_of(record[Column::age])) {
    if (!record[Column::id_number].empty()) citizen_ = citizen_of(record[Column::id_number]);
  }

  // Of an identity number.
  std::optional<Sex> sex() const {
    if (!citizen_) return std::nullopt;
    if (meaning_of<Sex>(record_[Column::sex]).value_or(citizen_->sex) != citizen_->sex) {
      problems_.add(record_.line, bilingual("the sex is not that of the identity number; correct one of them",
                                            "性别与身份证号不符；请改正其中一项"));
    }
    return citizen_->sex;
  }

  // Nothing if the row's own age is to be used, or it has none.
  std::optional<int> age(std::optional<DateRange> captured) const {
    if (record_[Column::birth_date].empty() && record_[Column::id_number].empty()) return std::nullopt;
    const bool needed = record_[Column::age].empty();
    if (!record_[Column::captured].empty()) captured = date_in(Column::captured, needed);
    const std::optional<DateRange> born = birth(needed);
    if (born && !captured && needed && record_[Column::captured].empty()) {
      problems_.add(record_.line, bilingual("the age needs the day of capture; give it in a column "
                                            "`captured` (采集日期), or as in --captured 2026-12-20",
                                            "计算年龄需要采集日期；请在“采集日期”列中填写，或用 --captured "
                                            "给出，如 --captured 2026-12-20"));
    }
    if (!born || !captured) return std::nullopt;
    const int least = years_between(born->last, captured->first),
              most = years_between(born->first, captured->last);
    if (most < 0 || least > 130) {
      problems_.add(
          record_.line,
          bilingual("the birth is after the day of capture, or over 130 years before it; correct the dates",
                    "出生日期晚于采集日期，或早于采集日期 130 年以上；请改正日期"));
    } else if (stated_ && (*stated_ < least - 1 || *stated_ > most + 1)) {
      problems_.add(
          record_.line,
          bilingual("the age does not fit the dates of birth and capture; correct it, or empty its cell",
                    "年龄与出生日期、采集日期不符；请改正，或清空年龄"));
    } else if (least == most) {
      return least;
    } else if (needed) {
      problems_.add(
          record_.line,
          bilingual("a date lacks its day, or its day and month can be read both ways, and the age depends "
                    "on that; write it as year-month-day, or give the age",
                    "日期缺少“日”，或无法区分月和日，因而不能确定年龄；请按年-月-日填写，或直接填写年龄"));
    }
    return std::nullopt;
  }

 private:
  std::optional<DateRange> date_in(Column column, bool needed) const {
    const auto date = date_of(record_[column]);
    if (!date && needed) {
      problems_.add(
          record_.line,
          bilingual("the date of {} is not understood; write it as year-month-day with a year of four "
                    "digits, or format the cell as a date",
                    "无法识别{}日期；请按年-月-日填写（年份写全四位），或将单元格设为日期格式",
                    column == Column::captured ? bilingual("capture", "采集") : bilingual("birth", "出生")));
    }
    return date;
  }

  std::optional<DateRange> birth(bool needed) const {
    const bool has_date = !record_[Column::birth_date].empty();
    const auto date = has_date ? date_in(Column::birth_date, needed && !citizen_) : std::nullopt;
    if (!citizen_) {
      if (needed && !has_date) {
        problems_.add(
            record_.line,
            bilingual(
                "the identity number lacks its 18 digits or a true check digit; correct it, or give the age. "
                "A spreadsheet rounds such numbers unless the column is formatted as text",
                "身份证号不是 18 "
                "位，或校验码不符；请改正，或直接填写年龄。该列须设为文本格式，否则表格软件会丢失末几位"));
      }
      return date;
    }
    if (date && (citizen_->born < date->first || citizen_->born > date->last)) {
      problems_.add(record_.line,
                    bilingual("the date of birth is not that of the identity number; correct one of them",
                              "出生日期与身份证号不符；请改正其中一项"));
    }
    return DateRange{citizen_->born, citizen_->born};
  }

  const Record& record_;
  tables::Problems& problems_;
  std::optional<int> stated_;
  std::optional<Citizen> citizen_;
};

// Other messages quote the cell that is wrong, which after a slip of one column is a date or an identity
// number.
bool has_misplaced_number(const Record& record, tables::Problems& problems) {
  static const RE2 long_number(R"(\p{Nd}{4}|\d[-/.]\d+[-/.]\d)");
  for (const Column column :
       {Column::subject, Column::sex, Column::age, Column::ethnicity, Column::eyewear}) {
    const std::string_view cell = record[column];
    if (cell.size() < 4 || !RE2::PartialMatch({cell.data(), cell.size()}, long_number)) continue;
    if (column == Column::subject ? !tables::fault_of_id(cell) : column == Column::age && age_of(cell))
      continue;
    problems.add(
        record.line,
        bilingual("the column `{}` holds a date or a long number; correct the cell, and format ids as text",
                  "`{}` 列中填的是日期或很长的数字；请改正该单元格，编号须设为文本格式", word_for(column)));
    return true;
  }
  return false;
}

void take_eyewear(const Record& record, PeopleSheet::Person& person, tables::Problems& problems) {
  if (record[Column::eyewear].empty()) return;
  const auto eyewear = meaning_of<Eyewear>(record[Column::eyewear]);
  if (!eyewear) {
    problems.add(record.line,
                 bilingual("eyewear {} is not understood; write none, clear or tinted (无, 无色, 有色), as "
                           "clause 5 tells those apart",
                           "无法识别眼镜情况 {}；第 5 章区分无色与有色镜片，请填写“无”“无色”或“有色”",
                           tables::in_quotes(record[Column::eyewear])));
  } else if (person.eyewear.value_or(*eyewear) != eyewear) {
    problems.add(
        record.line,
        bilingual(
            "the person has other eyewear on line {}; where it varies, say it for each image, with "
            "{{eyewear}} in --pattern",
            "该采集对象的眼镜情况与第 {} 行不同；各图像情况不一时，请在 --pattern 中用 {{eyewear}} 给出",
            person.line));
  }
  if (eyewear) person.eyewear = eyewear;
}

}  // namespace

PeopleSheet read_people(const fs::path& file, const std::optional<DateRange>& captured) {
  tables::Problems problems(file.string());
  ManifestBuilder builder(file, {}, problems);
  PeopleSheet sheet{file};
  std::vector<std::string> names;  // that stand beside the ids
  const SheetColumns columns{.required = {Column::subject},
                             .optional = {Column::sex, Column::age, Column::ethnicity, Column::eyewear,
                                          Column::birth_date, Column::id_number, Column::captured},
                             .needs_an_optional = true};
  sheet.headings = read_sheet(file, columns, problems, [&](Record record) {
    if (holds_identity_number(record[Column::subject])) {
      return problems.add(record.line, bilingual("the subject's id is an identity number; {}",
                                                 "采集对象编号是身份证号；{}", identity_number_advice()));
    }
    if (has_misplaced_number(record, problems)) return;
    const BirthRow birth(record, problems);
    const std::optional<int> age = birth.age(captured);
    if (age) record[Column::age] = {};
    if (const auto sex = birth.sex(); sex && record[Column::sex].empty())
      record[Column::sex] = word_for(*sex);
    const auto [id, name] = id_and_name(std::string(record[Column::subject]));
    record[Column::subject] = id;
    const auto subject = builder.add_subject(record);
    if (!subject) return;
    if (index_of(*subject) == sheet.people.size()) {
      sheet.people.push_back({.line = record.line});
      names.push_back(name);
    }
    if (name != names[index_of(*subject)]) {
      problems.add(record.line,
                   bilingual("the id {} stands with two different names; give each person an id of their own",
                             "编号 {} 对应两个不同的姓名；不同的人请用不同的编号", tables::in_quotes(id)));
    }
    PeopleSheet::Person& person = sheet.people[index_of(*subject)];
    // Someone who came on several days has the age of the first.
    if (age) person.details.age = std::min(*age, person.details.age.value_or(*age));
    take_eyewear(record, person, problems);
  });
  std::vector<Subject> subjects = std::move(builder).finish().subjects;
  problems.throw_if_any();
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    Subject& details = sheet.people[index].details;
    if (details.age) {
      subjects[index].age = details.age;
      ++sheet.ages_worked_out;
    }
    details = std::move(subjects[index]);
  }
  return sheet;
}

}  // namespace iriseval::database
