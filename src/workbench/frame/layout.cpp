#include "workbench/frame/layout.hpp"

#include <array>

#include "base/installation.hpp"
#include "workbench/frame/chooser.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::array<std::pair<std::string_view, Phrase>, 5> kTabs{{
    {"/", {"Jobs", "检测任务"}},
    {"/databases", {"Databases", "测试库"}},
    {"/submissions", {"Submissions", "送检算法"}},
    {"/comparisons", {"Comparisons", "对比报告"}},
    {"/lab", {"Lab", "实验室"}},
}};

Html top_bar(Tab current, const Surroundings& around) {
  Html tabs;
  for (const auto& tab : kTabs) {
    const bool is_current = &tab == &kTabs.at(static_cast<std::size_t>(current));
    tabs += html(R"(<a href="{}"{}>{}</a>)", tab.first, is_current ? html(R"( aria-current="page")") : Html(),
                 tab.second);
  }
  const bool chinese = around.language == Language::zh;
  const char* other = chinese ? "en" : "zh";
  return html(R"(<header class="top"><a class="brand" href="/">iriseval</a><nav>{}</nav>{})"
              R"(<a class="language" href="{}" lang="{}">{}</a></header>)",
              tabs, around.work ? html(R"(<span class="working">{}</span>)", link(*around.work)) : Html(),
              address(around.address, {{"lang", other}}), other, chinese ? "English" : "中文");
}

Handler assets(std::string_view extension, const std::string& type) {
  const std::map<std::string_view, std::string_view> files{
#include "embedded_files.inc"
  };
  // The frame's own come first, as the others build on them.
  Content all{type + "; charset=utf-8", {}};
  for (const auto& [name, text] : files) {
    if (name.ends_with(extension))
      all.bytes.insert(name.starts_with("workbench.") ? 0 : all.bytes.size(), text);
  }
  return {[all](const Visit&) { return all; }};
}

}  // namespace

std::string lay_out(const Page& page, const Surroundings& around) {
  Html trail;
  for (const Link& above : page.trail) trail += link(above);
  Html notices;
  for (const Text& notice : around.notices) notices += banner(Tone::busy, notice);
  return html(R"(<!DOCTYPE html>
<html lang="{}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} · iriseval</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/workbench.css">
<script src="/workbench.js" defer></script></head><body data-address="{}"><a class="skip" href="#main">{}</a>{}
<main id="main"><div id="offline" hidden>{}</div><nav class="trail">{}</nav><h1>{}</h1>{}{}</main>
<footer>iriseval {} · GB/T 41989—2022</footer><dialog id="chooser"></dialog></body></html>)",
              around.language == Language::zh ? "zh" : "en", page.title, around.address,
              bilingual("Skip to the content", "跳到正文"), top_bar(page.tab, around),
              banner(Tone::bad,
                     bilingual("The workbench does not answer. If it was stopped, start `iriseval serve` "
                               "again and open the address that it prints; jobs then go on.",
                               "工作台没有响应。如已停止，请重新启动 `iriseval serve` "
                               "并打开它给出的地址，检测任务将自动继续。")),
              trail, page.title, notices, page.body, installation::version())
      .in(around.language);
}

Routes frame_routes() {
  return {{"/workbench.css", assets(".css", "text/css")},
          {"/workbench.js", assets(".js", "text/javascript")},
          {"/choose", {chooser}}};
}

}  // namespace iriseval::workbench
