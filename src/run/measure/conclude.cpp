#include "run/measure/conclude.hpp"

#include "database/corrections/proposals.hpp"
#include "database/rules/rules.hpp"
#include "run/measure/failed_value.hpp"
#include "run/measure/remarks.hpp"
#include "scores/analysis/limits.hpp"
#include "scores/analysis/set_aside.hpp"
#include "scores/metrics/measure.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kGiven{"The lab said so.", "由实验室指定。"};
constexpr Phrase kSelfHigher{"A feature scores higher against itself than against others.",
                             "特征与自身比对的分数高于与其他特征比对。"};
constexpr Phrase kSelfLower{"A feature scores lower against itself than against others.",
                            "特征与自身比对的分数低于与其他特征比对。"};
constexpr Phrase kByLabels{
    "A feature against itself did not show it, but the genuine and impostor scores clearly do.",
    "特征与自身比对未能表明，但真实人比对与冒充者比对的分数明确表明了这一点。"};
constexpr Phrase kAssumed{"The probe could not tell, and the labelled scores do not speak against it.",
                          "预检无法判断，带标注的分数也未表明相反。"};

constexpr Phrase kByMedians{"The medians of the genuine and impostor scores show it.",
                            "由真实人比对与冒充者比对分数的中位数判定。"};

struct Presumption {
  ScoreDirection direction;
  const Phrase& reason;
};

Presumption presume(const FinishedRun& run, const metrics::Trials& trials, unsigned jobs) {
  if (const auto given = run.given_direction()) return {*given, kGiven};
  const auto& probed = run.history().plan->probed_direction;
  // The probe took a failed value for a score, and so may have been misled.
  const settings::FailedValues& failed = run.settings().failed_values;
  if (!failed.values.empty() || (failed.no_others && !probed)) {
    if (const auto shown = direction_by_medians(run, trials, jobs)) return {*shown, kByMedians};
  }
  if (!probed) return {ScoreDirection::similarity, kAssumed};
  return {*probed, probed == ScoreDirection::similarity ? kSelfHigher : kSelfLower};
}

void measure(const FinishedRun& run, unsigned jobs, Extent extent, Conclusion& conclusion) {
  const settings::Settings& settings = run.settings();
  const bool annex = extent != Extent::without_annex;
  const auto measure_as = [&](ScoreDirection direction, const Phrase& reason) {
    static_cast<analysis::RunAnalysis&>(conclusion) = analysis::measure_run(
        *conclusion.trials, {direction, settings.threshold, jobs, annex && settings.demographics,
                             annex && settings.identification, extent == Extent::as_0_1_1});
    conclusion.results.accuracy = conclusion.accuracy;
    conclusion.results.direction_reason = reason();
  };
  const auto [direction, reason] = presume(run, conclusion.trials->trials(), jobs);
  measure_as(direction, reason);
  // As with a matcher that takes a feature against itself for a replay, and gives it the worst score.
  if (!run.given_direction() && is_worse_than_chance(conclusion.results.accuracy))
    measure_as(opposite(direction), kByLabels);
}

// An exclusion that is made once the scores are known could erase a vendor's failures.
results::BeforeExclusions before_exclusions(const FinishedRun& run, const results::Results& results,
                                            unsigned jobs) {
  const results::Accuracy accuracy = accuracy_alone(
      run.tested_scores(), run.tested(), {results.accuracy.direction, run.settings().threshold, jobs});
  const results::Rate fte = accuracy.fte.value_or(results::Rate{});
  const auto verdict = analysis::judge(run.settings().limits, accuracy, results.run);
  return {fte.trials, fte.errors, accuracy.eer, accuracy.headline,
          verdict ? std::optional(verdict->pass) : std::nullopt};
}

void add_label_state(const FinishedRun& run, unsigned jobs, Conclusion& conclusion) {
  results::Results& results = conclusion.results;
  results::LabelReview& labels = conclusion.labels;
  results.corrections = run.correction_counts(database::drop_dismissed(labels, run.corrections()));
  results.open_suspicions = labels.suspicions.size();
  if (results.open_suspicions > 0)
    results.suspicions_set_aside = analysis::headline_set_aside(*conclusion.trials, conclusion, jobs);
  if (results.corrections && results.corrections->excluded_after_run > 0)
    results.before_exclusions = before_exclusions(run, results, jobs);
}

}  // namespace

results::Accuracy accuracy_alone(const ScoreMatrix& scores, const database::Manifest& manifest,
                                 const analysis::Options& options) {
  const analysis::RunTrials trials(scores, manifest, options.jobs);
  return metrics::measure(trials.trials(), {options.direction, options.threshold_for_floats(), options.jobs})
      .accuracy;
}

Conclusion conclude(const FinishedRun& run, unsigned jobs, Extent extent) {
  const settings::Settings& settings = run.settings();
  Conclusion conclusion;
  conclusion.trials = std::make_unique<analysis::RunTrials>(run.scores(), run.manifest(), jobs);
  results::Results& results = conclusion.results = {
      .run = run.record(),
      .database = database::check_rules(run.manifest(), {settings.attested.devices.has_value(),
                                                         settings.attested.image_quality.has_value()}),
      .paperwork = settings.paperwork,
      .synthetic = run.manifest().synthetic,
      .readings = database::database_readings(),
      .attestations = run.attested().notes()};
  measure(run, jobs, extent, conclusion);
  if (extent != Extent::as_0_1_1 && may_hold_failed_value(*run.history().plan, results.accuracy))
    require_failed_value_settled(run, conclusion.trials->trials(), jobs);
  add_label_state(run, jobs, conclusion);
  results.verdict = analysis::judge(settings.limits, results.accuracy, results.run);
  results.deviations = deviations_of(run, results);
  results.findings = findings_of(run, results);
  add_failed_values(settings.failed_values, results);
  std::ranges::move(procedure_readings(), std::back_inserter(results.readings));
  return conclusion;
}

}  // namespace iriseval::run
