#include <fmt/compile.h>

#include <array>

#include "base/mapped.hpp"
#include "documents/report/document.hpp"
#include "documents/report/templates.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {

namespace say {
constexpr Phrase kContents{"Contents", "目录"};
constexpr Phrase kKeys{
    "Click the plot or tab to it. ← and → move along the curve, and ↑ and ↓ from mark to mark.",
    "点击图形或按 Tab 键选中后，按 ←、→ 沿曲线移动，按 ↑、↓ 在各标记点之间移动。"};
}  // namespace say

namespace {

// Every ASCII character as an escape, so that nothing can end the string or the style sheet. An escape eats
// the space after it.
std::string css_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char byte : printable(text)) {
    quoted += byte < 0x80 ? fmt::format("\\{:x} ", byte) : std::string(1, static_cast<char>(byte));
  }
  return quoted + "\"";
}

std::string readout_rows(const Readouts& readouts) {
  std::string rows;
  for (const auto& [at, threshold, false_accepts, false_rejects] : readouts.points) {
    rows += fmt::format(FMT_COMPILE("{}{:.1f},{:.1f},{},{},{}"), rows.empty() ? "" : ";", at.x, at.y,
                        false_accepts, false_rejects, threshold);
  }
  return rows;
}

// Turns each block into what page.html asks of it.
class BlockViews {
 public:
  BlockViews(const Document& document, Language language)
      : language_(language), synthetic_(document.synthetic) {
    for (const Block& block : document.blocks) {
      blocks.push_back(std::visit([this](const auto& content) { return view(content); }, block));
    }
  }

  Views blocks;
  Views contents;

  Views warnings(const Document& document) const {
    return each(warnings_of(document), [&](const Banner& banner) {
      return fields({banner.title, banner.style, banner.text});
    });
  }

  View cover(const Cover& cover) const {
    std::vector<std::string> pictures = cover.marks;
    if (!cover.logo.empty()) pictures.insert(pictures.begin(), cover.logo);
    return Fields{{"pictures", each(pictures, [](const std::string& uri) { return uri; })},
                  {"heading", in(say::kStatements())},
                  {"statements", all_in(cover.statements)},
                  {"contact", each(cover.contact, [&](const Fact& fact) {
                     return in(say::kLabelled(fact.label, fact.value.text));
                   })}};
  }

 private:
  const std::string& in(const Text& text) const { return text.in(language_); }

  template <typename Items, typename ViewOf>
  static Views each(const Items& items, const ViewOf& view_of) {
    return mapped(items, [&](const auto& item) { return View(view_of(item)); });
  }

  static const char* class_of(Style style) {
    constexpr std::array kNames{"plain", "number", "strong", "code", "blank", "good", "bad", "doubtful"};
    return kNames[static_cast<std::size_t>(style)];
  }

  Views all_in(const std::vector<Text>& texts) const {
    return each(texts, [&](const Text& text) { return in(text); });
  }

  Fields fields(const Cell& cell) const {
    return {
        {"text", in(cell.text)}, {"style", class_of(cell.style)}, {"detail", unless_empty(in(cell.detail))}};
  }

  View view(const Heading& heading) {
    const Fields fields{{"id", fmt::format("part-{}", contents.size() + 1)},
                        {"text", in(heading.title)},
                        {"clause", unless_empty(in(heading.clause))},
                        {"new_page", heading.level == Level::part_on_new_page}};
    if (heading.level == Level::section) return {"section", fields};
    contents.emplace_back(fields);
    return {"part", fields};
  }

  View view(const Paragraph& paragraph) const { return {"paragraph", unless_empty(in(paragraph.text))}; }
  View view(const SmallPrint& print) const { return {"small_print", unless_empty(in(print.text))}; }
  View view(const Banner& banner) const {
    return {"banner", fields({banner.title, banner.style, banner.text})};
  }

  View view(const List& list) const {
    return {"list", Fields{{"tag", list.numbered ? "ol" : "ul"}, {"items", all_in(list.items)}}};
  }

  View view(const Facts& facts) const {
    const auto row_view = [&](const std::vector<Fact>& row) {
      return View("cells", each(row, [&](const Fact& fact) {
                    Fields cell = fields(fact.value);
                    cell.emplace("label", in(fact.label));
                    cell.emplace("wide", row.size() == 1);
                    return cell;
                  }));
    };
    return {"facts", View("rows", each(facts.rows, row_view))};
  }

