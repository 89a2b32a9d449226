#include "commands/db_effect.hpp"

#include <algorithm>

#include "database/corrections/list_file.hpp"
#include "database/rules/rules.hpp"
#include "run/measure/conclude.hpp"
#include "scores/analysis/limits.hpp"

namespace iriseval::commands {
namespace {

Figures figures_from(results::DatabaseCheck database, const results::Accuracy& accuracy,
                     const std::optional<results::Verdict>& verdict) {
  return {std::move(database), accuracy.fte, accuracy.eer, accuracy.headline,
          verdict ? std::optional(verdict->pass) : std::nullopt};
}

}  // namespace

fs::path database_of_run(const fs::path& run) { return run::last_session(run / "journal.sqlite").database; }

bool is_out_of_date(const fs::path& run) {
  if (!fs::exists(run / "journal.sqlite") || !fs::exists(run / "results.json")) return false;
  const fs::path list = database::corrections_file(database_of_run(run));
  return fs::exists(list) &&
         !std::ranges::equal(database::in_force(database::read_decisions(run / "corrections.csv")),
                             database::in_force(database::read_decisions(list)),
                             &database::Correction::is_same_as);
}

std::vector<Answer> answers_to(const review::StoredFindings& findings, const DatabaseState& database) {
  std::map<std::string_view, database::Corrections> by_suspicion;
  for (const database::Correction& one : database.in_force) {
    // A suspicion that was raised in spite of a correction is not answered by it.
    if (one.number > findings.decisions || one.action == database::Action::dismiss)
      by_suspicion[one.suspicion].push_back(one);
  }
  std::vector<Answer> answers;
  for (const review::NamedSuspicion& suspicion : findings.suspicions) {
    Answer& answer = answers.emplace_back(Answer{.decisions = by_suspicion[suspicion.id]});
    if (!answer.decisions.empty()) {
      answer.standing = answer.decisions.back().action == database::Action::dismiss ? Standing::dismissed
                                                                                    : Standing::accepted;
    } else if (std::ranges::none_of(suspicion.proposals,
                                    std::bind_front(&database::Labels::would_change, &database.labels))) {
      answer.standing = Standing::settled;
    }
  }
  return answers;
}

database::Corrections label_changes(const database::Corrections& list) {
  database::Corrections changes = database::in_force(list);
  std::erase_if(changes,
                [](const database::Correction& one) { return one.action == database::Action::dismiss; });
  return changes;
}

Figures figures_with(const database::Manifest& listed, const database::Corrections& changes) {
  return {database::check_rules(database::Labels(listed, changes).corrected(), {})};
}

Figures figures_in(const results::Results& reported) {
  return figures_from(reported.database.value_or(results::DatabaseCheck()), reported.accuracy,
                      reported.verdict);
}

Figures figures_with(const fs::path& run, const results::Results& reported,
                     const database::Corrections& changes, unsigned jobs) {
  // The scores' digests are checked by the report, which alone is published.
  auto amended = run::FinishedRun::just_checked(store::RunFolder::open(run));
  amended.adopt_corrections(changes);
  const results::Accuracy accuracy =
      run::accuracy_alone(amended.scores(), amended.manifest(),
                          {reported.accuracy.direction, amended.settings().threshold, jobs});
  Figures figures = figures_from(database::check_rules(amended.manifest(), {}), accuracy,
                                 analysis::judge(amended.settings().limits, accuracy, reported.run));
  for (const results::OperatingPoint& point : accuracy.operating_points) {
    if (reported.accuracy.headline && point.far_target == reported.accuracy.headline->far_target)
      figures.headline = point;
  }
  return figures;
}

}  // namespace iriseval::commands
