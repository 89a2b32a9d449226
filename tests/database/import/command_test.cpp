#include "database/manifest/reading.hpp"
#include "support/command_line.hpp"

namespace iriseval::database {
namespace {

class ImportCommand : public testing::Test {
 protected:
  test::Ended import(const std::string& folder, const test::Arguments& more = {}) const {
    test::Arguments arguments{"db", "import", scratch / folder, "--out", pool};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return test::run_iriseval(arguments);
  }

  test::Scratch scratch;
  fs::path pool = scratch / "pool.csv";
};

TEST_F(ImportCommand, ALabsFolderAndSheetNeedNoPattern) {
  scratch.write("a/0001_张三/左眼/1.bmp", "");
  const fs::path sheet =
      scratch.write("p.csv", "编号,姓名,身份证号,民族,眼镜,备注\n0001,张三,11010519491231002X,汉族,无色,\n");
  const test::Ended ended = import("a", {"--people", sheet, "--captured", "2020-01-01", "--eyewear", "none"});
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_EQ(rows_of(read_manifest(pool)), "a/0001_张三/左眼/1.bmp,0001,L,,,,F,70,han,clear\n");
  EXPECT_THAT(ended.out, AllOf(HasSubstr("身份证号 as id_number"), HasSubstr("ignored: 姓名; 备注\n"),
                               Not(HasSubstr("1949"))));
}

TEST_F(ImportCommand, ALateBatchJoinsThePoolOnce) {
  for (const char* file :
       {"a/1_张三/L/1.bmp", "b/1_张三/L/1.bmp", "b/2/R/1.bmp", "c/1_李四/L/1.bmp", "d/02/L/1.bmp"})
    scratch.write(file, "");
  ASSERT_EQ(
      import("a", {"--maker", "Acme", "--people", scratch.write("p.csv", "subject,age\n1,14\n")}).status, 0);
  const test::Arguments late{"--add-to", pool,       "--maker",
                             "ACME",     "--people", scratch.write("q.csv", "subject,age\n1,15\n2,30\n")};
  EXPECT_THAT(import("b", late).out, HasSubstr("2 images, and 1 person new"));
  EXPECT_THAT(import("b", late).out, HasSubstr("In the pool already: 2 images"));
  EXPECT_THAT(import("c", {"--add-to", pool}).err, HasSubstr("another sex, age, ethnicity or name"));
  EXPECT_THAT(import("d", {"--add-to", pool}).err, HasSubstr("looks like"));
  EXPECT_EQ(
      rows_of(read_manifest(pool)),
      "a/1_张三/L/1.bmp,1,L,,Acme,,,14,,\nb/1_张三/L/1.bmp,1,L,,Acme,,,14,,\nb/2/R/1.bmp,2,R,,Acme,,,30,,\n");
}

TEST_F(ImportCommand, APoolStaysMarkedAsAlteredAndBecomesSoWithAnAlteredBatch) {
  scratch.write("b/2/R/1.bmp", "");
  scratch.write("c/3/R/1.bmp", "");
  scratch.write("c/altered.txt", "noise=4 from=cd\n");
  const fs::path old = scratch.write("old.csv", "path,subject,eye,altered\na.bmp,1,L,blur=1 from=ab\n");
  ASSERT_EQ(import("b", {"--add-to", old}).status, 0);
  EXPECT_EQ(read_manifest(pool).alteration, "blur=1 from=ab");
  ASSERT_EQ(import("c", {"--add-to", pool}).status, 0);
  EXPECT_EQ(read_manifest(pool).alteration, "blur=1 from=ab noise=4 from=cd");
}

TEST_F(ImportCommand, APoolOfIdentityNumbersCannotGrowAndItsCheckWarns) {
  scratch.write("b/2/R/1.bmp", "");
  const fs::path old = scratch.write("old.csv", "path,subject,eye\na.bmp,11010519491231002X,L\n");
  EXPECT_THAT(import("b", {"--add-to", old}).err,
              AllOf(HasSubstr("identity numbers"), Not(HasSubstr("1949"))));
  EXPECT_FALSE(fs::exists(pool));
  EXPECT_THAT(test::run_iriseval({"db", "check", old}).out, HasSubstr("ids are identity numbers"));
}

TEST_F(ImportCommand, APoolThatGrowsUnderANewNameKeepsItsCorrections) {
  scratch.write("b/2/R/1.bmp", "");
  for (const std::string name : {"far/old", "old"}) scratch.write(name + ".corrections.csv", "decisions");
  const std::string rows = "path,subject,eye\na.bmp,1,L\n";
  EXPECT_THAT(import("b", {"--add-to", scratch.write("far/old.csv", rows)}).err, HasSubstr("corrections"));
  EXPECT_EQ(import("b", {"--add-to", scratch.write("old.csv", rows)}).status, 0);
  EXPECT_EQ(read_file(scratch / "pool.corrections.csv"), "decisions");
}

TEST_F(ImportCommand, APoolWithTheLabsOwnNotesIsNotRewritten) {
  scratch.write("b/2/R/1.bmp", "");
  const std::string edited = "path,subject,eye,姓名\na.bmp,1,L,张三\n";
  scratch.write("pool.csv", edited);
  EXPECT_EQ(import("b", {"--add-to", pool}).status, 2);
  EXPECT_EQ(read_file(pool), edited);
}

TEST_F(ImportCommand, AFolderWithARecordThatCannotBeReadIsRefusedByName) {
  scratch.write("a/1/L/1.bmp", "");
  scratch.write("a/1/L/2.dat", std::string("IIR\0"
                                           "020\0",
                                           8));
  const test::Ended ended = test::run_iriseval({"db", "check", scratch / "a"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("1/L/2.dat: this is an ISO/IEC 19794-6"));
}

}  // namespace
}  // namespace iriseval::database
