#include <atomic>
#include <cmath>

#include "base/error.hpp"
#include "scores/files/last_number.hpp"
#include "scores/files/layout.hpp"
#include "scores/files/npy.hpp"

#include "scores/files/readers.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::size_t kScoresAChunk = 1 << 15;

// Parsed anew in each pass, as there is nearly always just one.
class TextList final : public metrics::TrialSource {
 public:
  // Rows that compare an image with itself are counted in `self_pairs`, if there is one, and left out.
  TextList(Lines lines, Layout layout, std::atomic<std::uint64_t>* self_pairs)
      : lines_(std::move(lines)), layout_(std::move(layout)), self_pairs_(self_pairs) {}

  std::size_t chunk_count() const override { return lines_.chunk_count(); }

  void read(std::size_t index, metrics::ReadBuffer& buffer,
            const metrics::BlockVisitor& visit) const override {
    const Chunk chunk = lines_.read(index, buffer.bytes);
    std::array<double, 1024> scores;
    std::size_t count = 0;
    tables::Splitter splitter(layout_.separator);
    LastNumberReader numbers;
    const bool one_column = layout_.width == 1;
    for (const char* at = chunk.text.begin(); at < chunk.text.end();) {
      if (count == scores.size()) visit({std::span(scores).first(std::exchange(count, 0))});
      if (const char* next = one_column ? numbers.read(at, chunk.text.end(), scores[count]) : nullptr) {
        ++count;
        at = next;
        continue;
      }
      const std::string_view line = line_at(at);
      try {
        const Cells* cells = layout_.split(line, splitter);
        if (cells != nullptr && self_pairs_ != nullptr && layout_.names_one_image(*cells)) {
          ++*self_pairs_;
        } else if (cells != nullptr) {
          scores[count++] = to_score((*cells)[layout_.score]);
        }
      } catch (const InputError& error) {
        lines_.refuse(chunk.offset_of(at), error.text());
      }
      at = line.end() + 1;
    }
    visit({std::span(scores).first(count)});
  }

 private:
  Lines lines_;
  Layout layout_;
  std::atomic<std::uint64_t>* self_pairs_;
};

class NpyList final : public metrics::TrialSource {
 public:
  explicit NpyList(NpyArray array) : array_(std::move(array)) { array_.require_list(); }

  std::size_t chunk_count() const override { return (array_.size() + kScoresAChunk - 1) / kScoresAChunk; }

  void read(std::size_t chunk, metrics::ReadBuffer& buffer,
            const metrics::BlockVisitor& visit) const override {
    std::vector<double>& scores = buffer.trials.scores;
    scores.resize(std::min<std::uint64_t>(kScoresAChunk, array_.size() - chunk * kScoresAChunk));
    array_.read(chunk * kScoresAChunk, scores, buffer.bytes);
    visit({scores});
  }

 private:
  NpyArray array_;
};

// As PyEER writes it: entry k, from 0, counts the scores equal to k.
class HistogramList final : public metrics::TrialSource {
 public:
  HistogramList(const TrialSource& counts, const std::string& file) {
    constexpr double kMostScores = 1e11;
    double total = 0;
    double score = 0;
    metrics::read_all(counts, 1, [&](const metrics::Block& block, unsigned /*worker*/) {
      for (const double count : block.scores) {
        total += count;
        if (!(count >= 0 && total <= kMostScores) || count != std::floor(count)) {
          throw InputError(
              file,
              bilingual("{} is no count of a histogram: they are whole numbers, and sum to at most 1e11",
                        "{} 不是直方图的计数：计数须为非负整数，总和不超过 1e11", count));
        }
        for (auto left = static_cast<std::uint64_t>(count); left > 0; left -= runs_.back().second) {
          runs_.emplace_back(score, std::min<std::uint64_t>(left, kScoresAChunk));
        }
        ++score;
      }
    });
    if (runs_.empty()) throw InputError(file, kNoScores());
  }

  std::size_t chunk_count() const override { return runs_.size(); }

  void read(std::size_t chunk, metrics::ReadBuffer& buffer,
            const metrics::BlockVisitor& visit) const override {
    buffer.trials.scores.assign(runs_[chunk].second, runs_[chunk].first);
    visit({buffer.trials.scores});
  }

 private:
  std::vector<std::pair<double, std::uint64_t>> runs_;  // a score, and how often
};

struct OpenedList {
  std::unique_ptr<metrics::TrialSource> scores;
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
    NpyArray array(std::move(input));
    const bool single_precision = array.is_single_precision();
    return {std::make_unique<NpyList>(std::move(array)), single_precision};
  }
  Lines lines(std::move(input));
  Layout layout = find_layout(lines, Content::one_class, request);
  std::ranges::move(layout.notes(lines.input(), truth), std::back_inserter(set.findings));
  if (const auto direction = layout.heading_direction()) set.heading_direction = direction;
  const bool like_pandas = layout.starts_like_pandas;
  return {std::make_unique<TextList>(std::move(lines), std::move(layout), self_pairs), false, like_pandas};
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
  std::vector<metrics::TrialList> parts(options.jobs);
  metrics::read_all(*genuine.scores, options.jobs,
                    [&](const metrics::Block& block, unsigned worker) { parts[worker].append(block); });
  for (const metrics::TrialList& part : parts) set.genuine.append(part.block());
  OpenedList impostor = open_list(request.impostor, request, set, nullptr);
  note_self_pairs(set, self_pairs, request.genuine);
  if (request.impostor_histogram) {
    set.impostors = std::make_unique<HistogramList>(*impostor.scores, request.impostor);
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
  set.impostors = std::move(impostor.scores);
  set.single_precision = genuine.single_precision && impostor.single_precision;
  return set;
}

}  // namespace iriseval::scorefiles
