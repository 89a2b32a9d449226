#pragma once

#include "base/output_folder.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "commands/analyses/protocols.hpp"
#include "results/results.hpp"
#include "scores/files/score_set.hpp"
#include "settings/settings.hpp"

namespace iriseval::commands {

struct ScoresOptions {
  scorefiles::Request request;
  fs::path out;
  std::vector<fs::path> settings;
  settings::Choices choices;
  unsigned jobs = core_count();
};

// Measures the scores of another tool, and publishes the results.
results::Results analyse_scores(const ScoresOptions& options, const Observer& observer);

scorefiles::ScoreSet read_scores(const scorefiles::Request& request, const settings::Settings& settings,
                                 unsigned jobs);

// All but the files' digests.
results::Results results_of(const scorefiles::ScoreSet& scores, std::optional<ScoreDirection> direction,
                            const settings::Settings& settings, unsigned jobs);

struct MeasuredScores {
  results::Results results;
  std::optional<diagnosis::Protocols> protocols;
};

// Reads and measures the scores, and drafts the protocols and the inputs that the folder keeps. It leaves the
// publishing of the results.
MeasuredScores measure_scores(const scorefiles::Request& request, const settings::Settings& settings,
                              const AnalysisOptions& analyses, unsigned jobs, Draft& draft,
                              const Observer& observer);

}  // namespace iriseval::commands
