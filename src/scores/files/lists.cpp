#include <atomic>
#include <cmath>

#include "base/error.hpp"
#include "scores/files/last_number.hpp"
#include "scores/files/layout.hpp"
#include "scores/files/npy.hpp"
#include "scores/files/readers.hpp"
#include "scores/metrics/sources.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::size_t kScoresAChunk = 1 << 15;

// Parsed anew in each pass, as there is nearly always just one. Rows that compare an image with itself are
// counted in `self_pairs`, if there is one, and left out.
metrics::ChunkedTrials text_list(const Lines& lines, const Layout& layout,
                                 std::atomic<std::uint64_t>* self_pairs) {
  const auto read = [=](std::size_t chunk, metrics::ReadBuffer& buffer, const metrics::BlockVisitor& visit) {
    std::array<double, 1024> scores;
    std::size_t count = 0;
    tables::Splitter splitter(layout.separator);
    LastNumberReader numbers;
    const auto bare_number = [&, one_column = layout.width == 1](const char* at, const char* end) {
      if (count == scores.size()) visit({std::span(scores).first(std::exchange(count, 0))});
      const char* next = one_column ? numbers.read(at, end, scores[count]) : nullptr;
      if (next != nullptr) ++count;
      return next;
    };
    lines.scan(chunk, buffer.bytes, bare_number, [&](std::string_view line, std::uint64_t /*offset*/) {
      const Cells* cells = layout.split(line, splitter);
      if (cells != nullptr && self_pairs != nullptr && layout.names_one_image(*cells)) {
        ++*self_pairs;
      } else if (cells != nullptr) {
        scores[count++] = to_score((*cells)[layout.score]);
      }
    });
    visit({std::span(scores).first(count)});
  };
  return {lines.chunk_count(), read};
}

metrics::ChunkedTrials npy_list(const NpyArray& array) {
  array.require_list();
  const auto read = [=](std::size_t chunk, metrics::ReadBuffer& buffer, const metrics::BlockVisitor& visit) {
    std::vector<double>& scores = buffer.trials.scores;
    scores.resize(std::min<std::uint64_t>(kScoresAChunk, array.size() - chunk * kScoresAChunk));
    array.read(chunk * kScoresAChunk, scores, buffer.bytes);
    visit({scores});
  };
  return {(array.size() + kScoresAChunk - 1) / kScoresAChunk, read};
}

// As PyEER writes it: entry k, from 0, counts the scores equal to k.
metrics::ChunkedTrials histogram_list(const metrics::TrialSource& counts, const std::string& file) {
  constexpr double kMostScores = 1e11;
  std::vector<std::pair<double, std::uint64_t>> runs;  // a score, and how often
  double total = 0;
  double score = 0;
  metrics::read_all(counts, 1, [&](const metrics::Block& block, unsigned /*worker*/) {
    for (const double count : block.scores) {
      total += count;
      if (!(count >= 0 && total <= kMostScores) || count != std::floor(count)) {
        throw InputError(
            file, bilingual("{} is no count of a histogram: they are whole numbers, and sum to at most 1e11",
                            "{} 不是直方图的计数：计数须为非负整数，总和不超过 1e11", count));
      }
      for (auto left = static_cast<std::uint64_t>(count); left > 0; left -= runs.back().second)
        runs.emplace_back(score, std::min<std::uint64_t>(left, kScoresAChunk));
      ++score;
    }
  });
  if (runs.empty()) throw InputError(file, kNoScores());
  return {runs.size(),
          [runs](std::size_t chunk, metrics::ReadBuffer& buffer, const metrics::BlockVisitor& visit) {
            buffer.trials.scores.assign(runs[chunk].second, runs[chunk].first);
            visit({buffer.trials.scores});
          }};
}

struct OpenedList {
  metrics::ChunkedTrials scores;
  bool single_precision = false;
  bool starts_like_pandas = false;
};

OpenedList open_list(const fs::path& path, const Request& request, ScoreSet& set,
                     std::atomic<std::uint64_t>* self_pairs) {
  Input input(path);
  set.files.push_back(input.given);
  const Text truth = self_pairs != nullptr ? bilingual("genuine throughout", "全部是真实人比对")
                                           : bilingual("impostor throughout", "全部是冒充者比对");
  if (input.is_npy()) {
    set.findings.push_back({"columns", bilingual("In {} every number is a score, and the truth is {}.",
                                                 "{} 中的每个数都是分数，{}。", input.given.name, truth)});
    const NpyArray array(std::move(input));
    return {npy_list(array), array.is_single_precision()};
  }
  Lines lines(std::move(input));
  const Layout layout = find_layout(lines, Content::one_class, request);
  set.findings.push_back(layout.note(lines.input(), truth));
  if (const auto direction = layout.heading_direction()) set.heading_direction = direction;
  return {text_list(lines, layout, self_pairs), false, layout.starts_like_pandas};
}

}  // namespace

ScoreSet read_lists(const Request& request, const ReadOptions& options) {
  std::error_code absent;
  if (request.genuine == request.impostor || fs::equivalent(request.genuine, request.impostor, absent)) {
    throw InputError(request.genuine,
                     bilingual("given as both --genuine and --impostor; a file with labels is given alone, "
                               "and one of an archive or MATLAB file as FILE:NAME",
                               "同时被指定为 --genuine 和 --impostor；带标注的文件请单独给出，压缩包或 "
                               "MATLAB 文件中的一项请写成 文件:名称"));
  }
  ScoreSet set;
  std::atomic<std::uint64_t> self_pairs = 0;
  const OpenedList genuine = open_list(request.genuine, request, set, &self_pairs);
  set.genuine = gathered(genuine.scores, options.jobs);
  const OpenedList impostor = open_list(request.impostor, request, set, nullptr);
  note_self_pairs(set, self_pairs, request.genuine);
  set.impostors = std::make_unique<metrics::ChunkedTrials>(
      request.impostor_histogram ? histogram_list(impostor.scores, request.impostor) : impostor.scores);
  if (request.impostor_histogram) {
    set.findings[1].text =
        bilingual("Line k of {}, from 0, counts the impostor scores equal to k.",
                  "{} 的第 k 行（从 0 起）是等于 k 的冒充者比对分数的个数。", set.files[1].name);
    return set;
  }
  if (genuine.starts_like_pandas && impostor.starts_like_pandas)
    throw InputError(request.genuine.string() + ":1", kMayBePandas("\"0\""));
  for (const std::size_t list : {0, 1}) {
    if (!(list == 0 ? genuine : impostor).starts_like_pandas) continue;
    set.findings[list].text +=
        bilingual(" Its first row, 0, was read as a score; if pandas wrote it as a heading, remove it.",
                  "第一行的 0 已作为分数读入；若它是 pandas 写入的表头，请删除该行。");
  }
  set.single_precision = genuine.single_precision && impostor.single_precision;
  return set;
}

}  // namespace iriseval::scorefiles
