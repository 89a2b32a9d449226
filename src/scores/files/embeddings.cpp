#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/module.hpp"
#include "base/wide_loop.hpp"
#include "scores/files/loadable.hpp"
#include "scores/files/npy.hpp"
#include "scores/files/readers.hpp"
#include "scores/metrics/sources.hpp"

namespace iriseval::scorefiles {
namespace {

// The scores of so many rows by so many fill 1 MiB.
constexpr std::size_t kTileSide = 512;

IRISEVAL_WIDE_LOOP void widen_distances(const float* products, float own_square, const float* squares,
                                        std::size_t count, double* scores) {
  for (std::size_t i = 0; i < count; ++i) {
    const float square = own_square + squares[i] - 2 * products[i];
    scores[i] = std::sqrt(square < 0 ? 0 : square);
  }
}

// Each unordered pair once, computed anew in every pass. The vectors are held class by class, so a row's
// genuine pairs are those just after the diagonal.
class EmbeddingPairs final : public metrics::TrialSource {
 public:
  EmbeddingPairs(const NpyArray& array, const database::Manifest& manifest, Metric metric)
      : metric_(metric),
        length_(array.rows_and_columns().second),
        images_(manifest.images.size()),
        class_end_(images_.size()) {
    for (std::uint32_t index = 0; index < images_.size(); ++index) images_[index] = ImageId{index};
    const auto eye_of = [&](ImageId image) { return eye_id(manifest.image(image)); };
    std::ranges::stable_sort(images_, {}, eye_of);
    for (std::size_t row = images_.size(), end = row; row-- > 0;) {
      if (eye_of(images_[row]) != eye_of(images_[end - 1])) end = row + 1;
      class_end_[row] = end;
    }
    for (std::size_t row = 0; row < images_.size(); row += kTileSide) {
      for (std::size_t column = row; column < images_.size(); column += kTileSide)
        tiles_.emplace_back(row, column);
    }
    load(array);
    metric == Metric::cosine ? normalise() : centre();
  }

  std::size_t chunk_count() const override { return tiles_.size(); }
  bool is_costly() const override { return true; }

  void read(std::size_t chunk, metrics::ReadBuffer& buffer,
            const metrics::BlockVisitor& visit) const override {
    read_tile(chunk, /*genuine=*/false, buffer, visit);
  }

  metrics::TrialList genuine(unsigned jobs) const {
    const auto read_genuine = [&](std::size_t tile, auto& buffer, const auto& visit) {
      const auto [row, column] = tiles_[tile];
      if (class_end_[end_of_tile(row) - 1] > column) read_tile(tile, /*genuine=*/true, buffer, visit);
    };
    return gathered(metrics::ChunkedTrials(tiles_.size(), read_genuine), jobs);
  }

 private:
  std::size_t end_of_tile(std::size_t start) const { return std::min(start + kTileSide, images_.size()); }
  std::span<float> vector_at(std::size_t row) { return std::span(vectors_).subspan(row * length_, length_); }

  static double square_of(std::span<const float> vector) {
    return std::transform_reduce(vector.begin(), vector.end(), 0.0, std::plus(),
                                 [](double value) { return value * value; });
  }

  void load(const NpyArray& array) {
    vectors_.resize(array.size());
    std::vector<char> buffer;
    std::vector<double> line(array.is_by_columns() ? images_.size() : length_);
    if (array.is_by_columns()) {
      for (std::size_t column = 0; column < length_; ++column) {
        array.read(column * line.size(), line, buffer);
        for (std::size_t row = 0; row < images_.size(); ++row)
          vector_at(row)[column] = static_cast<float>(line[index_of(images_[row])]);
      }
      return;
    }
    for (std::size_t row = 0; row < images_.size(); ++row) {
      array.read(index_of(images_[row]) * length_, line, buffer);
      std::ranges::copy(line, vector_at(row).begin());
    }
  }

  // A vector of zeros has no direction, so its comparisons fail.
  void normalise() {
    for (std::size_t row = 0; row < images_.size(); ++row) {
      const double scale = 1 / std::sqrt(square_of(vector_at(row)));
      for (float& value : vector_at(row)) value = static_cast<float>(value * scale);
    }
  }

