#include "commands/publish.hpp"

#include <set>

#include "base/error.hpp"
#include "commands/analyses/failures.hpp"
#include "database/quality/refusals.hpp"
#include "documents/report/publish.hpp"
#include "documents/review/findings_file.hpp"
#include "run/store/evidence.hpp"

namespace iriseval::commands {
namespace {

// Only of the reference do we know what its codes mean.
Text cause_of(const hosting::Outcome& outcome, const run::Plan& plan) {
  const bool is_ours = plan.is_reference && outcome.cause == hosting::Cause::error_code;
  const auto refusal = is_ours ? quality::refusal_of_code(outcome.code) : std::nullopt;
  return (refusal ? quality::note_on(*refusal) : hosting::note_on(outcome.cause)).text;
}

bool seems_connected(const run::Plan& plan, const results::Accuracy& accuracy) {
  // With one feature, its score against itself is all that can be seen.
  if (accuracy.genuine.count + accuracy.impostor.count == 0) return !plan.self_scores.empty();
  const std::set<std::optional<double>> seen{std::nullopt, accuracy.genuine.lowest, accuracy.genuine.highest,
                                             accuracy.impostor.lowest, accuracy.impostor.highest};
  return plan.probed_direction || seen.size() > 2;
}

}  // namespace

void require_connection_for_verdict(const run::FinishedRun& run, const results::Results& results) {
  const run::Plan& plan = *run.history().plan;
  if (!results.verdict || plan.is_reference || seems_connected(plan, results.accuracy)) return;
  if (fs::exists(run.folder() / "results.json") && results::read_results(run.folder()).verdict) return;
  throw InputError(
      run.folder().string(),
      bilingual(
          "the library {}, as happens when it is wrongly connected, so it is not judged against the limits. "
          "Check it with `iriseval probe`. If you are sure of the connection, repeat the `run` command "
          "with --settings and --keep-going",
          "算法库{}，可能是接入有误，因此不按限值判定。请用 `iriseval probe` 检查；如确认接入无误，请加上 "
          "--settings 和 --keep-going 重新执行 `run` 命令",
          run.failed_images().size() == run.manifest().images.size()
              ? bilingual("made no feature of any image", "未从任何图像提取出特征")
              : bilingual("never gave two different finite scores", "从未给出两个不同的有效分数")));
}

std::optional<diagnosis::Protocols> publish(const run::FinishedRun& run, run::Conclusion& conclusion,
                                            const AnalysisOptions& analyses, unsigned jobs, Draft& draft,
                                            const Observer& observer) {
  if (run.settings().attested.shim && !run.attested().shim) {
    observer.announce(
        bilingual("This library went through no shim, so the report leaves out the attestation of the shim.",
                  "该算法库未经适配层调用，报告中不列出关于适配层的声明。"));
  }
  auto protocols = publish_analyses(run, conclusion, analyses, jobs, draft, observer);
  report::publish(conclusion.results, draft);
  return protocols;
}

std::optional<diagnosis::Protocols> publish_analyses(const run::FinishedRun& run,
                                                     const run::Conclusion& conclusion,
                                                     const AnalysisOptions& analyses, unsigned jobs,
                                                     Draft& draft, const Observer& observer) {
  std::vector<review::FailedImage> failed;
  for (const run::FailedImage& one : run.failed_images()) {
    failed.push_back(
        {one.image, name_of(one.outcome.step), cause_of(one.outcome, *run.history().plan), one.outcome.code});
  }
  const analysis::RunTrials& trials = *conclusion.trials;
  const database::Manifest manifest =
      database::subset(run::with_other_columns(run.files(), run.tested()), run.tested_ids());
  const diagnosis::LabelledScores scores{trials.trials(),
                                         manifest,
                                         trials.extracted(),
                                         conclusion.results.accuracy,
                                         jobs,
                                         conclusion.strongest_impostors.block()};
  auto protocols = publish_protocols(scores, run.tested(), conclusion.results, analyses, draft, observer);
  const diagnosis::Failures failures = find_failures(run, scores, analyses.quality, draft, observer);
  diagnosis::write_failure_tables(failures, draft);
  review::publish(run.manifest(), failed, conclusion.labels, draft,
                  std::bind_front(diagnosis::add_failures, std::cref(failures)));
  draft.write(review::kFindingsOfRun, review::run_json(run, failed, conclusion.labels));

  return protocols;
}

}  // namespace iriseval::commands
