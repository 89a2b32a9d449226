#include "database/manifest/sheet.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <exception>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "tables/csv_cell.hpp"
#include "tables/spelling.hpp"
#include "tables/table.hpp"

namespace iriseval::database {
namespace {

// Where a row that may be the header names each column.
struct NamedColumns {
  struct Place {
    std::size_t cell = 0;
    int rank = 0;
    std::optional<std::size_t> rival;  // another cell with a heading of the same rank
  };

  std::uint32_t line = 0;
  std::array<std::optional<Place>, kColumnCount> places;

  bool has(Column column) const { return places[index_of(column)].has_value(); }
  std::ptrdiff_t known() const { return std::ranges::count_if(places, &std::optional<Place>::has_value); }
};

struct FoundTable {
  tables::Table table;
  tables::Header header;
  NamedColumns named;
};

NamedColumns columns_named_by(const tables::Row& row, const SheetColumns& columns) {
  NamedColumns named{.line = row.line};
  for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
    const std::string_view text = tables::cell_text(row.cells[cell]);
    const auto heading = !text.empty() && text.size() < 200 ? heading_of(text) : std::nullopt;
    if (!heading) continue;
    const auto wanted = [&](const auto& list) { return std::ranges::count(list, heading->column) > 0; };
    if (!wanted(columns.required) && !wanted(columns.optional)) continue;
    auto& place = named.places[index_of(heading->column)];
    if (!place || heading->rank < place->rank) {
      place = NamedColumns::Place{cell, heading->rank};
    } else if (heading->rank == place->rank) {
      place->rival = cell;
    }
  }
  // The column of both counts only in place of one for the eye, and then gives the subject too.
  auto& both = named.places[index_of(Column::subject_eye)];
  if (named.has(Column::eye)) both.reset();
  if (both) named.places[index_of(Column::subject)] = named.places[index_of(Column::eye)] = both;
  return named;
}

Text names_of(const std::vector<Column>& columns) { return joined(mapped(columns, column_name), kComma); }

std::optional<Text> lacking_columns(const NamedColumns& named, const SheetColumns& columns) {
  std::vector<Column> lacking = columns.required;
  std::erase_if(lacking, [&](Column column) { return named.has(column); });
  if (lacking == std::vector{Column::eye}) {
    return bilingual("{} (or {}, for cells such as 001-L)", "{}（编号与眼别写在一起时，如 001-L，列名为{}）",
                     names_of(lacking), column_name(Column::subject_eye));
  }
  if (!lacking.empty()) return names_of(lacking);
  if (!columns.needs_an_optional || named.known() > std::ssize(columns.required)) return std::nullopt;
  return bilingual("any of {}", "{}中的任意一列", names_of(columns.optional));
}

FoundTable find_table(const fs::path& file, const SheetColumns& columns) {
  std::vector<FoundTable> found;
  NamedColumns nearest;
  std::exception_ptr fault;
  for (const tables::Table& table : tables::tables_of(file)) {
    NamedColumns complete;
    const auto kind_of = [&](const tables::Row& row) {
      const NamedColumns named = columns_named_by(row, columns);
      if (named.known() > nearest.known()) nearest = named;
      if (lacking_columns(named, columns)) {
        return complete.line == 0 ? tables::RowKind::other : tables::RowKind::data;
      }
      complete = named;
      return tables::RowKind::header;
    };
    try {
      if (const auto header = find_header(table, kind_of)) found.push_back({table, *header, complete});
    } catch (const InputError&) {
      // Quotes look misplaced to a reading with the wrong separator.
      if (!table.is_text || complete.line != 0) throw;
      if (!fault) fault = std::current_exception();
    }
  }
  if (found.size() == 1) return found.front();
  if (found.size() > 1) {
    throw InputError(
        file, bilingual("both {} and {} hold such a table; keep one, or put all rows into one",
                        "{} 和 {} 中都有这样的表；请只保留一个，或把所有行合并到一个表中",
                        tables::in_quotes(found[0].table.name), tables::in_quotes(found[1].table.name)));
  }
  if (const auto lacking = lacking_columns(nearest, columns); lacking && nearest.known() > 0) {
    throw InputError(fmt::format("{}:{}", file.string(), nearest.line),
                     bilingual("the header lacks a column: {}; add it, or give one that name",
                               "表头缺少列：{}；请添加该列，或把已有的列改为此名称", *lacking));
  }
  if (fault) std::rethrow_exception(fault);
  throw InputError(
      file,
      bilingual("no header; add a row that names the columns ({}), separated by commas, semicolons or tabs",
                "没有表头；请添加一行列名（{}），以英文逗号、分号或制表符分隔", names_of(columns.required)));
}

// Returns whether the row can be read on.
bool resolve_cells(Record& record, tables::Problems& problems) {
  static const RE2 subject_and_eye(R"((?i)(.+?)[-_ /]+([a-z]+|\p{Han}+)|(.*\d)([a-z]+|\p{Han}+))");
  if (const auto cell = std::ranges::find(record.cells, tables::kUncalculated); cell != record.cells.end()) {
    problems.add(
        record.line,
        bilingual("the formula in the column {} has no saved result; open the workbook in WPS or Excel, "
                  "recalculate, and paste the column as values",
                  "{}列的公式没有已保存的计算结果；请用 WPS 或 Excel 打开，重新计算后将该列粘贴为数值",
                  column_name(static_cast<Column>(cell - record.cells.begin()))));
    return false;
  }
  const std::string_view both = record[Column::subject_eye];
  if (both.empty()) return true;
  std::array<re2::StringPiece, 5> parts;
  subject_and_eye.Match({both.data(), both.size()}, 0, both.size(), RE2::ANCHOR_BOTH, parts.data(),
                        parts.size());
  const std::size_t first = parts[1].empty() ? 3 : 1;
  record[Column::subject] = {parts[first].data(), parts[first].size()};
  record[Column::eye] = {parts[first + 1].data(), parts[first + 1].size()};
  if (!record[Column::eye].empty()) return true;
  problems.add(record.line,
               bilingual("{} is no id followed by an eye; write it as 001-L",
                         "{} 不是“编号-眼别”的形式；请写成 001-L 的形式", tables::in_quotes(both)));
  return false;
}

}  // namespace

