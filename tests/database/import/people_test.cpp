#include "database/import/people.hpp"

#include "database/manifest/reading.hpp"

namespace iriseval::database {
namespace {

// GB 11643's own examples: a woman born on 1949-12-31, and a man born on 1880-01-01.
const std::string woman = "11010519491231002X";
const std::string man = "440524188001010014";

// "SEX AGE" of the sheet's first person, or the refusal in both languages.
std::string first_of(const std::string& sheet, std::string_view captured = "") {
  const test::Scratch scratch;
  try {
    const Subject person = read_people(scratch.write("p.csv", sheet), date_of(captured)).people.at(0).details;
    return fmt::format("{} {}", person.sex ? word_for(*person.sex) : "-", person.age.value_or(-1));
  } catch (const InputError& error) {
    const Text message = error.message();
    return message.en.substr(scratch.path().native().size()) +
           message.zh.substr(scratch.path().native().size());
  }
}

TEST(PeopleSheet, AnAgeIsTheYearsCompletedOnTheDayOfCapture) {
  for (const std::string born :
       {"2011-03-25", "2011/3/25", "2011.3.25", "2011年3月25日", "2011 年 03 月 25 日", "20110325",
        "２０１１－０３－２５", "25/03/2011", "3/25/2011", "25-Mar-2011", "\"March 25, 2011\"",
        "2011-03-25 00:00:00", "2011-03-25T08:00:00Z"}) {
    EXPECT_EQ(first_of("编号,出生日期\n1," + born, "2026-03-24"), "- 14") << born;
    EXPECT_EQ(first_of("编号,出生日期\n1," + born, "2026年3月25日"), "- 15") << born;
  }
  EXPECT_EQ(first_of("编号,出生日期\n1,2012-02-29", "2027-02-28"), "- 14");
}

TEST(PeopleSheet, ARowsOwnDayOfCaptureCountsAndOfSeveralTheFirst) {
  EXPECT_EQ(
      first_of("编号,出生日期,采集日期\n1,2000-06-01,2021-06-01\n1,2000-06-01,2020-06-01", "2026-01-01"),
      "- 20");
  EXPECT_THAT(first_of("编号,出生日期\n1,2000-06-01"), HasSubstr("--captured"));
  EXPECT_EQ(first_of("编号,出生日期,年龄\n1,2000-06-01,25"), "- 25");
}

TEST(PeopleSheet, AnUnclearDateServesOnlyIfTheAgeIsTheSameEitherWay) {
  EXPECT_EQ(first_of("编号,出生年月\n1,1990年5月", "2020-06-15"), "- 30");
  EXPECT_THAT(first_of("编号,出生年月\n1,1990年6月", "2020-06-15"), HasSubstr("lacks its day"));
  EXPECT_EQ(first_of("编号,出生日期\n1,01/02/1990", "2020-06-15"), "- 30");
  EXPECT_THAT(first_of("编号,出生日期\n1,01/07/1990", "2020-06-15"), HasSubstr("both ways"));
}

TEST(PeopleSheet, AnIdentityNumberGivesSexAndAge) {
  EXPECT_EQ(first_of("编号,身份证号\n1," + woman, "2015-12-30"), "F 65");
  EXPECT_EQ(first_of("编号,身份证号\n1,11010519491231002x", "2015-12-31"), "F 66");
  EXPECT_EQ(first_of("编号,身份证号码\n1," + man, "1950-01-01"), "M 70");
}

TEST(PeopleSheet, NoRefusalShowsABirthDateOrAnIdentityNumber) {
  for (const auto& [sheet, cause] : std::vector<std::pair<std::string, std::string>>{
           {"编号,身份证号\n1,110105194912310021", "check digit"},
           {"编号,身份证号\n1,1.10105E+17", "check digit"},
           {"编号,身份证号,性别\n1," + woman + ",男", "the sex is not"},
           {"编号,身份证号,出生日期\n1," + woman + ",1949-12-30", "the date of birth is not"},
           {"编号,身份证号,年龄\n1," + woman + ",30", "does not fit"},
           {"编号,出生日期\n1,1949-02-31", "not understood"},
           {"编号,出生日期,采集日期\n1,1949-12-31,1948-01-01", "after the day"},
           {"编号,性别\n" + woman + ",女", "is an identity number"},
           {"编号,年龄\n1,1949-12-31", "a date or a long number"},
           {"编号,民族\n1," + woman, "a date or a long number"},
           {"编号,性别\n1949-12-31,男", "a date or a long number"}}) {
    EXPECT_THAT(first_of(sheet, "2020-01-01"), AllOf(HasSubstr("p.csv:2"), HasSubstr(cause),
                                                     Not(HasSubstr("1949")), Not(HasSubstr("10105"))));
  }
}

TEST(PeopleSheet, EyewearComesFromThePathThenTheSheetThenTheOption) {
  const test::Scratch scratch;
  Manifest manifest = manifest_from("path,subject,eye,eyewear\na,1,L,none\nb,1,L,\nc,2,L,\n");
  const PeopleSheet sheet = read_people(scratch.write("p.csv", "编号,是否戴眼镜\n1,美瞳\n2,\n"));
  join_people(manifest, sheet);
  fill_eyewear(manifest, Eyewear::clear, sheet);
  EXPECT_EQ(rows_of(manifest), "a,1,L,,,,,,,none\nb,1,L,,,,,,,tinted\nc,2,L,,,,,,,clear\n");
  EXPECT_THAT(first_of("编号,是否戴眼镜\n1,是"), HasSubstr("none, clear or tinted"));
  const PeopleSheet unread = read_people(scratch.write("p.csv", "编号,性别,隐形镜片\n1,男,有\n"));
  EXPECT_THAT(refusal_by([&] { fill_eyewear(manifest, Eyewear::none, unread); }), HasSubstr("隐形镜片"));
}

TEST(PeopleSheet, DetailsAreJoinedAndNothingElseIsCopied) {
  const test::Scratch scratch;
  Manifest manifest = manifest_from("path,subject,eye\na,007,L\nb,008,L\nc,009,L\n");
  const PeopleJoin join = join_people(
      manifest, read_people(scratch.write("p.csv",
                                          "编号,姓名,身份证号,性别,年龄,民族\n7,张三,1101,男,70,回族\n008,"
                                          "李四,1102,女,9,汉\n10,王五,1103,男,1,汉\n")));
  EXPECT_EQ(rows_of(manifest), "a,007,L,,,,M,70,other,\nb,008,L,,,,F,9,han,\nc,009,L,,,,,,,\n");
  EXPECT_THAT(join.respelled, ElementsAre(testing::Pair("7", "007")));
  EXPECT_THAT(join.not_in_sheet, ElementsAre("009"));
  EXPECT_EQ(join.without_images, 1);
}

TEST(PeopleSheet, ARowThatCouldBeEitherOfTwoPeopleIsRefused) {
  const auto refusal = [](std::string_view sheet) {
    const test::Scratch scratch;
    Manifest manifest = manifest_from("path,subject,eye\n07/a,07,L\n7/a,7,L\n");
    return refusal_by([&] { join_people(manifest, read_people(scratch.write("p.csv", sheet))); });
  };
  EXPECT_EQ(refusal("subject,sex\n7,M\n07,F\n"), "(accepted)");
  EXPECT_THAT(refusal("subject,sex\n7,M\n"), HasSubstr("p.csv:2: it is unclear"));
  EXPECT_THAT(refusal("subject,sex\n7,M\n7,F\n"), HasSubstr("p.csv:3: subject 7 is \"F\" here"));
  EXPECT_THAT(refusal("subject,sex\nx,M\n"), HasSubstr("none of its subjects"));
  EXPECT_THAT(refusal("subject,name\n7,x\n"), HasSubstr("any of sex, age, ethnicity"));
}

}  // namespace
}  // namespace iriseval::database
