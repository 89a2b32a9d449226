#include "sdk/shim_bench.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class ShimExample : public testing::TestWithParam<std::string> {};

TEST_P(ShimExample, GivesTheVendorsScores) {
  const ShimBench bench(".");
  bench.in_vendor_folder(
      fmt::format("cc -Wall -Wextra -Werror -shared -fPIC -I\"$SDK\" \"$SDK/shims/gat1486/examples/{0}.c\" "
                  "-nodefaultlibs -lgcc -o ../shim.so\n"
                  "cc -shared -fPIC -DSHAPE_{0} -I\"$SDK/shims/gat1486\" "
                  "\"$SDK/../tests/sdk/shaped_vendor.c\" -o irisrec.so",
                  GetParam()));
  const Ended ended = bench.run({10, 12, 50, 56}, {"--shim", bench.file("shim.so"), "--quick"});
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(bench.scores("genuine"), testing::UnorderedElementsAre("2", "3", "6", "7"));
  EXPECT_THAT(bench.scores("impostor"),
              testing::UnorderedElementsAre("40", "41", "46", "47", "38", "39", "44", "45"));
}

INSTANTIATE_TEST_SUITE_P(Shim, ShimExample,
                         testing::Values("handle", "image_structure", "integer_score", "feature_header"));

TEST(Shim, AScoreOfAnotherTypeThanTheHeadersDoesNotCompile) {
  const Scratch scratch;
  const fs::path sdk = source_folder() / "sdk";
  fs::copy(sdk / "shims/gat1486", scratch / "shim");
  const Arguments build{"cc", "-fsyntax-only", "-I", sdk, scratch / "shim/shim.c"};
  ASSERT_EQ(run_program(build).status, 0);
  std::string header = read_file(scratch / "shim/made_up.h");
  replace_file(scratch / "shim/made_up.h", header.replace(header.find("double*"), 6, "int"));
  const Ended ended = run_program(build);
  EXPECT_NE(ended.status, 0);
  EXPECT_THAT(ended.err, HasSubstr("incompatible-pointer-types"));
}

TEST(Shim, IsNamedOnceAndAttestedByItsDigest) {
  Lab lab;
  lab.library_source = build_folder() / "test-libraries/other_interface.so";
  lab.scratch().write("vendor/model.bin", "weights");
  const std::string built = read_file(build_folder() / "test-libraries/shim.so");
  const fs::path shim = lab.scratch().write("lab/适配层/ours.so", built);
  const std::string digest = run_program({"sha256sum", shim}).out.substr(0, 64);
  const std::string named = "[shim]\nfiles = [\"适配层/ours.so\"]\n[attestations]\nshim = true\n";
  const Arguments settings{"--settings", lab.scratch().write("lab/lab.toml", named)};
  const std::string line = "shim_sha256 = [\"" + digest + "\"]";
  expect_refused(lab.run(settings), {line});

  replace_file(settings[1], named + line);
  lab.expect_right_run(settings);
  EXPECT_THAT(lab.notes("attestations"), Contains("shim"));
  EXPECT_THAT(lab.notes("deviations"), Not(Contains("argument_lists")));
  const nlohmann::json algorithm = lab.results()["algorithm"];
  EXPECT_EQ(algorithm["library"]["sha256"], run_program({"sha256sum", lab.library()}).out.substr(0, 64));
  EXPECT_EQ(algorithm["loaded_libraries"][0]["sha256"], digest);
  EXPECT_THAT(read_file(lab.out / "report.zh.html"), HasSubstr(digest));
  EXPECT_THAT(read_file(lab.out / "results.json"), Not(HasSubstr(shim.parent_path().string())));

  const fs::path first = std::exchange(lab.out, lab.scratch() / "second");
  lab.expect_right_run({"--like", first});
  EXPECT_THAT(lab.notes("attestations"), Contains("shim"));

  replace_file(settings[1], named + "shim_sha256 = [\"" + std::string(64, '0') + "\"]");
  ASSERT_EQ(run_iriseval({"report", lab.out, "--settings", settings[1]}).status, 0);
  EXPECT_THAT(lab.notes("deviations"), Contains("argument_lists"));

  replace_file(shim, built + "rebuilt");
  lab.out = first;
  expect_refused(lab.run(), {"the shim", "has changed"});
}

}  // namespace
}  // namespace iriseval::test
