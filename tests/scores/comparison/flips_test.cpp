#include "scores/comparison/flips.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "scores/analysis/scripted_run.hpp"
#include "support/person_effects.hpp"
#include "support/scratch.hpp"

namespace iriseval::analysis {
namespace {

TEST(Flips, AreJustThePairsThatTwoRunsDecideDifferently) {
  ScriptedRun a(8, 3, 2.5, 1), b(8, 3, 2.5, 2);
  a.roughen(3);
  b.roughen(4);
  const auto first = a.matrix(), second = b.matrix(7);
  const std::vector contenders{test::contender_of("a", *first, a.manifest),
                               test::contender_of("=b", *second, b.manifest)};
  const auto accepts = [&](ScriptedRun& run, std::size_t entry, ImageId x, ImageId y) {
    return std::ranges::count(run.extracted, x) + std::ranges::count(run.extracted, y) == 2 &&
           run.score(x, y) >= contenders[entry].results.accuracy.operating_points.at(0).threshold.value();
  };
  std::vector<std::string> expected;
  for (std::uint32_t x = 0; x < 48; ++x) {
    for (std::uint32_t y = 0; y < 48; ++y) {
      const bool now = accepts(b, 1, ImageId{x}, ImageId{y});
      if (x == y || accepts(a, 0, ImageId{x}, ImageId{y}) == now) continue;
      const char* genuine = now ? "mended_false_reject" : "new_false_reject";
      const char* impostor = now ? "new_false_accept" : "mended_false_accept";
      expected.push_back(fmt::format("'=b,{},{}.png,{}.png", x / 3 == y / 3 ? genuine : impostor, x, y));
    }
  }

  const test::Scratch scratch;
  OutputFile file(scratch / "flipped.csv");
  results::Comparison comparison = compare(contenders, 2);
  comparison.synthetic = true;
  const FlipCounts counts = write_flips(contenders, comparison, file, 2).at(0);
  file.commit();
  EXPECT_THAT(read_file(file.path()), testing::EndsWith(",1\n"));
  std::vector<std::string> listed;
  std::istringstream lines(read_file(file.path()));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('\'')) listed.push_back(line.substr(0, line.rfind(".png") + 4));
  }
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(expected));
  const auto expected_of = [&](const char* change) {
    return std::ranges::count_if(
        expected, [&](const std::string& row) { return row.find(change) != std::string::npos; });
  };
  EXPECT_GT(expected_of("new_false_accept"), 0);
  EXPECT_EQ(counts.new_false_accepts, expected_of("new_false_accept"));
  EXPECT_EQ(counts.new_false_rejects, expected_of("new_false_reject"));
  EXPECT_EQ(counts.mended_false_accepts, expected_of("mended_false_accept"));
  EXPECT_EQ(counts.mended_false_rejects, expected_of("mended_false_reject"));
}

}  // namespace
}  // namespace iriseval::analysis
