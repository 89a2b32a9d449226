#include <fmt/ranges.h>

#include <algorithm>

#include "documents/report/document.hpp"

namespace iriseval::report {
namespace {

std::string markdown_text(const std::string& text) {
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::size_t i = 0; i < line.size(); ++i) {
    // These two could make a link or an emoji.
    const bool joins = (line[i] == '.' && escaped.ends_with("www")) || (line[i] == ':' && line[i + 1] != ' ');
    if (joins || std::string_view("\\`*_[]<>|&!#~^$@").find(line[i]) != std::string_view::npos)
      escaped += '\\';
    escaped += line[i];
  }
  return escaped;
}

std::string latex_text(const std::string& text) {
  // Beside the special characters: those that the default font draws as others, or joins with a neighbour.
  constexpr auto kSpellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"\\", "\\textbackslash{}"},

                                                                    {"^", "\\textasciicircum{}"},
                                                                    {"~", "\\textasciitilde{}"},
                                                                    {"<", "\\textless{}"},
                                                                    {">", "\\textgreater{}"},
                                                                    {"|", "\\textbar{}"},
                                                                    {"\"", "\\texttt{\\char34}"},
                                                                    {"`", "\\textasciigrave{}"},
                                                                    {"[", "{[}"},
                                                                    {"*", "{*}"},
                                                                    {"--", "-{}-{}"},
                                                                    {"µ", "\\textmu{}"},
                                                                    {"°", "\\textdegree{}"},
                                                                    {"—", "---"}});
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* special =
        std::ranges::find_if(kSpellings, [&](const auto& one) { return rest.starts_with(one.first); });
    const auto [from, to] =
        special == kSpellings.end() ? std::pair(rest.substr(0, 1), rest.substr(0, 1)) : *special;
    if (std::string_view("{}$&#%_").find(rest[0]) != std::string_view::npos) escaped += '\\';
    escaped += to;
    rest.remove_prefix(from.size());
  }
  return escaped;
}

struct Markup {
  std::string (*escaped)(const std::string&);
  std::string_view bold;
};

// The head first.
std::vector<std::vector<std::string>> marked_up(const Table& table, Language language, const Markup& markup) {
  std::vector<std::vector<std::string>> rows(1);
  for (const Text& head : table.head) rows[0].push_back(markup.escaped(head.in(language)));
  for (const std::vector<Cell>& cells : table.rows) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const Cell& cell : cells) {
      std::string& text = row.emplace_back(markup.escaped(cell.text.in(language)));
      if (cell.style == Style::strong) text = fmt::format(fmt::runtime(markup.bold), text);
      if (cell.detail != Text{}) text += fmt::format(" ({})", markup.escaped(cell.detail.in(language)));
    }
  }
  return rows;
}

}  // namespace

std::string to_markdown(const Table& table, const Text& note, Language language) {
  auto rows = marked_up(table, language, {markdown_text, "**{}**"});
  rows.emplace(rows.begin() + 1, table.head.size(), "---");
  std::string text;
  for (const auto& row : rows) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  return fmt::format("{}\n{}\n", text, markdown_text(note.in(language)));
}

std::string to_latex(const Table& table, const Text& note, Language language) {
  auto rows = marked_up(table, language, {latex_text, "\\textbf{{{}}}"});
  std::string text = fmt::format(
      "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}"
      "\n\\begin{{tabular}}{{{}}}\n\\hline\n",
      bilingual("Results and ranks", "检测结果与名次").in(language), std::string(table.head.size(), 'l'));
  // A long heading wraps, so that its column is no wider than the figures.
  for (std::string& head : rows.front()) {
    if (head.size() > 12) head = fmt::format("\\parbox[b]{{5.5em}}{{\\raggedright {}\\strut}}", head);
  }
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    std::string& name = rows[i + 1].front();
    if (table.rows[i].front().text.in(language).size() > 20)
      name = fmt::format("\\parbox[t]{{10em}}{{\\raggedright {}\\strut}}", name);
  }
  for (const auto& row : rows)
    text += fmt::format("{} \\\\{}\n", fmt::join(row, " & "), &row == &rows.front() ? " \\hline" : "");
  return text + fmt::format("\\hline\n\\end{{tabular}}\n\\par\\smallskip\\raggedright {}\n\\end{{table}}\n",
                            latex_text(note.in(language)));
}

}  // namespace iriseval::report
