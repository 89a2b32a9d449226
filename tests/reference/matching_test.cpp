#include "reference/matching.hpp"

#include <numeric>

#include "base/random.hpp"
#include "expectations.hpp"
#include "reference/correlation.hpp"
#include "reference/encoding.hpp"

namespace iriseval::reference {
namespace {

// With a mean square of 1, and mostly within the waves that a code keeps.
Plane random_texture(int seed, float grain = 2) {
  Plane noise(256, 16);
  Random random(seed);
  for (float& value : noise.values) value = random.normal(0, 1);
  Plane texture = blurred(noise, grain, 0.3F * grain, Sides::wrap);
  const Plane trend = blurred(noise, 2 * grain, 0.3F * grain, Sides::wrap);
  std::vector<float>& values = texture.values;
  std::ranges::transform(values, trend.values, values.begin(), std::minus{});
  const float size =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.F) / values.size());
  for (float& value : values) value /= size;
  return texture;
}

Plane moved(const Plane& texture, const std::function<int(int angle)>& clockwise, int outwards = 0) {
  Plane result(256, 16);
  for (int depth = outwards; depth < 16; ++depth) {
    for (int angle = 0; angle < 256; ++angle)
      result[depth][angle] = texture[depth - outwards][(angle - clockwise(angle)) & 255];
  }
  return result;
}

IrisCode turned_code(const Plane& texture, int tilt) {
  return code_of(moved(texture, [&](int) { return tilt; }));
}

TEST(Matching, ATurnedCopyMatchesUpTo43DegreesAndNotFarBeyond) {
  const Plane texture = random_texture(1);
  const IrisCode code = code_of(texture);
  for (int tilt = -31; tilt <= 31; ++tilt) {
    const IrisCode other = turned_code(texture, tilt);
    EXPECT_EQ(best_tilt(code, other, {}).tilt, tilt);
    EXPECT_LT(code_distance(code, other), 0.25) << tilt;
  }
  EXPECT_GT(code_distance(code, turned_code(texture, 64)), 0.44);
}

TEST(Matching, SectorSumsAreThoseOfAPlainLoop) {
  IrisCode a = code_of(random_texture(1)), b = code_of(random_texture(2));
  for (const int tilt : {-31, -1, 0, 14, 31}) {
    SectorSums expected{};
    for (int stretch = -1; stretch <= 1; ++stretch) {
      for (int slip = -2; slip <= 2; ++slip) {
        for (int angle = 0; angle < 256; angle += 2) {
          for (int depth = std::max(0, -stretch); depth < std::min(16, 16 - stretch); ++depth)
            expected[stretch + 1][slip + 2][angle / 16] +=
                a.at(angle, depth) * b.at((angle + tilt + slip) & 255, depth + stretch);
        }
      }
    }
    on_every_instruction_set([&] { EXPECT_EQ(sector_sums(a, b, tilt), expected) << tilt; });
  }
}

TEST(Matching, SectorsMaySlipAndStretchALittle) {
  const Plane texture = random_texture(1);
  const IrisCode code = code_of(texture);
  const auto slip = [](int angle) { return angle < 96 ? 1 : angle < 160 ? 0 : -1; };
  EXPECT_NEAR(code_distance(code, code_of(moved(texture, slip, 1))), code_distance(code, code), 0.03);
}

TEST(Matching, DifferentEyesScoreAlikeWhetherSharpOrBlurred) {
  for (const float grain : {1.3F, 3.F}) {
    std::vector<IrisCode> codes;
    std::vector<float> distances;
    for (int seed = 0; seed < 30; ++seed) {
      const IrisCode code = code_of(random_texture(seed, grain));
      for (const IrisCode& earlier : codes) distances.push_back(code_distance(code, earlier));
      codes.push_back(code);
    }
    EXPECT_NEAR(quantile(distances, 0.5F), 0.48, 0.006) << grain;
    EXPECT_GT(quantile(distances, 0), 0.43) << grain;
  }
}

TEST(Matching, ASmallOverlapNeverLooksLikeAMatch) {
  const Plane whole = random_texture(1);
  Plane part(256, 16);
  EXPECT_EQ(code_distance(code_of(whole), code_of(part)), 0.5);
  for (int depth = 4; depth < 8; ++depth) std::copy_n(whole[depth] + 96, 8, part[depth] + 96);
  EXPECT_GT(code_distance(code_of(whole), code_of(part)), 0.46);
}

TEST(Matching, ScoresAreIdenticalInBothOrdersAndOnEveryInstructionSet) {
  for (int pair = 0; pair < 40; ++pair) {
    const IrisCode a = code_of(random_texture(pair)),
                   b = turned_code(random_texture(pair + pair % 2), pair - 20);
    const float first = code_distance(a, b);
    on_every_instruction_set([&] {
      EXPECT_EQ(code_distance(a, b), first);
      EXPECT_EQ(code_distance(b, a), first);
    });
  }
}

}  // namespace
}  // namespace iriseval::reference
