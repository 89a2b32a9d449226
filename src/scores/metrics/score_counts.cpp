#include "scores/metrics/score_counts.hpp"

#include <array>
#include <cmath>

#include "base/wide_loop.hpp"

namespace iriseval::metrics {
namespace {

constexpr std::size_t kTailRoom = 2 << 20;
// Each worker counts into bins of its own, so with many genuine scores fewer cores are used.
constexpr std::size_t kRoomForBins = 128 << 20;

// Returns whether all are finite.
IRISEVAL_WIDE_LOOP bool orient_all(std::span<const double> scores, Orientation orient, double* similarities) {
  // Adding 1 to an exponent of all ones carries into the top bit. Unlike isfinite, this vectorises.
  std::uint64_t carries = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    similarities[i] = orient(scores[i]);
    carries |= (std::bit_cast<std::uint64_t>(scores[i]) & 0x7FFULL << 52) + (1ULL << 52);
  }
  return carries >> 63 == 0;
}

class alignas(128) ScoreCounter {
 public:
  ScoreCounter(const Binning& binning, const People* people, Orientation orient)
      : binning_(binning), people_(people), orient_(orient) {
    if (people == nullptr) return;
    counts.by_cluster.resize(cluster_count(*people) * binning.levels());
    for (const Person person : people->of_image)
      row_of_image_.push_back(cluster_of(person) * binning.levels());
  }

  void add_impostors(const Block& block, double threshold, BinCounter& counter) {
    const bool keeps_images = people_ != nullptr && people_->impostor_pairs;
    for_each_piece(block, [&](const Block& piece) {
      const Block finite = finite_similarities(piece);
      counts.tails.front().add(keeps_images ? finite : Block{finite.scores});
      if (threshold < kInfinity) {
        counts.accepted +=
            std::ranges::count_if(finite.scores, [=](double score) { return score >= threshold; });
      }
      counter.add(finite.scores, levels_.data());
      count_by_cluster(finite);
    });
  }

  void add_genuine(const Block& block) {
    for_each_piece(block, [&](const Block& piece) {
      const Block finite = finite_similarities(piece);
      if (people_ == nullptr) return;
      std::ranges::transform(finite.scores, levels_.begin(), [&](double score) {
        return binning_.level_of_bin()[binning_.bin_of(score, binning_.cell_of(score))];
      });
      count_by_cluster(finite);
    });
  }

  ScoreCounts counts;

 private:
  // Returns the comparisons that did not fail, as similarities. Nothing is left to do for the others.
  Block finite_similarities(const Block& piece) {
    Block finite{std::span(similarities_).first(piece.scores.size()), piece.firsts, piece.seconds};
    if (!orient_all(piece.scores, orient_, similarities_.data())) finite = without_failed(finite);
    counts.statistics.add(finite.scores);
    return finite;
  }

  Block without_failed(const Block& piece) {
    finite_.clear();
    for (std::size_t i = 0; i < piece.scores.size(); ++i) {
      if (!std::isfinite(piece.scores[i])) {
        counts.statistics.add_failed(1);
        levels_.front() = 0;
        count_by_cluster(piece.part(i, 1));
      } else if (piece.firsts.empty()) {
        finite_.scores.push_back(piece.scores[i]);
      } else {
        finite_.add(piece.scores[i], piece.firsts[i], piece.seconds[i]);
      }
    }
    return finite_.block();
  }

  // At levels_.
  void count_by_cluster(const Block& piece) {
    if (people_ == nullptr) return;
    const std::uint32_t* const row_of = row_of_image_.data();
    std::uint64_t* const table = counts.by_cluster.data();
    for (std::size_t i = 0, size = piece.scores.size(); i < size; ++i) {
      const std::size_t first = row_of[index_of(piece.firsts[i])];
      const std::size_t second = row_of[index_of(piece.seconds[i])];
      std::uint64_t* const column = table + levels_[i];
      ++column[first];
      if (second != first) [[likely]]
        ++column[second];
    }
  }

  const Binning& binning_;
  const People* people_;
  Orientation orient_;
  std::vector<std::uint32_t> row_of_image_;  // where its cluster starts in by_cluster
  alignas(64) std::array<double, kPieceSize> similarities_{};
  std::array<std::uint8_t, kPieceSize> levels_{};
  TrialList finite_;
};

void merge_into(ScoreCounts& whole, ScoreCounts part) {
  for (std::size_t i = 0; i < whole.bins.size(); ++i) {
    Bin& bin = whole.bins[i];
    bin.count += part.bins[i].count;
    bin.on_edge += part.bins[i].on_edge;
    bin.least_above_edge = std::min(bin.least_above_edge, part.bins[i].least_above_edge);
  }
  whole.statistics.merge(part.statistics);
  whole.accepted += part.accepted;
  whole.tails.push_back(std::move(part.tails.front()));
  for (std::size_t i = 0; i < whole.by_cluster.size(); ++i) whole.by_cluster[i] += part.by_cluster[i];
}

}  // namespace

ScoreCounts count_impostors(const Trials& trials, const Binning& binning, Orientation orient,
                            double threshold, unsigned jobs) {
  const std::size_t affordable = std::max<std::size_t>(
      2, kRoomForBins / (binning.bins() * sizeof(Bin) + binning.cells() * sizeof(std::uint16_t)));
  const std::size_t useful = std::max<std::size_t>(1, trials.impostors.chunk_count());
  const unsigned workers = std::min<std::size_t>({jobs, affordable, useful, 32});
  std::vector<ScoreCounter> score_counters(workers, ScoreCounter(binning, trials.people, orient));
  for (ScoreCounter& counter : score_counters)
    counter.counts.tails.emplace_back((trials.impostors.is_costly() ? 4 : 1) * kTailRoom / workers);
  std::vector<BinCounter> bin_counters;
  bin_counters.reserve(workers);
  while (bin_counters.size() < workers) bin_counters.emplace_back(binning);
  read_all(trials.impostors, workers, [&](const Block& block, unsigned worker) {
    score_counters[worker].add_impostors(block, threshold, bin_counters[worker]);
  });
  for (unsigned worker = 0; worker < workers; ++worker) {
    ScoreCounts& part = score_counters[worker].counts;
    part.bins = std::move(bin_counters[worker]).finish(part.statistics.lowest());
    if (worker > 0) merge_into(score_counters.front().counts, std::move(part));
  }
  return std::move(score_counters.front().counts);
}

ScoreCounts count_genuine(const Trials& trials, const Binning& binning, Orientation orient) {
  ScoreCounter score_counter(binning, trials.people, orient);
  score_counter.add_genuine(trials.genuine);
  return std::move(score_counter.counts);
}

}  // namespace iriseval::metrics
