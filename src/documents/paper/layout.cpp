#include "documents/paper/layout.hpp"

#include <algorithm>
#include <numeric>

#include "base/data_uri.hpp"
#include "base/mapped.hpp"
#include "documents/report/wording.hpp"
#include "images/decode.hpp"

namespace iriseval::paper {
namespace {

using report::Style;
namespace say = report::say;

constexpr double kBody = 10.5, kInTable = 9.5, kSmall = 8.5, kDetail = 8;

// The least and the most room that a column's text can use.
struct Need {
  double least = 0, most = 0;

  // Near enough without a font, which Word may not share with us anyway.
  void add(const Paragraph& paragraph, bool breaks) {
    double line = 0, word = 0;
    for (const unsigned char byte : paragraph.text) {
      const double ems = byte >= 0xE0                                ? 1
                         : byte >= 0x80                              ? (byte >= 0xC0 ? 0.65 : 0)
                         : byte == '%'                               ? 0.95
                         : byte == ' ' || byte == '.' || byte == ',' ? 0.3
                         : byte >= 'A' && byte <= 'Z'                ? 0.72
                                                                     : 0.58;
      const double width = ems * paragraph.size * (paragraph.strong && byte < 0x80 ? 1.08 : 1);
      line = byte == '\n' ? 0 : line + width;
      word = byte <= ' ' || byte >= 0x80 ? 0 : word + width;
      most = std::max(most, line + 2 * kCellSide + 2);
      least = std::max(
          least, std::min(breaks ? std::max(word, std::min(line, 40.0)) : line, 130.0) + 2 * kCellSide + 2);
    }
  }
};

// As a browser does it: each column gets the least, and the rest goes to those that can use it.
std::vector<double> shares_for(const std::vector<Need>& needs) {
  double least = 0, most = 0;
  for (const Need& need : needs) {
    least += need.least;
    most += std::min(need.most, kTextWidth);
  }
  const double part = most > least ? std::clamp((kTextWidth - least) / (most - least), 0.0, 1.0) : 1;
  std::vector<double> shares = mapped(needs, [&](const Need& need) {
    return std::max(1.0, need.least + part * (std::min(need.most, kTextWidth) - need.least));
  });
  const double total = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) share /= total;
  return shares;
}

class Layout {
 public:
  Layout(const report::Document& document, Language language) : document_(document), language_(language) {}

  std::vector<Item> items;

  std::string in(const Text& text) const { return cleaned(text.in(language_)); }

  void add_cover(const report::Cover& cover) {
    add_pictures(row_of(cover.marks, 48), Align::left, 0);
    const bool has_kind = document_.kind != Text{};
    centred(has_kind ? document_.kind : document_.title, has_kind ? 36 : 24, true,
            {.before = cover.marks.empty() ? 138.0 : 90.0});
    centred(document_.subtitle, 12, false, {.before = 14});
    Table facts{.shares = {0.1, 0.26, 0.54, 0.1}, .flow = {.before = 60}};
    for (const auto& [label, value] : cover.facts) {
      facts.rows.push_back({{{.rule = Rule::none},
                             {{{in(label), 14, true}}, 1, Rule::none},
                             {{{in(value.text), 14, false, Align::centre}}, 1, Rule::below},
                             {.rule = Rule::none}},
                            34});
    }
    items.emplace_back(std::move(facts));
    const bool has_logo = !cover.logo.empty();
    if (has_logo) add_pictures(row_of({cover.logo}, 56), Align::centre, 70);
    centred(document_.issuer == Text{} ? verbatim(std::string(30, '_')) : document_.issuer, 18, true,
            {.before = has_logo ? 10.0 : 136.0});

    centred(say::kStatements(), 18, true, {.new_page = true});
    for (int number = 1; const Text& statement : cover.statements) {
      items.emplace_back(Paragraph{
          .text = in(statement), .size = 12, .flow = {.before = 12}, .marker = fmt::format("{}.", number++)});
    }
    for (double before = 90; const auto& [label, value] : cover.contact) {
      const Text line =
          say::kLabelled(label, value.text == Text{} ? verbatim(std::string(30, '_')) : value.text);
      items.emplace_back(Paragraph{.text = in(line), .size = 12, .flow = {std::exchange(before, 6)}});
    }
  }

  void add_title() {
    const bool covered = document_.cover.has_value();
    if (!covered && document_.issuer != Text{}) centred(document_.issuer, 14, true, {});
    centred(document_.title, 18, true, {.new_page = covered});
    if (!covered && document_.subtitle != Text{}) centred(document_.subtitle, kBody, false, {});
    for (const report::Banner& warning : report::warnings_of(document_)) {
      if (warning.text != Text{})
        items.emplace_back(Paragraph{.text = in(joined({warning.title, warning.text}, {". ", "。"})),
                                     .size = 9,
                                     .strong = true,
                                     .flow = {.before = 3}});
    }
  }

