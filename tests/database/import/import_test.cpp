#include "database/import/import.hpp"

#include "database/manifest/reading.hpp"

namespace iriseval::database {
namespace {

Import imported(const std::vector<std::string>& files, const ImportOptions& options = {}) {
  const test::Scratch scratch;
  for (const std::string& file : files) scratch.write(file, "");
  return import_folder(scratch.path(), options);
}

// "SUBJECT EYE" for each image, in the order of the paths.
std::string labels_of(const std::vector<std::string>& files, const ImportOptions& options = {}) {
  std::string labels;
  const std::string refusal = refusal_by([&] {
    const Manifest manifest = imported(files, options).manifest;
    for (const Image& image : manifest.images) {
      labels += fmt::format("{} {};", manifest.subject_of(image).id, image.eye == Eye::left ? 'L' : 'R');
    }
  });
  return labels.empty() ? refusal : labels;
}

TEST(Import, KnownLayoutsGiveThePersonAndTheEye) {
  EXPECT_EQ(labels_of({"set/007/L/a.BMP", "set/b/Right/a.png", "set/张三/左/一.jpg"}), "007 L;b R;张三 L;");
  EXPECT_EQ(labels_of({"001/L/S1001L01.jpg", "001/L/again.jpg", "002/R/S1002R10.jpg"}), "001 L;001 L;002 R;");
  EXPECT_EQ(labels_of({"S2001L01.jpg", "S2002R01.jpg"}), "001 L;002 R;");
  EXPECT_EQ(labels_of({"00/1L/S3001L01.jpg", "00/2R/S3002R01.jpg"}), "001 L;002 R;");
  EXPECT_EQ(labels_of({"001/01_L.bmp", "001/06_R.bmp", "P2/P2_left_3.bmp"}), "001 L;001 R;P2 L;");
  EXPECT_EQ(labels_of({"1/left/aeval1.bmp", "1/right/aevar1.bmp"}), "1 L;1 R;");
  EXPECT_EQ(labels_of({"1/010105.bmp", "100/1000201.bmp"}), "1 L;100 R;");
}

TEST(Import, EveryImageIsPlacedOrListedAndLitterIsSkipped) {
  const Import import =
      imported({"001/L/a.bmp", "001/L/Thumbs.db", "001/L/._a.bmp", "__MACOSX/001/L/a.bmp", "notes.txt",
                "001/L/b_R.bmp", "001/L/S1002L01.jpg", "001/c.bmp", "001/L/d.webp", "001/L/\xD7\xF3.bmp"});
  EXPECT_EQ(import.manifest.images.size(), 1);
  EXPECT_THAT(import.other_files, ElementsAre("notes.txt"));
  std::vector<std::string> paths(import.unplaced.size());
  std::ranges::transform(import.unplaced, paths.begin(), &LeftOut::path);
  EXPECT_THAT(paths, testing::UnorderedElementsAre("001/L/b_R.bmp", "001/L/S1002L01.jpg", "001/c.bmp",
                                                   "001/L/d.webp", "001/L/\xD7\xF3.bmp"));
}

TEST(Import, NoPersonIsGuessed) {
  EXPECT_THAT(labels_of({"a/001/L/1.bmp", "b/001/L/1.bmp"}), HasSubstr("different collections"));
  EXPECT_THAT(labels_of({"ann/may/L/1.bmp", "bob/june/L/1.bmp"}), HasSubstr("different collections"));
  EXPECT_THAT(labels_of({"S1001L01.jpg", "S2001L01.jpg"}), HasSubstr("different collections"));
  EXPECT_THAT(labels_of({"photos/001_L.bmp", "photos/002_L.bmp"}), HasSubstr("No image could be placed"));
  EXPECT_THAT(labels_of({"000101.bmp", "000106.bmp"}), HasSubstr("No image could be placed"));
  EXPECT_THAT(labels_of({"ann/L/1.bmp", "Ann/R/1.bmp"}), HasSubstr("looks like"));
  EXPECT_THAT(labels_of({"ann/L/1.bmp", "ann /R/1.bmp"}), HasSubstr("look the same"));
}

TEST(Import, APatternDescribesAnyOtherLayout) {
  EXPECT_EQ(labels_of({"007_left_1.bmp", "a_R_2.png"}, {{"{subject}_{eye}_*"}}), "007 L;a R;");
  EXPECT_EQ(labels_of({"a/1/L/x.bmp", "b/1/R/x.bmp"}, {{"{subject}/{subject}/{eye}/*"}}), "a/1 L;b/1 R;");
  EXPECT_EQ(labels_of({"L-7.bmp", "x/y/R-8.bmp"}, {{"**/{eye}-{subject}"}}), "7 L;8 R;");
  EXPECT_EQ(labels_of({"12203.bmp"}, {{"{subject}{eye:1,2}??.bmp"}}), "12 R;");
  EXPECT_EQ(rows_of(imported({"Acme/注册/7_L.bmp"}, {{"{maker}/{role}/{subject}_{eye}"}, "Other"}).manifest),
            "Acme/注册/7_L.bmp,7,L,enrol,Acme,,,,,\n");
}

TEST(Import, AnUnclearPatternIsRefused) {
  EXPECT_THAT(labels_of({"L/a_b_1.bmp"}, {{"{eye}/{subject}_*"}}), HasSubstr("more than one way"));
  EXPECT_THAT(labels_of({"a.bmp"}, {{"{eye}"}}), HasSubstr("lacks {subject}"));
  EXPECT_THAT(labels_of({"a.bmp"}, {{"{name}/{eye}"}}), HasSubstr("{name} is no field"));
  EXPECT_THAT(labels_of({"a.bmp"}, {{"{subject}/{eye"}}), HasSubstr("brace"));
}

TEST(Import, AFolderIsOpenedOnTheFlyOnlyIfEveryImageIsPlaced) {
  const test::Scratch scratch;
  scratch.write("1/L/a.bmp", "");
  fs::create_directory_symlink(scratch.path(), scratch / "1/circle");
  EXPECT_EQ(open_database(scratch.path()).images.size(), 1);
  scratch.write("stray.bmp", "");
  EXPECT_THAT(refusal_by([&] { open_database(scratch.path()); }), HasSubstr("stray.bmp"));
}

// The numbers are the examples of GB 11643.
TEST(Import, AnIdentityNumberInANameOrAsAnIdIsRefusedAndNotQuoted) {
  const auto refused = testing::AllOf(HasSubstr("identity numbers"), testing::Not(HasSubstr("19491231")),
                                      testing::Not(HasSubstr("18800101")));
  for (const char* path : {"11010519491231002X/L/1.bmp", "张三_11010519491231002x/左/1.bmp",
                           "0001_张三_440524188001010014/L/1.bmp", "440524188001010014/x/y/1.bmp",
                           "002/L/440524188001010014_1.bmp"})
    EXPECT_THAT(labels_of({"001/L/1.bmp", path}), refused) << path;
  EXPECT_THAT(labels_of({"440524188001010014_L.bmp"}, {{"{subject}_{eye}"}}), refused);
  // Among other long numbers in files' names, it is chance.
  EXPECT_EQ(labels_of({"1/L/440524188001010014.bmp", "1/L/440524188001010015.bmp"}), "1 L;1 L;");
  // Its check digit is false, so it is some other number.
  EXPECT_EQ(labels_of({"440524188001010015/L/1.bmp"}), "440524188001010015 L;");
}

TEST(Import, APersonsNameIsNoPartOfTheirId) {
  EXPECT_EQ(labels_of({"0001_张三/左眼/1.bmp", "0002李四_男_25/右眼/1.bmp", "0003（买买提·艾力）/L/1.bmp",
                       "0004-wang wu/L/1.bmp", "0005_左小明/0005_R_1.bmp", "赵六_0006/L/1.bmp"}),
            "0001 L;0002 R;0003 L;0004 L;0005 R;0006 L;");
  EXPECT_EQ(labels_of({"Acme/A7_张三/L/1.bmp"}, {{"{maker}/{subject}/{eye}/*"}}), "A7 L;");
  EXPECT_EQ(labels_of({"7_a/L/1.bmp", "7_b/L/1.bmp", "7号/L/1.bmp"}), "7_a L;7_b L;7号 L;");
  const std::vector<std::string> classes{"一班_01/L/1.bmp", "二班_01/L/1.bmp"};
  EXPECT_THAT(labels_of(classes), HasSubstr("two different names"));
  EXPECT_EQ(labels_of(classes, {{"{subject}_{subject}/{eye}/*"}}), "一班/01 L;二班/01 L;");
}

TEST(Import, OfSeveralPatternsTheFirstThatFitsCounts) {
  EXPECT_EQ(labels_of({"1/L/2_R.bmp", "x/y/z/3_R.bmp"}, {{"{subject}/{eye}/*", "**/{subject}_{eye}"}}),
            "1 L;3 R;");
}

TEST(Import, APatternThatFitsIsSuggested) {
  for (const auto& [shape, pattern] : std::vector<std::pair<std::string, std::string>>{
           {"photos/2026_{0}_{1}_{2}.bmp", "*/*_{subject}_{eye}_*"},
           {"Acme/{0}/day1/{1}/IMG_{2}.png", "*/{subject}/*/{eye}/*"},
           {"{0}-{1}/{2}.bmp", "{subject}-{eye}/*"},
           {"{1}/{0}_{2}.bmp", "{eye}/{subject}_*"},
           {"P{0}{1}{2}.bmp", "{subject}{eye}*"}}) {
    std::vector<std::string> files;
    files.reserve(8);
    for (int image = 0; image < 8; ++image)
      files.push_back(fmt::format(fmt::runtime(shape), 10 + image / 2, "LR"[image % 2], image % 3));
    const std::string refusal = labels_of(files, {{"no/{subject}/{eye}"}});
    EXPECT_THAT(refusal, HasSubstr("--pattern \"" + pattern + '"'));
    EXPECT_TRUE(imported(files, {{pattern}}).unplaced.empty());
  }
  EXPECT_THAT(labels_of({"1/010105.bmp"}, {{"{subject}_{eye}"}}), HasSubstr("Leave out --pattern"));
}

TEST(Import, ASetWithNoSidesHasOneEyeAFolder) {
  EXPECT_EQ(labels_of({"a/1.bmp", "a/2.bmp", "b/1.bmp"}), "a L;a L;b L;");
  EXPECT_EQ(labels_of({"7_1.bmp", "8_1.bmp"}, {{"{subject}_*"}}), "7 L;8 L;");
  EXPECT_THAT(labels_of({"7/L/1.bmp", "7/R/1.bmp"}, {{"{subject}/*/*"}}), HasSubstr("name both eyes"));
  for (const auto& files : std::vector<std::vector<std::string>>{
           {"photos/1.bmp"}, {"a/x_L.bmp", "b/1.bmp"}, {"7/1/a.bmp", "8/1/a.bmp"}})
    EXPECT_THAT(labels_of(files), HasSubstr("No image could be placed"));
  EXPECT_THAT(labels_of({"a/1.bmp", "b/1.bmp"}, {.sideless = Sideless::refused}), HasSubstr("{subject}/*"));
}

TEST(Import, AMaskBesideItsImageIsTakenOnlyIfAPatternAsksForIt) {
  const std::vector<std::string> files{"1/L/x.bmp", "1/L/x_mask.png", "1/L/mask-x.bmp", "1/L/x_2.bmp",
                                       "1/L/y_mask.bmp"};
  EXPECT_THAT(imported(files).companions, ElementsAre("1/L/mask-x.bmp", "1/L/x_mask.png"));
  EXPECT_EQ(imported(files).manifest.images.size(), 3);
  EXPECT_EQ(labels_of(files, {{"{subject}/{eye}/*_mask"}}), "1 L;1 L;");
}

TEST(Import, AFileThatMayBeACaptureIsNeverPassedOver) {
  const test::Scratch scratch;
  scratch.write("1/L/a.bmp", "");
  scratch.write("README", "Captured in 2026.\n");
  scratch.write("people.xlsx", "PK\3\4");
  EXPECT_EQ(open_database(scratch.path()).images.size(), 1);
  for (const auto& [name, bytes, cause] :
       std::vector<std::array<std::string, 3>>{{"b", std::string("IIR\0", 4), "ISO/IEC 19794-6"},
                                               {"b.txt", "1.001:123", "ANSI/NIST-ITL"},
                                               {"b.bin", std::string(5000, 'x'), "may be a capture"},
                                               {"b.dat", "\x89PNG\1", "not named as one"},
                                               {"b.zip", "PK\3\4", "may be a capture"}}) {
    const fs::path file = scratch.write("1/L/" + name, bytes);
    EXPECT_THAT(refusal_by([&] { open_database(scratch.path()); }),
                AllOf(HasSubstr("1/L/" + name), HasSubstr(cause)));
    fs::remove(file);
  }
}

}  // namespace
}  // namespace iriseval::database
