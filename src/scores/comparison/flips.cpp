#include "scores/comparison/flips.hpp"

#include <fcntl.h>

#include <bit>
#include <cmath>
#include <deque>
#include <unordered_map>

#include "base/error.hpp"
#include "scores/metrics/sources.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::analysis {
namespace {

constexpr std::uint64_t kMostFalseAccepts = 10'000'000;

constexpr std::string_view kFlipColumns =
    "entry,change,image_a,image_b,first_score,first_threshold,score,threshold";

// Two images, by their places among all entries' names.
using PairKey = std::uint64_t;
PairKey swapped(PairKey key) { return std::rotl(key, 32); }

struct Scored {
  PairKey pair = 0;
  double score = 0;
  bool genuine = false;
};

class ImageNames {
 public:
  std::uint32_t place_of(std::string_view name) {
    const auto [entry, is_new] = places_.emplace(name, cells.size());
    if (is_new) cells.push_back(tables::csv_cell(name));
    return entry->second;
  }

  std::vector<std::string> cells;

 private:
  std::unordered_map<std::string_view, std::uint32_t> places_;
};

const results::OperatingPoint& deciding_point(const Contender& contender,
                                              const results::Comparison& comparison) {
  const results::Accuracy& accuracy = contender.results.accuracy;
  if (accuracy.headline && !accuracy.headline->far_target) return *accuracy.headline;
  for (const results::ComparedMeasure& row : comparison.measures) {
    const auto point =
        std::ranges::find(accuracy.operating_points, row.far_target, &results::OperatingPoint::far_target);
    if (row.headline && point != accuracy.operating_points.end()) return *point;
  }
  throw InputError(
      contender.name,
      bilingual("has too few comparisons for a threshold, so no pair can flip; leave out --flipped",
                "比对次数太少，无法确定阈值，也就无法列出判定改变的图像对；请去掉 --flipped"));
}

// One entry's decisions.
class Decider {
 public:
  Decider(const Contender& contender, const database::Manifest* shared, const results::OperatingPoint& point,
          ImageNames& names, unsigned jobs)
      : is_run(!contender.listed),
        named_(contender, shared, jobs),
        threshold_(point.threshold),
        orient_(contender.results.accuracy.direction),
        floats_(contender.results.accuracy.is_run()) {
    for (std::size_t image = 0; image < named_.images() && !named_.image(image).empty(); ++image)
      places_.push_back(names.place_of(named_.image(image)));
    if (places_.empty() || places_.size() < named_.images()) {
      throw InputError(
          contender.name,
          bilingual("its scores name no images, so its pairs cannot be listed; leave out --flipped",
                    "其分数未标明图像，无法列出图像对；请去掉 --flipped"));
    }
    if (point.far.errors > kMostFalseAccepts) {
      throw InputError(
          contender.name,
          bilingual("has over {} false accepts, too many to list; give it a stricter threshold",
                    "错误接受超过 {} 次，无法逐一列出；请改用更严格的阈值", grouped(kMostFalseAccepts)));
    }
    // Of all pairs only these can be accepted by one entry and rejected by another.
    matches = gather(jobs, [&](PairKey /*pair*/, double score) { return accepts(score); });
  }

  bool accepts(double score) const {
    return threshold_ && std::isfinite(score) && orient_(score) >= orient_(*threshold_);
  }
  bool has_both_orders() const { return named_.trials().people->both_orders; }

  std::string text_of(double score) const {
    if (!std::isfinite(score)) return "";
    return floats_ ? fmt::format("{}", static_cast<float>(score)) : fmt::format("{}", score);
  }
  std::string threshold_text() const { return text_of(threshold_.value_or(NAN)); }

  // In the order of their keys.
  template <typename Wanted>
  std::vector<Scored> gather(unsigned jobs, Wanted wanted) const {
    std::vector<std::vector<Scored>> found(jobs);
    read_both(named_.trials(), jobs, [&](const metrics::Block& block, unsigned worker, bool genuine) {
      for (std::size_t i = 0; i < block.firsts.size(); ++i) {
        const PairKey pair =
            PairKey{places_[index_of(block.firsts[i])]} << 32 | places_[index_of(block.seconds[i])];
        if (wanted(pair, block.scores[i])) found[worker].push_back({pair, block.scores[i], genuine});
      }
    });
    for (unsigned worker = 1; worker < jobs; ++worker)
      found[0].insert(found[0].end(), found[worker].begin(), found[worker].end());
    std::ranges::sort(found[0], {}, &Scored::pair);
    return std::move(found[0]);
  }

  const bool is_run;
  std::vector<Scored> matches;

