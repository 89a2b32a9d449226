#pragma once

#include <cmath>

#include "scores/files/lines.hpp"
#include "scores/files/score_set.hpp"

// The kinds of input that read_scores chooses between, and what they share.
namespace iriseval::scorefiles {

ScoreSet read_lists(const Request& request, const ReadOptions& options);
// The truth is in the rows or in a manifest.
ScoreSet read_labelled(Lines lines, const Request& request, const ReadOptions& options);
ScoreSet read_by_trials(Lines lines, const Request& request);
ScoreSet read_matrix(Input input, const Request& request, const ReadOptions& options);
ScoreSet read_embeddings(const Request& request, const ReadOptions& options);

// Also adds it to the set's files.
database::Manifest read_database_for(ScoreSet& set, const fs::path& path);

// All that read(chunk, buffer, visit) hands on, in no fixed order.
metrics::TrialList gathered(
    std::size_t chunks, unsigned jobs,
    const std::function<void(std::size_t, metrics::ReadBuffer&, const metrics::BlockVisitor&)>& read);

// Of the scores that did not fail.
struct ScoreRange {
  double lowest = INFINITY;
  double highest = -INFINITY;

  bool add(double score) {
    if (!std::isfinite(score)) return false;
    lowest = std::min(lowest, score);
    highest = std::max(highest, score);
    return true;
  }
};

void require_both_classes(std::uint64_t genuine, std::uint64_t impostor, const std::string& file);

// Says how many were left out, if any. Refuses if they were all the genuine ones.
void note_self_pairs(ScoreSet& set, std::uint64_t count, const std::string& file);

}  // namespace iriseval::scorefiles
