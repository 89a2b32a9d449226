#pragma once

#include <span>

#include "base/progress.hpp"
#include "database/manifest/manifest.hpp"
#include "reference/iris_code.hpp"
#include "results/accuracy.hpp"
#include "results/label_review.hpp"

namespace iriseval::audit {

// As the search for wrong labels takes them: similarities, which are distances negated, with each pair in
// both orders.
struct PairScores {
  std::vector<results::ScoredPair> genuine;   // weakest first
  std::vector<results::ScoredPair> impostor;  // those that may be matches, strongest first
  results::Comparisons impostors;             // the count, mean and deviation of all
  results::Distribution distribution;         // of the distances, with each pair once
};

// `codes` are by ImageId.
PairScores compare_all(const database::Manifest& manifest, std::span<const ImageId> images,
                       std::span<const reference::IrisCode> codes, unsigned jobs, const Observer& observer);

}  // namespace iriseval::audit
