#include "run/plan/test_images.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "database/synthesis/anatomy.hpp"
#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"
#include "run/plan/image_digests.hpp"
#include "support/lab.hpp"

namespace iriseval::run {
namespace {

class CheckedImages : public testing::Test {
 protected:
  void SetUp() override {
    lab.write_files();
    manifest = database::read_manifest(lab.manifest());
    file = manifest.full_path(manifest.image(kImage));
  }

  // As when another image of the same archive is unpacked over it.
  void change_a_pixel() const {
    const auto modified = fs::last_write_time(file);
    std::string bytes = read_file(file);
    bytes.back() ^= 1;
    replace_file(file, bytes);
    fs::last_write_time(file, modified);
  }

  static constexpr ImageId kImage{9};
  test::Lab lab;
  database::Manifest manifest;
  fs::path file;
};

TEST_F(CheckedImages, GetTheDigestsOfSha256sumWithOrWithoutASpareCore) {
  const std::string expected = test::run_program({"sha256sum", file}).out.substr(0, 64);
  for (const std::vector<int>& spare : {usable_cores(), {}}) {
    const TestImages images(manifest, 2, Digesting::when_asked);
    const store::Records records = image_records_in_spare_time(images, spare).get();
    ASSERT_EQ(records.images.size(), manifest.images.size());
    EXPECT_EQ(hex(records.images[index_of(kImage)].sha256), expected);
  }
}

TEST_F(CheckedImages, AreRefusedIfOneChangesThoughItsSizeAndTimeDoNot) {
  const TestImages undigested(manifest, 2, Digesting::when_asked);
  const TestImages digested(manifest, 2, Digesting::at_once);
  change_a_pixel();
  images::GreyImage picture;
  EXPECT_THROW(digested.load(kImage, picture), InputError);
  EXPECT_THROW(undigested.load(kImage, picture), InputError);
  EXPECT_THROW(image_records_in_spare_time(undigested, usable_cores()).get(), InputError);
}

TEST_F(CheckedImages, MayBeCopiedAgainWithTheSameContents) {
  const TestImages images(manifest, 2, Digesting::when_asked);
  const std::string bytes = read_file(file);
  replace_file(file, bytes);
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
  images::GreyImage picture;
  images.load(kImage, picture);
  EXPECT_EQ(picture.pixels.back(), static_cast<std::uint8_t>(bytes.back()));
  EXPECT_EQ(images.digest(kImage), sha256(bytes));
}

TEST(FramesWithBothEyes, AreCountedOnTheFirstPageOfARun) {
  const test::Scratch folder;
  for (int take = 0; take < 2; ++take) {
    folder.write(fmt::format("eyes/one/L/{}.bmp", take), images::encode_bmp(synthesis::draw_eye(1, 0, take)));
    folder.write(fmt::format("eyes/two/L/{}.bmp", take),
                 images::encode_bmp(synthesis::draw_both_eyes(synthesis::Anatomy(1, 2),
                                                              synthesis::Anatomy(1, 3), 1, 1, take)));
  }
  const test::Ended ended = test::run_iriseval(
      {"run", "--algorithm", "reference", "--database", folder / "eyes", "--out", folder / "run", "--quick"});
  ASSERT_EQ(ended.status, 0) << ended;
  for (const std::string& text : {ended.err, read_file(folder / "run/report.en.html")})
    EXPECT_THAT(text, testing::HasSubstr("2 of 4 images drawn at random show both eyes"));
}

}  // namespace
}  // namespace iriseval::run
