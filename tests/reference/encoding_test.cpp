#include "reference/encoding.hpp"

#include "expectations.hpp"

namespace iriseval::reference {
namespace {

TEST(Encoding, OneWaveAtOneDepthShowsInEachPartOfTheCode) {
  Plane texture(256, 16);
  for (int angle = 0; angle < 256; ++angle) texture[3][angle] = 0.4F * std::sin(kFullTurn * angle / 16);
  IrisCode code = code_of(texture);
  EXPECT_EQ(code.at(36, 3), 2);
  EXPECT_EQ(code.at(44, 3), -2);
  // The sum of 256 squared sines is 128.
  IrisCode::Table<16, 32> waves{};
  EXPECT_EQ(code.cosines, waves);
  waves[3][16 - IrisCode::kLowestWave] = std::lround(0.4 * 128 * IrisCode::kWaveUnit);
  EXPECT_EQ(code.sines, waves);
  EXPECT_GT(code.energy[9][1], 0);
  EXPECT_EQ(code.energy[9][2], 0);
}

}  // namespace
}  // namespace iriseval::reference
