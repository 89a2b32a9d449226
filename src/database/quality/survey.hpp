#pragma once

#include <vector>

#include "base/progress.hpp"
#include "database/manifest/manifest.hpp"
#include "database/quality/metrics.hpp"
#include "database/quality/refusals.hpp"
#include "database/rules/pictures.hpp"

namespace iriseval::quality {

struct ImageQuality {
  Measures measures;
  std::vector<Metric> unmet;
  bool unreadable = false;
  std::optional<reference::Refusal> refusal;  // why no iris was found

  bool has_iris() const { return measures[index_of(Metric::iris_radius)].has_value(); }
  bool meets_limits() const { return has_iris() && unmet.empty(); }
};

struct Survey {
  Limits limits;
  std::vector<ImageQuality> images;  // by ImageId
  std::vector<database::ImageFault> unreadable;
};

// Measures every image on `jobs` threads. One that cannot be read does not stop the others.
Survey survey(const database::Manifest& manifest, const Limits& limits, unsigned jobs,
              const Observer& observer = {});

// In the manifest's order.
std::vector<ImageId> images_within_limits(const Survey& survey);

}  // namespace iriseval::quality
