#include "workbench/results/papers.hpp"

#include <algorithm>

#include "commands/report.hpp"
#include "documents/report/revision.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

struct Paper {
  std::string_view stem;
  Phrase title;
};

constexpr auto kPapers =
    std::to_array<Paper>({{"report", {"Report", "报告"}},
                          {"record", {"Raw record, for the lab only", "原始记录（仅限实验室内部使用）"}},
                          {"purge", {"Record of destruction", "销毁记录"}},
                          {"table", {"Table", "表格"}}});
constexpr auto kFormats =
    std::to_array<std::pair<std::string_view, Phrase>>({{".zh.pdf", {"Chinese PDF", "中文 PDF"}},
                                                        {".zh.docx", {"Chinese Word", "中文 Word"}},
                                                        {".zh.html", {"Chinese web page", "中文网页"}},
                                                        {".en.pdf", {"English PDF", "英文 PDF"}},
                                                        {".en.docx", {"English Word", "英文 Word"}},
                                                        {".en.html", {"English web page", "英文网页"}},
                                                        {".xlsx", {"Spreadsheet", "电子表格"}},
                                                        {".csv", {"CSV", "CSV"}}});

std::string paper_address(std::string_view path, Shelf shelf, const std::string& name,
                          const std::string& file) {
  return address(path, {{shelf == Shelf::runs ? "run" : "comparison", name}, {"file", file}});
}

Text in_each_language(std::string_view path, Shelf shelf, const std::string& name, std::string_view stem,
                      std::string_view extension) {
  return {paper_address(path, shelf, name, report::file_name(stem, Language::en, extension)),
          paper_address(path, shelf, name, report::file_name(stem, Language::zh, extension))};
}

// Only documents can be had: a run's features and journal stay where they are.
fs::path asked_paper(const Visit& visit) {
  const fs::path folder = visit.has("run")
                              ? visit.workspace.find(Shelf::runs, visit.value("run"))
                              : visit.workspace.find(Shelf::comparisons, visit.value("comparison"));
  fs::path file = visit.workspace.existing(folder / visit.required("file"));
  const std::string name = file.filename();
  const bool is_paper = std::ranges::count(kPapers, name.substr(0, name.find('.')), &Paper::stem) > 0;
  if (lies_within(file, folder) && fs::is_regular_file(file) && (is_paper || file.extension() == ".svg"))
    return file;
  throw InputError(bilingual("That is not one of the documents.", "该文件不属于报告文档。"));
}

Content show_paper(const Visit& visit) {
  const fs::path file = asked_paper(visit);
  if (file.extension() == ".svg") return {"image/svg+xml", read_file(file), true};
  // Our own switch changes its language.
  std::string page = read_file(file);
  page.insert(std::min(page.find("</head>"), page.size()), "<style>nav .language { display: none; }</style>");
  return {"text/html; charset=utf-8", std::move(page), true};
}

Download save_paper(const Visit& visit) {
  const fs::path file = asked_paper(visit);
  const std::string folder = fs::path(visit.value("file")).parent_path().filename();
  return {file, fmt::format("{}{}-{}{}{}", visit.value("run"), visit.value("comparison"), folder,
                            folder.empty() ? "" : "-", file.filename().string())};
}

Page report_page(const Visit& visit) {
  const std::string name = visit.required("name");
  visit.workspace.find(Shelf::runs, name);
  return page_of_job(visit, bilingual("Report", "检测报告"), framed_page(Shelf::runs, name, "report"));
}

Redirect rebuild(const Visit& visit, bool with_papers) {
  const std::string name = visit.required("name");
  commands::ReportOptions options{.folder = run_within_reach(visit.workspace, name), .record = with_papers};
  if (with_papers) options.formats = formats_from(visit);
  commands::rebuild_report(options, visit.observer);
  return {job_address("/job", name),
          with_papers ? bilingual("The files are ready to download.", "文件已生成，可以下载。")
                      : bilingual("The report is up to date.", "报告已更新。")};
}

}  // namespace

Html framed_page(Shelf shelf, const std::string& name, std::string_view stem) {
  return html(R"(<iframe class="report" sandbox="allow-scripts" title="{}" src="{}"></iframe>)",
              bilingual("Report", "报告"), in_each_language("/paper", shelf, name, stem, "html"));
}

Html plot_image(const Workspace& workspace, Shelf shelf, const std::string& name, std::string_view stem,
                const Text& title) {
  const std::string file = fmt::format("plots/{}", stem);
  if (!fs::exists(workspace.place(shelf, name) / report::file_name(file, Language::zh, "svg"))) return {};
  return html(R"(<img class="plot" alt="{}" src="{}">)", title,
              in_each_language("/paper", shelf, name, file, "svg"));
}

Html paper_links(const Workspace& workspace, Shelf shelf, const std::string& name) {
  const fs::path folder = workspace.place(shelf, name);
  std::vector<std::pair<Text, Html>> rows;
  const auto add = [&](const Text& title, const fs::path& stem) {
    Html links;
    for (const auto& [ending, label] : kFormats) {
      const std::string file = fmt::format("{}{}", stem.string(), ending);
      if (fs::exists(folder / file))
        links += button({label(), paper_address("/download", shelf, name, file)});
    }
    if (!links.empty()) rows.emplace_back(title, row(links));
  };
  for (const Paper& paper : kPapers) add(paper.title(), paper.stem);
  for (int revision = 0;; ++revision) {
    const fs::path earlier = fs::path(report::kSuperseded) / fmt::format("revision-{}", revision);
    if (revision > 0 && !fs::exists(folder / earlier)) break;
    add(revision == 0 ? bilingual("First issue, superseded", "初版（已被替代）")
                      : bilingual("Revision {}, superseded", "第 {} 次修订（已被替代）", revision),
        earlier / "report");
  }
  return facts(rows);
}

Html word_form_field(Form& form) {
  return form.file({"template", bilingual("The lab's own Word form", "实验室自有的 Word 表格"),
                    bilingual("Optional. Its placeholders are filled, in place of our layout.",
                              "可不填。填写后按该表格的版式生成 Word 文件。")});
}

paper::Formats formats_from(const Visit& visit) {
  return {.pdf = true,
          .docx = true,
          .form = visit.value("template").empty() ? std::nullopt : std::optional(visit.path("template"))};
}

Routes paper_routes() {
  return {{"/paper", {show_paper}},
          {"/download", {save_paper}},
          {"/job/report", {report_page}},
          {"/job/rebuild",
           {},
           {[](const Visit& visit) { return rebuild(visit, false); }, {"Rebuilding a report", "更新报告"}},
           "/job"},
          {"/job/papers",
           {},
           {[](const Visit& visit) { return rebuild(visit, true); }, {"Making the files", "生成报告文件"}},
           "/job"}};
}

}  // namespace iriseval::workbench
