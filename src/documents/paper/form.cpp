#include <fmt/ranges.h>

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "documents/paper/layout.hpp"
#include "documents/paper/word.hpp"
#include "tables/spelling.hpp"

namespace iriseval::paper {
namespace {

using Node = pugi::xml_node;

bool is(Node node, std::string_view name) { return node.name() == name; }

Node enclosing(Node node, std::string_view name) {
  do node = node.parent();
  while (node && !is(node, name));
  return node;
}

// Puts the elements of `xml` in front of `place`, and returns the first.
Node insert_xml(Node place, const std::string& xml) {
  pugi::xml_document parsed;
  parsed.load_buffer(xml.data(), xml.size(),
                     pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata_single);
  Node first;
  for (const Node element : parsed.children()) {
    const Node copy = place.parent().insert_copy_before(element, place);
    if (!first) first = copy;
  }
  return first;
}

void set_text(Node text, const std::string& words) {
  text.text().set(words.c_str());
  if (!text.attribute("xml:space")) text.append_attribute("xml:space") = "preserve";
}

// A paragraph's text. Word cuts it into runs wherever it was edited or spell-checked, also in
// mid-placeholder.
class ParagraphText {
 public:
  explicit ParagraphText(std::vector<Node> pieces) : pieces_(std::move(pieces)) {
    for (const Node piece : pieces_) {
      starts_.push_back(text.size());
      text += piece.text().get();
    }
  }

  std::string text;

  // Takes out [first, end), and returns the element in front of which its replacement goes, in the run where
  // it began. Call it from the last to the first.
  Node cut(std::size_t first, std::size_t end) {
    const auto piece_at = [&](std::size_t at) {
      return std::ranges::upper_bound(starts_, at) - starts_.begin() - 1;
    };
    const auto head = piece_at(first);
    for (auto i = piece_at(end - 1); i > head; --i) {
      const std::string words = pieces_[i].text().get();
      set_text(pieces_[i], words.substr(std::min(words.size(), end - starts_[i])));
    }
    const std::string words = pieces_[head].text().get();
    set_text(pieces_[head], words.substr(0, first - starts_[head]));
    const Node rest = pieces_[head].parent().insert_child_after("w:t", pieces_[head]);
    set_text(rest, words.substr(std::min(words.size(), end - starts_[head])));
    return rest;
  }

 private:
  std::vector<Node> pieces_;
  std::vector<std::size_t> starts_;
};

struct Placeholder {
  std::size_t first = 0, end = 0;
  std::string name;
};

// A Chinese keyboard gives full-width braces. One that is not closed gets the name that it was typed with.
std::vector<Placeholder> placeholders_in(std::string_view text) {
  static const RE2 braced(R"((?s)([{｛]{2}(?:(.*?)[}｝]{2}|.*)))");
  std::vector<Placeholder> found;
  re2::StringPiece rest(text.data(), text.size());
  for (re2::StringPiece whole, name; RE2::FindAndConsume(&rest, braced, &whole, &name);) {
    const std::size_t first = whole.data() - text.data();
    found.push_back({first, first + whole.size(),
                     name.data() == nullptr ? std::string(whole) : tables::folded(std::string(name))});
  }
  return found;
}

class Filling {
 public:
  Filling(const fs::path& form, const report::Document& document, Language language,
          const Rasterise& rasterise)
      : form_(form), rasterise_(rasterise), package_(read_package(form)) {
    for (const auto& [name, value] : document.values) contents_[name] = cleaned(value.in(language));
    contents_["warnings"] = cleaned(report::warning_line(document).in(language));
    const report::Cover cover = document.cover.value_or(report::Cover{});
    contents_["lab.logo"] = std::vector<Item>{row_of({cover.logo}, 40)};
    contents_["lab.marks"] = std::vector<Item>{row_of(cover.marks, 48)};
    for (const report::Block& block : document.blocks) {
      const std::string name = report::name_of(block);
      if (name.empty()) continue;
      Content& content = contents_[name];
      if (content.index() == 0) content = std::vector<Item>{};
      std::ranges::move(lay_out(block, document, language), std::back_inserter(std::get<1>(content)));
    }
    contents_["list.statements"] = lay_out(report::List{cover.statements, true}, document, language);
  }

