#include "reference/matching.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "reference/correlation.hpp"

namespace iriseval::reference {
namespace {

// All costs and levels are in standard deviations of the correlation between different eyes.

// Large tilts are rare between images of one eye, but give two eyes as many chances as small ones.
constexpr TiltCosts kTiltCosts = [] {
  TiltCosts costs{};
  for (int tilt = 0; tilt < kTiltCount; ++tilt) costs[tilt] = std::min(0.07F * tilt, 0.6F);
  return costs;
}();

// Only so good a pair, about one in 15 of different eyes, is worth the closer look. That look then counts for
// more and more, so that scores have no gap.
constexpr float kPromising = 2.4F, kRamp = 0.3F;

// A pupil that widens, or a boundary that is a little off, moves the texture smoothly. So each sector may
// slip around and stretch outwards, at a cost for doing so and for differing from its neighbour: Viterbi's
// search.
float elastic_significance(const IrisCode& a, const IrisCode& b, int tilt) {
  const SectorSums sums = sector_sums(a, b, tilt);
  const float deviation = chance_deviation(a, b, tilt) * IrisCode::kTextureUnit * IrisCode::kTextureUnit / 2;
  const int slip_cost = 0.005F * deviation, stretch_cost = 0.036F * deviation;
  const int slip_change = 0.18F * deviation, stretch_change = 0.22F * deviation;
  IrisCode::Table<kStretchCount, kSlipCount, int> best{};
  for (int sector = 0; sector < IrisCode::kSectors; ++sector) {
    auto slipped = best;
    for (int stretch = 0; stretch < kStretchCount; ++stretch) {
      for (int slip = 0; slip < kSlipCount; ++slip) {
        const int beside =
            std::max(best[stretch][std::max(slip - 1, 0)], best[stretch][std::min(slip + 1, kSlipCount - 1)]);
        slipped[stretch][slip] = std::max(best[stretch][slip], beside - slip_change);
      }
    }
    for (int stretch = 0; stretch < kStretchCount; ++stretch) {
      for (int slip = 0; slip < kSlipCount; ++slip) {
        const int beside = std::max(slipped[std::max(stretch - 1, 0)][slip],
                                    slipped[std::min(stretch + 1, kStretchCount - 1)][slip]);
        const int cost = slip_cost * (slip - kGreatestSlip) * (slip - kGreatestSlip) +
                         stretch_cost * std::abs(stretch - 1);
        best[stretch][slip] =
            std::max(slipped[stretch][slip], beside - stretch_change) + sums[stretch][slip][sector] - cost;
      }
    }
  }
  int total = INT32_MIN;
  for (const auto& row : best) total = std::max(total, std::ranges::max(row));
  return total / deviation - kTiltCosts[std::abs(tilt)];
}

float significance(const IrisCode& a, const IrisCode& b) {
  const auto [tilt, rigid] = best_tilt(a, b, kTiltCosts);
  if (rigid <= kPromising) return rigid;
  const float worth = std::min(1.F, (rigid - kPromising) / kRamp);
  return rigid + worth * (elastic_significance(a, b, tilt) - rigid);
}

}  // namespace

float code_distance(const IrisCode& a, const IrisCode& b) {
  // A gallery is mostly read in order, so what lies after `b` is fetched while this pair is compared. It is
  // only a hint: no code need be there.
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t byte = 0; byte < offsetof(IrisCode, texture); byte += kCacheLine)
    hwy::Prefetch(reinterpret_cast<const char*>(&b + 1) + byte);
  // The search treats its two codes differently, so their bytes decide which is which.
  const bool in_order = std::memcmp(&a, &b, sizeof a) <= 0;
  const std::array codes{&a, &b};
  return 0.5F - kDistancePerDeviation * significance(*codes[!in_order], *codes[in_order]);
}

}  // namespace iriseval::reference
