#include "scores/metrics/measure.hpp"

#include <cmath>

#include "base/error.hpp"
#include "scores/metrics/explanations.hpp"
#include "scores/metrics/intervals.hpp"
#include "scores/metrics/selection.hpp"
#include "scores/metrics/strongest.hpp"

namespace iriseval::metrics {
namespace {

using results::Interval;
using results::OperatingPoint;
using results::Rate;

constexpr std::uint64_t kHeadlineFalseAccepts = 2 * kEnoughErrors;  // each pair in both orders
constexpr int kBandPointsADecade = 4;

// first, 10·first, ... while one error in so many can be seen.
std::vector<std::uint64_t> one_in(std::uint64_t first, std::uint64_t comparisons) {
  std::vector<std::uint64_t> targets;
  for (std::uint64_t target = first; target <= comparisons; target *= 10) targets.push_back(target);
  return targets;
}

class Measurer {
 public:
  Measurer(const Trials& trials, const Request& request)
      : trials_(trials),
        request_(request),
        orient_(request.direction),
        lab_threshold_(request.threshold ? orient_(*request.threshold) : kInfinity),
        binning_(trials.genuine.scores, orient_),
        genuine_(count_genuine(trials, binning_, orient_)),
        impostor_(count_impostors(trials, binning_, orient_, lab_threshold_, request.jobs)),
        impostors_(std::in_place, Impostors::Reading{trials.impostors, orient_}, std::move(impostor_.tails)),
        curve_(binning_, impostor_.bins,
               impostor_.statistics.summary(orient_).count + request.weaker_impostors),
        rated_(curve_.genuine > 0 && curve_.impostor > 0),
        far_one_in_(one_in(request.first_far_target, rated_ ? curve_.impostor : 0)) {}

  Measurement measure() && {
    describe_scores();
    if (rated_) find_points();
    const std::vector<Rate> accepts = rate_accepts();
    if (request_.strongest_impostors > 0) {
      out_.strongest_impostors = strongest_pairs(*impostors_, request_.strongest_impostors, request_.jobs);
    }
    impostors_.reset();
    out_.resampled = resample(curve_, binning_, genuine_, impostor_, trials_.people, targets_, request_.jobs);
    if (rated_) {
      rate_points(accepts);
      find_equal_error();
      draw_curve();
    }
    explain(out_.accuracy, far_one_in_.empty() ? request_.first_far_target : 10 * far_one_in_.back());
    return std::move(out_);
  }

 private:
  results::Threshold shown(double threshold) const {
    return threshold == kInfinity ? std::nullopt : std::optional(orient_(threshold));
  }

  // Of a rate whose threshold is found anew in each sample.
  Interval interval_of(double rate, std::uint64_t comparisons, const Replicates& replicates) const {
    const double pairs =
        trials_.people != nullptr ? trials_.people->distinct_pairs(comparisons) : comparisons;
    if (!request_.intervals_of_0_1_1) return resampled_interval(rate, pairs, replicates);
    return hull(wilson(rate, pairs), percentile_interval(replicates).value_or(wilson(rate, pairs)));
  }

  bool is_run() const { return trials_.people != nullptr && !trials_.people->extractions.empty(); }

  void describe_scores() {
    results::Accuracy& accuracy = out_.accuracy;
    accuracy.direction = request_.direction;
    if (trials_.people != nullptr) accuracy.people = trials_.people->count;
    if (is_run()) accuracy.fte = clustered_rate(trials_.people->extractions, /*both_orders=*/false);
    accuracy.genuine = genuine_.statistics.summary(orient_);
    accuracy.impostor = impostor_.statistics.summary(orient_);
    accuracy.d_prime = Statistics::d_prime(genuine_.statistics, impostor_.statistics);
    accuracy.distribution = Statistics::distribution(genuine_.statistics, impostor_.statistics, orient_);
  }

  // points_ takes the FAR targets, then the FRR targets, then the lab's threshold.
  void find_points() {
    std::vector<std::uint64_t> allowed;
    for (const std::uint64_t target : far_one_in_) {
      if (allowed.empty() || curve_.impostor / target >= kHeadlineFalseAccepts) headline_ = allowed.size();
      allowed.push_back(curve_.impostor / target);
      targets_.far.push_back(1.0 / target);
    }
    points_ = points_within_accepts(allowed, binning_, impostor_.bins, *impostors_, request_.jobs);
    for (const std::uint64_t target : one_in(10, curve_.genuine)) {
      if (const auto point = point_within_rejects(binning_, impostor_.bins, curve_.genuine / target)) {
        points_.push_back(*point);
        targets_.frr.push_back(1.0 / target);
      }
    }
    if (request_.threshold) {
      headline_ = points_.size();
      const std::size_t bin = binning_.bin_of(lab_threshold_);
      const std::size_t first_accepted = binning_.edge(bin) == lab_threshold_ ? bin : bin + 1;
      points_.push_back({lab_threshold_, impostor_.accepted, binning_.rejected_at(first_accepted)});
    }
    for (int step = std::log10(curve_.impostor) * kBandPointsADecade; step > 0; --step) {
      targets_.far.push_back(std::pow(10.0, -static_cast<double>(step) / kBandPointsADecade));
    }
  }

  bool has_frr_target(std::size_t point) const {
    return point >= far_one_in_.size() && point < far_one_in_.size() + targets_.frr.size();
  }

