#include "results/results.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "results/det_table.hpp"
#include "results/results_json.hpp"

namespace iriseval::results {

constexpr int kResultsFormat = 1;

std::string to_json_text(const Results& results) {
  Json document{{"format", kResultsFormat}};
  to_json(document, results);
  return json_text(document);
}

Results read_results(const fs::path& folder) {
  const fs::path file = folder / "results.json";
  try {
    const Json document = Json::parse(read_file(file));
    if (document.at("format") != kResultsFormat) {
      throw InputError(
          file, bilingual("has format {}, but this iriseval reads format {}; use the version that wrote it",
                          "文件格式为第 {} 版，而本 iriseval 读取第 {} 版；请使用生成该文件的 iriseval 版本",
                          document.at("format").dump(), kResultsFormat));
    }
    Results results = document.get<Results>();
    const Distribution& bins = results.accuracy.distribution;
    if (bins.genuine.size() != bins.impostor.size() || !std::ranges::is_sorted(bins.edges) ||
        (!bins.genuine.empty() && bins.edges.size() != bins.genuine.size() + 1)) {
      throw InputError(file, kNotAsWritten());
    }
    results.accuracy.det = read_det_table(folder / "det.csv", results.accuracy);
    return results;
  } catch (const Json::exception&) {
    throw InputError(file, kNotAsWritten());
  }
}

std::optional<Paperwork> read_paperwork(const fs::path& folder) {
  if (!fs::is_regular_file(folder / "results.json")) return std::nullopt;
  try {
    return Json::parse(read_file(folder / "results.json")).at("paperwork").get<Paperwork>();
  } catch (const Json::exception&) {
    return std::nullopt;  // a power cut can leave it empty, and it is about to be written again
  }
}

}  // namespace iriseval::results
