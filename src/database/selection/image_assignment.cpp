#include <algorithm>
#include <numeric>
#include <optional>

#include "database/rules/clause5.hpp"
#include "database/selection/planner.hpp"

namespace iriseval::selection {
namespace {

// A maximum flow from eyes to sources. Paths are sought among the few sources, not among the many eyes: a
// step from one source to another is any eye that can swap an image of the first for one of the second.
class Assignment {
 public:
  Assignment(const std::vector<ImageCounts>& eyes, const ImageCounts& totals)
      : unused_(eyes), taken_(eyes.size()), left_(totals) {}

  // Returns false if the eye has no image from `sources` left.
  bool take_at_random(std::size_t eye, Sources sources, Random& random) {
    const std::int64_t images = images_in(unused_[eye], sources);
    if (images == 0) return false;
    auto drawn = static_cast<std::int64_t>(random.below(images));
    std::size_t source = 0;
    while (!holds(sources, source) || (drawn -= unused_[eye][source]) >= 0) ++source;
    take(eye, source, 1);
    return true;
  }

  Sources sources_with_room() const {
    Sources sources = 0;
    for (std::size_t source = 0; source < kSourceCount; ++source)
      sources |= (left_[source] > 0 ? 1U : 0U) << source;
    return sources;
  }

  std::optional<Shortage> even_out(const std::vector<std::uint32_t>& eyes) {
    if (*std::ranges::min_element(left_) >= 0) return std::nullopt;
    for (const std::uint32_t eye : eyes) {
      for (std::size_t from = 0; from < kSourceCount; ++from) offer_swaps_from(eye, from);
    }
    for (std::size_t source = 0; source < kSourceCount; ++source) {
      while (left_[source] < 0) {
        if (const auto shortage = move_one_from(source)) return shortage;
      }
    }
    return std::nullopt;
  }

  std::vector<ImageCounts> taken() && { return std::move(taken_); }

 private:
  void take(std::size_t eye, std::size_t source, int count) {
    taken_[eye][source] += count;
    unused_[eye][source] -= count;
    left_[source] -= count;
  }

  bool can_swap(std::uint32_t eye, std::size_t from, std::size_t to) const {
    return from != to && taken_[eye][from] > 0 && unused_[eye][to] > 0;
  }

  void offer_swaps_from(std::uint32_t eye, std::size_t from) {
    for (std::size_t to = 0; to < kSourceCount && taken_[eye][from] > 0; ++to) {
      if (can_swap(eye, from, to)) eyes_to_swap_[from][to].push_back(eye);
    }
  }

  void swap_image(std::uint32_t eye, std::size_t from, std::size_t to) {
    take(eye, from, -1);
    take(eye, to, 1);
    if (taken_[eye][to] == 1) offer_swaps_from(eye, to);
    for (std::size_t other = 0; other < kSourceCount && unused_[eye][from] == 1; ++other) {
      if (can_swap(eye, other, from)) eyes_to_swap_[other][from].push_back(eye);
    }
  }

  std::optional<std::uint32_t> eye_to_swap(std::size_t from, std::size_t to) {
    auto& eyes = eyes_to_swap_[from][to];
    while (!eyes.empty() && !can_swap(eyes.back(), from, to)) eyes.pop_back();
    return eyes.empty() ? std::nullopt : std::optional(eyes.back());
  }

  // Moves one image's worth from `start` to a source with room, breadth first.
  std::optional<Shortage> move_one_from(std::size_t start) {
    std::array<std::pair<std::size_t, std::uint32_t>, kSourceCount> reached_by{};
    std::array<std::size_t, kSourceCount> queue{start};
    Sources reached = Sources{1} << start;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
      for (std::size_t to = 0; to < kSourceCount; ++to) {
        const auto eye = holds(reached, to) ? std::nullopt : eye_to_swap(queue[next], to);
        if (!eye) continue;
        reached |= Sources{1} << to;
        reached_by[to] = {queue[next], *eye};
        queue[end++] = to;
        if (left_[to] <= 0) continue;
        for (std::size_t at = to; at != start; at = reached_by[at].first) {
          swap_image(reached_by[at].second, reached_by[at].first, at);
        }
        return std::nullopt;
      }
    }
    return Shortage{reached};
  }

  std::vector<ImageCounts> unused_;
  std::vector<ImageCounts> taken_;
  ImageCounts left_;
  // Every eye that can make the swap is listed; some that no longer can are too.
  std::array<std::array<std::vector<std::uint32_t>, kSourceCount>, kSourceCount> eyes_to_swap_;
};

}  // namespace

std::variant<std::vector<ImageCounts>, Shortage> assign_images(const std::vector<ImageCounts>& eyes,
                                                               const ImageCounts& totals, Random& random) {
  Assignment assignment(eyes, totals);
  std::vector<std::uint32_t> open(eyes.size());
  std::iota(open.begin(), open.end(), 0);
  random.shuffle(open);
  for (const std::uint32_t eye : open) {
    for (int image = 0; image < database::kLeastImagesPerEye; ++image) {
      assignment.take_at_random(eye, sources_of_first_makers(kMostMakers), random);
    }
  }
  if (const auto shortage = assignment.even_out(open)) return *shortage;
  // The rest goes round the eyes one image at a time, so that none outweighs the others more than it must.
  while (!open.empty()) {
    std::vector<std::uint32_t> served;
    for (const std::uint32_t eye : open) {
      if (assignment.take_at_random(eye, assignment.sources_with_room(), random)) served.push_back(eye);
    }
    open = std::move(served);
  }
  return std::move(assignment).taken();
}

}  // namespace iriseval::selection
