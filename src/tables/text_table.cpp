#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "tables/encoding.hpp"
#include "tables/problems.hpp"
#include "tables/splitter.hpp"
#include "tables/table.hpp"

namespace iriseval::tables {
namespace {

// LF, CRLF and CR each end a line.
std::uint32_t line_breaks_in(std::string_view text) {
  std::uint32_t count = std::ranges::count(text, '\n');
  for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (!text.substr(at).starts_with("\r\n")) ++count;
  }
  return count;
}

void read_separated(std::string_view text, char separator, const std::string& file, const RowSink& sink) {
  Splitter splitter(separator);
  for (std::uint32_t line = 1; !text.empty();) {
    std::size_t length = 0;
    try {
      length = splitter.split(text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}", file, line), error.text());
    }
    if (has_text(splitter.cells()) && !sink({line, splitter.cells()})) return;
    line += 1 + line_breaks_in(text.substr(0, length));
    text.remove_prefix(std::min(text.size(), length + (text.substr(length).starts_with("\r\n") ? 2 : 1)));
  }
}

// Before any splitting, which takes many times as long.
void refuse_too_many_rows(std::string_view text, const std::string& file) {
  if (text.size() < 2 * kMaxRows) return;
  std::size_t rows = 0;
  bool filled = false;
  for (const char c : text) {
    if (is_line_break(c)) {
      filled = false;
    } else if (!filled && !is_blank(c) && c != ',' && c != ';') {
      filled = true;
      ++rows;
    }
  }
  if (rows <= kMaxRows + 1) return;
  throw InputError(file, bilingual("more rows than the limit of {}; split the file, or leave people out",
                                   "行数超过 {} 行的上限；请拆分文件，或减少采集对象", grouped(kMaxRows)));
}

}  // namespace

std::vector<Table> tables_of_text(std::string bytes, const std::string& file) {
  const auto text = std::make_shared<std::string>(at_place(file, [&] { return to_utf8(std::move(bytes)); }));
  if (const auto nul = text->find('\0'); nul != std::string::npos) {
    throw InputError(
        fmt::format("{}:{}", file, 1 + line_breaks_in(std::string_view(*text).substr(0, nul))),
        bilingual("this is not text, or is UTF-16 without a byte order mark; save it as CSV in UTF-8",
                  "这不是文本文件，或是不带字节序标记的 UTF-16 文件；请另存为 UTF-8 编码的 CSV 文件"));
  }
  refuse_too_many_rows(*text, file);
  std::vector<Table> tables;
  for (const char separator : {',', ';', '\t'}) {
    const auto read = [text, separator, file](const RowSink& sink) {
      read_separated(*text, separator, file, sink);
    };
    tables.push_back({separator == '\t' ? "\\t" : std::string{separator}, read, /*is_text=*/true});
  }
  return tables;
}

}  // namespace iriseval::tables
