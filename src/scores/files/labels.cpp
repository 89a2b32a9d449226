#include "scores/files/labels.hpp"

#include <algorithm>
#include <array>

#include "scores/files/fields.hpp"
#include "scores/files/lines.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::string_view kGenuineWords =
    "genuine gen true target mated mate match same client positive yes 类内 真实人 是";
constexpr std::string_view kImpostorWords =
    "impostor imposter imp false nontarget nonmated nonmate nonmatch different negative no 类间 冒充者 否";

}  // namespace

std::optional<Label> to_label(std::string_view field, const LabelWords& own) {
  if (own.genuine || own.impostor) {
    if (field == own.genuine) return Label::genuine;
    return field == own.impostor ? std::optional(Label::impostor) : std::nullopt;
  }
  if (const auto number = to_number(field)) {
    if (*number == 1) return Label::genuine;
    if (*number == 0) return Label::zero;
    return *number == -1 ? std::optional(Label::minus_one) : std::nullopt;
  }
  const std::string word = tables::folded(field, "-_");
  if (tables::is_among(word, kGenuineWords)) return Label::genuine;
  return tables::is_among(word, kImpostorWords) ? std::optional(Label::impostor) : std::nullopt;
}

bool says_truth(std::string_view field) {
  const std::string word = tables::folded(field);
  return std::ranges::any_of(std::array{"gen", "imp", "target", "mate", "client", "类", "真实人", "冒充者"},
                             [&](const char* part) { return word.find(part) != std::string::npos; });
}

bool LabelReader::is_genuine(std::string_view field, std::uint64_t offset) {
  const auto label = to_label(field, own_);
  if (!label) {
    throw InputError(
        bilingual("the label {} is not known; use 1 or genuine and 0, -1 or impostor, or give "
                  "--genuine-label and --impostor-label",
                  "无法识别标注 {}；真实人请记为 1，冒充者请记为 0 或 -1，或用 --genuine-label 和 "
                  "--impostor-label 指定",
                  tables::in_quotes(field)));
  }
  if (label == Label::zero) first_zero_ = std::min(first_zero_, offset);
  if (label == Label::minus_one) first_minus_one_ = std::min(first_minus_one_, offset);
  return label == Label::genuine;
}

void LabelReader::merge(const LabelReader& other) {
  first_zero_ = std::min(first_zero_, other.first_zero_);
  first_minus_one_ = std::min(first_minus_one_, other.first_minus_one_);
}

void LabelReader::refuse_mixed(const Lines& lines) const {
  const std::uint64_t later = std::max(first_zero_, first_minus_one_);
  if (later == UINT64_MAX) return;
  lines.refuse(later,
               bilingual("the labels 0 and -1 both occur, so one of them may not mean impostor; keep to one",
                         "标注 0 和 -1 同时出现，其中之一可能不表示冒充者；请只用一种"));
}

}  // namespace iriseval::scorefiles
