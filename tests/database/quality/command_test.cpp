#include <gmock/gmock.h>

#include "drawn_eye.hpp"
#include "images/decode.hpp"
#include "support/command_line.hpp"

namespace iriseval::quality {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class QualityCommand : public testing::Test {
 protected:
  QualityCommand() {
    scratch.write("=眼.png", images::encode_png(DrawnEye{.inner_iris_level = 100}.image()));
    scratch.write("blank.bmp", images::encode_bmp({64, 64, std::vector<std::uint8_t>(64 * 64, 128)}));
  }

  test::Ended run(const test::Arguments& more = {}) const {
    test::Arguments arguments = {"db", "quality", manifest, "--out", table};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return test::run_iriseval(arguments);
  }

  test::Scratch scratch;
  fs::path manifest = scratch.write("m.csv", "path,subject,eye\n=眼.png,A,L\nblank.bmp,A,R\n");
  fs::path table = scratch / "new/quality.csv";
};

TEST_F(QualityCommand, EachImageGetsARowAndEachMetricALine) {
  const test::Ended ended = run();
  ASSERT_EQ(ended.status, 0) << ended;
  const std::string rows = read_file(table);
  // Three flat discs have under 2 bits of grey.
  EXPECT_THAT(rows, ContainsRegex("'=眼.png\"?,A,L,[0-9.]+,33.333,72.727,.*,no,grey_scale_use,no\n"));
  EXPECT_THAT(rows, HasSubstr("\nblank.bmp,A,R,,,,,0.000,,,,,0.000,no,no_iris_found,no\n"));
  EXPECT_THAT(ended.out, ContainsRegex("Iris-pupil contrast +>= 30 +72.73 +72.73 +72.73 +0\n"));
  EXPECT_THAT(ended.out, HasSubstr("every limit: 0 of 2\nImages in which no iris was found: 1\n  the image "
                                   "is blank or too small (1)\n"));
  EXPECT_THAT(ended.out, testing::AllOf(HasSubstr("ISO/IEC 29794-6"), testing::Not(HasSubstr("41988"))));

  EXPECT_THAT(run({"--jobs", "1", "--lang", "zh"}).out,
              HasSubstr("未找到虹膜的图像：1 幅\n  图像为空白或尺寸过小（1）"));
  EXPECT_EQ(read_file(table), rows);
}

TEST_F(QualityCommand, TheLabsLimitsDecide) {
  const test::Ended ended =
      run({"--settings", scratch.write("lab.toml", "[quality]\ngrey_scale_use = { min = 1 }\n")});
  EXPECT_THAT(ended.out, HasSubstr("every limit: 1 of 2")) << ended;
  EXPECT_THAT(read_file(table), HasSubstr(",yes,,no\n"));
}

TEST_F(QualityCommand, SyntheticImagesAreCalledSo) {
  scratch.write("m.csv", "path,subject,eye,synthetic\nblank.bmp,A,R,yes\n");
  EXPECT_THAT(run().out, HasSubstr("synthetic"));
  EXPECT_THAT(read_file(table), testing::EndsWith(",yes\n"));
}

TEST_F(QualityCommand, AnUnreadableImageIsNamedAndTheOthersAreStillMeasured) {
  fs::resize_file(scratch / "blank.bmp", 2000);
  const test::Ended ended = run();
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, ContainsRegex("m.csv:3: .*blank.bmp: the BMP file is truncated"));
  EXPECT_THAT(read_file(table), testing::AllOf(HasSubstr("72.727"), HasSubstr(",no,unreadable,")));
}

TEST_F(QualityCommand, AnotherFileIsNotOverwritten) {
  table = manifest;
  const std::string before = read_file(manifest);
  EXPECT_EQ(run().status, 2);
  EXPECT_EQ(read_file(manifest), before);
}

}  // namespace
}  // namespace iriseval::quality
