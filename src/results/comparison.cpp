#include "results/comparison.hpp"

#include "base/error.hpp"
#include "results/det_table.hpp"
#include "results/results_json.hpp"

namespace iriseval::results {

IRISEVAL_JSON_GROWN(ComparedValue, (value, difference, difference_interval, rank), (interval))
IRISEVAL_JSON(ComparedPair, first, second, difference, interval, p_value, holm_p_value, significant)
IRISEVAL_JSON_GROWN(ComparedMeasure, (id, name, unit, far_target, values), (pairs, headline))
IRISEVAL_JSON(DetView, far, frr, far_title, frr_title)

IRISEVAL_JSON_FIELDS(ComparedRun) {
  IRISEVAL_MEMBERS(name);
  if constexpr (File::kReads) self.title = verbatim(self.name);
  IRISEVAL_ADDED_MEMBERS(title);
  if constexpr (File::kReads) {
    if (!file.json.contains("paperwork")) {  // of 0.1.1
      json_fields(file, self.results.accuracy);
      return json_fields(file, self.results.run.emplace());
    }
  }
  file.text_or_null("altered", self.alteration);
  IRISEVAL_MEMBERS(overall_score, overall_rank);
  json_fields(file, self.results);
}

IRISEVAL_JSON_FIELDS(Comparison) {
  file.derived("format", 1);
  IRISEVAL_MEMBERS(synthetic, measures, common_images, on_common_images, notes);
  IRISEVAL_ADDED_MEMBERS(method, overall_rule, det, runs, paperwork);
}

namespace {

bool holds_together(const Comparison& comparison) {
  const std::size_t runs = comparison.runs.size();
  const auto fits = [&](const ComparedMeasure& row) {
    return row.values.size() == runs && std::ranges::all_of(row.pairs, [&](const ComparedPair& pair) {
             return pair.first < pair.second && pair.second < runs;
           });
  };
  const auto can_be_drawn = [](const std::optional<Interval>& range) {
    return !range || (range->low >= 1e-14 && range->low < range->high && range->high <= 1);
  };
  return runs > 0 && std::ranges::all_of(comparison.measures, fits) &&
         std::ranges::all_of(comparison.on_common_images, fits) && can_be_drawn(comparison.det.far) &&
         can_be_drawn(comparison.det.frr);
}

}  // namespace

std::string to_json_text(const Comparison& comparison) { return json_text(comparison); }

Comparison read_comparison(const fs::path& folder) {
  const fs::path file = folder / "comparison.json";
  try {
    auto comparison = Json::parse(read_file(file)).get<Comparison>();
    if (holds_together(comparison)) return comparison;
  } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): refused below
  }
  throw InputError(file, kNotAsWritten());
}

}  // namespace iriseval::results
