#include "metrics/sweep.hpp"

#include <array>
#include <cmath>

#include "base/wide_loop.hpp"

namespace iriseval::metrics {
namespace {

constexpr std::size_t tail_room = 2 << 20;
// Each worker counts into bins of its own, so with many genuine scores fewer cores are used.
constexpr std::size_t room_for_bins = 128 << 20;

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

class alignas(128) Sweeper {
 public:
  Sweeper(const Ladder& ladder, const People* people, Orientation orient)
      : ladder_(ladder), people_(people), orient_(orient) {
    if (people != nullptr) sweep.by_cluster.resize(cluster_count(*people) * ladder.levels());
  }

  void add_impostors(const Block& block, double threshold) {
    for_each_piece(block, [&](const Block& piece, std::span<const double> finite) {
      sweep.tails.front().add(finite);
      if (threshold < infinity) {
        sweep.accepted += std::ranges::count_if(finite, [=](double score) { return score >= threshold; });
      }
      ladder_.find_bins(finite, bin_of_.data());
      count_in_bins(finite);
      if (people_ != nullptr) count_by_cluster(piece, finite.size());
    });
  }

  void add_genuine(const Block& block) {
    for_each_piece(block, [&](const Block& piece, std::span<const double> finite) {
      if (people_ == nullptr) return;
      ladder_.find_bins(finite, bin_of_.data());
      count_by_cluster(piece, finite.size());
    });
  }

  Sweep sweep;

 private:
  template <typename Use>
  void for_each_piece(const Block& block, Use use) {
    for (std::size_t begin = 0; begin < block.scores.size(); begin += piece_size) {
      const Block piece = block.part(begin, std::min(piece_size, block.scores.size() - begin));
      const auto finite = finite_similarities(piece.scores);
      sweep.spread.add(finite);
      sweep.spread.add_failed(piece.scores.size() - finite.size());
      use(piece, finite);
    }
  }

  std::span<const double> finite_similarities(std::span<const double> scores) {
    const std::span all(similarities_.data(), scores.size());
    if (orient_all(scores, orient_, all.data())) return all;
    return {all.begin(), std::remove_if(all.begin(), all.end(), [](double x) { return !std::isfinite(x); })};
  }

  void count_in_bins(std::span<const double> finite) {
    Bin* const bins = sweep.bins.data();
    for (std::size_t i = 0; i < finite.size(); ++i) {
      Bin& bin = bins[bin_of_[i]];
      ++bin.count;
      if (finite[i] >= bin.least_above_rung) [[likely]]
        continue;
      if (finite[i] == ladder_.rung(bin_of_[i])) {
        ++bin.on_rung;
      } else {
        bin.least_above_rung = finite[i];
      }
    }
  }

  void count_by_cluster(const Block& piece, std::size_t finite) {
    // Back to the places that the scores had before the failed ones were taken out.
    for (std::size_t i = piece.scores.size(); i > finite;) {
      --i;
      bin_of_[i] = std::isfinite(piece.scores[i]) ? bin_of_[--finite] : 0;
    }
    const std::size_t levels = ladder_.levels();
    const std::uint8_t* const level_of_bin = ladder_.level_of_bin().data();
    const Person* const person = people_->of_image.data();
    std::uint64_t* const table = sweep.by_cluster.data();
    for (std::size_t i = 0, size = piece.scores.size(); i < size; ++i) {
      const std::size_t first = cluster_of(person[index_of(piece.firsts[i])]);
      const std::size_t second = cluster_of(person[index_of(piece.seconds[i])]);
      std::uint64_t* const column = table + level_of_bin[bin_of_[i]];
      ++column[first * levels];
      if (second != first) ++column[second * levels];
    }
  }

  const Ladder& ladder_;
  const People* people_;
  Orientation orient_;
  alignas(64) std::array<double, piece_size> similarities_{};
  std::array<std::uint32_t, piece_size> bin_of_{};
};

void merge_into(Sweep& whole, Sweep part) {
  for (std::size_t i = 0; i < whole.bins.size(); ++i) {
    Bin& bin = whole.bins[i];
    bin.count += part.bins[i].count;
    bin.on_rung += part.bins[i].on_rung;
    bin.least_above_rung = std::min(bin.least_above_rung, part.bins[i].least_above_rung);
  }
  whole.spread.merge(part.spread);
  whole.accepted += part.accepted;
  whole.tails.push_back(std::move(part.tails.front()));
  for (std::size_t i = 0; i < whole.by_cluster.size(); ++i) whole.by_cluster[i] += part.by_cluster[i];
}

}  // namespace

Sweep sweep_impostors(const Trials& trials, const Ladder& ladder, Orientation orient, double threshold,
                      unsigned jobs) {
  const std::size_t affordable = std::max<std::size_t>(2, room_for_bins / (ladder.bins() * sizeof(Bin)));
  const std::size_t useful = std::max<std::size_t>(1, trials.impostors.chunk_count());
  const unsigned workers = std::min<std::size_t>({jobs, affordable, useful, 32});
  std::vector<Sweeper> sweepers(workers, Sweeper(ladder, trials.people, orient));
  for (Sweeper& sweeper : sweepers) {
    sweeper.sweep.bins.resize(ladder.bins());
    sweeper.sweep.tails.emplace_back(tail_room / workers);
  }
  read_all(trials.impostors, workers,
           [&](const Block& block, unsigned worker) { sweepers[worker].add_impostors(block, threshold); });

  Sweep whole = std::move(sweepers.front().sweep);
  for (unsigned worker = 1; worker < workers; ++worker) merge_into(whole, std::move(sweepers[worker].sweep));
  const double cut = std::ranges::max_element(whole.tails, {}, &Tail::cut)->cut();
  for (Tail& tail : whole.tails) tail.raise_cut(cut);
  return whole;
}

Sweep sweep_genuine(const Trials& trials, const Ladder& ladder, Orientation orient) {
  Sweeper sweeper(ladder, trials.people, orient);
  sweeper.add_genuine(trials.genuine);
  return std::move(sweeper.sweep);
}

}  // namespace iriseval::metrics
