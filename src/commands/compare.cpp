#include "commands/compare.hpp"

#include <deque>
#include <set>

#include "base/error.hpp"
#include "commands/issuable.hpp"
#include "commands/scored_folder.hpp"
#include "documents/report/publish.hpp"
#include "run/measure/conclude.hpp"
#include "scores/analysis/limits.hpp"
#include "scores/comparison/compare.hpp"
#include "scores/comparison/ranks.hpp"

namespace iriseval::commands {
namespace {

// The folders' own names, or where those do not tell them apart, the paths as given.
std::vector<std::string> names_of_runs(const std::vector<fs::path>& folders) {
  std::vector<std::string> names;
  names.reserve(folders.size());
  for (const fs::path& folder : folders) names.push_back(fs::canonical(folder).filename());
  if (std::set(names.begin(), names.end()).size() < names.size())
    names.assign(folders.begin(), folders.end());
  return names;
}

analysis::Contender contender_of(std::string name, const fs::path& path, const ScoredFolder& folder,
                                 unsigned jobs) {
  if (const run::FinishedRun* run = folder.run()) {
    run::Conclusion conclusion = run::conclude(*run, jobs, run::Extent::without_annex);
    return {std::move(name), std::move(conclusion.results), &run->scores(), &run->manifest(),
            std::move(conclusion.resampled)};
  }
  analysis::ListedScores listed{folder.trials()};
  for (const scorefiles::ImageName& image : folder.names()) {
    listed.people.push_back(image.person);
    listed.images.push_back(image.image);
  }
  return {.name = std::move(name), .results = results::read_results(path), .listed = std::move(listed)};
}

// Limits that are given for the comparison replace the entry's own.
void judge_by(const settings::Settings& given, results::Results& results) {
  auto verdict = analysis::judge(given.limits, results.accuracy, results.run);
  if (!verdict) return;
  results.verdict = std::move(verdict);
  results.paperwork.limits_source = given.paperwork.limits_source;
}

// A comparison needs no `issue`: its number and its date end the draft.
void drop_wrong_date_of_issue(Text& date, std::span<const analysis::Contender> entries,
                              const Observer& observer) {
  for (const analysis::Contender& entry : entries) {
    const auto fault = date == Text{} ? std::nullopt : fault_of_date_of_issue(date, entry.results);
    if (!fault) continue;
    observer.announce(bilingual("The report stays a draft, without a date: {}.",
                                "报告仍为草稿，且不填签发日期：{}。", *fault));
    date = {};
  }
}

}  // namespace

Compared compare(const CompareOptions& options, const Observer& observer) {
  if (!options.labels.empty() && options.labels.size() != options.folders.size()) {
    throw InputError("--label",
                     bilingual("there are {} folders but {} labels; give one for each, in their order",
                               "有 {} 个文件夹，却有 {} 个名称；请按文件夹的顺序各给一个",
                               options.folders.size(), options.labels.size()));
  }
  const settings::Settings given = settings::load(options.settings);
  if (options.formats.needs_fonts()) paper::require_fonts();
  std::optional<OutputFolder> out;
  if (options.out) out.emplace(*options.out, report::comparison_folder());
  std::optional<OutputFile> flipped;
  if (options.flipped) flipped.emplace(analysis::checked_for_flips(*options.flipped));

  const std::vector<std::string> names = names_of_runs(options.folders);
  std::deque<ScoredFolder> folders;
  std::vector<analysis::Contender> contenders;
  for (std::size_t i = 0; i < names.size(); ++i) {
    observer.throw_if_cancelled();
    analysis::Contender& contender = contenders.emplace_back(contender_of(
        names[i], options.folders[i], folders.emplace_back(options.folders[i], options.jobs), options.jobs));
    if (!options.labels.empty()) contender.label = verbatim(options.labels[i]);
    judge_by(given, contender.results);
  }
  Compared compared{analysis::compare(contenders, options.jobs)};
  results::Comparison& comparison = compared.comparison;
  analysis::score_overall(given.ranking, comparison);
  comparison.paperwork =
      settings::revise(settings::for_another_vendor(folders.front().settings()), options.settings).paperwork;
  comparison.paperwork.limits_source = given.paperwork.limits_source;
  if (out) drop_wrong_date_of_issue(comparison.paperwork.issued, contenders, observer);
  comparison.det = options.det;
  compared.regressions = analysis::regressions_in(comparison);
  if (flipped) compared.flips = analysis::write_flips(contenders, comparison, *flipped, options.jobs);
  observer.throw_if_cancelled();
  if (out) {
    Draft draft = out->draft();
    report::publish(comparison, options.formats, draft);
    draft.commit();
  }
  if (flipped) flipped->commit();
  return compared;
}

}  // namespace iriseval::commands
