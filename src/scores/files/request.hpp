#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/score_matrix.hpp"
#include "scores/files/labels.hpp"

namespace iriseval::scorefiles {

enum class Metric : std::uint8_t { cosine, euclidean };

// Which files to read, and what the user declared about them. A path of "-" is standard input.
struct Request {
  // One of these four gives the scores.
  fs::path file;
  fs::path genuine, impostor;
  fs::path matrix;
  fs::path embeddings;

  // Where the truth is, unless it stands beside the scores.
  fs::path database;
  fs::path trials;
  fs::path labels;         // of the embeddings, or of a matrix's rows
  fs::path column_labels;  // of a matrix that is not a set against itself

  std::vector<std::string> columns;  // each ROLE=NAME or ROLE=NUMBER
  LabelWords label_words;
  std::optional<bool> header;  // whether the first row is one
  bool impostor_histogram = false;
  Metric metric = Metric::cosine;
  std::optional<ScoreDirection> direction;

  bool of_copies = false;  // kept in an output folder, from where a manifest's paths no longer lead to images
};

// What the analysis wants of the reading.
struct ReadOptions {
  bool identification = false;  // read the probes' names even if the other side has none
  bool demographics = false;    // read sex, age and ethnicity
  std::vector<float> failed_values;
  unsigned jobs = 1;
};

}  // namespace iriseval::scorefiles
