#include "commands/report.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "commands/issuable.hpp"
#include "commands/publish.hpp"
#include "commands/scores.hpp"
#include "documents/record/record.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/publish.hpp"
#include "documents/report/revision.hpp"
#include "run/store/purged.hpp"
#include "scores/analysis/limits.hpp"
#include "scores/files/kept_inputs.hpp"

namespace iriseval::commands {
namespace {

bool changes_anything(const ReportOptions& options) {
  const settings::Choices& choices = options.choices;
  return !options.settings.empty() || options.labels || options.database || options.direction ||
         choices.threshold || choices.demographics || choices.identification ||
         !choices.failed_values.empty();
}

// An issued report stays as it is while nothing is changed, even if this version would word it otherwise.
std::optional<results::Results> standing_issue(const ReportOptions& options, const run::FinishedRun* run) {
  if (changes_anything(options) || !report::holds_intact_issue(options.folder)) return std::nullopt;
  results::Results issued = results::read_results(options.folder);
  const std::string digest = issued.run ? issued.run->digest : "";
  if (run != nullptr && digest != run->record().digest && digest != run->record_digest()) return std::nullopt;
  return issued;
}

void add_papers(const ReportOptions& options, const results::Results& results, const run::FinishedRun* run,
                Draft& draft) {
  if (options.formats.needs_fonts())
    paper::write_document(report::report_on(results), options.formats, draft);
  if (options.record) paper::write_workbook(report::record_of(results, run), draft);
  if (!results.paperwork.draft) report::fix_issued_files(draft);
}

Rebuilt rebuild_run(const ReportOptions& options, const Observer& observer) {
  auto run = run::FinishedRun::to_amend(store::RunFolder::claim_existing(options.folder));
  run.adopt_settings(settings::revise(run.settings(), options.settings, options.choices));
  if (options.database) {
    run.adopt_corrections_of(*options.database);
  } else if (const std::string seen = run.record_digest();
             run.follow_database() && options.issue && run.record_digest() != seen) {
    throw InputError(
        options.folder,
        bilingual("the database's labels were corrected after this report was made; run `iriseval report`, "
                  "read the new figures, and then issue it",
                  "本报告生成后，测试库的标注有过更正；请先执行 `iriseval report`，审阅新的结果后再签发"));
  }
  if (options.labels) run.adopt_labels(database::read_manifest(*options.labels));
  if (options.direction) run.adopt_direction(*options.direction);
  Draft draft = run.files().draft();
  if (const auto issued = standing_issue(options, &run)) {
    Rebuilt standing{issued};
    if (options.analyses.any())
      standing.protocols = publish_analyses(run, run::conclude(run, options.jobs), options.analyses,
                                            options.jobs, draft, observer);
    add_papers(options, *issued, &run, draft);
    draft.commit();
    return standing;
  }
  run::Conclusion conclusion = run::conclude(run, options.jobs);
  require_connection_for_verdict(run, conclusion.results);
  if (options.issue) end_draft(conclusion.results, options.folder);
  auto protocols = publish(run, conclusion, options.analyses, options.jobs, draft, observer);
  add_papers(options, conclusion.results, &run, draft);
  run.commit_adopted(draft);
  results::Results results = std::move(conclusion.results);
  if (run.settings().demographics &&
      std::ranges::none_of(results.accuracy.breakdowns, &results::Breakdown::demographic)) {
    observer.announce(
        bilingual("There are no demographic breakdowns: they need a threshold, and people who differ in sex, "
                  "age or ethnicity in the manifest.",
                  "未能给出按人群分组的结果：须有阈值，且清单中的采集对象在性别、年龄或民族上有所不同。"));
  }
  return {.results = std::move(results), .protocols = std::move(protocols)};
}

scorefiles::Request revised_request(const ReportOptions& options) {
  scorefiles::Request request = scorefiles::kept_request(options.folder);
  if (options.direction) request.direction = options.direction;
  if (options.database) request.database = *options.database;
  if (options.labels) (request.labels.empty() ? request.database : request.labels) = *options.labels;
  return request;
}

// A folder of 0.1.1 keeps no scores.
void require_same_figures(const ReportOptions& options, const settings::Settings& settings,
                          const results::Accuracy& accuracy) {
  const auto& headline = accuracy.headline;
  const bool other_threshold =
      settings.threshold != (headline && !headline->far_target ? headline->threshold : std::nullopt);
  if (other_threshold || options.labels || options.database || settings.failed_values.given() ||
      options.direction.value_or(accuracy.direction) != accuracy.direction || options.choices.demographics ||
      options.choices.identification || options.analyses.asks_for_protocols()) {
    throw InputError(
        options.folder,
        bilingual("keeps no scores, so only the paperwork and the limits can change; for another threshold, "
                  "direction or analysis, run `iriseval scores` again",
                  "该文件夹未保存分数，只能更改报告信息和限值；如需更改阈值、分数方向或分析项目，请重新执行 "
                  "`iriseval scores`"));
  }
}

Rebuilt rebuild_scores(const ReportOptions& options, Draft& draft, const Observer& observer) {
  const fs::path& folder = options.folder;
  results::Results results = results::read_results(folder);
  if (results.run) {
    throw InputError(options.folder,
                     bilingual("holds a run's report, but not the run; give the run's whole folder",
                               "该文件夹只有报告，没有检测记录；请给出完整的检测文件夹"));
  }
  const bool stands = standing_issue(options, nullptr).has_value();
  if (stands && !options.analyses.any()) {
    add_papers(options, results, nullptr, draft);
    return {results};
  }
  const auto settings =
      settings::revise(settings::load_kept(folder / "settings.toml"), options.settings, options.choices);
  if (options.analyses.quality) {
    throw InputError(
        "--quality",
        bilingual("it needs the folder of a run; to measure images alone, use `iriseval db quality`",
                  "只适用于 `iriseval run` 生成的文件夹；仅测量图像质量请用 `iriseval db quality`"));
  }
  std::optional<diagnosis::Protocols> protocols;
  if (scorefiles::keeps_inputs(folder)) {
    MeasuredScores measured =
        measure_scores(revised_request(options), settings, options.analyses, options.jobs, draft, observer);
    protocols = std::move(measured.protocols);
    if (stands) {
      add_papers(options, results, nullptr, draft);
      return {.results = std::move(results), .protocols = std::move(protocols)};
    }
    results = std::move(measured.results);
  } else {
    require_same_figures(options, settings, results.accuracy);
    results.paperwork = settings.paperwork;
    results.verdict = analysis::judge(settings.limits, results.accuracy, std::nullopt);
  }
  if (options.issue) end_draft(results, folder);
  draft.write("settings.toml", settings.toml);
  report::publish(results, draft);
  add_papers(options, results, nullptr, draft);
  return {.results = std::move(results), .protocols = std::move(protocols)};
}

// No results for a comparison, of which only the PDF and Word files can be made.
Rebuilt rebuild_other(const ReportOptions& options, const Observer& observer) {
  const fs::path& folder = options.folder;
  const auto foreign = [&] {
    return InputError(options.folder,
                      bilingual("is not a folder that `iriseval run`, `scores` or `compare` wrote",
                                "不是 `iriseval run`、`scores` 或 `compare` 生成的文件夹"));
  };
  if (!fs::is_directory(folder)) throw foreign();
  const OutputFolder out(folder, {.readers = Readers::anyone});
  store::refuse_if_purged(folder);
  Draft draft = out.draft();
  Rebuilt rebuilt;
  if (fs::exists(folder / "results.json")) {
    rebuilt = rebuild_scores(options, draft, observer);
  } else if (!fs::exists(folder / "comparison.json")) {
    throw foreign();
  } else if (!options.formats.needs_fonts() || options.formats.form || options.record ||
             changes_anything(options) || options.analyses.any()) {
    throw InputError(
        options.folder,
        bilingual("a comparison takes only --pdf and --docx; to change it, run `iriseval compare` again",
                  "对比报告只接受 --pdf 和 --docx；如需更改，请重新执行 `iriseval compare`"));
  } else {
    paper::write_document(report::report_on(report::published_comparison(folder)), options.formats, draft);
  }
  draft.commit();
  return rebuilt;
}

}  // namespace

Rebuilt rebuild_report(const ReportOptions& options, const Observer& observer) {
  Rebuilt rebuilt = store::RunFolder::is_run(options.folder) ? rebuild_run(options, observer)
                                                             : rebuild_other(options, observer);
  const paper::Formats& formats = options.formats;
  for (const auto& [asked, extension] :
       {std::pair(formats.pdf, "pdf"), {formats.docx || formats.form, "docx"}}) {
    for (const Language language : report::kAllLanguages) {
      if (asked)
        rebuilt.documents.push_back(options.folder / report::file_name("report", language, extension));
    }
  }
  if (options.record) rebuilt.documents.push_back(options.folder / "record.xlsx");
  return rebuilt;
}

}  // namespace iriseval::commands
