#include "reference/encoding.hpp"

#include <numeric>

#include "reference/folding.hpp"
#include "reference/texture.hpp"

namespace iriseval::reference {
namespace {

constexpr int kAngles = IrisCode::kAngles, kDepths = IrisCode::kDepths, kWaves = IrisCode::kWaves;
static_assert(UnrolledIris::kColumns == kAngles && UnrolledIris::kRows == 2 * kDepths);

std::int8_t rounded(float value, float greatest) {
  constexpr int kOffset = 128;
  return nearest_index(std::clamp(value, -greatest, greatest) + kOffset) - kOffset;
}

void add_waves(const Plane& texture, IrisCode& code) {
  // One row an angle: the cosine of each wave, then the sine.
  static const Plane waves = [] {
    Plane table(2 * kWaves, kAngles);
    for (int angle = 0; angle < kAngles; ++angle) {
      for (int wave = 0; wave < kWaves; ++wave) {
        const Point unit = directions<kAngles>()[angle * (IrisCode::kLowestWave + wave) % kAngles];
        table[angle][wave] = IrisCode::kWaveUnit * unit.x;
        table[angle][kWaves + wave] = IrisCode::kWaveUnit * unit.y;
      }
    }
    return table;
  }();
  std::array<const float*, kAngles> rows;
  for (int angle = 0; angle < kAngles; ++angle) rows[angle] = waves[angle];
  for (int depth = 0; depth < kDepths; ++depth) {
    std::array<float, 2 * kWaves> sums;
    fold_sum(rows, {texture[depth], kAngles}, sums);
    for (int wave = 0; wave < kWaves; ++wave) {
      code.cosines[depth][wave] = rounded(sums[wave], IrisCode::kGreatestWave);
      code.sines[depth][wave] = rounded(sums[kWaves + wave], IrisCode::kGreatestWave);
    }
  }
}

// How many cells tell as much as one independent value: the sum of the squared autocorrelation (Bartlett's
// formula). Two blurred irises agree by chance more often than two sharp ones, and this allows for it.
float coarseness(std::span<const std::int16_t> cells) {
  constexpr int kReach = 8, kRowsReached = 2;
  const auto product_at = [&](int lag) -> float {
    return std::inner_product(cells.begin() + lag, cells.end(), cells.begin(), 0);
  };
  const float power = product_at(0) + 1;
  float sum = 1;
  for (int down = 0; down < kRowsReached; ++down) {
    for (int across = down == 0 ? 1 : -kReach; across <= kReach; ++across) {
      const float correlation = product_at(down * kAngles + across) / power;
      sum += 2 * correlation * correlation;
    }
  }
  return sum;
}

void add_energy(const Plane& texture, float factor, IrisCode& code) {
  Plane squares(IrisCode::kPatchesDeep, IrisCode::kPatchesAround);
  for (int depth = 0; depth < kDepths; ++depth) {
    for (int angle = 0; angle < kAngles; ++angle) {
      squares[angle / IrisCode::kPatchAngles][depth / IrisCode::kPatchDepths] +=
          texture[depth][angle] * texture[depth][angle];
    }
  }
  const float unit = factor * IrisCode::kEnergyUnit / (IrisCode::kPatchAngles * IrisCode::kPatchDepths);
  for (int around = 0; around < squares.height; ++around) {
    for (int deep = 0; deep < squares.width; ++deep)
      code.energy[around][deep] = std::min(UINT8_MAX, nearest_index(unit * squares[around][deep]));
  }
}

}  // namespace

IrisCode code_of(const Plane& texture) {
  IrisCode code{};
  std::vector<std::int16_t> cells(texture.values.size());
  for (int depth = 0; depth < kDepths; ++depth) {
    for (int angle = 0; angle < kAngles; ++angle) {
      code.at(angle, depth) =
          rounded(IrisCode::kTextureUnit * texture[depth][angle], IrisCode::kGreatestTexture);
      cells[depth * kAngles + angle] = +code.at(angle, depth);
    }
  }
  add_waves(texture, code);
  add_energy(texture, std::sqrt(coarseness(cells)), code);
  return code;
}

OrRefusal<IrisCode> encode(const UnrolledIris& iris) {
  const OrRefusal<Plane> texture = texture_of(iris);
  if (!texture) return texture.refusal();
  return code_of(*texture);
}

}  // namespace iriseval::reference
