#include "commands/scores.hpp"

#include <future>

#include "documents/report/publish.hpp"
#include "run/measure/failed_value.hpp"
#include "run/store/purged.hpp"
#include "scores/analysis/limits.hpp"
#include "scores/analysis/score_lists.hpp"
#include "scores/files/kept_inputs.hpp"

namespace iriseval::commands {

scorefiles::ScoreSet read_scores(const scorefiles::Request& request, const settings::Settings& settings,
                                 unsigned jobs) {
  return scorefiles::read_scores(
      request, {settings.identification, settings.demographics, settings.failed_values.values, jobs});
}

results::Results results_of(const scorefiles::ScoreSet& scores, std::optional<ScoreDirection> direction,
                            const settings::Settings& settings, unsigned jobs) {
  analysis::ScoreAnalysis measured =
      analysis::measure_scores(scores, direction,
                               {.threshold = settings.threshold,
                                .jobs = jobs,
                                .demographics = settings.demographics,
                                .identification = settings.identification},
                               /*ask_about_failures=*/!settings.failed_values.given());
  results::Results results{.accuracy = std::move(measured.accuracy),
                           .paperwork = settings.paperwork,
                           .synthetic = scores.images.synthetic,
                           .direction_reason = std::move(measured.direction_reason),
                           .findings = scores.findings};
  run::add_failed_values(settings.failed_values, results);
  results.verdict = analysis::judge(settings.limits, results.accuracy, std::nullopt);
  return results;
}

MeasuredScores measure_scores(const scorefiles::Request& request, const settings::Settings& settings,
                              const AnalysisOptions& analyses, unsigned jobs, Draft& draft,
                              const Observer& observer) {
  const scorefiles::ScoreSet scores = read_scores(request, settings, jobs);
  // A digest takes one core, so it goes beside the measuring.
  auto kept = std::async(jobs > 1 ? std::launch::async : std::launch::deferred,
                         [&] { return scorefiles::keep_inputs(request, scores.files, draft); });
  results::Results results = results_of(scores, request.direction, settings, jobs);
  results.score_files = kept.get();
  auto protocols = publish_protocols({scores.trials(), scores.images,
                                      std::vector(scores.images.images.size(), true), results.accuracy, jobs},
                                     scores.images, results, analyses, draft, observer);
  return {std::move(results), std::move(protocols)};
}

results::Results analyse_scores(const ScoresOptions& options, const Observer& observer) {
  const settings::Settings settings = settings::revise(settings::load(options.settings), {}, options.choices);
  const OutputFolder out(options.out, report::scores_folder());
  store::refuse_if_purged(options.out);
  Draft draft = out.draft();
  results::Results results =
      measure_scores(options.request, settings, {.no_protocols = true}, options.jobs, draft, observer)
          .results;
  observer.throw_if_cancelled();
  report::publish(results, draft);
  draft.write("settings.toml", settings.toml);
  draft.commit();
  return results;
}

}  // namespace iriseval::commands
