#pragma once

#include <vector>

#include "base/text.hpp"
#include "database/manifest/manifest.hpp"
#include "scores/metrics/trials.hpp"

namespace iriseval::analysis {

// For each image, its place among an attribute's values.
using Values = std::vector<int>;
inline constexpr int kNoValue = -1;

struct Attribute {
  Phrase title;
  bool demographic;
  std::vector<Note> names;  // of its values
  Values values;
};

enum class Match : std::uint8_t { same_value, different_values };

// The pairs whose first image has a value in `firsts` and whose second has one in `seconds`.
struct PairRule {
  Values firsts;
  Values seconds;
  Match match = Match::same_value;

  bool joins(int first, int second) const {
    // Without a branch: in a run's random order none could be foreseen.
    return static_cast<bool>(static_cast<int>((first | second) >= 0) &
                             static_cast<int>((first == second) == (match == Match::same_value)));
  }
  bool contains(ImageId first, ImageId second) const {
    return joins(firsts[index_of(first)], seconds[index_of(second)]);
  }
};

// Of the rule's impostor pairs, where all `extracted` images met.
metrics::PairCounter impostor_counter(const PairRule& rule, const database::Manifest& manifest,
                                      const metrics::People& people, const std::vector<bool>& extracted);

// All by which images are grouped, whether or not the manifest has them.
std::vector<Attribute> attributes_of(const database::Manifest& manifest);

}  // namespace iriseval::analysis
