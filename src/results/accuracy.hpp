#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/score_matrix.hpp"
#include "base/text.hpp"
#include "results/rate.hpp"

// All that follows from scores and labels. It goes to the vendor, so it holds no subject id or image path.
// Rates are fractions. Scores and thresholds are in the library's own scale: a pair is accepted when its
// similarity is at least, or its distance at most, the threshold.
namespace iriseval::results {

// None accepts nothing.
using Threshold = std::optional<double>;

struct Comparisons {
  std::uint64_t count = 0;  // failed ones included
  std::uint64_t failed = 0;
  // Of the scores that did not fail; none if there are none.
  std::optional<double> lowest, highest, mean, deviation;
};

struct OperatingPoint {
  // What set the threshold; neither, if the lab gave it.
  std::optional<double> far_target;
  std::optional<double> frr_target;
  Threshold threshold;
  Rate far;
  Rate frr;
  // Over all genuine pairs of the database, with a failed image's pairs rejected. Runs only.
  std::optional<Rate> generalised_frr;
};

// FAR is false_accepts / impostor.count and FRR is false_rejects / genuine.count.
struct DetPoint {
  Threshold threshold;
  std::uint64_t false_accepts = 0;
  std::uint64_t false_rejects = 0;

  bool operator==(const DetPoint&) const = default;
};

// The interval on the FRR at one FAR.
struct BandPoint {
  double far = 0;
  Interval frr;
};

// Bin i holds the scores from edges[i] up to edges[i + 1]. A score on an edge lies on the side that the
// edge accepts as a threshold, so running sums give the exact FAR and FRR at each edge.
struct Distribution {
  std::vector<double> edges;  // ascending, evenly spaced; empty if every comparison failed
  std::vector<std::uint64_t> genuine;
  std::vector<std::uint64_t> impostor;
};

// A rate without trials does not exist for the group: left-against-right pairs have no FRR.
struct Group {
  std::string id;
  Text name;  // may quote a maker as the manifest spells it
  Rate far;
  Rate frr;
  std::optional<Rate> fte;  // where the group is a set of images, not of pairs
};

// At the headline threshold. A pair is in a group of images when both of its images are.
struct Breakdown {
  std::string id;  // maker, eyewear, eye, left_against_right, sex, age, ethnicity
  Text title;
  bool demographic = false;
  std::vector<Group> groups;
};

struct CmcPoint {
  std::uint64_t rank = 0;
  std::uint64_t hits = 0;  // of mated_searches; a tie counts against the mate
};

// One-to-many searches of the probes among the enrolled.
struct Identification {
  std::uint64_t gallery = 0;             // eyes, or a score file's identities
  std::uint64_t mated_searches = 0;      // FNIR's denominator
  std::uint64_t non_mated_searches = 0;  // FPIR's denominator
  Text method;
  std::vector<CmcPoint> cmc;  // rank 1, and each rank at which `hits` rises
  // As Accuracy's, with FPIR for FAR and FNIR for FRR.
  std::vector<DetPoint> det;
  std::vector<OperatingPoint> operating_points;
};

struct Accuracy {
  ScoreDirection direction = ScoreDirection::similarity;
  std::optional<std::uint64_t> people;  // none without identities
  std::optional<Rate> fte;              // failed images of all images; runs only
  Comparisons genuine;
  Comparisons impostor;

  std::optional<double> eer;
  std::optional<Interval> eer_interval;
  Threshold eer_threshold;  // the most lenient genuine score at which the FRR has reached the FAR
  std::optional<double> d_prime;

  // At the lab's threshold, else at the smallest FAR target that allows 60 false accepts, else at the
  // largest that the data reaches.
  std::optional<OperatingPoint> headline;
  std::vector<OperatingPoint> operating_points;  // FAR 1e-2, 1e-3, ... as far as the data reaches
  std::vector<OperatingPoint> at_fixed_frr;      // FRR 1e-1, 1e-2, ... likewise

  // Every corner of the curve, from the threshold that accepts most to the one that accepts nothing; all
  // other thresholds lie on the straight lines between. At most two points a genuine score, plus two.
  // Empty without both kinds of pair.
  std::vector<DetPoint> det;
  std::vector<BandPoint> det_band;  // by ascending FAR
  Distribution distribution;

  std::vector<Breakdown> breakdowns;
  std::optional<Identification> identification;

  // Why a figure is absent, under the id eer, headline, operating_points (the first FAR target out of
  // reach, and the comparisons that it needs), d_prime or identification.
  std::vector<Note> not_measurable;
  Text interval_method;  // how the intervals were made, and what they assume

  // Else the scores came from files, and are doubles where a library's are floats.
  bool is_run() const { return fte.has_value(); }
};

}  // namespace iriseval::results
