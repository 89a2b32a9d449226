#include <gmock/gmock.h>

#include "images/decode.hpp"
#include "support/command_line.hpp"
#include "workbench/planted.hpp"
#include "workbench/visitor.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;
using testing::Not;

// Fifty people with the shares of clause 5, each with five images an eye; the left eyes are by one maker.
class Captures : public testing::Test {
 protected:
  Captures() {
    std::string people = "编号,姓名,性别,年龄,民族\n";
    for (int person = 1; person <= 50; ++person) {
      people += fmt::format("{},某{},{},{},{}\n", person, person, person % 2 == 0 ? "男" : "女",
                            person <= 8    ? 10
                            : person <= 15 ? 70
                                           : 30,
                            person > 45 ? "回" : "汉");
      for (int image = 0; image < 10; ++image)
        scratch_.write(fmt::format("given/captures/{}/{:03}/{}/{}.pgm", image < 5 ? "north" : "south", person,
                                   "LR"[image / 5], image),
                       "P5 1 1 255\nx");
    }
    form_.emplace_back("people", scratch_.write("given/people.csv", people));
  }

  Seen send(const Parameters& more, const Parameters& query = {}) {
    Parameters form = form_;
    form.insert(form.end(), more.begin(), more.end());
    return visitor_.post("/databases/import", query, form);
  }

  Seen import_with(Parameters more, const Parameters& query = {}) {
    more.emplace_back("import", send(more, query).value("import"));
    return send(more, query);
  }

  const std::pair<std::string, std::string> by_maker_{"pattern", "{maker}/{subject}/{eye}/*"};
  test::Scratch scratch_;
  Visitor visitor_{scratch_};
  Parameters form_{{"folder", scratch_ / "given/captures"}, {"eyewear", "none"}};
  fs::path pool_ = visitor_.root() / "databases/captures/pool.csv";
};

TEST_F(Captures, PatternsAreOfferedAndOnlyWhatWasShownIsImported) {
  EXPECT_THAT(send({}).text,
              AllOf(HasSubstr("is subject 001, right eye, by the maker south {maker}/{subject}/{eye}/*"),
                    HasSubstr("is subject south/001, right eye {subject}/{subject}/{eye}/*"),
                    HasSubstr("right eye */{subject}/{eye}/*")));
  const Seen preview = send({{"use", by_maker_.second}});
  EXPECT_THAT(preview.text,
              AllOf(HasSubstr("north/001/L/0.pgm 001 left eye north, no eyewear female, aged 10, Han"),
                    HasSubstr("性别 sex"), HasSubstr("姓名 ignored"), Not(HasSubstr("某1"))));
  EXPECT_THAT(send({{"pattern", "*/{subject}/{eye}/*"}, {"import", preview.value("import")}}).text,
              HasSubstr("nothing is imported yet"));
  EXPECT_FALSE(fs::exists(pool_.parent_path()));

  EXPECT_THAT(send({by_maker_, {"import", preview.value("import")}}).text,
              AllOf(HasSubstr("50 people, 500 images"), HasSubstr("To mend: add 950 people")));
  const fs::path other = visitor_.root() / "databases/other/pool.csv";
  ASSERT_EQ(test::run_iriseval({"db", "import", form_[0].second, "--people", form_[2].second, "--eyewear",
                                "none", "--pattern", by_maker_.second, "--out", other})
                .status,
            0);
  EXPECT_EQ(read_file(pool_), read_file(other));
}

TEST_F(Captures, ACodeForTheEyeIsOfferedBothWaysRound) {
  for (const char* name : {"7_1_a", "7_2_b", "8_1_c", "8_2_a", "9_1_b"})
    scratch_.write(fmt::format("given/flat/{}.pgm", name), "");
  EXPECT_THAT(
      send({{"folder", scratch_ / "given/flat"}}).text,
      AllOf(HasSubstr("left eye {subject}_{eye:1,2}_*"), HasSubstr("right eye {subject}_{eye:2,1}_*")));
}

TEST_F(Captures, EachMistakeOfAnImportStandsBesideItsFieldAndWhatWasTypedStays) {
  const Seen pattern = send({{"pattern", "{eye}/*"}, {"maker", "\"甲\""}});
  EXPECT_THAT(pattern.problem("pattern"), HasSubstr("lacks {subject}"));
  EXPECT_EQ(pattern.value("maker"), "\"甲\"");
  EXPECT_THAT(send({{"captured", "soon"}}).problem("captured"), HasSubstr("2026-12-20"));
  EXPECT_THAT(
      send({by_maker_, {"people", scratch_.write("given/bad.csv", "编号,性别\n1,X\n")}}).problem("people"),
      HasSubstr("bad.csv:2"));
  import_with({by_maker_});
  EXPECT_THAT(send({by_maker_}).problem("name"), HasSubstr("is taken"));
}

