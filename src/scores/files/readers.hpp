#pragma once

#include <cmath>
#include <string>
#include <vector>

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

// Whether it is all numbers under a row of ids, with some of the same ids down its first column.
bool is_headed_matrix(const Lines& lines);

// Each is empty if the matrix has none.
struct Headings {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

// Replaces the text by a .npy array, in which an empty cell is NaN.
Headings convert_text_matrix(Input& input);

// Whose each row of a matrix or of embeddings is.

struct ImageLabels {
  database::Manifest manifest;  // an image for each row
  bool has_eyes = false;        // else each subject is one class, and all its images count as left eyes
};

// A manifest, a .npy of class numbers, or text with one id a line. It is added to the set's files. Refused
// unless it has `count` entries.
ImageLabels read_labels(ScoreSet& set, const fs::path& file, std::size_t count);

// By the rules for a manifest's ids.
ImageLabels labels_of_ids(const std::vector<std::string>& ids, const std::string& file);

// The images of `rows` and then those of `columns`. Equal ids are one person.
ImageLabels joined_labels(const ImageLabels& rows, const ImageLabels& columns);

// Sets all that ScoreSet says of images and people. Every image is enrolled and is a probe, unless the
// manifest gives roles.
void describe_images(ScoreSet& set, ImageLabels labels);

// For a set in which every image met every other: in both orders, or else once.
void describe_all_pairs(ScoreSet& set, bool both_orders);

}  // namespace iriseval::scorefiles
