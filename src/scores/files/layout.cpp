#include "scores/files/layout.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/error.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::size_t kRowsToJudge = 200;

bool could_be_a_name(std::string_view field) {
  constexpr std::string_view kMissing = "na n/a null none nil error err fail failed";
  const unsigned char first = field.empty() ? ' ' : field.front();
  return (std::isalpha(first) != 0 || first >= 0x80) && !tables::is_among(tables::folded(field), kMissing);
}

class LayoutFinder {
 public:
  LayoutFinder(Lines& lines, const Request& request)
      : lines_(lines),
        request_(request),
        choices_(read_choices(request.columns)),
        rows_(first_rows(lines, kRowsToJudge)),
        data_(rows_) {}

  Layout find(Content content) {
    find_header(content);
    if (data_.empty()) throw InputError(lines_.input().name, kNoScores());
    lines_.skip_to(data_.front().offset);
    const SampleRow* blamed = &data_.front();
    try {
      find_separator();
      const bool named = header_ != nullptr && header_fits();
      layout_.width = named ? std::max(names().size(), width_of_data()) : width_of_data();
      // For a row that cannot be split, that is the fault.
      tables::Splitter(layout_.separator).split(data_.front().text);
      if (!named) refuse_comma_numbers(content);
      if (header_ != nullptr) blamed = header_;
      if (named) layout_.header = tables::Header{.names = names()};
      if (named && !is_pandas_heading(*header_)) layout_.names = names();
      if (header_ != nullptr && !named && !choices_.contains("score") &&
          (content != Content::one_class || names_an_inner_score())) {
        throw InputError(bilingual(
            "there is no header with a name for each of the {} columns of the first row; mend it, or add "
            "--column score=NUMBER",
            "没有能与第一行的 {} 列一一对应的表头；请改正表头，或加 --column score=列号", layout_.width));
      }
      layout_.columns = columns_named(
          layout_.names.empty() ? std::vector<std::string>(layout_.width) : layout_.names, choices_);
      settle_columns(layout_, data_, content, request_.label_words);
    } catch (const InputError& error) {
      lines_.refuse(blamed->offset, error.text());
    }
    if (content == Content::one_class) refuse_summary_row(lines_);
    layout_.score = layout_.columns.score.value_or(layout_.width - 1);
    return layout_;
  }

 private:
  std::vector<std::string> names() const { return header_->filled(layout_.separator); }
  std::size_t width_of_data() const { return data_.front().filled(layout_.separator).size(); }
  bool header_fits() const {
    return names().size() >= width_of_data() &&
           names().size() <= data_.front().cells(layout_.separator).size();
  }

  bool names_an_inner_score() const {
    return layout_.width > 1 && names_the_score(*header_) && !names_a_score(names().back());
  }

  bool names_the_score(const SampleRow& row) const {
    const auto chosen = choices_.find("score");
    return !row.has_number() && std::ranges::any_of(row.filled(), [&](std::string_view name) {
      return chosen == choices_.end() || tables::is_digits(chosen->second) ? names_a_score(name)
                                                                           : name == chosen->second;
    });
  }

  void take_as_header(std::size_t row) {
    header_ = &rows_[row];
    data_ = std::span(rows_).subspan(row + 1);
  }

