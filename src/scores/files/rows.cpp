#include "scores/files/rows.hpp"

#include "base/error.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

void add_rows(const Lines& lines, std::size_t chunk, std::size_t most, std::vector<SampleRow>& rows) {
  const auto add = [&](std::string_view line, std::uint64_t offset) {
    const std::string_view text = rows.size() < most ? without_comment(line) : "";
    if (text.find_first_not_of(" \t,;\"") != std::string_view::npos || text == "\"\"")
      rows.push_back({std::string(text), offset});
  };
  lines.for_each(add, chunk, chunk + 1);
}

}  // namespace

std::vector<std::string> SampleRow::cells(char separator) const {
  tables::Splitter splitter(separator);
  try {
    splitter.split(text);
  } catch (const InputError&) {
    return {text};
  }
  if (splitter.cells().empty()) return {""};
  return {splitter.cells().begin(), splitter.cells().end()};
}

std::vector<std::string> SampleRow::filled(char separator) const {
  std::vector<std::string> found = cells(separator);
  while (found.size() > 1 && found.back().empty()) found.pop_back();
  return found;
}

std::vector<SampleRow> first_rows(const Lines& lines, std::size_t count) {
  std::vector<SampleRow> rows;
  for (std::size_t index = 0; index < lines.chunk_count() && rows.size() < count; ++index)
    add_rows(lines, index, count, rows);
  return rows;
}

bool names_a_summary(std::string_view cell) {
  return tables::is_among(tables::folded(cell),
                          "total totals grandtotal sum mean average 合计 总计 平均 平均值");
}

void refuse_summary_row(const Lines& lines) {
  std::vector<SampleRow> rows;
  for (std::size_t back = 1; back <= std::min<std::size_t>(2, lines.chunk_count()) && rows.empty(); ++back)
    add_rows(lines, lines.chunk_count() - back, SIZE_MAX, rows);
  if (rows.empty() || !names_a_summary(rows.back().filled().front())) return;
  lines.refuse(rows.back().offset, bilingual("{} sums up the rows above it and is no comparison; remove it",
                                             "{} 是以上各行的汇总，不是一次比对；请删除此行",
                                             tables::in_quotes(rows.back().text)));
}

}  // namespace iriseval::scorefiles
