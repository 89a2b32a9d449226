#include "tables/ids.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text_map.hpp"
#include "tables/spelling.hpp"

namespace iriseval::tables {
namespace {

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

}  // namespace

bool is_placeholder(std::string_view text) {
  return is_among(folded(text),
                  "n/a nan null none unknown ? - -- / — 无 未知 不详 "
                  "#n/a #ref! #value! #name? #div/0! #num! #null! #calc!");
}

std::optional<Text> fault_of_id(std::string_view id) {
  static const RE2 exponent(R"(\d([.,]\d+)?[eE]\+\d+)");
  static const RE2 date(
      R"((?i)((19|20)\d\d[-/](0?[1-9]|1[0-2])[-/]([0-2]?\d|3[01])|1899/12/3\d|\d{4}/\d\d/\d\d|\d\d?/\d\d?/\d\d(\d\d)?|)"
      R"(\d\d\.\d\d\.(19|20)\d\d)([ T]\d\d?:\d\d.*)?|(\d+年)?\d+月(\d+日)?|)"
      R"((\d\d?[- ])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([- ]\d+)?|)"
      R"((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d)");
  if (is_digits(id)) return std::nullopt;
  const auto fault = [&](const Phrase& phrase) { return phrase(in_quotes(id)); };
  if (has_control_character(id)) {
    return fault({"subject {} holds a line break or another control character; remove it",
                  "采集对象编号 {} 含有换行符或其他控制字符；请将其删去"});
  }
  if (is_placeholder(id)) {
    return fault({"subject {} stands for a missing value; give the person's id",
                  "采集对象编号 {} 表示缺失值；请填写此人的编号"});
  }
  const re2::StringPiece text(id.data(), id.size());
  if (RE2::FullMatch(text, exponent)) {
    return fault(
        {"subject {} is a number that a spreadsheet has rounded; format the column as text and enter "
         "the ids again",
         "采集对象编号 {} 已被表格软件舍入；请将该列设为文本格式，再重新录入编号"});
  }
  if (RE2::FullMatch(text, date)) {
    return fault(
        {"subject {} is a date, as a spreadsheet makes of ids like 1-2; format the column as text and "
         "enter the ids again, or put a letter before an id that is meant so",
         "采集对象编号 {} 是日期，表格软件会把 1-2 这样的编号改成日期；请将该列设为文本格式，再重新录入编号；"
         "若编号本就如此，请在前面加一个字母"});
  }
  return std::nullopt;
}

std::string likeness_of_id(std::string_view id) {
  std::string key = folded(id);
  if (key.starts_with('\'') || key.starts_with('#')) key.erase(0, 1);
  const auto point = std::min(key.find('.'), key.size());
  const std::string_view whole = std::string_view(key).substr(0, point);
  const bool whole_number = is_digits(whole) && key.find_first_not_of('0', point + 1) == std::string::npos;
  return whole_number ? std::string(without_leading_zeros(whole)) : key;
}

std::optional<IdCheck::NumberInPath> IdCheck::find_number(std::string_view path, std::string_view number) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (auto end = path.begin(); end != path.end();) {
    const auto start = std::find_if(end, path.end(), is_digit);
    end = std::find_if_not(start, path.end(), is_digit);
    if (start != end && without_leading_zeros({start, end}) == without_leading_zeros(number)) {
      return NumberInPath{{path.begin(), start}, {start, end}, end != path.end() && *end == '/'};
    }
  }
  return std::nullopt;
}

void IdCheck::add(SubjectId subject, const Use& use) {
  people_.resize(std::max(people_.size(), index_of(subject) + 1));
  Person& person = people_[index_of(subject)];
  if (person.first.id.empty()) person.first = use;
  const auto number = is_digits(use.id) ? find_number(use.path, use.id) : std::nullopt;
  person.always_in_path = person.always_in_path && number && number->digits == use.id;
  if (!number) return;
  if (!person.number) person.number = number;
  if (number->before == person.number->before && number->digits != person.number->digits &&
      number->is_folder && person.number->is_folder && !person.other_folder) {
    person.other_folder = use;
  }
}

// A spreadsheet keeps 15 digits of a number and makes the rest zeros.
const IdCheck::Person* IdCheck::first_of_rounded_ids() const {
  std::vector<const Person*> rounded;
  for (const Person& person : people_) {
    const std::string_view id = person.first.id;
    if (id.size() <= 15 || !is_digits(id)) continue;
    if (id.find_first_not_of('0', 15) != std::string::npos || person.always_in_path) return nullptr;
    rounded.push_back(&person);
  }
  return rounded.size() < 2 ? nullptr : rounded.front();
}

void IdCheck::report(Problems& problems, const std::function<std::uint64_t(std::uint64_t)>& line_at) const {
  const auto where = [&](const Use& use) {
    const std::uint64_t line = line_at(use.place);
    if (line != 0) return bilingual(" on line {}", "（第 {} 行）", line);
    return use.path.empty() ? Text() : bilingual(" in {}", "（见 {}）", in_quotes(use.path));
  };
  TextMap<const Person*> by_likeness(people_.size());
  for (const Person& person : people_) {
    if (person.first.id.empty()) continue;
    const Person& earlier = *by_likeness.emplace(likeness_of_id(person.first.id), &person).first->second;
    // 007 and 7 are two people if the lab files them side by side under those very numbers.
    const bool filed_apart = person.always_in_path && earlier.always_in_path && person.number &&
                             earlier.number && person.number->before == earlier.number->before;
    if (&earlier != &person && !filed_apart) {
      problems.add(
          line_at(person.first.place),
          bilingual("subject {} looks like {}{}; write one person's id the same everywhere, and give "
                    "two people ids that differ in more than case, spaces or zeros",
                    "采集对象编号 {} 与 "
                    "{}{}相似；同一人的编号请处处写得一样，不同人的编号不能只有大小写、空格或零的差别",
                    in_quotes(person.first.id), in_quotes(earlier.first.id), where(earlier.first)));
    }
    if (person.other_folder && person.number) {
      problems.add(
          line_at(person.other_folder->place),
          bilingual("subject {} has {} and also images in the folder {}{}: a spreadsheet may have "
                    "dropped zeros and merged two people; give each their own id, or one person one folder",
                    "采集对象 {} 既有图像 {}，又有文件夹 {}{} "
                    "中的图像：表格软件可能去掉了编号开头的零，把两人并成了一人；"
                    "请给每人单独的编号，或把同一人的图像放入同一个文件夹",
                    in_quotes(person.first.id), in_quotes(person.other_folder->path), person.number->before,
                    person.number->digits));
    }
  }
  if (const Person* rounded = first_of_rounded_ids()) {
    problems.add(
        line_at(rounded->first.place),
        bilingual("every long subject id has only zeros after its 15th digit, as a spreadsheet leaves "
                  "them, so people may have been merged; format the column as text and enter the ids again",
                  "所有较长的采集对象编号在第 15 位之后都是零，像是被表格软件截断，不同的人可能已被合并；"
                  "请将该列设为文本格式，再重新录入编号"));
  }
}

}  // namespace iriseval::tables