  std::string docx() {
    std::map<std::string, pugi::xml_document> parts;
    for (const auto& [name, xml] : package_) {
      if (fs::path(name).parent_path() != "word" || !name.ends_with(".xml")) continue;
      if (!parts[name].load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata))
        throw InputError(form_,
                         bilingual("is damaged in {}; save it again", "其中的 {} 已损坏；请重新保存", name));
    }
    const Node root = parts["word/document.xml"].document_element();
    Node body = root.child("w:body");
    if (root.attribute("xmlns:w").value() != kWordNamespace || !body.first_child() ||
        package_["[Content_Types].xml"].find("wordprocessingml.document.main") == std::string::npos) {
      throw InputError(form_,
                       bilingual("is a Word template, has macros, or is in the Strict format; save it as "
                                 "a plain Word document (.docx)",
                                 "是 Word 模板、含有宏或为 Strict 格式；请另存为普通的 Word 文档（.docx）"));
    }
    for (auto& [name, part] : parts) fill(name, part, body);
    refuse_unknown();
    if (!used_.contains("warnings")) add_warnings(parts, body);
    for (const auto& [name, part] : parts) package_[name] = text_of(part);
    return zipped(package_, kFormRemark);
  }

 private:
  using Content = std::variant<std::string, std::vector<Item>>;

  void fill(const std::string& name, const pugi::xml_document& part, Node body) {
    // A text box has paragraphs of its own, inside a paragraph.
    std::map<Node, std::vector<Node>> pieces;
    std::vector<Node> paragraphs;
    for (const pugi::xpath_node& text : part.select_nodes("//w:t")) {
      const Node paragraph = enclosing(text.node(), "w:p");
      if (paragraph && !pieces.contains(paragraph)) paragraphs.push_back(paragraph);
      pieces[paragraph].push_back(text.node());
    }
    WordWriter writer(package_, name, rasterise_);
    for (const Node paragraph : paragraphs) {
      ParagraphText text(pieces[paragraph]);
      std::vector<Placeholder> backwards = placeholders_in(text.text);
      std::ranges::reverse(backwards);
      bool listed = false;
      for (const Placeholder& one : backwards) {
        const auto content = contents_.find(one.name);
        (content == contents_.end() ? unknown_ : used_).insert(one.name);
        if (content == contents_.end()) continue;
        const Node place = text.cut(one.first, one.end);
        if (const auto* words = std::get_if<std::string>(&content->second)) {
          insert_xml(place, word_text(*words));
        } else {
          const bool begins = tables::trimmed(text.text.substr(0, one.first)).empty();
          insert(std::get<1>(content->second), place, begins, room_at(paragraph, body), writer);
          listed = !std::get<1>(content->second).empty() &&
                   std::holds_alternative<Paragraph>(std::get<1>(content->second).back());
        }
      }
      // A list takes the place of a paragraph that held nothing else.
      if (listed &&
          !paragraph.select_node(
              ".//w:t[normalize-space()] | .//w:p | .//w:sectPr | .//w:drawing | .//w:pict | .//w:br"))
        paragraph.parent().remove_child(paragraph);
    }
  }

