#pragma once

#include "reference/iris_code.hpp"

// The inner loops of matching. They use the widest vectors that the processor has, and give the same bits on
// every processor. A tilt or a slip is in angles of the code, by which `b` lies clockwise of `a`.
namespace iriseval::reference {

inline constexpr int kTiltCount = 32;  // each way, the first being none
using TiltCosts = std::array<float, kTiltCount>;

struct Alignment {
  int tilt;
  float significance;  // the correlation in standard deviations, less the cost of the tilt
};

// The best tilt of the whole iris. The waves give the correlation at every tilt for the price of one.
Alignment best_tilt(const IrisCode& a, const IrisCode& b, const TiltCosts& costs);

// Of the sum of the products of all cells, if the eyes differ.
float chance_deviation(const IrisCode& a, const IrisCode& b, int tilt);

inline constexpr int kGreatestSlip = 2, kSlipCount = 2 * kGreatestSlip + 1;
inline constexpr int kStretchCount = 3;  // by a depth inwards, not at all, and by one outwards
using SectorSums = std::array<IrisCode::Table<kSlipCount, IrisCode::kSectors, std::int16_t>, kStretchCount>;

// The sums of the products of the stored values at every second angle, for each way in which a sector may
// depart from the tilt.
SectorSums sector_sums(const IrisCode& a, const IrisCode& b, int tilt);

}  // namespace iriseval::reference
