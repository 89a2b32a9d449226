#pragma once

#include <map>
#include <set>
#include <vector>

#include "base/progress.hpp"
#include "database/manifest/image_files.hpp"
#include "database/quality/refusals.hpp"
#include "results/accuracy.hpp"
#include "results/label_review.hpp"

namespace iriseval::audit {

// All that the reference algorithm finds wrong with a database. Its scores are distances.
struct Findings {
  results::LabelReview labels;
  std::set<std::string> dismissed;  // the ids of further suspicions, which the lab has dismissed
  std::size_t decisions = 0;        // that the database had
  results::Distribution distribution;
  // None of these is a doubt about a label.
  std::vector<std::vector<ImageId>> exact_copies;  // sets with the same pixels; the first is the one to keep
  std::vector<ImageId> no_eye;
  std::vector<ImageId> blank;                      // those of `no_eye` that show nothing at all
  std::vector<ImageId> refused;                    // there is an eye, but no usable iris
  std::map<ImageId, reference::Refusal> refusals;  // of `no_eye` and `refused`
  std::vector<database::ImageFault> unreadable;
};

// Compares every image with every other. Memory follows the images, not the pairs.
Findings examine(const database::Manifest& manifest, unsigned jobs, const Observer& observer = {});

}  // namespace iriseval::audit
