#include "scores/files/score_set.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "scores/files/readers.hpp"
#include "scores/metrics/sources.hpp"

namespace iriseval::scorefiles {
namespace {

void mark_failed(std::span<double> scores, std::span<const float> failed_values) {
  for (const float value : failed_values) {
    for (double& score : scores) score = static_cast<float>(score) == value ? NAN : score;
  }
}

metrics::ChunkedTrials with_failed_values(const std::shared_ptr<const metrics::TrialSource>& source,
                                          const std::vector<float>& values) {
  // The function holds on to `source`.
  return filtered(*source, [source, values](const metrics::Block& block, const metrics::BlockVisitor& visit) {
    metrics::for_each_piece(block, [&](const metrics::Block& piece) {
      std::array<double, metrics::kPieceSize> room;
      const std::span scores(room.begin(), std::ranges::copy(piece.scores, room.begin()).out);
      mark_failed(scores, values);
      visit({scores, piece.firsts, piece.seconds});
    });
  });
}

void require_sound(const Request& request) {
  const int kinds = static_cast<int>(
      std::ranges::count_if(std::array{&request.file, &request.genuine, &request.matrix, &request.embeddings},
                            [](const fs::path* path) { return !path->empty(); }));
  if (kinds != 1) {
    throw InputError(bilingual(
        "give one of these: a file with labels, two lists as --genuine and --impostor, --matrix, or "
        "--embeddings",
        "请给出以下之一：带标注的分数文件，--genuine 和 --impostor 两个分数列表，--matrix，或 --embeddings"));
  }
  const auto refuse_if = [](bool wrong, const char* option, const Phrase& cause) {
    if (wrong) throw InputError(option, cause());
  };
  const bool arrays = !request.matrix.empty() || !request.embeddings.empty();
  refuse_if(!request.labels.empty() && !arrays, "--labels",
            {"is for --matrix and --embeddings; a file of pairs takes --database or --trials",
             "仅用于 --matrix 和 --embeddings；逐对列出的分数文件请用 --database 或 --trials"});
  refuse_if(!request.embeddings.empty() && (request.labels.empty() || !request.column_labels.empty()),
            "--embeddings",
            {"needs one --labels, with an entry for each row", "须给出一个 --labels，每行对应一项"});
  refuse_if(!request.trials.empty() && request.file.empty(), "--trials",
            {"needs one file of scores", "须与一个分数文件同用"});
  refuse_if(!request.database.empty() && ((request.file.empty() && request.matrix.empty()) ||
                                          !request.labels.empty() || !request.trials.empty()),
            "--database",
            {"needs one file that names the images, and no --labels or --trials",
             "须与一个写有图像名称的分数文件同用，且不能再给 --labels 或 --trials"});
  refuse_if(!request.columns.empty() && arrays, "--column",
            {"is not for --matrix or --embeddings", "不能用于 --matrix 或 --embeddings"});
}

ScoreSet read_any(const Request& request, const ReadOptions& options) {
  if (!request.genuine.empty()) return read_lists(request, options);
  if (!request.embeddings.empty()) return read_embeddings(request, options);
  if (!request.matrix.empty()) return read_matrix(Input(request.matrix), request, options);
  Input input(request.file);
  if (input.is_npy()) {
    throw InputError(input.name,
                     bilingual("an array has no labels; give two as --genuine and --impostor, or give it as "
                               "--matrix or --embeddings with --labels",
                               "数组不含标注；请用 --genuine 和 --impostor 给出两个数组，或将其作为 --matrix "
                               "或 --embeddings 并加上 --labels"));
  }
  Lines lines(input);
  if (!request.trials.empty()) return read_by_trials(std::move(lines), request);
  if (request.columns.empty() && is_headed_matrix(lines))
    return read_matrix(std::move(input), request, options);
  return read_labelled(std::move(lines), request, options);
}

}  // namespace

database::Manifest read_database_for(ScoreSet& set, const fs::path& path) {
  database::Manifest manifest = database::read_database(path);
  set.files.push_back({path, "manifest.csv", "",
                       temporary_file_of(database::to_csv_with_other_columns(manifest)),
                       /*is_manifest=*/true});
  return manifest;
}

void require_both_classes(std::uint64_t genuine, std::uint64_t impostor, const std::string& file) {
  if (genuine > 0 && impostor > 0) return;
  throw InputError(
      file, bilingual("it gives no {} comparison, and both kinds are needed",
                      "其中没有{}比对，而两类比对都是必需的",
                      genuine == 0 ? bilingual("genuine", "真实人") : bilingual("impostor", "冒充者")));
}

void note_self_pairs(ScoreSet& set, std::uint64_t count, const std::string& file) {
  if (count == 0) return;
  if (set.genuine.scores.empty()) {
    throw InputError(
        file,
        bilingual("every genuine row compares an image with itself; if equal names are two images of one "
                  "eye, give their columns as --column reference=NUMBER --column probe=NUMBER",
                  "所有真实人比对都是图像与自身的比对；若同名的其实是同一只眼的两幅图像，请用 --column "
                  "reference=列号 --column probe=列号 指定这两列"));
  }
  set.findings.push_back(
      {"self_pairs", bilingual("{} scores are of an image against itself, and were left out.",
                               "{} 个分数来自图像与自身的比对，未予计入。", grouped(count))});
}

ScoreSet read_scores(const Request& request, const ReadOptions& options) {
  require_sound(request);
  ScoreSet set = read_any(request, options);
  if (options.failed_values.empty()) return set;
  mark_failed(set.genuine.scores, options.failed_values);
  set.impostors = std::make_unique<metrics::ChunkedTrials>(
      with_failed_values(std::move(set.impostors), options.failed_values));
  return set;
}

}  // namespace iriseval::scorefiles