 private:
  const NamedTrials named_;
  const results::Threshold threshold_;
  const metrics::Orientation orient_;
  const bool floats_;
  std::vector<std::uint32_t> places_;  // by ImageId
};

// Holds every pair that was added, in either order, and by chance a few more.
class PairFilter {
 public:
  void add(PairKey pair) { bits_[slot_of(pair)] = bits_[slot_of(swapped(pair))] = true; }
  bool may_hold(PairKey pair) const { return bits_[slot_of(pair)]; }

 private:
  static constexpr int kSlotBits = 26;
  static std::size_t slot_of(PairKey pair) { return pair * 0x9E3779B97F4A7C15 >> (64 - kSlotBits); }
  std::vector<bool> bits_ = std::vector<bool>(1 << kSlotBits);
};

// A file that has each pair once may have it the other way round.
const Scored* find_pair(const std::vector<Scored>& scored, PairKey pair, bool either_order) {
  const auto found = std::ranges::lower_bound(scored, pair, {}, &Scored::pair);
  if (found != scored.end() && found->pair == pair) return &*found;
  return either_order ? find_pair(scored, swapped(pair), false) : nullptr;
}

}  // namespace

fs::path checked_for_flips(const fs::path& file) {
  if (!fs::is_regular_file(file) || fs::is_empty(file)) return file;
  std::string start(std::min<std::uintmax_t>(64, fs::file_size(file)), ' ');
  File(file, O_RDONLY).read_at(0, std::as_writable_bytes(std::span(start)));
  if (start.find(kFlipColumns.substr(0, kFlipColumns.find(",image"))) != std::string::npos) return file;
  throw InputError(file, bilingual("exists already, and is no list of flipped pairs; give another name",
                                   "该文件已存在，且不是判定改变的图像对清单；请另给文件名"));
}

std::vector<FlipCounts> write_flips(std::span<const Contender> contenders,
                                    const results::Comparison& comparison, OutputFile& file, unsigned jobs) {
  const database::Manifest* shared = shared_manifest(contenders);
  ImageNames names;
  std::deque<Decider> deciders;
  PairFilter accepted;
  for (const Contender& contender : contenders) {
    deciders.emplace_back(contender, shared, deciding_point(contender, comparison), names, jobs);
    for (const Scored& match : std::exchange(deciders.back().matches, {})) accepted.add(match.pair);
  }
  const auto scores_of = [&](const Decider& decider) {
    return decider.gather(jobs, [&](PairKey pair, double /*score*/) { return accepted.may_hold(pair); });
  };
  const Decider& first = deciders.front();
  const std::vector<Scored> before = scores_of(first);
  file.append(fmt::format("{}{}{}\n", tables::kUtf8ByteOrderMark, kFlipColumns,
                          comparison.synthetic ? ",synthetic" : ""));
  std::vector<FlipCounts> counts;
  for (std::size_t entry = 1; entry < deciders.size(); ++entry) {
    const Decider& later = deciders[entry];
    const std::vector<Scored> after = scores_of(later);
    FlipCounts& count = counts.emplace_back();
    std::array<std::string, 4> rows;  // one kind of change after another
    const auto note = [&](const Scored& pair, double was, double is) {
      if (first.accepts(was) == later.accepts(is)) return;
      const std::size_t kind = (pair.genuine == later.accepts(is) ? 2 : 0) + (pair.genuine ? 0 : 1);
      constexpr std::array kChanges{"new_false_reject", "new_false_accept", "mended_false_reject",
                                    "mended_false_accept"};
      ++*std::array{&count.new_false_rejects, &count.new_false_accepts, &count.mended_false_rejects,
                    &count.mended_false_accepts}[kind];
      fmt::format_to(std::back_inserter(rows[kind]), "{},{},{},{},{},{},{},{}{}\n",
                     tables::csv_cell(contenders[entry].name), kChanges[kind], names.cells[pair.pair >> 32],
                     names.cells[pair.pair & UINT32_MAX], first.text_of(was), first.threshold_text(),
                     later.text_of(is), later.threshold_text(), comparison.synthetic ? ",1" : "");
    };
    // A pair that a score file lacks was not decided at all.
    const bool both_runs = first.is_run && later.is_run;
    for (const Scored& pair : before) {
      const Scored* again = find_pair(after, pair.pair, !later.has_both_orders());
      if (again != nullptr || both_runs) note(pair, pair.score, again != nullptr ? again->score : NAN);
    }
    for (const Scored& pair : after) {
      if (both_runs && find_pair(before, pair.pair, false) == nullptr) note(pair, NAN, pair.score);
    }
    for (const std::string& text : rows) file.append(text);
  }
  return counts;
}

}  // namespace iriseval::analysis
