#pragma once

#include <array>
#include <cstdint>

namespace iriseval::reference {

// The feature, byte for byte: the iris's texture at 16 depths and 256 angles, clockwise from twelve o'clock,
// and two summaries of it. Most comparisons read only the summaries.
struct IrisCode {
  static constexpr int kDepths = 16, kAngles = 256;
  static constexpr int kSectors = 16, kSteps = kAngles / kSectors;
  static constexpr int kLowestWave = 5, kWaves = 32;  // in cycles a turn
  static constexpr int kPatchAngles = 8, kPatchDepths = 2;
  static constexpr int kPatchesAround = kAngles / kPatchAngles, kPatchesDeep = kDepths / kPatchDepths;

  // What stands for 1 in each part.
  static constexpr float kTextureUnit = 5, kWaveUnit = 0.5F, kEnergyUnit = 24;
  static constexpr int kGreatestTexture = 15, kGreatestWave = 31;  // so that sums of products fit 16 bits

  template <int Rows, int Columns, class Value = std::int8_t>
  using Table = std::array<std::array<Value, Columns>, Rows>;

  std::int8_t& at(int angle, int depth) { return texture[angle % kSteps][depth][angle / kSteps]; }

  // The Fourier coefficients of each depth.
  Table<kDepths, kWaves> cosines, sines;
  // The mean square of each patch, raised where the texture is coarse. The products of two codes' energies
  // add up to the variance of their correlation, if they are of different eyes.
  Table<kPatchesAround, kPatchesDeep, std::uint8_t> energy;
  // Zero where the iris is hidden. The same step of every sector lies side by side, so that one vector
  // compares all sectors at once.
  std::array<Table<kDepths, kSectors>, kSteps> texture;
};

}  // namespace iriseval::reference