  View view(const Table& table) const {
    const auto row_view = [&](const std::vector<Cell>& row) {
      return View("cells", each(row, [&](const Cell& cell) { return fields(cell); }));
    };
    return {"table", Fields{{"head", all_in(table.head)},
                            {"even", table.equal_columns},
                            {"short", table.rows.size() <= 8},
                            {"rows", each(table.rows, row_view)}}};
  }

  View view(const Figure& figure) {
    const Plot& plot = figure.plot;
    const auto curve_view = [&](const Readouts& readouts) {
      return Fields{{"name", in(readouts.curve)},
                    {"impostors", std::to_string(readouts.impostors)},
                    {"genuines", std::to_string(readouts.genuines)},
                    {"points", readout_rows(readouts)}};
    };
    Views marks;
    for (const Marks& some : plot.marks) {
      for (std::size_t i = 0; i < some.readouts.size(); ++i) {
        marks.emplace_back(Fields{{"x", fmt::format("{:.1f}", some.points[i].x)},
                                  {"y", fmt::format("{:.1f}", some.points[i].y)},
                                  {"text", in(some.readouts[i])}});
      }
    }
    return {"figure", Fields{{"name", plot.name},
                             {"marks", marks},
                             {"keys", unless_empty(plot.readouts.empty() ? "" : in(say::kKeys()))},
                             {"svg", to_svg(plot, language_, synthetic_)},
                             {"title", in(say::kFigure(++figures_, plot.title))},
                             {"caption", in(figure.caption)},
                             {"curves", each(plot.readouts, curve_view)},
                             {"across", in(plot.rate_across)},
                             {"up", in(plot.rate_up)},
                             {"threshold", in(say::kThreshold())},
                             {"nothing", in(say::kAcceptsNothing())}}};
  }

  View view(const Gallery& gallery) const {
    const auto picture_view = [&](const Picture& picture) {
      return Fields{
          {"source", picture.source}, {"text", in(picture.caption)}, {"detail", in(picture.detail)}};
    };
    const auto card_view = [&](const Gallery::Card& card) {
      return Fields{{"caption", in(card.caption)}, {"pictures", each(card.pictures, picture_view)}};
    };
    return {"gallery", View("cards", each(gallery.cards, card_view))};
  }

  View view(const Signatures& signatures) const {
    const auto& conclusion = signatures.conclusion;
    return {"signatures",
            Fields{{"label", in(say::kConclusion())},
                   {"conclusion", conclusion
                                      ? View(fields({conclusion->title, conclusion->style, conclusion->text}))
                                      : View(false)},
                   {"roles", all_in(roles_of(signatures))},
                   {"date", in(date_line(signatures))},
                   {"seal", unless_empty(signatures.seal ? in(say::kSeal()) : "")}}};
  }

  const Language language_;
  const bool synthetic_;
  int figures_ = 0;
};

}  // namespace

std::string to_html(const Document& document, Language language) {
  BlockViews views(document, language);
  const Language other = language == Language::zh ? Language::en : Language::zh;
  View page(Fields{{"language", language == Language::zh ? "zh-CN" : "en"},
                   {"issuer", unless_empty(document.issuer.in(language))},
                   {"title", document.title.in(language)},
                   {"subtitle", document.subtitle.in(language)},
                   {"running_head", document.running_head.in(language)},
                   {"other_page", file_name(document.stem, other, "html")},
                   {"other_language", other == Language::zh ? "zh-CN" : "en"},
                   {"other_name", other == Language::zh ? "中文" : "English"},
                   {"contents_label", say::kContents().in(language)},
                   {"warnings", views.warnings(document)},
                   {"warning_line", unless_empty(warning_line(document).in(language))},
                   {"cover", document.cover ? views.cover(*document.cover) : View(false)},
                   {"css_running_head", css_string(document.running_head.in(language))},
                   {"css_warnings", css_string(warning_line(document).in(language))},
                   {"css_page_number",
                    '"' + say::kPageOf(R"(" counter(page) ")", R"(" counter(pages) ")").in(language) + '"'},
                   {"end_mark", say::kEndMark().in(language)},
                   {"style_sheet", template_text("page.css")},
                   {"script", template_text("readout.js")},
                   {"contents", views.contents}});
  page["blocks"] = View(views.blocks);
  return fill_template("page.html", page);
}

}  // namespace iriseval::report
