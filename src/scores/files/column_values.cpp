#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "scores/files/image_name.hpp"
#include "scores/files/layout.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

class ColumnSettler {
 public:
  ColumnSettler(Layout& layout, std::span<const SampleRow> rows, const LabelWords& words)
      : layout_(layout), columns_(layout.columns), words_(words), values_(layout.width) {
    for (const SampleRow& row : rows) {
      const std::vector<std::string> cells = row.cells(layout.separator);
      for (std::size_t column = 0; column < std::min(cells.size(), values_.size()); ++column)
        values_[column].push_back(cells[column]);
    }
  }

  void settle(Content content) {
    if (content != Content::trial_list) take_files_for_images();
    if (content == Content::named_pairs || content == Content::trial_list) take_subjects_for_images();
    if (content == Content::both_classes && !columns_.label && !columns_.has_identities()) find_truth();
    if (content == Content::trial_list) {
      if (!columns_.label) find_label_of_trials();
    } else if (!columns_.score) {
      find_score();
    }
    if (content == Content::named_pairs || content == Content::trial_list) find_images();
  }

 private:
  template <typename Test>
  std::vector<std::size_t> free_columns(Test test) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (!columns_.uses(column) && test(column)) found.push_back(column);
    }
    return found;
  }

  // A stray cell is refused later, with its line.
  bool has_numbers(std::size_t column) const {
    const auto count = std::ranges::count_if(
        values_[column], [](const std::string& cell) { return to_number(cell).has_value(); });
    return count > 0 && 2 * count >= std::ssize(values_[column]);
  }
  bool has_fractions(std::size_t column) const {
    return has_numbers(column) && std::ranges::any_of(values_[column], [](const std::string& cell) {
             const double number = to_number(cell).value_or(0);
             return number != std::floor(number);
           });
  }
  bool has_labels(std::size_t column) const {
    return std::ranges::all_of(values_[column],
                               [&](const std::string& cell) { return to_label(cell, words_).has_value(); });
  }
  bool has_files(std::size_t column) const { return std::ranges::all_of(values_[column], looks_like_a_file); }
  bool is_headed_as_decision(std::size_t column) const {
    return !layout_.names.empty() && names_a_decision(layout_.names[column]);
  }

  [[noreturn]] void ask(const Text& question) const {
    std::vector<Text> cells;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      const std::string heading = layout_.names.empty() ? "" : fmt::format(" ({})", layout_.names[column]);
      cells.push_back(
          verbatim(fmt::format("{}{}: {}", column + 1, heading, tables::in_quotes(values_[column].front()))));
    }
    throw InputError(bilingual("{}\nThe first row, by column: {}", "{}\n第一行的各列：{}", question,
                               joined(first_few(cells), kComma)));
  }

  void name_images(std::size_t reference, std::size_t probe) {
    columns_.reference.image = reference;
    columns_.probe.image = probe;
    columns_.images_known = true;
  }

  void take_subjects_for_images() {
    if (!columns_.images_known && columns_.reference.subject && columns_.probe.subject) {
      name_images(*columns_.reference.subject, *columns_.probe.subject);
    }
    columns_.reference = {.image = columns_.reference.image};
    columns_.probe = {.image = columns_.probe.image};
    columns_.subjects_presumed = false;
  }

  void take_files_for_images() {
    if (columns_.subjects_presumed && has_files(columns_.probe.subject.value_or(0)))
      take_subjects_for_images();
    const auto files = free_columns([&](std::size_t column) { return has_files(column); });
    // With five columns, these may be bob's model and probe.
    if (files.size() == 2 && !columns_.reference.image && !columns_.probe.image)
      name_images(files[0], files[1]);
  }

  // claimed_id [model] real_id probe score. Other tools write two images, a score and a shift or a code.
  bool is_bob() const {
    if (layout_.header || (layout_.width != 4 && layout_.width != 5)) return false;
    const std::size_t score = layout_.width - 1;
    const std::size_t probe = score - 1;
    const std::size_t real = score - 2;
    if (columns_.score.value_or(score) != score || !has_numbers(score) || has_files(0) || has_files(real) ||
        has_fractions(0) || has_fractions(1) || has_fractions(real) || has_fractions(probe)) {
      return false;
    }
    return !has_numbers(probe) ||
           (!has_labels(probe) && (has_fractions(score) || columns_.score) && each_probe_has_one_owner());
  }

  bool each_probe_has_one_owner() const {
    const std::vector<std::string>& probes = values_[layout_.width - 2];
    const std::vector<std::string>& real_ids = values_[layout_.width - 3];
    std::map<std::string_view, std::string_view> owners;
    for (std::size_t row = 0; row < probes.size(); ++row) {
      if (owners.emplace(probes[row], real_ids[row]).first->second != real_ids[row]) return false;
    }
    return true;
  }

  void find_truth() {
    const std::size_t width = layout_.width;
    if (width == 1) {
      throw InputError(bilingual(
          "the file has one column, so no labels; give two such files as --genuine and --impostor, or the "
          "labels as --trials",
          "文件只有一列，没有标注；请用 --genuine 和 --impostor 给出两个这样的文件，或用 --trials 给出标注"));
    }
    const auto labels = free_columns(
        [&](std::size_t column) { return has_labels(column) && !is_headed_as_decision(column); });
    // Among several columns, 0 and 1 may as well be a return code.
    const auto in_words = free_columns([&](std::size_t column) {
      return std::ranges::count(labels, column) > 0 && (words_.genuine || !has_numbers(column));
    });
    if (width == 2 && !is_headed_as_decision(0) && !is_headed_as_decision(1)) {
      columns_.label = columns_.score ? 1 - *columns_.score : !labels.empty() ? labels.front() : 0;
      columns_.label_may_be_decision = layout_.header && !says_truth(values_[*columns_.label].front());
    } else if (in_words.size() == 1) {
      columns_.label = in_words.front();
      columns_.label_may_be_decision = !words_.genuine && !says_truth(values_[in_words.front()].front());
    } else if (is_bob()) {
      columns_.reference = {.subject = 0, .image = width == 5 ? Column(1) : Column()};
      columns_.probe = {.subject = width - 3, .image = width - 2};
      columns_.score = width - 1;
      // It may be two images, a status and a score.
      columns_.subjects_presumed = !each_probe_has_one_owner();
    } else {
      ask(bilingual(
          "nothing says which pairs are genuine. If the rows name two images, add --database MANIFEST, or "
          "--trials "
          "FILE. If a column holds the true label, add --column label={}. If two name subjects, add --column "
          "reference=1 --column probe=2, with their numbers.",
          "无法确定哪些是真实人比对。若每行写有两幅图像，请加 --database 清单，或 --trials "
          "文件；若某一列是真实的标注，请加 "
          "--column label={}；若有两列是采集对象编号，请加 --column reference=1 --column "
          "probe=2（改为实际的列号）。",
          labels.empty() ? bilingual("NUMBER", "列号") : verbatim(std::to_string(labels.back() + 1))));
    }
  }

  void find_label_of_trials() {
    auto labels = free_columns([&](std::size_t column) { return has_labels(column); });
    if (layout_.width == 2) return;
    // The first rows of a list of numbered images may be all 0 and 1.
    if (labels.size() > 1) std::erase_if(labels, [&](std::size_t column) { return has_numbers(column); });
    if (labels.size() != 1) {
      ask(bilingual(
          "no single column holds labels such as 1 and 0, or target and nontarget; add a header such as "
          "image1,image2,label.",
          "找不到唯一的标注列（如 1 和 0，或 target 和 nontarget）；请添加表头，如 image1,image2,label。"));
    }
    columns_.label = labels.front();
  }

  void find_score() {
    const auto numbers = free_columns([&](std::size_t column) { return has_numbers(column); });
    const auto fractions = free_columns([&](std::size_t column) { return has_fractions(column); });
    // Whole numbers that start the row are an index, or the images' numbers.
    const bool after_ids =
        fractions.size() == 1 && fractions.back() == numbers.back() && numbers.size() <= 4 &&
        numbers.size() > 1 && numbers[numbers.size() - 2] == numbers.size() - 2 &&
        (numbers.size() < 4 || (layout_.header && (layout_.names.empty() || layout_.names[0].empty())));
    if (numbers.size() == 1 || after_ids) {
      columns_.score = numbers.back();
    } else if (numbers.empty()) {
      const auto all = free_columns([](std::size_t /*column*/) { return true; });
      columns_.score = all.empty() ? layout_.width - 1 : all.back();
    } else {
      ask(
          bilingual("several columns hold numbers, and none is named as the score. Say which it is, as with "
                    "--column score={}. "
                    "A matrix of scores is given as --matrix.",
                    "有多列是数字，且没有一列标明为分数。请指明分数所在的列，如 --column "
                    "score={}。分数矩阵请用 --matrix 给出。",
                    (fractions.empty() ? numbers.back() : fractions.front()) + 1));
    }
  }

  void find_images() {
    if (columns_.reference.image && columns_.probe.image) {
      columns_.images_known = true;
      return;
    }
    if (layout_.width == 1) return;
    auto found = free_columns([&](std::size_t column) {
      return !layout_.names.empty() && is_known_heading(layout_.names[column]);
    });
    if (found.size() != 2)
      found = free_columns([&](std::size_t column) { return !has_numbers(column) && !has_labels(column); });
    if (found.size() != 2) found = free_columns([](std::size_t /*column*/) { return true; });
    if (found.size() != 2) {
      ask(
          bilingual("it is unclear which two columns name the images; add --column reference-image=1 "
                    "--column probe-image=2, with their numbers.",
                    "无法确定哪两列是图像名称；请加 --column reference-image=1 --column "
                    "probe-image=2（改为实际的列号）。"));
    }
    name_images(found[0], found[1]);
  }

  Layout& layout_;
  Columns& columns_;
  const LabelWords& words_;
  std::vector<std::vector<std::string>> values_;  // by column
};

}  // namespace

void settle_columns(Layout& layout, std::span<const SampleRow> rows, Content content,
                    const LabelWords& words) {
  ColumnSettler(layout, rows, words).settle(content);
}

}  // namespace iriseval::scorefiles