  void centred(const Text& text, double size, bool strong, Flow flow) {
    items.emplace_back(Paragraph{in(text), size, strong, Align::centre, flow});
  }

  void add(const report::Heading& heading) {
    const bool part = heading.level != report::Level::section;
    items.emplace_back(
        Paragraph{.text = in(joined({heading.clause, heading.title}, {"  ", "　"})),
                  .size = part ? 12 : kBody,
                  .strong = true,
                  .flow = {part ? 12.0 : 8.0, true, heading.level == report::Level::part_on_new_page},
                  .level = part ? 1 : 2});
  }

  void add(const report::Paragraph& paragraph) { add_text(paragraph.text, kBody); }
  void add(const report::SmallPrint& print) { add_text(print.text, kSmall); }

  void add(const report::Banner& banner) {
    // A result stays with the formula above it.
    if (auto* above = items.empty() ? nullptr : std::get_if<Paragraph>(&items.back()))
      above->flow.keep_with_next = true;
    items.emplace_back(Paragraph{.text = in(banner.title), .strong = true, .flow = {5, true}});
    add_text(banner.text, kBody, 0);
  }

  void add(const report::List& list) {
    for (int number = 1; const Text& item : list.items) {
      items.emplace_back(Paragraph{.text = in(item),
                                   .size = list.numbered ? kInTable : kBody,
                                   .flow = {.before = 2},
                                   .marker = list.numbered ? fmt::format("{})", number++) : "—"});
    }
  }

  void add(const report::Facts& facts) {
    Table table{.shares = {label_share(), 0.5 - label_share(), label_share(), 0.5 - label_share()}};
    for (const std::vector<report::Fact>& pair : facts.rows) {
      Row& row = table.rows.emplace_back(
          Row{.least_height = 19, .keep_with_next = facts.rows.size() <= 4 && &pair != &facts.rows.back()});
      for (const auto& [label, value] : pair) {
        row.cells.push_back(cell_of(label, Align::centre));
        row.cells.push_back(cell_of(value, Align::left));
      }
      if (pair.size() == 1) row.cells.back().columns = 3;
    }
    if (!table.rows.empty()) items.emplace_back(std::move(table));
  }

  void add(const report::Table& from) {
    Table table{.rows = {{.keep_with_next = true}}, .has_head = true};
    std::vector<Need> needs(from.head.size());
    for (std::size_t i = 0; i < from.head.size(); ++i) {
      table.rows[0].cells.push_back(cell_of({from.head[i], Style::strong}, Align::centre));
      needs[i].add(table.rows[0].cells[i].paragraphs[0], true);
    }
    for (const std::vector<report::Cell>& cells : from.rows) {
      Row& row = table.rows.emplace_back();
      for (std::size_t i = 0; i < std::min(cells.size(), needs.size()); ++i) {
        const bool prose = cells[i].style == Style::plain || cells[i].style == Style::code;
        row.cells.push_back(cell_of(cells[i], prose ? Align::left : Align::centre));
        for (bool breaks = prose; const Paragraph& paragraph : row.cells[i].paragraphs)
          needs[i].add(paragraph, std::exchange(breaks, cells[i].style != Style::number));
      }
      row.cells.resize(needs.size());
      row.keep_with_next = from.rows.size() <= 4 && &cells != &from.rows.back();
    }
    table.shares = from.equal_columns ? std::vector(needs.size(), 1.0 / needs.size()) : shares_for(needs);
    if (!needs.empty()) items.emplace_back(std::move(table));
  }

  void add_plot(const report::Plot& plot) {
    report::Drawing drawing = report::draw(plot, language_, document_.synthetic);
    const double width = 0.92 * kTextWidth, height = width * drawing.height / drawing.width;
    add_pictures({{{plot.name, std::move(drawing), 0, 0, width, height}}}, Align::centre, 6);
  }

  void add(const report::Figure& figure) {
    add_plot(figure.plot);
    centred(say::kFigure(++figures_, figure.plot.title), kInTable, true, {0, figure.caption != Text{}});
    add_text(figure.caption, kSmall);
  }

  void add(const report::Gallery& gallery) {
    for (const report::Gallery::Card& card : gallery.cards) {
      add_text(card.caption, kBody);
      for (const report::Picture& picture : card.pictures)
        add_text(joined({picture.caption, picture.detail}, kSemicolon), kSmall, 0);
    }
  }

