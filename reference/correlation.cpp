#include "reference/correlation.hpp"

#include <algorithm>
#include <cstring>

#include "reference/geometry.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reference/correlation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef IRISEVAL_REFERENCE_CORRELATION_ONCE
#define IRISEVAL_REFERENCE_CORRELATION_ONCE
namespace iriseval::reference {

// The phase by which each tilt turns each wave.
struct Turns {
  Turns() {
    for (int wave = 0; wave < IrisCode::kWaves; ++wave) {
      for (int tilt = 0; tilt < kTiltCount; ++tilt) {
        const Point unit =
            directions<IrisCode::kAngles>()[tilt * (IrisCode::kLowestWave + wave) % IrisCode::kAngles];
        cosines[wave][tilt] = unit.x;
        sines[wave][tilt] = unit.y;
      }
    }
  }

  alignas(64) IrisCode::Table<IrisCode::kWaves, kTiltCount, float> cosines, sines;
};

}  // namespace iriseval::reference
#endif

HWY_BEFORE_NAMESPACE();
namespace iriseval::reference::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kDepths = IrisCode::kDepths, kWaves = IrisCode::kWaves;
constexpr int kSectors = IrisCode::kSectors, kSteps = IrisCode::kSteps;

template <class Tag>
HWY_INLINE hn::Vec<Tag> widened(Tag tag, const std::int8_t* values) {
  return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::int8_t, Tag>(), values));
}

