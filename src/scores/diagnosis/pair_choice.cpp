#include "scores/diagnosis/pair_choice.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "scores/metrics/sources.hpp"

namespace iriseval::diagnosis {
namespace {

using metrics::Block;

// As a row of a matrix has.
bool has_one_first(const Block& block) {
  return !block.firsts.empty() && std::memcmp(block.firsts.data(), block.firsts.data() + 1,
                                              block.firsts.size_bytes() - sizeof(ImageId)) == 0;
}

void pass_on_pairs(const PairRule& rule, const Block& block, const metrics::BlockVisitor& visit) {
  if (has_one_first(block) && rule.firsts[index_of(block.firsts.front())] == analysis::kNoValue) return;
  metrics::for_each_piece(block, [&](const Block& piece) {
    // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): only what was written is read
    std::array<double, metrics::kPieceSize> scores;
    std::array<ImageId, metrics::kPieceSize> firsts, seconds;
    // NOLINTEND(cppcoreguidelines-pro-type-member-init)
    std::size_t kept = 0;
    for (std::size_t i = 0; i < piece.scores.size(); ++i) {
      scores[kept] = piece.scores[i];
      firsts[kept] = piece.firsts[i];
      seconds[kept] = piece.seconds[i];
      kept += static_cast<std::size_t>(rule.contains(piece.firsts[i], piece.seconds[i]));
    }
    if (kept > 0) visit(Block{scores, firsts, seconds}.part(0, kept));
  });
}

struct StoredScore {
  double score = 0;
  bool genuine = false;
};

// The score of each of `pairs`, if it was compared in that order.
std::vector<std::optional<StoredScore>> look_up(const LabelledScores& scores,
                                                std::span<const ImagePair> pairs) {
  struct Wanted {
    ImageId second;
    std::uint32_t row;
  };
  const std::size_t images = scores.manifest.images.size();
  std::vector<std::vector<Wanted>> by_first(images);
  for (std::uint32_t row = 0; row < pairs.size(); ++row)
    by_first[index_of(pairs[row].first)].push_back({pairs[row].second, row});
  for (std::vector<Wanted>& wanted : by_first) std::ranges::sort(wanted, {}, &Wanted::second);

  std::vector<std::optional<StoredScore>> found(pairs.size());
  // Spares a row the search for most of its columns. A mark that is out of date only costs a search.
  std::vector<std::vector<std::uint32_t>> marks(scores.jobs, std::vector<std::uint32_t>(images));
  read_both(scores.trials, scores.jobs, [&](const Block& block, unsigned worker, bool genuine) {
    const bool is_row = has_one_first(block);
    const std::uint32_t mark = is_row ? index_of(block.firsts.front()) + 1 : 0;
    std::vector<std::uint32_t>& marked = marks[worker];
    if (is_row) {
      if (by_first[mark - 1].empty()) return;
      for (const Wanted& one : by_first[mark - 1]) marked[index_of(one.second)] = mark;
    }
    for (std::size_t i = 0; i < block.scores.size(); ++i) {
      if (is_row && marked[index_of(block.seconds[i])] != mark) continue;
      for (const Wanted& one : std::ranges::equal_range(by_first[index_of(block.firsts[i])], block.seconds[i],
                                                        {}, &Wanted::second))
        found[one.row] = {block.scores[i], genuine};
    }
  });
  return found;
}

bool has_both_orders(std::span<const ImagePair> list) {
  std::vector<ImagePair> forth(list.begin(), list.end());
  std::vector<ImagePair> back = forth;
  for (ImagePair& pair : back) std::swap(pair.first, pair.second);
  std::ranges::sort(forth);
  return std::ranges::all_of(back, [&](ImagePair pair) { return std::ranges::binary_search(forth, pair); });
}

}  // namespace

void ChosenPairs::describe_people(const LabelledScores& scores, const std::vector<bool>& involved) {
  const metrics::People& all = scores.people();
  people_ = {.count = all.count, .of_image = all.of_image};
  std::vector<metrics::Tally> extractions(all.count);
  for (std::uint32_t image = 0; image < involved.size(); ++image) {
    if (!involved[image]) continue;
    metrics::Tally& tally = extractions[all.of(ImageId{image})];
    people_involved_ += ++tally.trials == 1 ? 1 : 0;
    tally.errors += scores.extracted[image] ? 0 : 1;
  }
  if (all.extractions.empty()) return;
  people_.extractions = std::move(extractions);
  people_.lost_genuine.resize(all.count);
}

void ChosenPairs::add_lost(const LabelledScores& scores, ImagePair pair) {
  const bool genuine =
      eye_id(scores.manifest.image(pair.first)) == eye_id(scores.manifest.image(pair.second));
  if (genuine && pair.first != pair.second && !people_.lost_genuine.empty())
    ++people_.lost_genuine[people_.of(pair.first)];
}

ChosenPairs::ChosenPairs(const LabelledScores& scores, const PairRule& rule)
    : impostors_(std::make_unique<metrics::ChunkedTrials>(
          filtered(scores.trials.impostors, std::bind_front(pass_on_pairs, std::cref(rule))))) {
  std::vector<bool> involved(rule.firsts.size());
  std::vector<std::vector<ImageId>> of_eye(scores.manifest.eye_ids());
  for (std::uint32_t image = 0; image < involved.size(); ++image) {
    involved[image] = rule.firsts[image] != analysis::kNoValue || rule.seconds[image] != analysis::kNoValue;
    of_eye[index_of(eye_id(scores.manifest.images[image]))].push_back(ImageId{image});
  }
  describe_people(scores, involved);
  people_.both_orders = scores.people().both_orders && rule.firsts == rule.seconds;
  if (scores.people().impostor_pairs)
    people_.impostor_pairs = impostor_counter(rule, scores.manifest, scores.people(), scores.extracted);
  pass_on_pairs(rule, scores.trials.genuine, [&](const Block& block) { genuine_.append(block); });
  for (const std::vector<ImageId>& eye : of_eye) {
    for (const ImageId failed : eye) {
      if (scores.extracted[index_of(failed)]) continue;
      for (const ImageId other : eye) {
        if (rule.contains(failed, other)) add_lost(scores, {failed, other});
        if (scores.extracted[index_of(other)] && rule.contains(other, failed))
          add_lost(scores, {other, failed});
      }
    }
  }
}

ChosenPairs::ChosenPairs(const LabelledScores& scores, std::span<const ImagePair> list) {
  std::vector<bool> involved(scores.manifest.images.size());
  for (const auto& [first, second] : list) involved[index_of(first)] = involved[index_of(second)] = true;
  describe_people(scores, involved);
  people_.both_orders = has_both_orders(list);

  std::vector<std::optional<StoredScore>> found = look_up(scores, list);
  if (!scores.people().both_orders) {
    std::vector<ImagePair> turned(list.begin(), list.end());
    for (ImagePair& pair : turned) std::swap(pair.first, pair.second);
    std::ranges::transform(
        found, look_up(scores, turned), found.begin(),
        [](const auto& as_listed, const auto& other) { return as_listed ? as_listed : other; });
  }
  for (std::size_t row = 0; row < list.size(); ++row) {
    const auto [first, second] = list[row];
    if (const auto& stored = found[row]) {
      (stored->genuine ? genuine_ : listed_impostors_).add(stored->score, first, second);
    } else {
      ++not_compared_;
      add_lost(scores, list[row]);
    }
  }
  impostors_ = std::make_unique<metrics::HeldTrials>(std::vector{listed_impostors_.block()});
}

}  // namespace iriseval::diagnosis
