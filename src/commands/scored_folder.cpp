#include "commands/scored_folder.hpp"

#include <numeric>

#include "base/error.hpp"
#include "commands/scores.hpp"
#include "run/measure/conclude.hpp"
#include "run/measure/failed_value.hpp"
#include "run/store/purged.hpp"
#include "scores/files/kept_inputs.hpp"

namespace iriseval::commands {

ScoredFolder::ScoredFolder(const fs::path& folder, unsigned jobs) : folder_(folder), jobs_(jobs) {
  store::refuse_if_purged(folder);
  if (scorefiles::keeps_inputs(folder)) {
    settings_ = settings::load_kept(folder / "settings.toml");
    set_ = read_scores(scorefiles::kept_request(folder), settings_, jobs);
    return;
  }
  if (!store::RunFolder::is_run(folder) && fs::exists(folder / "results.json")) {
    throw InputError(
        folder,
        bilingual(
            "keeps no scores; give a run's whole folder, or run `iriseval scores` again with this version",
            "该文件夹未保存分数；请给出完整的检测文件夹，或用本版本重新执行 `iriseval scores`"));
  }
  const run::FinishedRun& run = run_.emplace(folder);
  set_.names = scorefiles::names_of(run.manifest());
  set_.order = {set_.names.size(), std::vector<std::uint32_t>(set_.names.size())};
  std::iota(set_.order.place.begin(), set_.order.place.end(), 0);
}

metrics::Trials ScoredFolder::trials() const {
  if (!run_) return set_.trials();
  if (!run_trials_)
    run::require_failed_value_settled(
        *run_, run_trials_.emplace(run_->scores(), run_->manifest(), jobs_).trials(), jobs_);
  return run_trials_->trials();
}

ScoreDirection ScoredFolder::direction() const {
  if (!run_) return results::read_results(folder_).accuracy.direction;
  const auto given = run_->given_direction();
  return given ? *given : run::conclude(*run_, jobs_, run::Extent::without_annex).results.accuracy.direction;
}

}  // namespace iriseval::commands
