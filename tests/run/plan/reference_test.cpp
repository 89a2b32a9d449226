#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"
#include "run/plan/resumption.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::HasSubstr;

TEST(RunOfTheReference, CannotGoOnWithAnotherVersionOfIt) {
  run::Plan before{
      .is_reference = true, .library = "irisrec.so", .files = {{.name = "irisrec.so", .sha256 = "old"}}};
  run::Plan now = before;
  EXPECT_TRUE(run::changed_library(before, now).empty());
  now.files.front().sha256 = "new";
  EXPECT_THAT(run::changed_library(before, now).at(0).en,
              HasSubstr("another version of the reference algorithm"));
  before.is_reference = false;
  EXPECT_THAT(run::changed_library(before, now).at(0).en, HasSubstr("irisrec.so has changed"));
}

TEST(RunOfTheReference, SaysWhyEachImageWasRefused) {
  const Scratch scratch;
  std::string rows = "path,subject,eye\n";
  for (int image = 0; image < 8; ++image) {
    images::GreyImage eye = synthesis::draw_eye(1, image / 2, image % 2);
    if (image == 7) std::ranges::fill(eye.pixels, 90);
    scratch.write(fmt::format("{}.bmp", image), images::encode_bmp(eye));
    rows += fmt::format("{}.bmp,{},L\n", image, image / 2);
  }
  const Ended ended = run_iriseval({"run", "--quick", "--algorithm", "reference", "--database",
                                    scratch.write("manifest.csv", rows), "--out", scratch / "run"});
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(read_file(scratch / "run/review/failed.csv"),
              HasSubstr("7.bmp,3,L,IR_Alg_EyeDetection,the image is blank or too small"));
}

}  // namespace
}  // namespace iriseval::test
