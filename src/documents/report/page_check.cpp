#include "documents/report/page_check.hpp"

#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"

namespace iriseval::report {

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

}  // namespace iriseval::report
