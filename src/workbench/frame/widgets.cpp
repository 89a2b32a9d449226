#include "workbench/frame/widgets.hpp"

#include <array>

namespace iriseval::workbench {
namespace {

std::string_view class_of(Tone tone) {
  constexpr std::array<std::string_view, 5> kClasses{"plain", "good", "doubtful", "bad", "busy"};
  return kClasses.at(static_cast<std::size_t>(tone));
}

template <typename Item>
Html each(Markup markup, const std::vector<Item>& items) {
  Html all;
  for (const Item& item : items) all += html(markup, item);
  return all;
}

}  // namespace

Html link(const Link& to) { return html(R"(<a href="{}">{}</a>)", to.to, to.label); }

Html paragraph(const Html& content) { return html("<p>{}</p>", content); }

Html badge(Tone tone, const Text& word) {
  return html(R"(<span class="badge {}">{}</span>)", class_of(tone), word);
}

Html banner(Tone tone, const Html& content) {
  return html(R"(<div class="banner {}" role="{}">{}</div>)", class_of(tone),
              tone == Tone::bad ? "alert" : "status", content);
}

Html prompt(Tone tone, const Text& news, const Html& button) {
  return html(R"(<div class="next">{}</div>)", banner(tone, html("<span>{}</span>{}", news, button)));
}

Html section(const Text& title, const Html& content, const Html& beside) {
  return html(R"(<section class="card"><header><h2>{}</h2>{}</header>{}</section>)", title, row(beside),
              content);
}

Html folded(const Text& title, const Html& content, bool open) {
  return html(R"(<details class="card"{}><summary>{}</summary>{}</details>)", open ? " open" : "", title,
              content);
}

Html row(const Html& content) { return html(R"(<div class="row">{}</div>)", content); }

Html columns(const Html& content) { return html(R"(<div class="columns">{}</div>)", content); }

Html list(const std::vector<Html>& items) { return html("<ul>{}</ul>", each("<li>{}</li>", items)); }

Html table(const std::vector<Text>& head, const std::vector<std::vector<Html>>& rows) {
  Html body;
  for (const auto& cells : rows) body += html("<tr>{}</tr>", each("<td>{}</td>", cells));
  return html(R"(<div class="scroll"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>)",
              each(R"(<th scope="col">{}</th>)", head), body);
}

Html facts(const std::vector<std::pair<Text, Html>>& pairs) {
  Html all;
  for (const auto& [label, value] : pairs) all += html("<dt>{}</dt><dd>{}</dd>", label, value);
  return html(R"(<dl class="facts">{}</dl>)", all);
}

Html progress_bar(const ProgressReport& report) {
  if (report.total == 0 || report.last) return html("<progress></progress>");
  const Text count =
      bilingual("{}: {} / {}", "{}：{} / {}", report.label, grouped(report.done), grouped(report.total));
  return html(
      R"(<progress max="{}" value="{}"></progress><small>{}{}</small>)", report.total, report.done, count,
      report.rate > 0 ? bilingual(", {} left", "，剩余 {}", as_clock_time(report.left.count())) : Text{});
}

}  // namespace iriseval::workbench
