#include "database/corrections/list_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <exception>

#include "base/error.hpp"
#include "database/manifest/vocabulary.hpp"
#include "tables/csv_cell.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"
#include "tables/table.hpp"

namespace iriseval::database {
namespace {

enum class Field : std::uint8_t {
  number,
  suspicion,
  action,
  subject,
  image,
  new_subject,
  new_eye,
  undoes,
  by,
  when,
  why
};

constexpr std::array kHeadings{Phrase{"number", "序号"},      Phrase{"suspicion", "疑点编号"},
                               Phrase{"action", "操作"},      Phrase{"subject", "采集对象"},
                               Phrase{"image", "图像"},       Phrase{"new_subject", "改为采集对象"},
                               Phrase{"new_eye", "改为眼别"}, Phrase{"undoes", "撤销序号"},
                               Phrase{"by", "更正人"},        Phrase{"when", "更正时间"},
                               Phrase{"why", "理由"}};
constexpr std::array kActions{Phrase{"merge", "合并"}, Phrase{"relabel", "改标"}, Phrase{"exclude", "剔除"},
                              Phrase{"dismiss", "排除疑点"}, Phrase{"undo", "撤销"}};
constexpr Phrase kCrossed{"exchanged", "左右互换"};

std::string in_both(const Phrase& word) { return fmt::format("{}/{}", word.en, word.zh); }

bool spells(std::string_view cell, const Phrase& word) {
  const std::string text = tables::folded(cell, "_"), english = tables::folded(word.en, "_");
  return text == english || text == word.zh || text == fmt::format("{}/{}", english, word.zh);
}

std::optional<std::size_t> place_among(std::span<const Phrase> words, std::string_view cell) {
  const auto found = std::ranges::find_if(words, [&](const Phrase& word) { return spells(cell, word); });
  return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

bool is_of_decisions(Field field) {
  return field == Field::number || field == Field::undoes || field == Field::by || field == Field::when;
}

// A spreadsheet only drops the zeros of a short number, which does no harm. It would make a date of 1-2, and
// round a long number.
std::string id_cell(const std::string& id) {
  const bool at_risk = tables::is_digits(id.substr(0, 1)) && !(tables::is_digits(id) && id.size() <= 11) &&
                       id.find_first_not_of("0123456789.-/:eE") == std::string::npos;
  return at_risk ? fmt::format(R"("=""{}""")", id) : tables::csv_cell(id);
}

class RowReader {
 public:
  RowReader(const tables::Header& header, ListKind kind, tables::Problems& problems)
      : kind_(kind), problems_(problems) {
    for (std::size_t cell = 0; cell < header.names.size(); ++cell) {
      const auto field = place_among(kHeadings, header.names[cell]);
      if (field && std::exchange(places_[*field], cell)) {
        problems.add(header.line, bilingual("the column {} is there twice; remove one",
                                            "{} 列重复；请删去一列", in_both(kHeadings[*field])));
      }
    }
    // Without one of these a row would still be read, and mean something else.
    for (const Field field : {Field::new_subject, Field::new_eye}) {
      if (places_[index_of(field)]) continue;
      problems.add(header.line, bilingual("the header lacks the column {}; put it back",
                                          "表头缺少 {} 列；请恢复该列", in_both(kHeadings[index_of(field)])));
    }
  }

  std::optional<Correction> read(const tables::Row& row) {
    row_ = row;
    const auto action = place_among(kActions, cell(Field::action));
    if (!action || (kind_ == ListKind::proposed && *action == index_of(Action::undo))) {
      problems_.add(row.line,
                    bilingual("the action {} is not understood; write merge, relabel, exclude or dismiss, or "
                              "delete the whole row",
                              "无法识别操作 {}；请填写合并、改标、剔除或排除疑点，或删去整行",
                              tables::in_quotes(cell(Field::action))));
      return std::nullopt;
    }
    Correction one{.action = static_cast<Action>(*action),
                   .subject = cell(Field::subject),
                   .suspicion = cell(Field::suspicion),
                   .why = cell(Field::why),
                   .line = row.line};
    read_change(one);
    if (kind_ == ListKind::decided) {
      one.number = number_in(Field::number);
      one.by = needed(Field::by);
      one.when = needed(Field::when);
      one.why = needed(Field::why);
    }
    return one;
  }

 private:
  void read_change(Correction& one) {
    const std::string side = cell(Field::new_eye);
    switch (one.action) {
      case Action::merge:
        one.subject = checked_id(needed(Field::subject));
        one.new_subject = checked_id(needed(Field::new_subject));
        one.crossed = spells(side, kCrossed);
        if (!one.crossed && !side.empty()) refuse_eye(kCrossed());
        break;
      case Action::relabel:
        one.new_subject = checked_id(side.empty() ? needed(Field::new_subject) : cell(Field::new_subject));
        one.new_eye = meaning_of<Eye>(side);
        if (!one.new_eye && !side.empty()) refuse_eye(bilingual("L or R", "左或右"));
        [[fallthrough]];
      case Action::exclude:
        one.image = needed(Field::image);
        std::ranges::replace(one.image, '\\', '/');
        break;
      case Action::dismiss:
        one.suspicion = needed(Field::suspicion);
        break;
      case Action::undo:
        one.undoes = number_in(Field::undoes);
    }
  }

  std::string cell(Field field) const {
    const auto& place = places_[index_of(field)];
    return place && *place < row_.cells.size() ? std::string(tables::cell_text(row_.cells[*place])) : "";
  }

  std::string needed(Field field) {
    std::string text = cell(field);
    if (text.empty()) {
      problems_.add(row_.line, bilingual("{} is empty; fill it in", "{} 为空；请填写",
                                         in_both(kHeadings[index_of(field)])));
    }
    return text;
  }

  std::string checked_id(const std::string& id) {
    if (const auto fault = id.empty() ? std::nullopt : tables::fault_of_id(id))
      problems_.add(row_.line, *fault);
    return tables::composed(id);
  }

  std::uint32_t number_in(Field field) {
    const std::string digits = tables::likeness_of_id(cell(field));
    std::uint32_t number = 0;
    if (tables::is_digits(digits)) std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number == 0) {
      problems_.add(row_.line,
                    bilingual("{} is no number from 1 up; record decisions with `iriseval db correct`",
                              "{} 须为正整数；请用 `iriseval db correct` 记录更正",
                              in_both(kHeadings[index_of(field)])));
    }
    return number;
  }

  void refuse_eye(const Text& allowed) {
    problems_.add(row_.line, bilingual("the eye {} is not understood; write {}, or leave it empty",
                                       "无法识别眼别 {}；请填写{}，或留空",
                                       tables::in_quotes(cell(Field::new_eye)), allowed));
  }

  ListKind kind_;
  tables::Problems& problems_;
  std::array<std::optional<std::size_t>, kHeadings.size()> places_;
  tables::Row row_;
};

std::pair<tables::Table, tables::Header> find_list(const fs::path& file) {
  std::vector<std::pair<tables::Table, tables::Header>> found;
  std::exception_ptr fault;
  for (const tables::Table& table : tables::tables_of(file)) {
    bool seen = false;
    const auto kind_of = [&](const tables::Row& row) {
      if (seen) return tables::RowKind::data;
      seen = std::ranges::any_of(row.cells, [](std::string_view cell) {
        return cell.size() < 100 && spells(tables::cell_text(cell), kHeadings[index_of(Field::action)]);
      });
      return seen ? tables::RowKind::header : tables::RowKind::other;
    };
    try {
      if (const auto header = tables::find_header(table, kind_of)) found.emplace_back(table, *header);
    } catch (const InputError&) {
      // Quotes look misplaced to a reading with the wrong separator.
      if (seen || !fault) fault = std::current_exception();
    }
  }
  if (found.size() == 1) return found.front();
  if (found.empty() && fault) std::rethrow_exception(fault);
  throw InputError(file,
                   bilingual("this must hold one list of corrections, under the header that iriseval wrote",
                             "该文件须恰好含有一份更正表，并保留 iriseval 写出的表头"));
}

// A gap is a decision that was deleted, which runs may have applied.
void put_in_order(Corrections& list, tables::Problems& problems) {
  std::ranges::stable_sort(list, {}, &Correction::number);
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Correction& one = list[index];
    if (one.number != index + 1) {
      return problems.add(
          one.line, bilingual("no. {} is missing or there twice; restore the list, and take a "
                              "decision back with `iriseval db correct --undo`",
                              "第 {} 条缺失或重复；请恢复更正表，撤销更正请用 `iriseval db correct --undo`",
                              std::min<std::size_t>(one.number, index + 1)));
    }
    if (one.action == Action::undo &&
        (one.undoes >= one.number || list[one.undoes - 1].action == Action::undo)) {
      problems.add(one.line, bilingual("there is no earlier decision no. {} to undo; restore the list",
                                       "此前没有可撤销的第 {} 条更正；请恢复更正表", one.undoes));
    }
  }
}

}  // namespace

fs::path corrections_file(const fs::path& manifest_or_folder) {
  fs::path file =
      fs::is_directory(manifest_or_folder) ? manifest_or_folder / "manifest.csv" : manifest_or_folder;
  return file.replace_extension(".corrections.csv");
}

Corrections read_corrections(const fs::path& file, ListKind kind) {
  const auto found = find_list(file);
  const tables::Header& header = found.second;
  tables::Problems problems(file.string());
  RowReader reader(header, kind, problems);
  problems.throw_if_any();
  Corrections list;
  found.first.read([&](const tables::Row& row) {
    if (row.line <= header.line || header.is_repeated_by(row.cells) || !tables::has_text(row.cells))
      return true;
    if (auto one = reader.read(row)) list.push_back(std::move(*one));
    return true;
  });
  problems.throw_if_any();
  if (kind == ListKind::decided) put_in_order(list, problems);
  problems.throw_if_any();
  return list;
}

Corrections read_decisions(const fs::path& file) {
  return fs::exists(fs::symlink_status(file)) ? read_corrections(file, ListKind::decided) : Corrections();
}

Corrections continued(Corrections applied, const fs::path& database) {
  const fs::path file = corrections_file(database);
  if (!fs::exists(fs::symlink_status(file))) return applied;
  const Corrections list = read_decisions(file);
  const auto [ours, theirs] = std::ranges::mismatch(applied, list, &Correction::is_same_as);
  if (ours != applied.end()) {
    throw InputError(
        file,
        bilingual("the run has applied correction no. {} ({}), which this list lacks; restore the list, or "
                  "give its manifest to `iriseval report DIR --database` to take it as it is",
                  "本次检测已采用第 {} 条更正（{}），而该更正表中没有；请恢复更正表，或用 "
                  "`iriseval report 检测文件夹 --database 清单` 改用现有的更正表",
                  ours->number, ours->what()));
  }
  applied.insert(applied.end(), theirs, list.end());
  return applied;
}

std::string to_csv(const Corrections& list, ListKind kind) {
  using tables::csv_cell;
  std::string csv(tables::kUtf8ByteOrderMark);
  const auto add_row = [&](const std::array<std::string, kHeadings.size()>& cells) {
    std::vector<std::string_view> shown;
    for (std::size_t field = 0; field < cells.size(); ++field) {
      if (kind == ListKind::decided || !is_of_decisions(static_cast<Field>(field)))
        shown.emplace_back(cells[field]);
    }
    csv += fmt::format("{}\n", fmt::join(shown, ","));
  };
  std::array<std::string, kHeadings.size()> header;
  std::ranges::transform(kHeadings, header.begin(), in_both);
  add_row(header);
  for (const Correction& one : list) {
    add_row({std::to_string(one.number), csv_cell(one.suspicion), in_both(kActions[index_of(one.action)]),
             id_cell(one.subject), csv_cell(one.image), id_cell(one.new_subject),
             one.crossed ? in_both(kCrossed) : std::string(one.new_eye ? word_for(*one.new_eye) : ""),
             one.undoes > 0 ? std::to_string(one.undoes) : "", csv_cell(one.by), csv_cell(one.when),
             csv_cell(one.why)});
  }
  return csv;
}

}  // namespace iriseval::database
