#include "documents/paper/workbook.hpp"

#include <xlsxwriter.h>

#include <cmath>
#include <memory>

#include "base/error.hpp"
#include "documents/paper/layout.hpp"
#include "documents/report/wording.hpp"
#include "tables/spelling.hpp"

namespace iriseval::paper {
namespace {

constexpr lxw_row_t kSheetRows = 1'000'000;
constexpr std::size_t kCellBytes = 32'000;

std::string in_both(const Text& text) {
  if (text.zh == text.en || text.en.empty()) return cleaned(text.zh);
  return cleaned(text.zh + (text.en.size() > 40 ? "\n" : " / ") + text.en);
}

class Workbook {
 public:
  Workbook(const report::Document& document, const fs::path& file)
      : document_(document), file_(file), folder_(file.parent_path()) {
    // Its scratch files hold names and paths, so they stay in the same private folder.
    lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = folder_.data()};
    book_.reset(workbook_new_opt(file.c_str(), &options));
    if (!book_) throw_errno(file);
    for (lxw_format** format : {&wrapped_, &head_, &title_}) {
      *format = workbook_add_format(book_.get());
      format_set_align(*format, LXW_ALIGN_VERTICAL_TOP);
      format_set_align(*format, LXW_ALIGN_LEFT);
      if (format != &title_) format_set_text_wrap(*format);
      if (format != &wrapped_) format_set_bold(*format);
    }
    format_set_bg_color(head_, 0xE7E7E7);
  }

  void add(const report::Heading& heading) {
    if (heading.level != report::Level::section) return begin_sheet(heading.title);
    ++row_;
    add_row({heading.title}, title_);
  }
  void add(const report::Paragraph& paragraph) { add_line(paragraph.text); }
  void add(const report::SmallPrint& print) { add_line(print.text); }
  void add(const report::Banner& banner) { add_line(joined({banner.title, banner.text}, kNextSentence)); }
  void add(const report::List& list) {
    for (const Text& item : list.items) add_line(item);
  }
  void add(const report::Facts& facts) {
    for (const auto& row : facts.rows) {
      for (const auto& [label, value] : row) add_row({label, value}, wrapped_);
    }
  }
  void add(const report::Table& table) {
    add_row({table.head.begin(), table.head.end()}, head_);
    for (const auto& row : table.rows) {
      if (row_ >= kSheetRows) {
        begin_sheet(sheet_title_);
        add_row({table.head.begin(), table.head.end()}, head_);
      }
      add_row(row, wrapped_);
    }
  }
  void add(const report::Signatures& signatures) {
    if (signatures.conclusion) add(*signatures.conclusion);
    ++row_;
    for (const Text& role : report::roles_of(signatures)) add_row({role}, title_);
  }
  void add(const report::Figure& /*figure*/) {}
  void add(const report::Gallery& /*gallery*/) {}

  void close() {
    for (auto& [sheet, widths] : widths_) {
      for (std::size_t i = 0; i < widths.size(); ++i) worksheet_set_column(sheet, i, i, widths[i], nullptr);
    }
    require(workbook_close(book_.release()));
  }

 private:
  void require(lxw_error error) const {
    if (error != LXW_NO_ERROR) {
      throw InputError(file_.filename(), bilingual("cannot be written ({0}); check the room on the disk",
                                                   "无法写入（错误代码 {1}）；请检查磁盘空间",
                                                   lxw_strerror(error), static_cast<int>(error)));
    }
  }

  void begin_sheet(Text title) {
    sheet_title_ = std::move(title);
    const std::string name = fmt::format("{} {} {}", widths_.size() + 1, sheet_title_.zh, sheet_title_.en);
    const bool fits = workbook_validate_sheet_name(book_.get(), name.c_str()) == LXW_NO_ERROR;
    sheet_ = workbook_add_worksheet(book_.get(), fits ? name.c_str() : nullptr);
    if (sheet_ == nullptr) require(LXW_ERROR_CREATING_TMPFILE);
    worksheet_set_paper(sheet_, 9);  // A4
    worksheet_set_landscape(sheet_);
    worksheet_fit_to_pages(sheet_, 1, 0);
    worksheet_set_footer(sheet_, "&C&P / &N");
    widths_.emplace_back(sheet_, std::vector<double>());
    row_ = 0;
    for (const Text& line :
         {joined({document_.title, document_.running_head}, kSemicolon), warning_line(document_)})
      add_line(line, title_);
    ++row_;
  }

  // Across the empty cells beside it, a row for each language.
  void add_line(const Text& text, lxw_format* format = nullptr) {
    if (text == Text{}) return;
    if (sheet_ == nullptr) begin_sheet(document_.title);
    for (const Language language : report::kAllLanguages) put(row_++, 0, cleaned(text.in(language)), format);
  }

  void add_row(const std::vector<report::Cell>& cells, lxw_format* format) {
    if (sheet_ == nullptr) begin_sheet(document_.title);
    std::vector<double>& widths = widths_.back().second;
    widths.resize(std::max(widths.size(), cells.size()), 10);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const report::Cell& cell = cells[column];
      const std::string text = in_both(joined({cell.text, cell.detail}, kNewLine));
      widths[column] = std::clamp(1.1 * text.size() + 2, widths[column], 76.0);
      const double number = cell.style == report::Style::number ? tables::number_in(text).value_or(NAN) : NAN;
      if (std::isfinite(number)) {
        require(worksheet_write_number(sheet_, row_, column, number, format));
      } else {
        put(row_, column, text, format);
      }
    }
    ++row_;
  }

  void put(lxw_row_t row, std::size_t column, std::string text, lxw_format* format) {
    if (text.size() > kCellBytes) text = printable(text.substr(0, kCellBytes)) + "…";
    // Excel reads _x0041_ as "A", and libxlsxwriter passes on as markup what stands between <r> and </r>.
    for (std::size_t at = 0; (at = text.find("_x", at)) != std::string::npos; ++at) {
      if (at + 6 < text.size() && text[at + 6] == '_') text.insert(at + 1, "x005F_"), at += 6;
    }
    if (text.starts_with("<r>")) text.replace(0, 1, "_x003C_");
    require(worksheet_write_string(sheet_, row, column, text.c_str(), format));
  }

  const report::Document& document_;
  const fs::path& file_;
  std::string folder_;
  std::unique_ptr<lxw_workbook, decltype(&workbook_close)> book_{nullptr, workbook_close};
  lxw_format *wrapped_ = nullptr, *head_ = nullptr, *title_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  Text sheet_title_;
  lxw_row_t row_ = 0;
  std::vector<std::pair<lxw_worksheet*, std::vector<double>>> widths_;
};

}  // namespace

void write_xlsx(const report::Document& document, const fs::path& file) {
  Workbook workbook(document, file);
  for (const report::Block& block : document.blocks)
    std::visit([&](const auto& content) { workbook.add(content); }, block);
  workbook.close();
}

}  // namespace iriseval::paper
