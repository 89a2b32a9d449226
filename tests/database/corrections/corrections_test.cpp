#include <gmock/gmock.h>

#include "base/error.hpp"
#include "database/corrections/decide.hpp"
#include "database/corrections/list_file.hpp"
#include "support/scratch.hpp"

namespace iriseval::database {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Corrected : public testing::Test {
 protected:
  void decide(std::initializer_list<Correction> wanted) {
    Decisions decisions(manifest_);
    for (Correction one : wanted) {
      one.why = "=看图, \"确认\"";
      decisions.add(one, {"张三", "2025-03-04T10:00:00+08:00"});
    }
    decisions.commit();
  }

  // "a:0001L" for each image.
  std::string labels() const {
    std::string text;
    const Manifest manifest = read_database(manifest_);
    for (const Image& image : manifest.images)
      text += fmt::format("{}:{}{} ", image.path, manifest.subject_of(image).id,
                          image.eye == Eye::left ? 'L' : 'R');
    return text;
  }

  static Correction merge(const char* from, const char* into, bool crossed = false) {
    return {.action = Action::merge, .subject = from, .new_subject = into, .crossed = crossed};
  }

  test::Scratch scratch_;
  fs::path manifest_ = scratch_.write("db.csv",
                                      "path,subject,eye,sex,age\na,0001,L,M,\nb,0001,R,M,\nc,0002,L,F,30\n"
                                      "d,0002,R,F,30\ne,1-3,L,F,70\n");
  fs::path list_ = scratch_ / "db.corrections.csv";
};

TEST_F(Corrected, AMergeTakesBothEyesAndThePersonKeepsTheirDetailsAndGainsTheMissingOnes) {
  decide({merge("2", "1")});
  EXPECT_EQ(labels(), "a:0001L b:0001R c:0001L d:0001R e:1-3L ");
  EXPECT_EQ(read_database(manifest_).subjects.at(0), (Subject{"0001", Sex::male, 30}));
}

TEST_F(Corrected, AnIdThatWasMergedAwayStillNamesItsPersonAndEye) {
  decide({merge("0002", "0001", true),
          {.action = Action::relabel, .image = "e", .new_subject = "0002", .new_eye = Eye::left}});
  EXPECT_EQ(labels(), "a:0001L b:0001R c:0001R d:0001L e:0001R ");
  EXPECT_EQ(read_database(manifest_).subjects.size(), 1);
}

TEST_F(Corrected, AnUndoTakesOneDecisionBackAndStaysInTheList) {
  decide({{.action = Action::exclude, .image = "a"}, merge("1-3", "0002"), {.suspicion = "s1"}});
  EXPECT_EQ(labels(), "b:0001R c:0002L d:0002R e:0002L ");
  EXPECT_THAT(dismissed_by(read_decisions(list_)), testing::ElementsAre("s1"));
  decide({{.action = Action::undo, .undoes = 1}, {.action = Action::undo, .undoes = 3}});
  EXPECT_EQ(labels(), "a:0001L b:0001R c:0002L d:0002R e:0002L ");
  const Corrections list = read_decisions(list_);
  EXPECT_THAT(dismissed_by(list), testing::IsEmpty());
  ASSERT_EQ(list.size(), 5);
  EXPECT_EQ(list[0].by + list[0].why, "张三=看图, \"确认\"");
  EXPECT_THAT(read_file(list_), AllOf(HasSubstr("'=看图"), HasSubstr(R"("=""1-3""")")));
}

TEST_F(Corrected, WhatIsSoAlreadyIsNotRecordedAndWhatTheDatabaseLacksIsRefused) {
  decide({merge("0002", "0001"),
          merge("0001", "0002"),
          {.action = Action::relabel, .image = "a", .new_eye = Eye::left}});
  EXPECT_EQ(read_decisions(list_).size(), 1);
  for (const Correction& wrong :
       {merge("0009", "0001"), merge("0001", "0009"), Correction{.action = Action::exclude, .image = "z"},
        Correction{.action = Action::undo, .undoes = 9}}) {
    EXPECT_THROW(decide({{.action = Action::exclude, .image = "a"}, wrong}), InputError);
  }
  EXPECT_EQ(read_decisions(list_).size(), 1);
}

TEST_F(Corrected, PeopleWhoseIdsDifferOnlyInZerosAreNeverTakenForEachOther) {
  scratch_.write("db.csv", "path,subject,eye\n007/a,007,L\n7/a,7,L\n8/a,8,L\n");
  Correction row = merge("7", "8");
  row.line = 2;
  EXPECT_THAT([&] { decide({row}); }, ThrowsMessage<InputError>(HasSubstr("may be 007")));
  EXPECT_THROW(decide({merge("07", "8")}), InputError);
  decide({merge("7", "8")});
  EXPECT_EQ(labels(), "007/a:007L 7/a:8L 8/a:8L ");
}

TEST_F(Corrected, AListThatWpsHasSortedAndSavedInGbkMeansTheSame) {
  decide({merge("0002", "0001"), {.action = Action::exclude, .image = "e"}});
  const Corrections before = read_decisions(list_);
  // 操作, 剔除, 合并 and 张三 in GBK.
  scratch_.write(list_.filename(),
                 "number,action/\xB2\xD9\xD7\xF7,subject,image,New Subject,new_eye,by,when,why\r\n"
                 "2,\xCC\xDE\xB3\xFD,1-3,e,,,\xD5\xC5\xC8\xFD,2025/3/4 10:00,x\r\n"
                 "1,merge/\xBA\xCF\xB2\xA2,2,,1,,\xD5\xC5\xC8\xFD,2025/3/4 10:00,x\r\n,,,,,,,,\r\n");
  EXPECT_EQ(labels(), "a:0001L b:0001R c:0001L d:0001R ");
  EXPECT_EQ(digest_text(continued(before, manifest_)), digest_text(before));
}

TEST_F(Corrected, ADamagedListIsRefusedWithItsLine) {
  for (const auto& [row, words] : {std::pair("1,marge,0002,,0001,,a,b,c", ":2: the action"),
                                   {"1,merge,1月3日,,0001,,a,b,c", "is a date"},
                                   {"1,merge,0002,,0001,,,b,c", "by/更正人 is empty"},
                                   {"1,relabel,,a,,up,a,b,c", "the eye"},
                                   {"2,exclude,,a,,,a,b,c", "no. 1 is missing"}}) {
    scratch_.write(list_.filename(),
                   fmt::format("number,action,subject,image,new_subject,new_eye,by,when,why\n{}\n", row));
    EXPECT_THAT([&] { labels(); }, ThrowsMessage<InputError>(HasSubstr(words)));
  }
}

TEST_F(Corrected, ARunRefusesAListThatHasLostADecisionWhichItApplied) {
  decide({merge("0002", "0001")});
  const Corrections applied = read_decisions(list_);
  fs::remove(list_);
  EXPECT_EQ(continued(applied, manifest_).size(), 1);
  decide({{.action = Action::exclude, .image = "e"}});
  EXPECT_THAT([&] { continued(applied, manifest_); }, ThrowsMessage<InputError>(HasSubstr("no. 1")));
}

TEST_F(Corrected, RespelledIdsAreNoCorrections) {
  const auto count = [&](const char* rows) {
    return count_relabelled(
        read_manifest(manifest_),
        read_manifest(scratch_.write("saved.csv", std::string("path,subject,eye\n") + rows)));
  };
  EXPECT_EQ(count("a,1,L\nb,1,R\nc,2,L\nd,2,R\ne,renamed,L\n"), 0);
  EXPECT_EQ(count("a,1,R\nb,1,R\nc,2,L\nd,7,R\ne,2,L\n"), 3);
}

}  // namespace
}  // namespace iriseval::database