  // Titles may stand above a header that names the score, but nothing that is shaped like its data.
  void find_header(Content content) {
    if (rows_.empty() || request_.header == false) return;
    if (request_.header == true) return take_as_header(0);

    const tables::Table sample{.read = [&](const tables::RowSink& sink) {
      for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        const std::vector<std::string> cells = rows_[row].filled();
        if (!sink({row + 1, Cells(cells.begin(), cells.end())})) return;
      }
    }};
    const auto found = tables::find_header(sample, [&, seen = false](const tables::Row& row) mutable {
      const SampleRow& whole = rows_[row.line - 1];
      const bool may_be_data = whole.has_number() || (content == Content::trial_list && !heads_trials(whole));
      if (may_be_data && (seen || row.cells.size() == rows_.back().filled().size()))
        return tables::RowKind::data;
      if (!(content == Content::trial_list ? heads_trials(whole) : names_the_score(whole)))
        return tables::RowKind::other;
      seen = true;
      return tables::RowKind::header;
    });
    if (found) return take_as_header(found->line - 1);
    if (content == Content::trial_list) return;
    const SampleRow& first = rows_.front();
    if (!first.has_number() && could_be_a_name(first.filled().back())) return take_as_header(0);
    if (!is_pandas_heading(first)) return;
    if (first.filled().front().empty()) return take_as_header(0);
    const auto rest = std::span(rows_).subspan(1);
    if (first.filled().size() == 1) {
      layout_.starts_like_pandas =
          !rest.empty() && std::ranges::count(rest, first.text, &SampleRow::text) == 0;
    } else if (std::ranges::any_of(
                   rest, [](const SampleRow& row) { return row.text.find('.') != std::string::npos; })) {
      lines_.refuse(first.offset, kMayBePandas(tables::in_quotes(first.text)));
    }
  }

  static bool is_pandas_heading(const SampleRow& row) {
    const std::vector<std::string> cells = row.filled();
    return counts_from_zero(std::span(cells).subspan(cells.front().empty() ? 1 : 0));
  }

  // Its rows need hold no number, and "target" is a label as well as a heading.
  bool heads_trials(const SampleRow& candidate) const {
    const auto has_label_word = [&](const SampleRow& row) {
      return std::ranges::any_of(row.filled(), [&](const std::string& cell) {
        return !to_number(cell) && to_label(cell, request_.label_words);
      });
    };
    const auto known = std::ranges::count_if(candidate.filled(), is_known_heading);
    return &candidate < &rows_.back() && !candidate.has_number() &&
           !(has_label_word(candidate) && has_label_word(rows_.back())) &&
           known >= std::min<std::ptrdiff_t>(2, std::ssize(rows_.back().filled()));
  }

  // Tabs part fields that may hold spaces, unless rows mix the two as separators.
  void find_separator() {
    layout_.separator = separator_of(data_.front().text);
    if (header_ != nullptr && separator_of(header_->text) == ',' &&
        data_.front().cells(',').size() == header_->cells(',').size()) {
      layout_.separator = ',';
    }
    if (layout_.separator != '\t') return;
    const std::size_t width = data_.front().cells('\t').size();
    const bool mixed =
        std::ranges::any_of(data_, [&](const SampleRow& row) { return row.cells('\t').size() != width; });
    const bool spaced_header = header_ != nullptr && header_->cells('\t').size() == 1;
    const std::string last = data_.front().filled('\t').back();
    if (mixed || spaced_header || (header_ == nullptr && last.find(' ') != std::string_view::npos)) {
      layout_.separator = tables::kBlanks;
    }
  }

  // Under a header that names each column a comma is a separator. Elsewhere, "1,5" may be one number.
  void refuse_comma_numbers(Content content) const {
    if (layout_.separator != ',' || content == Content::trial_list ||
        (choices_.contains("score") && layout_.width > 2))
      return;
    const auto may_be_one_number = [](const SampleRow& row) {
      return row.text.find(',') == std::string::npos || ends_in_comma_number(row.text) ||
             !std::isfinite(to_number(row.filled(',').back()).value_or(0));
    };
    const auto label_and_whole_number = [&](const SampleRow& row) {
      const auto fields = row.filled(',');
      const bool leading_zero = fields.back().size() > 1 && fields.back().starts_with('0');
      return fields.size() == 2 && to_label(fields.front(), request_.label_words) && !leading_zero;
    };
    if (!std::ranges::all_of(data_, may_be_one_number)) return;
    if (std::ranges::none_of(data_, [](const SampleRow& row) { return ends_in_comma_number(row.text); }))
      return;
    if (content == Content::both_classes && std::ranges::all_of(data_, label_and_whole_number)) return;
    throw InputError(
        bilingual("in {} the last comma may be a decimal comma or a separator; write numbers with a decimal "
                  "point, or name the columns in a header",
                  "{} 中最后一个逗号既可能是小数点，也可能是分隔符；请用小数点书写数字，或用表头给各列命名",
                  tables::in_quotes(data_.front().text)));
  }

  Lines& lines_;
  const Request& request_;
  const ColumnChoices choices_;
  const std::vector<SampleRow> rows_;
  std::span<const SampleRow> data_;
  const SampleRow* header_ = nullptr;
  Layout layout_;
};

}  // namespace

const Cells* Layout::split(std::string_view line, tables::Splitter& splitter) const {
  line = without_comment(line);
  splitter.split(line);
  const Cells& cells = splitter.cells();
  // A lone "" is how pandas writes a missing score.
  if ((!tables::has_text(cells) && line != "\"\"") || (header && header->is_repeated_by(cells)))
    return nullptr;
  require_columns(line, cells, width);
  return &cells;
}

std::optional<ScoreDirection> Layout::heading_direction() const {
  return names.empty() ? std::nullopt : direction_named_by(names[score]);
}

Text Layout::describe(std::size_t column) const {
  if (names.empty()) return bilingual("column {}", "第 {} 列", column + 1);
  return bilingual("column {} ({})", "第 {} 列（{}）", column + 1, tables::in_quotes(names[column]));
}

Note Layout::note(const Input& input, const Text& truth) const {
  std::vector<Text> ignored;
  for (std::size_t column = 0; column < width; ++column) {
    if (column != score && !columns.uses(column)) ignored.push_back(describe(column));
  }
  Text text = bilingual("In {} the score is {}, and the truth is {}.", "{} 中的分数为{}，标注为：{}。",
                        input.given.name, describe(score), truth);
  if (header && (names.empty() || !names_a_score(names[score])))
    text += bilingual(" Its first row was taken for a header.", "第一行已作为表头处理。");
  if (!ignored.empty())
    text += bilingual(" Not used: {}.", "未使用：{}。", joined(first_few(ignored), kComma));
  return {"columns", text};
}

Layout find_layout(Lines& lines, Content content, const Request& request) {
  return LayoutFinder(lines, request).find(content);
}

}  // namespace iriseval::scorefiles
