#include "scores/audit/all_pairs.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "reference/matching.hpp"
#include "scores/metrics/strongest.hpp"

namespace iriseval::audit {
namespace {

constexpr float kMayMatch = 0.44F;  // about one impostor pair in 20,000 is nearer
constexpr std::size_t kBand = 32;   // rows, whose codes stay in the cache while the others pass

constexpr int kBins = 200;  // for distances from 0 to 1

std::size_t bin_of(double distance) { return std::clamp(static_cast<int>(distance * kBins), 0, kBins - 1); }

struct Band {
  std::array<std::uint32_t, kBins> impostors_by_bin{};
  std::vector<results::ScoredPair> genuine;
  std::vector<results::ScoredPair> impostor;
  std::uint64_t count = 0;
  double sum = 0;
  double squares = 0;
};

}  // namespace

PairScores compare_all(const database::Manifest& manifest, std::span<const ImageId> images,
                       std::span<const reference::IrisCode> codes, unsigned jobs, const Observer& observer) {
  std::vector<database::EyeId> eyes;
  for (const ImageId image : images) eyes.push_back(eye_id(manifest.image(image)));
  std::vector<Band> bands((images.size() + kBand - 1) / kBand);
  Progress progress(observer, bilingual("Comparing all pairs", "比对全部图像对"),
                    images.size() * (images.size() - 1) / 2);
  parallel_for(bands.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    Band band;
    const std::size_t first = index * kBand;
    for (std::size_t column = first + 1; column < images.size(); ++column) {
      for (std::size_t row = first; row < std::min(first + kBand, column); ++row) {
        const float distance =
            reference::code_distance(codes[index_of(images[column])], codes[index_of(images[row])]);
        if (eyes[row] == eyes[column]) {
          band.genuine.push_back({images[row], images[column], -distance});
          continue;
        }
        if (distance < kMayMatch) band.impostor.push_back({images[row], images[column], -distance});
        ++band.count;
        ++band.impostors_by_bin[bin_of(distance)];
        band.sum -= distance;
        band.squares += static_cast<double>(distance) * distance;
      }
    }
    progress.advance(band.count + band.genuine.size());
    bands[index] = std::move(band);
  });

  PairScores scores;
  auto& [edges, genuine, impostor] = scores.distribution;
  for (int edge = 0; edge <= kBins; ++edge) edges.push_back(static_cast<double>(edge) / kBins);
  genuine.resize(kBins);
  impostor.resize(kBins);
  Band all;
  const auto add = [](const auto& pairs, auto& list) {
    for (const auto& [first, second, score] : pairs)
      list.insert(list.end(), {{first, second, score}, {second, first, score}});
  };
  for (const Band& band : bands) {
    add(band.genuine, scores.genuine);
    add(band.impostor, scores.impostor);
    for (const results::ScoredPair& pair : band.genuine) ++genuine[bin_of(-pair.score)];
    std::ranges::transform(impostor, band.impostors_by_bin, impostor.begin(), std::plus());
    all.count += band.count;
    all.sum += band.sum;
    all.squares += band.squares;
  }
  std::sort(scores.genuine.rbegin(), scores.genuine.rend(), metrics::kStronger);
  std::ranges::sort(scores.impostor, metrics::kStronger);
  if (all.count == 0) return scores;
  const double mean = all.sum / all.count;
  scores.impostors = {.count = 2 * all.count,
                      .mean = mean,
                      .deviation = std::sqrt(std::max(0.0, all.squares / all.count - mean * mean))};
  return scores;
}

}  // namespace iriseval::audit