  // Pictures stand in the line. Tables and lists go in front of the paragraph if they begin it, else behind.
  static void insert(const std::vector<Item>& items, Node place, bool begins, double room,
                     WordWriter& writer) {
    if (items.empty()) return;
    Node paragraph = enclosing(place, "w:p");
    if (const auto* row = std::get_if<PictureRow>(items.data())) {
      for (const Picture& picture : row->pictures) insert_xml(place, writer.drawing(picture, room));
      // A line of fixed height would show only a strip of it.
      Node spacing = paragraph.child("w:pPr").child("w:spacing");
      if (!row->pictures.empty() && spacing.attribute("w:lineRule").value() == std::string_view("exact"))
        spacing.attribute("w:lineRule") = "atLeast";
      return;
    }
    // A cell must end with a paragraph.
    insert_xml(begins ? paragraph : paragraph.parent().insert_child_after("w:p", paragraph),
               writer.blocks(items, room));
  }

  // The width of its cell, or of the text on its page.
  static double room_at(Node paragraph, Node body) {
    if (const Node cell = enclosing(paragraph, "w:tc")) {
      const auto span = [](Node one) {
        return one.child("w:tcPr").child("w:gridSpan").attribute("w:val").as_llong(1);
      };
      long long first = 0, index = 0;
      for (Node other = cell; (other = other.previous_sibling("w:tc"));)
        first += std::clamp(span(other), 1LL, 64LL);
      double twips = 0;
      for (const Node column : enclosing(cell, "w:tbl").child("w:tblGrid").children("w:gridCol")) {
        if (index >= first && index - first < span(cell)) twips += column.attribute("w:w").as_double();
        ++index;
      }
      if (twips > 600 && twips < 40'000) return twips / 20 - 12;
    }
    Node section = paragraph.select_node("(w:pPr/w:sectPr | following::w:sectPr)[1]").node();
    if (!section) section = body.child("w:sectPr");
    const Node margins = section.child("w:pgMar");
    const double twips = section.child("w:pgSz").attribute("w:w").as_double() -
                         margins.attribute("w:left").as_double() - margins.attribute("w:right").as_double();
    return twips > 600 && twips < 40'000 ? twips / 20 : kTextWidth;
  }

  // A form that has no place for them must not pass a draft or invalid figures off as a report.
  void add_warnings(std::map<std::string, pugi::xml_document>& parts, Node body) const {
    const std::string& warnings = std::get<std::string>(contents_.at("warnings"));
    if (warnings.empty()) return;
    const std::string line = word_paragraph({.text = warnings, .size = kHeaderSize, .strong = true});
    for (const auto& [name, part] : parts) {
      if (is(part.document_element(), "w:hdr")) insert_xml(part.document_element().first_child(), line);
    }
    const Node first = body.select_node("(.//w:sectPr)[1]").node();
    const char* shown = first.child("w:titlePg") ? "first" : "default";
    if (!first.find_child_by_attribute("w:headerReference", "w:type", shown))
      insert_xml(body.first_child(), line);
  }

  void refuse_unknown() const {
    const auto listed = [](const auto& names) {
      return joined(mapped(names,
                           [](const std::string& name) {
                             return verbatim(printable(name.starts_with("{") || name.starts_with("｛")
                                                           ? name
                                                           : "{{" + name + "}}"));
                           }),
                    {" ", " "});
    };
    const auto known = mapped(contents_, [](const auto& content) { return content.first; });
    if (!unknown_.empty()) {
      throw InputError(
          form_,
          bilingual("these placeholders are not known: {}\nCorrect them. The known ones are: {}",
                    "无法识别下列占位符：{}\n请更正。可用的占位符有：{}", listed(unknown_), listed(known)));
    }
    if (used_.empty()) {
      throw InputError(form_, bilingual("has no placeholder to fill. Type some of these into it: {}",
                                        "其中没有可填写的占位符。请按需写入下列占位符：{}", listed(known)));
    }
  }

  const fs::path& form_;
  const Rasterise& rasterise_;
  Package package_;
  std::map<std::string, Content> contents_;
  std::set<std::string> used_, unknown_;
};

}  // namespace

std::string filled_form(const fs::path& form, const report::Document& document, Language language,
                        const Rasterise& rasterise) {
  return Filling(form, document, language, rasterise).docx();
}

}  // namespace iriseval::paper