  // The seal goes over the lower right of the conclusion, and the signatures right below it.
  void add(const report::Signatures& signatures) {
    Table box{.shares = {label_share(), 1 - label_share()}};

    Cell sealed;
    if (const auto& conclusion = signatures.conclusion) {
      sealed.paragraphs = {{.text = in(conclusion->title), .size = 12, .strong = true},
                           {.text = in(conclusion->text), .flow = {.before = 2}}};
    }
    if (signatures.seal) {
      sealed.paragraphs.push_back({in(say::kSeal()), kInTable, false, Align::right, {.before = 22}});
      sealed.paragraphs.push_back({in(report::date_line(signatures)), kInTable, false, Align::right});
    }
    box.rows.push_back(
        {{cell_of({signatures.conclusion ? say::kConclusion() : Text{}, Style::strong}, Align::centre),
          sealed},
         0,
         true});
    if (!signatures.conclusion) {
      for (Cell& cell : box.rows[0].cells) cell.rule = Rule::none;
    }
    if (!sealed.paragraphs.empty()) items.emplace_back(std::move(box));

    const std::vector<Text> roles = report::roles_of(signatures);
    Table lines{.shares = std::vector(roles.size(), 1.0 / roles.size()), .rows = {{.least_height = 38}}};
    for (const Text& role : roles)
      lines.rows[0].cells.push_back({{{in(say::kLabelled(role, Text{}))}}, 1, Rule::none});
    lines.flow.before = 1;
    items.emplace_back(std::move(lines));
  }

 private:
  double label_share() const { return language_ == Language::zh ? 0.17 : 0.2; }

  void add_text(const Text& text, double size, double before = 4) {
    if (text != Text{}) items.emplace_back(Paragraph{.text = in(text), .size = size, .flow = {before}});
  }

  void add_pictures(PictureRow row, Align align, double before) {
    row.align = align;
    row.flow = {before, true};
    if (!row.pictures.empty()) items.emplace_back(std::move(row));
  }

  Cell cell_of(const report::Cell& from, Align align) const {
    const bool strong = from.style == Style::strong || from.style == Style::bad;
    Cell cell{{{in(from.text), from.style == Style::code ? kSmall : kInTable, strong, align}}};
    if (std::string detail = in(from.detail); !detail.empty())
      cell.paragraphs.push_back({std::move(detail), kDetail, false, align});
    return cell;
  }

  const report::Document& document_;
  const Language language_;
  int figures_ = 0;
};

}  // namespace

std::string cleaned(const std::string& text) {
  std::string clean = text;
  std::erase(clean, '\r');
  std::ranges::replace(clean, '\t', ' ');
  clean = printable(clean);
  for (const std::string_view no_character : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = clean.find(no_character, at)) != std::string::npos;)
      clean.replace(at, no_character.size(), "\uFFFD");
  }
  return clean;
}

PictureRow row_of(const std::vector<std::string>& data_uris, double height) {
  PictureRow row;
  for (const std::string& uri : data_uris) {
    if (uri.empty()) continue;
    std::string file = bytes_of_data_uri(uri);
    const images::Raster raster = images::read_raster(file);
    const double scale = std::min(height / raster.rows, 0.9 * kTextWidth / data_uris.size() / raster.columns);
    row.pictures.push_back(
        {"", std::move(file), raster.columns, raster.rows, scale * raster.columns, scale * raster.rows});
  }
  return row;
}

std::vector<Item> lay_out(const report::Block& block, const report::Document& document, Language language) {
  Layout layout(document, language);
  if (const auto* figure = std::get_if<report::Figure>(&block)) {
    layout.add_plot(figure->plot);
  } else {
    std::visit([&](const auto& content) { layout.add(content); }, block);
  }
  return std::move(layout.items);
}

Pages lay_out(const report::Document& document, Language language) {
  Layout layout(document, language);
  if (document.cover) layout.add_cover(*document.cover);
  layout.add_title();
  for (const report::Block& block : document.blocks)
    std::visit([&](const auto& content) { layout.add(content); }, block);
  // The end mark never stands alone on a page.
  if (auto* last = std::get_if<Paragraph>(&layout.items.back())) last->flow.keep_with_next = true;
  if (auto* last = std::get_if<Table>(&layout.items.back())) last->rows.back().keep_with_next = true;
  layout.centred(say::kEndMark(), kBody, true, {.before = 12});
  const auto one_line = [&](const Text& text) { return report::on_one_line(layout.in(text)); };
  return {.title = layout.in(document.title),

          .warnings = one_line(report::warning_line(document)),
          .running_head = one_line(document.running_head),
          .watermark = document.draft ? layout.in(say::kDraftMark()) : "",
          .page_number = layout.in(say::kPageOf("{0}", "{1}")),
          .items = std::move(layout.items)};
}

}  // namespace iriseval::paper
