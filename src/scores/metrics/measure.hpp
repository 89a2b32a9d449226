#pragma once

#include <optional>
#include <vector>

#include "results/accuracy.hpp"
#include "results/label_review.hpp"
#include "scores/metrics/bootstrap.hpp"
#include "scores/metrics/error_rates.hpp"
#include "scores/metrics/trials.hpp"

namespace iriseval::metrics {

struct Request {
  ScoreDirection direction = ScoreDirection::similarity;
  std::optional<double> threshold;  // in the scores' own scale
  unsigned jobs = 1;
  std::uint64_t first_far_target = 100;  // as one in so many
  std::vector<const PairSet*> groups;    // to be rated at the headline threshold
  std::size_t strongest_impostors = 0;   // so many pairs of a run to list
  std::uint64_t weaker_impostors = 0;    // besides those given, and rejected at every threshold
  bool intervals_of_0_1_1 = false;       // the percentiles themselves, which may start at 0 despite errors
};

struct GroupRates {
  results::Rate far;
  results::Rate frr;
};

struct Measurement {
  results::Accuracy accuracy;      // without breakdowns and identification
  std::vector<GroupRates> groups;  // empty without a headline
  Resampled resampled;             // its FAR targets start with those of accuracy.operating_points
  std::vector<results::ScoredPair> strongest_impostors;  // as similarities, the strongest first
};

// Clause 8's rates, exactly, with their intervals. It mostly reads the impostors once, and twice from a
// score file with identities. Memory follows the genuine scores and the people.
Measurement measure(const Trials& trials, const Request& request);

}  // namespace iriseval::metrics
