#pragma once

#include <memory>
#include <span>

#include "scores/analysis/attributes.hpp"
#include "scores/diagnosis/labelled_scores.hpp"

// Some of the stored comparisons, in the form that the engine measures.
namespace iriseval::diagnosis {

using analysis::Match;
using analysis::PairRule;

struct ImagePair {
  ImageId first{};
  ImageId second{};

  auto operator<=>(const ImagePair&) const = default;
};

// The scores and the rule must outlive it. Unless the scores have both orders of every pair, a rule must not
// tell them apart.
class ChosenPairs {
 public:
  ChosenPairs(const LabelledScores& scores, const PairRule& rule);
  // A pair counts as often as it is listed, and in the order given.
  ChosenPairs(const LabelledScores& scores, std::span<const ImagePair> list);
  ChosenPairs(const ChosenPairs&) = delete;
  ChosenPairs& operator=(const ChosenPairs&) = delete;

  metrics::Trials trials() const { return {genuine_.block(), *impostors_, &people_}; }
  // Those who have an image among the pairs.
  std::size_t people_involved() const { return people_involved_; }
  // Listed pairs that have no score.
  std::uint64_t not_compared() const { return not_compared_; }

 private:
  void describe_people(const LabelledScores& scores, const std::vector<bool>& involved);
  void add_lost(const LabelledScores& scores, ImagePair pair);

  metrics::People people_;
  metrics::TrialList genuine_;
  metrics::TrialList listed_impostors_;
  std::unique_ptr<metrics::TrialSource> impostors_;
  std::size_t people_involved_ = 0;
  std::uint64_t not_compared_ = 0;
};

}  // namespace iriseval::diagnosis