HWY_INLINE int sum_of_products(const std::uint8_t* a, const std::uint8_t* b, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

HWY_INLINE float deviation_at(const IrisCode& a, const IrisCode& b, int tilt) {
  constexpr int kCount = sizeof a.energy, kPatch = IrisCode::kPatchAngles * IrisCode::kPatchDepths;
  constexpr float kLeastVariance = 88;  // or a few cells could make a match
  const int patches = (tilt + IrisCode::kAngles + IrisCode::kPatchAngles / 2) / IrisCode::kPatchAngles;
  const int turn = patches % IrisCode::kPatchesAround * IrisCode::kPatchesDeep;
  const auto *ours = reinterpret_cast<const std::uint8_t*>(&a.energy),
             *theirs = reinterpret_cast<const std::uint8_t*>(&b.energy);
  const int sum = sum_of_products(ours, theirs + turn, kCount - turn) +
                  sum_of_products(ours + kCount - turn, theirs, turn);
  return std::sqrt(kLeastVariance + sum * (kPatch / (IrisCode::kEnergyUnit * IrisCode::kEnergyUnit)));
}

float deviation(const IrisCode& a, const IrisCode& b, int tilt) { return deviation_at(a, b, tilt); }

// Summed over the depths.
struct CrossSpectrum {
  std::array<float, kWaves> real, imaginary;
};

HWY_INLINE CrossSpectrum cross_spectrum(const IrisCode& a, const IrisCode& b) {
  const hn::CappedTag<std::int16_t, kWaves> tag;
  std::array<std::int16_t, kWaves> reals, imaginaries;
  for (int wave = 0; wave < kWaves; wave += hn::Lanes(tag)) {
    auto real = hn::Zero(tag), imaginary = hn::Zero(tag);
    for (int depth = 0; depth < kDepths; ++depth) {
      const auto a_cosine = widened(tag, &a.cosines[depth][wave]),
                 a_sine = widened(tag, &a.sines[depth][wave]);
      const auto b_cosine = widened(tag, &b.cosines[depth][wave]),
                 b_sine = widened(tag, &b.sines[depth][wave]);
      real = hn::Add(real, hn::Add(hn::Mul(a_cosine, b_cosine), hn::Mul(a_sine, b_sine)));
      imaginary = hn::Add(imaginary, hn::Sub(hn::Mul(a_cosine, b_sine), hn::Mul(a_sine, b_cosine)));
    }
    hn::StoreU(real, tag, &reals[wave]);
    hn::StoreU(imaginary, tag, &imaginaries[wave]);
  }
  CrossSpectrum spectrum;
  std::ranges::copy(reals, spectrum.real.begin());
  std::ranges::copy(imaginaries, spectrum.imaginary.begin());
  return spectrum;
}

Alignment alignment(const IrisCode& a, const IrisCode& b, const TiltCosts& costs, const Turns& turns) {
  const CrossSpectrum spectrum = cross_spectrum(a, b);
  // The tilt rides in the low bits of the significance, because a branch here could not be predicted.
  constexpr float kFineness = 1024;
  constexpr int kTiltBits = 6;
  const float unit =
      2 / (IrisCode::kAngles * IrisCode::kWaveUnit * IrisCode::kWaveUnit * deviation_at(a, b, 0));
  const hn::CappedTag<float, kTiltCount> tag;
  const hn::RebindToSigned<decltype(tag)> whole;
  auto best = hn::Set(whole, INT32_MIN);
  for (int tilt = 0; tilt < kTiltCount; tilt += hn::Lanes(tag)) {
    auto even = hn::Zero(tag), odd = hn::Zero(tag);
    for (int wave = 0; wave < kWaves; ++wave) {  // not fused, as on any processor
      even = hn::Add(even,
                     hn::Mul(hn::Set(tag, spectrum.real[wave]), hn::LoadU(tag, &turns.cosines[wave][tilt])));
      odd = hn::Add(
          odd, hn::Mul(hn::Set(tag, spectrum.imaginary[wave]), hn::LoadU(tag, &turns.sines[wave][tilt])));
    }
    const auto ranked = [&](auto correlation, auto place) HWY_ATTR {
      const auto significance =
          hn::Sub(hn::Mul(correlation, hn::Set(tag, unit)), hn::LoadU(tag, &costs[tilt]));
      return hn::Or(
          hn::ShiftLeft<kTiltBits>(hn::ConvertTo(whole, hn::Mul(significance, hn::Set(tag, kFineness)))),
          place);
    };
    const auto size = hn::Iota(whole, tilt), none = hn::Set(whole, kTiltCount);
    best = hn::Max(best, hn::Max(ranked(hn::Add(even, odd), hn::Add(none, size)),
                                 ranked(hn::Sub(even, odd), hn::Sub(none, size))));
  }
  const int first = hn::GetLane(hn::MaxOfLanes(whole, best));
  return {(first & ((1 << kTiltBits) - 1)) - kTiltCount, (first >> kTiltBits) / kFineness};
}

SectorSums sums(const IrisCode& a, const IrisCode& b, int tilt) {
  const hn::CappedTag<std::int16_t, kSectors> tag;
  // Each row twice, so that a load from the middle turns it by whole sectors; and blank depths at both ends.
  alignas(64) std::array<IrisCode::Table<kDepths + 2, 2 * kSectors, std::int16_t>, kSteps> theirs;
  for (int step = 0; step < kSteps; ++step) {
    theirs[step].front() = theirs[step].back() = {};
    for (int depth = 0; depth < kDepths; ++depth) {
      for (int sector = 0; sector < kSectors; sector += hn::Lanes(tag)) {
        const auto values = widened(tag, &b.texture[step][depth][sector]);
        hn::StoreU(values, tag, &theirs[step][depth + 1][sector]);
        hn::StoreU(values, tag, &theirs[step][depth + 1][kSectors + sector]);
      }
    }
  }
  SectorSums result;
  for (int slip = 0; slip < kSlipCount; ++slip) {
    for (int sector = 0; sector < kSectors; sector += hn::Lanes(tag)) {
      auto inwards = hn::Zero(tag), level = inwards, outwards = inwards;
      for (int step = 0; step < kSteps; step += 2) {
        const unsigned angle = step + tilt + slip - kGreatestSlip + IrisCode::kAngles;
        const auto& rows = theirs[angle % kSteps];
        const int first = angle / kSteps % kSectors + sector;
        auto before = hn::Zero(tag), here = hn::LoadU(tag, &rows[1][first]);
        for (int depth = 0; depth < kDepths; ++depth) {
          const auto ours = widened(tag, &a.texture[step][depth][sector]);
          const auto after = hn::LoadU(tag, &rows[depth + 2][first]);
          inwards = hn::Add(inwards, hn::Mul(ours, before));
          level = hn::Add(level, hn::Mul(ours, here));
          outwards = hn::Add(outwards, hn::Mul(ours, after));
          before = here;
          here = after;
        }
      }
      hn::StoreU(inwards, tag, &result[0][slip][sector]);
      hn::StoreU(level, tag, &result[1][slip][sector]);
      hn::StoreU(outwards, tag, &result[2][slip][sector]);
    }
  }
  return result;
}

}  // namespace iriseval::reference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace iriseval::reference {

HWY_EXPORT(alignment);
HWY_EXPORT(deviation);
HWY_EXPORT(sums);

Alignment best_tilt(const IrisCode& a, const IrisCode& b, const TiltCosts& costs) {
  static const Turns turns;
  return HWY_DYNAMIC_DISPATCH(alignment)(a, b, costs, turns);
}

float chance_deviation(const IrisCode& a, const IrisCode& b, int tilt) {
  return HWY_DYNAMIC_DISPATCH(deviation)(a, b, tilt);
}

SectorSums sector_sums(const IrisCode& a, const IrisCode& b, int tilt) {
  return HWY_DYNAMIC_DISPATCH(sums)(a, b, tilt);
}

}  // namespace iriseval::reference
#endif
