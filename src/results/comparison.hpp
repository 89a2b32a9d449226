#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "results/results.hpp"

// Runs or score files side by side. It holds no subject id or image path.
namespace iriseval::results {

// An invalid one is neither ranked nor set against another.
struct ComparedRun {
  std::string name;  // the folder's
  Text title;        // what the reports call it: a label, else the item's name, else `name`
  // As in its own report, but for the verdict where the comparison has limits, and with no more paperwork
  // than names the item and that report.
  Results results;
  Text alteration;  // of its images, by `db alter`
  std::optional<double> overall_score;
  std::optional<unsigned> overall_rank;
};

inline bool failed_on_an_image(const ComparedRun& run) {
  return run.results.accuracy.fte.value_or(Rate{}).errors > 0;
}

// One run's cell in a row of the table.
struct ComparedValue {
  std::optional<double> value;  // none if it is not measurable
  // Against the first run, which has none. Nor have invalid runs, or times that do not compare.
  std::optional<double> difference;
  std::optional<Interval> difference_interval;
  std::optional<unsigned> rank;  // 1, and 1 more for each run that is significantly better
  std::optional<Interval> interval;
};

// Two ranked runs on one measure, by their places in Comparison::runs.
struct ComparedPair {
  std::size_t first = 0, second = 0;
  double difference = 0;  // the second's value less the first's
  // These three are for rates only.
  std::optional<Interval> interval;
  std::optional<double> p_value, holm_p_value;
  bool significant = false;

  std::size_t better() const { return difference < 0 ? second : first; }
  std::size_t worse() const { return difference < 0 ? first : second; }
};

struct ComparedMeasure {
  std::string id;  // fte, eer, frr_at_far, generalised_frr_at_far, enrol_ms, compare_us
  Text name;
  Unit unit = Unit::fraction;
  std::optional<double> far_target;
  std::vector<ComparedValue> values;  // one for each of Comparison::runs
  std::vector<ComparedPair> pairs;
  bool headline = true;  // of those at a FAR, only the one that all runs measure well
};

// How the DET is drawn, where not as usual.
struct DetView {
  std::optional<Interval> far, frr;
  Text far_title, frr_title;
};

struct Comparison {
  std::vector<ComparedRun> runs;
  std::vector<ComparedMeasure> measures;
  std::uint64_t common_images = 0;  // extracted by every run; 0 with score files
  std::vector<ComparedMeasure> on_common_images;
  bool synthetic = false;
  std::vector<Note> notes;   // what bears on the figures
  std::vector<Note> method;  // of the intervals and ranks
  std::optional<Text> overall_rule;
  Paperwork paperwork;
  DetView det;

  bool is_draft() const {
    return paperwork.number == Text{} || paperwork.issued == Text{} ||
           std::ranges::any_of(runs, [](const ComparedRun& run) { return run.results.open_suspicions > 0; });
  }

  // If not, `on_common_images` only repeats `measures`.
  bool differ_in_images() const {
    return !on_common_images.empty() && std::ranges::any_of(runs, [&](const ComparedRun& run) {
      const auto& fte = run.results.accuracy.fte;
      return fte && fte->trials - fte->errors != common_images;
    });
  }
};

// The text of comparison.json.
std::string to_json_text(const Comparison& comparison);

// From comparison.json, which lacks the DETs' corners.
Comparison read_comparison(const fs::path& folder);

}  // namespace iriseval::results
