#pragma once

#include <unordered_map>

#include "database/corrections/labels.hpp"
#include "database/quality/metrics.hpp"

namespace iriseval::commands {

// A database as its manifest lists it, and as its decisions leave it. No image is touched.
struct DatabaseState {
  explicit DatabaseState(const fs::path& manifest_or_folder);

  database::Manifest listed;
  database::Corrections decisions;
  database::Corrections in_force;
  database::Labels labels;
  database::Manifest relabelled;  // with the ImageIds of `listed`, so the excluded images are there too
  database::Manifest corrected;   // what a run is given
};

struct QualityRow {
  quality::Measures measures;
  bool meets_limits = false;
  std::vector<quality::Metric> unmet;
};

// What `db quality` wrote, by the images' paths.
using QualityTable = std::unordered_map<std::string, QualityRow>;
QualityTable read_quality_table(const fs::path& file);

struct ImageQuery {
  std::string words;  // part of a person's id, a path or a maker
  bool only_below_limits = false;
  bool only_corrected = false;
  std::optional<quality::Metric> lowest_first;  // else by person, eye and row
};

// Of `relabelled`.
std::vector<ImageId> find_images(const DatabaseState& database, const QualityTable& table,
                                 const ImageQuery& query);

// Whether `words` stand in one of the texts, whatever their case and width.
bool mentions(std::initializer_list<std::string_view> texts, std::string_view words);

}  // namespace iriseval::commands
