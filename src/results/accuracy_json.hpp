#pragma once

#include "results/accuracy.hpp"
#include "results/json.hpp"

namespace iriseval::results {

NLOHMANN_JSON_SERIALIZE_ENUM(IntervalMethod, {{IntervalMethod::clustered, "clustered"},
                                              {IntervalMethod::bootstrap, "bootstrap"},
                                              {IntervalMethod::independent, "independent"}})
IRISEVAL_JSON(Interval, low, high)
IRISEVAL_JSON(Rate, errors, trials, interval, method, per_person_bound, few_errors)
IRISEVAL_JSON(Comparisons, count, failed, lowest, highest, mean, deviation)
IRISEVAL_JSON(BandPoint, far, frr)
IRISEVAL_JSON(Distribution, edges, genuine, impostor)
IRISEVAL_JSON(CmcPoint, rank, hits)

// NAME is the plain fraction, and NAME_detail what stands behind it.
void rate_fields(auto file, const std::string& name, auto& rate) {
  file.derived(name, rate.value());
  file.field(name + "_detail", rate);
}

void optional_rate_fields(auto file, const std::string& name, auto& rate) {
  if (rate) file.derived(name, rate->value());
  file.if_any(name + "_detail", rate);
}

IRISEVAL_JSON_FIELDS(OperatingPoint) {
  IRISEVAL_MEMBERS(far_target, threshold);
  file.derived("false_accepts", self.far.errors);
  file.derived("false_rejects", self.frr.errors);
  file.if_any("frr_target", self.frr_target);
  rate_fields(file, "far", self.far);
  rate_fields(file, "frr", self.frr);
  optional_rate_fields(file, "generalised_frr", self.generalised_frr);
}

IRISEVAL_JSON_FIELDS(Group) {
  IRISEVAL_MEMBERS(id, name);
  rate_fields(file, "far", self.far);
  rate_fields(file, "frr", self.frr);
  optional_rate_fields(file, "fte", self.fte);
}

IRISEVAL_JSON(Breakdown, id, title, demographic, groups)

IRISEVAL_JSON_FIELDS(Identification) {
  IRISEVAL_MEMBERS(gallery, mated_searches, non_mated_searches, method, cmc);
  file.list("operating_points", self.operating_points, [](File entry, auto& point) {
    entry.field("fpir_target", point.far_target);
    entry.field("threshold", point.threshold);
    rate_fields(entry, "fpir", point.far);
    rate_fields(entry, "fnir", point.frr);
  });
  file.list("curve", self.det, [](File entry, auto& point) {
    entry.field("threshold", point.threshold);
    entry.field("false_positives", point.false_accepts);
    entry.field("false_negatives", point.false_rejects);
  });
}

// The corners of the DET are left to det.csv.
IRISEVAL_JSON_FIELDS(Accuracy) {
  file.field("score", self.direction);
  file.if_any("people", self.people);
  if (self.fte) file.derived("images", Json{{"total", self.fte->trials}, {"failed", self.fte->errors}});
  optional_rate_fields(file, "fte", self.fte);
  IRISEVAL_MEMBERS(genuine, impostor, eer, eer_interval, eer_threshold, d_prime, headline, operating_points,
                   at_fixed_frr, not_measurable, interval_method, det_band, distribution);
  file.if_any("breakdowns", self.breakdowns);
  file.if_any("identification", self.identification);
}

}  // namespace iriseval::results