  // Each point's FAR as if its threshold were fixed, and the groups' rates.
  std::vector<Rate> rate_accepts() {
    std::vector<Rate> rates;
    rates.reserve(points_.size());
    for (const Point& point : points_)
      rates.push_back(independent_rate({point.false_accepts, curve_.impostor}));
    if (trials_.people == nullptr) return rates;

    std::vector<FarQuestion> questions;
    std::vector<Rate*> answers;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      // These get the bootstrap's interval, so only a small count needs a closer look.
      if (has_frr_target(i) && points_[i].false_accepts >= 2 * kEnoughErrors) continue;
      questions.push_back({points_[i].threshold, points_[i].false_accepts});
      answers.push_back(&rates[i]);
    }
    if (headline_) {
      const Point& point = points_[*headline_];
      out_.groups.resize(request_.groups.size());
      for (std::size_t i = 0; i < request_.groups.size(); ++i) {
        out_.groups[i].frr = false_reject_rate(trials_, orient_, point.threshold, request_.groups[i]);
        questions.push_back({point.threshold, point.false_accepts, request_.groups[i]});
        answers.push_back(&out_.groups[i].far);
      }
    }
    const auto found =
        false_accept_rates(*impostors_, *trials_.people, curve_.impostor, questions, request_.jobs,
                           (trials_.impostors.is_costly() ? 5 : 1) * kRoomForErrors);
    for (std::size_t i = 0; i < found.size(); ++i) *answers[i] = found[i];
    return rates;
  }

  void allow_for_threshold(Rate& rate, const Replicates& replicates) const {
    const double value = static_cast<double>(rate.errors) / rate.trials;
    const Interval resampled = interval_of(value, rate.trials, replicates);
    // Not knowing the threshold makes no rate surer.
    rate.interval =
        request_.intervals_of_0_1_1 ? resampled : hull(resampled, rate.interval.value_or(resampled));
    const bool varies = rate.errors > 0 && rate.errors < rate.trials;
    if (trials_.people != nullptr && varies) rate.method = results::IntervalMethod::bootstrap;
  }

  void rate_points(const std::vector<Rate>& accepts) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const double threshold = points_[i].threshold;
      OperatingPoint point{.threshold = shown(threshold), .far = accepts[i]};
      point.frr = trials_.people != nullptr ? false_reject_rate(trials_, orient_, threshold)
                                            : independent_rate({points_[i].false_rejects, curve_.genuine});
      if (is_run()) point.generalised_frr = generalised_false_reject_rate(trials_, orient_, threshold);
      if (i < far_one_in_.size()) {
        point.far_target = targets_.far[i];
        allow_for_threshold(point.frr, out_.resampled.frr_at_far[i]);
        if (point.generalised_frr) {
          allow_for_threshold(*point.generalised_frr, out_.resampled.generalised_frr_at_far[i]);
        }
        out_.accuracy.operating_points.push_back(point);
      } else if (has_frr_target(i)) {
        point.frr_target = targets_.frr[i - far_one_in_.size()];
        allow_for_threshold(point.far, out_.resampled.far_at_frr[i - far_one_in_.size()]);
        out_.accuracy.at_fixed_frr.push_back(point);
      }
      if (i == headline_) out_.accuracy.headline = point;
    }
  }

  void find_equal_error() {
    const auto equal = curve_.equal_error();
    if (!equal) return;
    out_.accuracy.eer = equal;
    out_.accuracy.eer_threshold = shown(curve_.equal_error_threshold);
    // The EER draws on both kinds of error, so it is surer than either rate alone, unless errors are few.
    const std::uint64_t scarcer = std::min(curve_.genuine, curve_.impostor);
    const bool few = *equal * scarcer < 10;
    out_.accuracy.eer_interval = interval_of(*equal, few ? scarcer : 4 * scarcer, out_.resampled.eer);
  }

  void draw_curve() {
    for (std::size_t i = far_one_in_.size(); i < targets_.far.size(); ++i) {
      const double frr =
          static_cast<double>(curve_.rejects_within(targets_.far[i] * curve_.impostor)) / curve_.genuine;
      out_.accuracy.det_band.push_back(
          {targets_.far[i], interval_of(frr, curve_.genuine, out_.resampled.frr_at_far[i])});
    }
    impostor_.bins = std::vector<Bin>();
    out_.accuracy.det.reserve(curve_.corners.size());
    for (const Point& corner : curve_.corners) {
      out_.accuracy.det.push_back({shown(corner.threshold), corner.false_accepts, corner.false_rejects});
    }
  }

  const Trials& trials_;
  const Request& request_;
  const Orientation orient_;
  const double lab_threshold_;
  const Binning binning_;
  const ScoreCounts genuine_;
  ScoreCounts impostor_;
  std::optional<Impostors> impostors_;  // until the last pass is done
  const Curve curve_;
  const bool rated_;  // there are both kinds of pair
  const std::vector<std::uint64_t> far_one_in_;
  Targets targets_;
  std::vector<Point> points_;
  std::optional<std::size_t> headline_;
  Measurement out_;
};

}  // namespace

Measurement measure(const Trials& trials, const Request& request) {
  if (request.threshold && !std::isfinite(*request.threshold)) {
    throw InputError(bilingual("the threshold is {}; give a finite score", "阈值为 {}；请给出一个有限的数值",
                               *request.threshold));
  }
  return Measurer(trials, request).measure();
}

}  // namespace iriseval::metrics
