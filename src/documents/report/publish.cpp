#include "documents/report/publish.hpp"

#include <sstream>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "documents/report/comparison_tables.hpp"
#include "documents/report/document.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/revision.hpp"
#include "results/det_table.hpp"

namespace iriseval::report {
namespace {

// Prints of other figures must not lie beside these.
void write_figures(std::string_view name, const std::string& json, Draft& draft) {
  const fs::path old = draft.folder() / name;
  if (!fs::exists(old) || read_file(old) != json) paper::withdraw_prints(draft);
  draft.write(name, json);
}

void write_plots(const Document& document, Language language, Draft& draft) {
  const fs::path plots = "plots";
  for (const std::string_view name : kPlotNames) draft.remove(plots / file_name(name, language, "svg"));
  for (const Block& block : document.blocks) {
    if (const auto* figure = std::get_if<Figure>(&block)) {
      draft.write(plots / file_name(figure->plot.name, language, "svg"),
                  to_svg(figure->plot, language, document.synthetic));
    }
  }
}

void write_document(const Document& document, const Plot& det, Draft& draft) {
  parallel_for(kAllLanguages.size(), core_count(), [&](std::size_t item, unsigned /*worker*/) {
    const Language language = kAllLanguages[item];
    draft.write(file_name("report", language, "html"), to_html(document, language));
    write_plots(document, language, draft);
  });
  draft.write("det.svg", to_svg(det, Language::en, document.synthetic));
}

}  // namespace

FolderKind scores_folder() { return {{"results.json", "report.zh.html"}, Readers::anyone}; }
FolderKind comparison_folder() { return {{"comparison.json", "report.zh.html"}, Readers::anyone}; }

void publish(results::Results& results, Draft& draft) {
  settle_revision(results, draft);
  write_figures("results.json", results::to_json_text(results), draft);
  results::write_det_table(results.accuracy, results.synthetic, draft.file("det.csv"));
  write_document(report_on(results), det_plot(results.accuracy), draft);
  if (!results.paperwork.draft) fix_issued_files(draft);
}

std::vector<fs::path> pages_unlike(const results::Results& results, const fs::path& folder) {
  std::vector<fs::path> unlike;
  const auto check = [&](const fs::path& page, const std::string& expected) {
    if (!fs::exists(page) || read_file(page) != expected) unlike.push_back(page);
  };
  const Document document = report_on(results);
  for (const Language language : kAllLanguages)
    check(folder / file_name("report", language, "html"), to_html(document, language));
  check(folder / "det.svg", to_svg(det_plot(results.accuracy), Language::en, document.synthetic));
  return unlike;
}

void publish(const results::Comparison& comparison, const paper::Formats& formats, Draft& draft) {
  write_figures("comparison.json", results::to_json_text(comparison), draft);
  const Document document = report_on(comparison);
  write_document(document, det_plot(comparison), draft);
  if (formats.needs_fonts()) paper::write_document(document, formats, draft);
  draft.write("table.csv", to_csv(comparison));
  const Table table = in_brief(comparison, measures_to_show(comparison, comparison.measures, Shown::headline),
                               /*with_overall=*/true);
  const Text note = note_for_papers(comparison);
  for (const Language language : kAllLanguages) {
    draft.write(file_name("table", language, "md"), to_markdown(table, note, language));
    draft.write(file_name("table", language, "tex"), to_latex(table, note, language));
  }
}

results::Comparison published_comparison(const fs::path& folder) {
  results::Comparison comparison = results::read_comparison(folder);
  const fs::path file = folder / file_name("report", Language::en, "html");
  const std::string page = read_file(file);
  constexpr std::string_view kCurve = R"(<data hidden value=")";
  std::size_t at = 0;
  for (results::ComparedRun& run : comparison.runs) {
    results::Accuracy& accuracy = run.results.accuracy;
    if (accuracy.genuine.count == 0 || accuracy.impostor.count == 0) continue;
    at = page.find(kCurve, at);
    if (at == std::string::npos) throw InputError(file, results::kNotAsWritten());
    at += kCurve.size();
    std::istringstream rows(page.substr(at, page.find('"', at) - at));
    for (std::string row; std::getline(rows, row, ';');) {
      std::ranges::replace(row, ',', ' ');
      std::istringstream cells(row);
      results::DetPoint& corner = accuracy.det.emplace_back();
      double number = 0;
      if (!(cells >> number >> number >> corner.false_accepts >> corner.false_rejects))
        throw InputError(file, results::kNotAsWritten());
      if (cells >> number) corner.threshold = static_cast<float>(number);
    }
  }
  return comparison;
}

}  // namespace iriseval::report
