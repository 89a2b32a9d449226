#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "scores/files/columns.hpp"
#include "scores/files/npy.hpp"
#include "scores/files/readers.hpp"
#include "scores/files/rows.hpp"
#include "tables/spelling.hpp"
#include "tables/table.hpp"

namespace iriseval::scorefiles {
namespace {

bool is_word(std::string_view cell) { return !cell.empty() && !to_number(cell); }

// Without titles: rows with one cell, which holds words.
std::vector<SampleRow> first_matrix_rows(const Lines& lines) {
  std::vector<SampleRow> rows = first_rows(lines, 20);
  const auto is_title = [&](const SampleRow& row) {
    return row.filled(separator_of(rows.back().text)).size() == 1 && !row.has_number();
  };
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_title));
  return rows;
}

// What the first two rows show.
struct MatrixLayout {
  explicit MatrixLayout(const std::vector<SampleRow>& rows) : separator(separator_of(rows.back().text)) {
    const std::vector<std::string> first = rows.front().cells(separator);
    const std::vector<std::string> second = rows[rows.size() > 1 ? 1 : 0].cells(separator);
    const auto rest = std::span(first).subspan(1);
    const bool heads_second = std::ranges::count(rest, second.front()) > 0;
    const bool numbered = std::ranges::all_of(rest, tables::is_digits) && tables::is_digits(second.front());
    has_header = std::ranges::any_of(rest, is_word) || (numbered && !to_number(first.front())) ||
                 second.size() == first.size() + 1;
    has_row_headings =
        is_word(second.front()) ||
        (has_header && (first.front().empty() || heads_second || second.size() > first.size()));
    width = second.size();
    if (has_header)
      names.assign(first.begin() + (has_row_headings && first.size() == width ? 1 : 0), first.end());
    if (counts_from_zero(names)) names.clear();
    // A separator at the end of every row.
    if (width > 1 && !names.empty() && names.back().empty()) {
      names.pop_back();
      --width;
    }
  }

  char separator;
  bool has_header = false;
  bool has_row_headings = false;
  std::size_t width = 0;
  std::vector<std::string> names;  // of the columns
};

}  // namespace

bool is_headed_matrix(const Lines& lines) {
  const std::vector<SampleRow> rows = first_matrix_rows(lines);
  if (rows.size() < 3 || rows.front().cells(separator_of(rows.back().text)).size() < 3) return false;
  const MatrixLayout layout(rows);
  if (!layout.has_row_headings || layout.names.size() < 2 || std::ranges::any_of(layout.names, names_a_score))
    return false;
  bool shares_an_id = false;
  for (const SampleRow& row : std::span(rows).subspan(1)) {
    const std::vector<std::string> cells = row.cells(layout.separator);
    if (std::any_of(cells.begin() + 1, cells.end(), is_word)) return false;
    shares_an_id = shares_an_id || std::ranges::count(layout.names, cells.front()) > 0;
  }
  return shares_an_id;
}

Headings convert_text_matrix(Input& input) {
  Lines lines(input);
  const std::vector<SampleRow> sample = first_matrix_rows(lines);
  if (sample.empty()) throw InputError(input.name, kNoScores());
  const MatrixLayout layout(sample);
  if (layout.has_header && sample.size() < 2) throw InputError(input.name, kNoScores());
  lines.skip_to(sample[layout.has_header ? 1 : 0].offset);

  refuse_summary_row(lines);
  if (!layout.names.empty() && names_a_summary(layout.names.back())) {
    lines.refuse(sample.front().offset,
                 bilingual("the column {} sums up the others; remove it", "{} 列是其余各列的汇总；请删除该列",
                           tables::in_quotes(layout.names.back())));
  }

  const std::size_t first = layout.has_row_headings ? 1 : 0;
  Headings headings{.columns = layout.names};
  const auto array = std::make_shared<File>(temporary_file());
  std::vector<double> scores(layout.width - first);
  std::uint64_t rows = 0;
  tables::Splitter splitter(layout.separator);
  lines.for_each([&](std::string_view line, std::uint64_t /*offset*/) {
    line = without_comment(line);
    if (tables::trimmed(line).empty()) return;
    splitter.split(line);
    const Cells& cells = splitter.cells();
    // The last row of an upper triangle is empty.
    if (!tables::has_text(cells) && (layout.has_row_headings || rows + 1 != scores.size())) return;
    require_columns(line, cells, layout.width);
    if (layout.has_row_headings) headings.rows.emplace_back(cells.front());
    for (std::size_t i = 0; i < scores.size(); ++i)
      scores[i] = cells[first + i].empty() ? NAN : to_score(cells[first + i]);
    write_temporary(*array, kNpyHeaderBytes + rows++ * scores.size() * sizeof(double),
                    std::as_bytes(std::span(scores)));
  });
  if (!headings.columns.empty() && headings.columns.size() != scores.size()) {
    lines.refuse(
        sample.front().offset,
        bilingual("{} headings stand over {} columns of scores; give one for each",
                  "表头有 {} 项，分数却有 {} 列；请逐列给出", headings.columns.size(), scores.size()));
  }
  const std::string header = npy_header("f8", {rows, scores.size()});
  write_temporary(*array, 0, std::as_bytes(std::span(header)));
  input.replace_by(array);
  return headings;
}

}  // namespace iriseval::scorefiles