  // Distances stay the same, and |a|² + |b|² − 2ab loses fewer digits.
  void centre() {
    std::vector<double> sums(length_);
    std::size_t count = 0;
    for (std::size_t row = 0; row < images_.size(); ++row) {
      if (!std::isfinite(square_of(vector_at(row)))) {
        std::ranges::fill(vector_at(row), NAN);
        continue;
      }
      std::ranges::transform(sums, vector_at(row), sums.begin(), std::plus());
      ++count;
    }
    // Whole numbers stay whole, so that equal distances between binary codes stay equal.
    const bool whole =
        std::ranges::none_of(vectors_, [](float value) { return std::abs(value - std::trunc(value)) > 0; });
    for (double& sum : sums) sum = whole ? std::round(sum / count) : sum / count;
    for (std::size_t row = 0; row < images_.size(); ++row) {
      std::ranges::transform(vector_at(row), sums, vector_at(row).begin(), std::minus());
      squares_.push_back(static_cast<float>(square_of(vector_at(row))));
    }
  }

  void read_tile(std::size_t tile, bool genuine, metrics::ReadBuffer& buffer,
                 const metrics::BlockVisitor& visit) const {
    const auto [top, left] = tiles_[tile];
    const std::size_t bottom = end_of_tile(top);
    const std::size_t right = end_of_tile(left);
    buffer.floats.resize(kTileSide * kTileSide);
    if (!product_.multiply(&vectors_[top * length_], bottom - top, &vectors_[left * length_], right - left,
                           length_, buffer.floats.data())) {
      throw std::bad_alloc();
    }
    metrics::TrialList& trials = buffer.trials;
    trials.scores.resize(kTileSide);
    trials.firsts.resize(kTileSide);
    for (std::size_t row = top; row < bottom; ++row) {
      const std::size_t begin = std::max(left, genuine ? row + 1 : class_end_[row]);
      const std::size_t end = genuine ? std::min(right, class_end_[row]) : right;
      if (begin >= end) continue;
      const std::size_t count = end - begin;
      const float* products = &buffer.floats[(row - top) * (right - left) + (begin - left)];
      if (metric_ == Metric::cosine) {
        std::copy_n(products, count, trials.scores.data());
      } else {
        widen_distances(products, squares_[row], &squares_[begin], count, trials.scores.data());
      }
      std::fill_n(trials.firsts.begin(), count, images_[row]);
      visit({std::span(trials.scores).first(count), std::span(trials.firsts).first(count),
             std::span(images_).subspan(begin, count)});
    }
  }

  const Product& product_ = load_module<const Product>("product.so", "iriseval_product");
  Metric metric_;
  std::size_t length_;
  std::vector<ImageId> images_;                             // by row
  std::vector<std::size_t> class_end_;                      // by row: the first row of the next class
  std::vector<std::pair<std::size_t, std::size_t>> tiles_;  // their first rows and columns
  std::vector<float> vectors_;
  std::vector<float> squares_;  // of their lengths, for distances
};

}  // namespace

ScoreSet read_embeddings(const Request& request, const ReadOptions& options) {
  const NpyArray array{Input(request.embeddings)};
  const bool cosine = request.metric == Metric::cosine;
  ScoreSet set{.single_precision = true,
               .known_direction = cosine ? ScoreDirection::similarity : ScoreDirection::distance,
               .files = {array.input().given}};
  const auto [rows, length] = array.rows_and_columns();
  describe_images(set, read_labels(set, request.labels, rows));
  describe_all_pairs(set, /*both_orders=*/false);
  set.order = {rows, std::vector<std::uint32_t>(rows)};
  std::iota(set.order.place.begin(), set.order.place.end(), 0);
  auto pairs = std::make_unique<EmbeddingPairs>(array, set.images, request.metric);
  set.genuine = pairs->genuine(options.jobs);
  require_both_classes(set.genuine.scores.size(), rows * (rows - 1) / 2 - set.genuine.scores.size(),
                       request.labels);
  set.impostors = std::move(pairs);
  set.findings.push_back(
      {"columns",
       bilingual("The score is the {} of each unordered pair of the {} embeddings of {} numbers in {}. The "
                 "truth is from --labels.",
                 "分数为 {3} 中 {1} 个 {2} 维特征向量两两之间的{0}，每对只计一次。标注取自 --labels。",
                 cosine ? bilingual("cosine", "余弦相似度") : bilingual("Euclidean distance", "欧氏距离"),
                 grouped(rows), length, array.input().given.name)});
  return set;
}

}  // namespace iriseval::scorefiles
