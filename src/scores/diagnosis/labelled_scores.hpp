#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "database/manifest/manifest.hpp"
#include "results/accuracy.hpp"
#include "scores/metrics/trials.hpp"

namespace iriseval::diagnosis {

// Stored scores whose images are those of a manifest, and the standard's figures for them.
struct LabelledScores {
  metrics::Trials trials;  // with people
  const database::Manifest& manifest;
  std::vector<bool> extracted;  // by ImageId
  const results::Accuracy& standard;
  unsigned jobs = 1;
  metrics::Block strongest_impostors;  // the strongest first, if they are at hand

  const metrics::People& people() const { return *trials.people; }

  // The report's headline threshold, or where that accepts nothing the EER's.
  results::Threshold threshold() const {
    return standard.headline && standard.headline->threshold ? standard.headline->threshold
                                                             : standard.eer_threshold;
  }
};

// Whether a score is a match.
class Accepts {
 public:
  Accepts(ScoreDirection direction, results::Threshold threshold)
      : orient_(direction), least_(threshold ? orient_(*threshold) : HUGE_VAL) {}
  bool reaches(double score) const { return orient_(score) >= least_; }
  bool operator()(double score) const { return reaches(score) && std::isfinite(score); }

 private:
  metrics::Orientation orient_;
  double least_;
};

}  // namespace iriseval::diagnosis