TEST_F(Captures, ASelectionSaysWhatIsLackingAndNeverReplacesAnEarlierOne) {
  import_with({by_maker_});
  const Seen lacking = visitor_.post("/database/select", {{"name", "captures"}});
  EXPECT_THAT(lacking.text, HasSubstr("Recruit 950 people"));
  EXPECT_THAT(lacking.problem("subjects"), HasSubstr("has 50 people"));
  EXPECT_THAT(visitor_.post("/database/select", {{"name", "captures"}}, {{"subjects", "50"}}).text,
              HasSubstr("Selected 50 people and 500 images"));
  const std::string first = read_file(pool_.parent_path() / "manifest.csv");
  const Parameters of_pool{{"name", "captures"}, {"list", "pool"}};
  EXPECT_NE(visitor_.post("/database/select", of_pool, {{"subjects", "30"}}).problem("as"), "");
  EXPECT_THAT(visitor_.post("/database/select", of_pool, {{"subjects", "30"}, {"as", "small"}}).text,
              HasSubstr("30 people, 300 images"));
  EXPECT_EQ(read_file(pool_.parent_path() / "manifest.csv"), first);
}

TEST_F(Captures, ALateBatchJoinsThePoolAndAManifestCanStartADatabase) {
  import_with({by_maker_});
  scratch_.write("given/late/051/L/1.pgm", "");
  EXPECT_THAT(import_with({{"folder", scratch_ / "given/late"},
                           {"people", scratch_.write("given/late.csv", "编号,性别\n51,男\n")}},
                          {{"to", "captures"}})
                  .text,
              HasSubstr("51 people, 501 images"));
  EXPECT_THAT(visitor_.post("/databases", {}, {{"manifest", pool_}, {"name", "again"}}).text,
              HasSubstr("51 people, 501 images"));
}

TEST_F(Captures, APoolIsImportedAgainOnlyIfItsCorrectionsStillHold) {
  import_with({by_maker_, {"people", scratch_.write("given/few.csv", "编号,性别\n1,女\n")}});
  const std::string earlier = read_file(pool_);
  visitor_.post("/database/person", {{"database", "captures"}, {"id", "002"}},
                {{"do", "merge"}, {"into", "001"}, {"by", "Li"}, {"why", "one"}, {"seen", "0"}});
  const Parameters again{{"to", "captures"}, {"anew", "1"}};
  EXPECT_THAT(import_with({{"pattern", "*/{subject}/{eye:R,L}/*"}}, again).text,
              HasSubstr("would no longer hold"));
  EXPECT_EQ(read_file(pool_), earlier);
  EXPECT_THAT(import_with({by_maker_}, again).text,
              AllOf(HasSubstr("49 people, 500 images"), HasSubstr("men: 24")));
  EXPECT_EQ(read_file(pool_.parent_path() / "pool.earlier-1.csv"), earlier);
}

TEST_F(Captures, NoImageOutsideTheAllowedFoldersIsListedShownOrMeasured) {
  const fs::path outside = scratch_.write("private/099/L/1.pgm", "P5 1 1 255\nx");
  EXPECT_EQ(visitor_.get("/picture", {{"file", outside}}).status, Status::bad_request);
  const fs::path inside = scratch_ / "given/captures/north/001/L/0.pgm";
  EXPECT_EQ(images::decode(visitor_.get("/picture", {{"file", inside}}).body).pixels.at(0), 'x');
  EXPECT_EQ(visitor_.get("/picture/iris", {{"file", inside}, {"like", outside}}).status, Status::bad_request);

  fs::create_directories(scratch_ / "given/linked");
  fs::create_directory_symlink(scratch_ / "private/099", scratch_ / "given/linked/099");
  fs::create_directory_symlink(scratch_ / "given/linked", scratch_ / "given/captures/west");
  EXPECT_THAT(send({by_maker_}).problem("folder"), HasSubstr("lies outside"));

  scratch_.write("workspace/databases/far/manifest.csv", "path,subject,eye\n" + outside.string() + ",1,L\n");
  EXPECT_THAT(visitor_.post("/database/quality", {{"name", "far"}}).text, HasSubstr("lies outside"));
  EXPECT_THAT(visitor_.post("/review/audit", {{"database", "far"}}).text, HasSubstr("lies outside"));
}

TEST(Browsing, FindsImagesByPersonAndByQuality) {
  const test::Scratch scratch;
  const Planted planted(scratch);
  Visitor visitor(scratch);
  const auto found = [&](const std::string& name, const std::string& value) {
    return visitor.get("/database/images", {{"database", "eyes"}, {name, value}}).text;
  };
  EXPECT_THAT(found("words", "０４２"), AllOf(HasSubstr(" 4 images "), HasSubstr("0R2.bmp")));
  visitor.post("/database/quality", {{"name", "eyes"}});
  const std::string table = read_file(planted.manifest().parent_path() / "quality.csv");
  std::size_t below = 0;
  for (std::size_t at = 0; (at = table.find(",no,", at + 1)) != std::string::npos;) ++below;
  EXPECT_THAT(found("show", "below"),
              AllOf(HasSubstr(fmt::format(" {} image", below)), HasSubstr("blank.bmp")));
  EXPECT_THAT(found("order", "grey_scale_use"),
              HasSubstr("38 images 004, left eye blank.bmp Grey scale use (bits): 0.0"));

  replace_file(planted.manifest().parent_path() / "quality.csv",
               "Path;Meets_Limits;Sharpness\n1L0.bmp;是;12,26\n");
  EXPECT_THAT(found("order", "sharpness"), HasSubstr("38 images 001, left eye 1L0.bmp Sharpness: 12.3"));
}

}  // namespace
}  // namespace iriseval::workbench
