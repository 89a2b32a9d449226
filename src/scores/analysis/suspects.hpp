#pragma once

#include <functional>
#include <span>
#include <vector>

#include "database/manifest/manifest.hpp"
#include "results/label_review.hpp"

// The one search for wrong labels, in a run's scores and in the audit's. Scores here are similarities.
namespace iriseval::analysis {

struct ScoreLevels {
  double weak = 0;    // a score under this looks like an impostor's
  double strong = 0;  // and one from here on genuine
  double clear = 0;   // a match under this is only a bare one
  double sure = 0;    // and one from here on is no chance likeness, even among all pairs of eyes
};

// Every pair stands in both orders, unless its comparison failed.
struct LabelEvidence {
  const database::Manifest& manifest;
  std::span<const ImageId> extracted;
  std::span<const results::ScoredPair> genuine;   // weakest first
  std::span<const results::ScoredPair> impostor;  // the strongest, strongest first
  std::optional<ScoreLevels> levels;              // without them nothing is suspected
  // Whether an image is poor enough to match nothing, given whether the scores show that many are. Without
  // this the scores alone tell.
  std::function<bool(ImageId, bool many_are)> is_poor;
};

struct Suspects {
  // Their evidence is in similarities too, and may name a pair in both orders.
  std::vector<results::Suspicion> suspicions;
  std::vector<ImageId> poor_images;
};

Suspects find_suspects(const LabelEvidence& evidence);

}  // namespace iriseval::analysis
