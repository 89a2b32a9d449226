#include "documents/report/document.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

void number_headings(Document& document) {
  int part = 0, section = 0;
  for (Block& block : document.blocks) {
    auto* heading = std::get_if<Heading>(&block);
    if (heading == nullptr) continue;
    if (heading->clause != Text{})
      heading->title = bilingual("{0} (standard: {1})", "{0}（标准{2}{1}）", heading->title, heading->clause,
                                 heading->clause.zh.starts_with("第") ? "" : " ");
    section = heading->level == Level::section ? section + 1 : 0;
    heading->clause = verbatim(section == 0 ? std::to_string(++part) : fmt::format("{}.{}", part, section));
  }
}

std::string name_of(const Block& block) {
  if (const auto* figure = std::get_if<Figure>(&block)) return "plot." + figure->plot.name;
  if (std::holds_alternative<Signatures>(block)) return "table.signatures";
  return std::visit(
      [](const auto& content) {
        if constexpr (requires { content.name; })
          return content.name;
        else
          return std::string();
      },
      block);
}

std::vector<Text> roles_of(const Signatures& signatures) {
  if (!signatures.roles.empty()) return signatures.roles;
  return {bilingual("Tested by", "主检"), bilingual("Reviewed by", "审核"),
          bilingual("Approved by", "批准（授权签字人）")};
}

Text date_line(const Signatures& signatures) {
  return say::kLabelled(say::kIssued(), signatures.issued == Text{} ? say::kBlankDate() : signatures.issued);
}

std::vector<Banner> warnings_of(const Document& document) {
  std::vector<Banner> warnings;
  if (document.alarm) warnings.push_back({Style::bad, document.alarm->title, document.alarm->text});
  if (document.synthetic) warnings.push_back({Style::doubtful, say::kSynthetic(), say::kSyntheticMeaning()});
  if (document.draft) warnings.push_back({Style::plain, bilingual("Draft: not issued", "草稿：尚未签发")});
  return warnings;
}

Text warning_line(const Document& document) {
  return joined(mapped(warnings_of(document), &Banner::title), kSemicolon);
}

std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return printable(text);
}

}  // namespace iriseval::report
