#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "documents/report/plot.hpp"

// What a document says, in both languages and without markup. paper/files.hpp writes it in any format.
// A block's `name`, such as "table.results", is its placeholder in a lab's Word form.
namespace iriseval::report {

enum class Style : std::uint8_t {
  plain,
  number,  // not broken across lines
  strong,
  code,
  blank,  // a line for the lab to fill in
  good,
  bad,
  doubtful,
};

struct Cell {
  Cell() = default;
  Cell(Text words, Style look = Style::plain, Text below = {})
      : text(std::move(words)), style(look), detail(std::move(below)) {}
  Cell(const std::string& words, Style look = Style::plain, Text below = {})
      : Cell(verbatim(words), look, std::move(below)) {}

  Text text;
  Style style = Style::plain;
  Text detail;  // in small print under the text
};

enum class Level : std::uint8_t { part_on_new_page, part, section };

struct Heading {
  Level level = Level::part;
  Text title;
  Text clause;  // of the standard, or the section's number in the annex
};

struct Paragraph {
  Text text;
};

struct SmallPrint {
  Text text;
};

struct Banner {
  Style style = Style::plain;
  Text title;
  Text text;
};

struct List {
  std::vector<Text> items;
  bool numbered = false;  // and in smaller print
  std::string name;
};

struct Fact {
  Text label;
  Cell value;
};

// Each row holds one fact, or two side by side.
struct Facts {
  std::vector<std::vector<Fact>> rows;
  std::string name;
};

struct Table {
  std::vector<Text> head;
  std::vector<std::vector<Cell>> rows;
  bool equal_columns = false;  // so that tables of one kind line up
  std::string name;

  // With its number from 1 in front.
  void add_numbered(std::vector<Cell> cells) {
    cells.emplace(cells.begin(), std::to_string(rows.size() + 1), Style::number);
    rows.push_back(std::move(cells));
  }
};

struct Figure {
  Plot plot;
  Text caption;
};

struct Picture {
  std::string source;  // relative to the page
  Text caption;
  Text detail;
};

// Cards in a flow. The pictures of one card stand side by side.
struct Gallery {
  struct Card {
    std::vector<Picture> pictures;
    Text caption;
  };
  std::vector<Card> cards;
};

// The box of the 检测结论 with room for the seal, and lines to sign right below it.
struct Signatures {
  std::optional<Banner> conclusion;
  Text issued;              // the date under the seal; empty leaves room for it
  std::vector<Text> roles;  // empty for 主检, 审核 and 批准
  bool seal = true;
};

// On paper a cover and a page of statements. A web page shows the pictures at its top, and the statements at
// its end.
struct Cover {
  std::string logo;  // a data URI, as are the marks
  std::vector<std::string> marks;
  std::vector<Fact> facts;
  std::vector<Text> statements;
  std::vector<Fact> contact;
};

using Block =
    std::variant<Heading, Paragraph, SmallPrint, Banner, List, Facts, Table, Figure, Gallery, Signatures>;

struct Document {
  Text issuer;
  Text title;
  Text subtitle;
  Text running_head;  // on every printed page
  bool synthetic = false;
  std::optional<Banner> alarm;  // before all else; its title heads every printed page
  std::vector<Block> blocks;
  std::string stem = "report";  // of its files' names
  bool draft = false;
  std::optional<Cover> cover;
  Text kind;                           // on the cover in place of the title: 检测报告
  std::map<std::string, Text> values;  // by placeholder; a block of the same name takes a value's place

  template <typename Content>
  void add(Content content) {
    blocks.emplace_back(std::move(content));
  }
};

// Numbers the headings so far as 1, 1.1, ... A heading's clause of the standard moves behind its title.
void number_headings(Document& document);

// Empty if it has none.
std::string name_of(const Block& block);

std::vector<Text> roles_of(const Signatures& signatures);
Text date_line(const Signatures& signatures);

// That it is invalid, synthetic or a draft; and their titles in one line, for every page.
std::vector<Banner> warnings_of(const Document& document);
Text warning_line(const Document& document);

// Printable, whatever a user's text holds.
std::string on_one_line(std::string text);

// Self-contained, but for a gallery's pictures.
std::string to_html(const Document& document, Language language);

inline constexpr std::array kAllLanguages{Language::zh, Language::en};

// "report.zh.html", and the like.
inline std::string file_name(std::string_view stem, Language language, std::string_view extension) {
  return fmt::format("{}.{}.{}", stem, language == Language::zh ? "zh" : "en", extension);
}

// A table to paste into a paper, with a note under it. A cell's detail follows its text in brackets.

// As GitHub and Pandoc read it.
std::string to_markdown(const Table& table, const Text& note, Language language);

// A `table` environment that needs no package, but for Chinese text.
std::string to_latex(const Table& table, const Text& note, Language language);

}  // namespace iriseval::report
