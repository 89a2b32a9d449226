#include <gmock/gmock.h>

#include "database/quality/inspection/picture.hpp"
#include "images/decode.hpp"
#include "model_eye.hpp"
#include "support/command_line.hpp"

namespace iriseval::inspection {
namespace {

using ::testing::HasSubstr;

std::string bmp_of(const reference::Drawing& drawing) {
  return images::encode_bmp({drawing.width, drawing.height, drawing.pixels});
}

TEST(Inspect, WritesThePictureAndSaysWhereTheIrisLies) {
  const test::Scratch scratch;
  const reference::ModelEye eye{.pupil = {160.5F, 140.5F, 36.5F}};
  const test::Arguments command{"inspect", scratch.write("eye.bmp", bmp_of(eye.drawn())), "--out",
                                scratch / "new/seen.png"};
  const test::Ended ended = test::run_iriseval(command);
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(ended.out, testing::ContainsRegex(R"(Pupil +centre \(160\.., 140\..\), radius 36\.. pixels)"));
  EXPECT_EQ(images::decode_file(scratch / "new/seen.png").width, 2 * kPanelSide);
  EXPECT_EQ(test::run_iriseval(command).status, 0) << "the same command again";
}

TEST(Inspect, NeverReplacesAnotherFileNotEvenTheImage) {
  const test::Scratch scratch;
  const std::string bytes = bmp_of(reference::ModelEye{}.drawn());
  const fs::path image = scratch.write("eye.bmp", bytes);
  const test::Ended ended = test::run_iriseval({"inspect", image, "--out", image});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("eye.bmp: exists and holds something else"));
  EXPECT_EQ(read_file(image), bytes);
}

TEST(Inspect, TellsAnImageWithNoEyeFromAFileThatIsNoImage) {
  const test::Scratch scratch;
  const fs::path out = scratch / "seen.png";
  const fs::path blank =
      scratch.write("blank.bmp", bmp_of(reference::drawing_of(200, 200, [](int, int) { return 90; })));
  const test::Ended no_eye = test::run_iriseval({"inspect", blank, "--out", out});
  EXPECT_EQ(no_eye.status, 1);
  EXPECT_THAT(no_eye.out, HasSubstr("no open eye: the image is blank or too small"));
  const test::Ended no_image =
      test::run_iriseval({"inspect", scratch.write("notes.bmp", "text"), "--out", out});
  EXPECT_EQ(no_image.status, 2);
  EXPECT_THAT(no_image.err, HasSubstr("notes.bmp"));
  EXPECT_FALSE(fs::exists(out));
}

TEST(Picture, TintsTheCoveredIrisRedAndDrawsTheBoundariesGreen) {
  const reference::Drawing drawing = reference::ModelEye{.upper_lid = 0.6F}.drawn();
  const reference::Outline outline = reference::must(reference::outline_iris(drawing.view()));
  const images::RgbImage picture = draw_picture(drawing.view(), outline, reference::unroll(outline));
  // In the close-up the iris is 192 pixels in radius, about the middle of its panel.
  const auto redness = [&](int right, int down) {
    const std::uint8_t* pixel = &picture.pixels[3 * ((256 + down) * picture.width + 768 + right)];
    return pixel[0] - pixel[1];
  };
  EXPECT_GT(redness(0, -160), 50);
  EXPECT_EQ(redness(140, 20), 0);
  int greenest = 0;
  for (int right = 184; right <= 200; ++right) greenest = std::min(greenest, redness(right, 0));
  EXPECT_EQ(greenest, -255);
}

}  // namespace
}  // namespace iriseval::inspection