SheetHeadings read_sheet(const fs::path& file, const SheetColumns& columns, tables::Problems& problems,
                         const std::function<void(const Record&)>& take) {
  const FoundTable found = find_table(file, columns);
  const std::vector<std::string>& names = found.header.names;
  for (std::size_t column = 0; column < kColumnCount; ++column) {
    const auto& place = found.named.places[column];
    if (!place || !place->rival) continue;
    problems.add(
        found.header.line,
        bilingual("both {} and {} name the column {}; rename or remove one",
                  "{} 和 {} 都表示{}列；请将其中一列改名或删除", tables::in_quotes(names[place->cell]),
                  tables::in_quotes(names[*place->rival]), column_name(static_cast<Column>(column))));
  }
  problems.throw_if_any();

  SheetHeadings headings;
  std::vector<std::size_t> other_cells;
  for (std::size_t cell = 0; cell < names.size(); ++cell) {
    const auto& places = found.named.places;
    const auto place =
        std::ranges::find_if(places, [&](const auto& one) { return one && one->cell == cell; });
    if (place != places.end()) {
      headings.used.emplace_back(names[cell], static_cast<Column>(place - places.begin()));
    } else if (!names[cell].empty()) {
      headings.ignored.push_back(names[cell]);
      other_cells.push_back(cell);
    }
  }
  std::vector<std::pair<std::string_view, std::string_view>> others(other_cells.size());

  found.table.read([&](const tables::Row& row) {
    if (row.line <= found.header.line || found.header.is_repeated_by(row.cells)) return true;
    std::ranges::transform(other_cells, others.begin(), [&](std::size_t cell) {
      return std::pair(tables::cell_text(names[cell]), cell < row.cells.size() ? row.cells[cell] : "");
    });
    Record record{.line = row.line, .others = others};
    for (std::size_t column = 0; column < kColumnCount; ++column) {
      const auto& place = found.named.places[column];
      if (place && place->cell < row.cells.size())
        record.cells[column] = tables::cell_text(row.cells[place->cell]);
    }
    if (found.table.is_text && row.cells.size() > names.size() &&
        tables::has_text(row.cells.subspan(names.size()))) {
      problems.add(row.line,
                   bilingual("{} cells under a header of {}; put quotes around a cell that holds {}",
                             "此行有 {} 个单元格，表头只有 {} 列；含有 {} 的单元格请用英文双引号括起",
                             row.cells.size(), names.size(), tables::in_quotes(found.table.name)));
    } else if (tables::has_text(record.cells) && resolve_cells(record, problems)) {
      take(record);
    }
    return true;
  });
  return headings;
}

}  // namespace iriseval::database
