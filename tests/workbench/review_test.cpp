#include "commands/db_effect.hpp"
#include "documents/report/numbers.hpp"
#include "support/lab.hpp"
#include "workbench/planted.hpp"
#include "workbench/visitor.hpp"

namespace iriseval::workbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class AuditReview : public testing::Test {
 protected:
  AuditReview() {
    first_ = visitor_.post("/review/audit", {{"database", "eyes"}});
    const auto found =
        nlohmann::json::parse(read_file(planted_.manifest().parent_path() / "audit/audit.json"));
    for (const auto& suspicion : found["suspicions"]) ids_[suspicion["cause"]] = suspicion["id"];
  }

  Seen decide(const std::string& cause, Parameters form, int seen, const std::string& by = "Li") {
    form.insert(form.end(), {{"by", by}, {"seen", std::to_string(seen)}});
    return visitor_.post("/review", {{"database", "eyes"}, {"id", ids_.at(cause)}}, form);
  }

  const Parameters merge_{{"do", "accept"}, {"change", "Merge subject 042 into 000"}};
  test::Scratch scratch_;
  Planted planted_{scratch_};
  Visitor visitor_{scratch_};
  Seen first_;
  std::map<std::string, std::string> ids_;
};

TEST_F(AuditReview, EachSuspicionIsDecidedWithAReasonAndCanBeUndone) {
  EXPECT_THAT(first_.text,
              AllOf(HasSubstr("1 of 2: One person under two ids"), HasSubstr("in doubt 042, left eye"),
                    HasSubstr("People 7 7 6"), HasSubstr("This pair: 0.")));
  const Seen next = decide("one_person", merge_, 0);
  EXPECT_THAT(next.text, AllOf(HasSubstr("Recorded: Merge subject 042 into 000"),
                               HasSubstr("2 of 2: Stray images"), HasSubstr("People 7 6 6")));

  const Seen refused = decide("stray", {{"do", "dismiss"}}, 1, "<b>张三");
  EXPECT_THAT(refused.problem("why"), HasSubstr("Give the reason"));
  EXPECT_EQ(refused.value("by"), "<b>张三");
  EXPECT_THAT(decide("stray", {{"do", "accept"}}, 1).problem("change"), HasSubstr("Tick what is to change"));
  EXPECT_THAT(
      decide("stray", {{"do", "dismiss"}, {"why", "twins"}}, 1).text,
      AllOf(HasSubstr("audit once more"), HasSubstr("Li: twins"), HasSubstr("still in the database: 1")));
  EXPECT_THAT(visitor_.get("/databases").text, HasSubstr("Copies to exclude: 1"));
  EXPECT_THAT(decide("one_person", {{"do", "undo"}, {"undo", "1"}}, 2).text,
              HasSubstr("Suspicions (1 open)"));
  EXPECT_THAT(planted_.decisions(),
              ElementsAre("Merge subject 042 into 000; Li", "Dismiss suspicion " + ids_["stray"] + "; Li",
                          "Undo no. 1; Li"));
  EXPECT_THAT(visitor_.get("/review/decisions", {{"database", "eyes"}, {"words", "042"}}).text,
              AllOf(HasSubstr("undone"), Not(HasSubstr("twins"))));
  EXPECT_THAT(visitor_.get("/review/decisions", {{"database", "eyes"}}).text,
              AllOf(HasSubstr("may be one person"), Not(HasSubstr("采集对象"))));
  EXPECT_THAT(visitor_.get("/review/decisions", {{"database", "eyes"}, {"lang", "zh"}}).text,
              AllOf(HasSubstr("同一人"), Not(HasSubstr("one person"))));
}

TEST_F(AuditReview, ATabIsToldOfADecisionOnTheSameMatterThatItHasNotSeenButNotStoppedByOthers) {
  decide("one_person", {{"do", "dismiss"}, {"why", "twins"}}, 0, "Wu");
  const Seen late = decide("one_person", {merge_[0], merge_[1], {"why", "same texture"}}, 0);
  EXPECT_EQ(late.status, Status::refused);
  EXPECT_THAT(late.text, HasSubstr("meanwhile Wu has decided no. 1"));
  EXPECT_EQ(late.value("why"), "same texture");
  EXPECT_THAT(visitor_
                  .post("/review/dismiss", {{"database", "eyes"}},
                        {{"by", "Li"}, {"why", "all"}, {"seen", "0"}, {"count", "2"}})
                  .text,
              HasSubstr("have changed meanwhile"));
  EXPECT_EQ(planted_.decisions().size(), 1);

  const Parameters stray{{"do", "accept"}, {"change", "Label 2L1.bmp as subject 002, left eye"}};
  EXPECT_EQ(decide("stray", stray, 0).status, Status::ok);
  const Seen by_hand = visitor_.post("/database/image", {{"database", "eyes"}, {"path", "2L1.bmp"}},
                                     {{"do", "exclude"}, {"by", "Wu"}, {"why", "unsure"}, {"seen", "1"}});
  EXPECT_THAT(by_hand.text, HasSubstr("meanwhile Li has decided no. 2"));
  EXPECT_EQ(planted_.decisions().size(), 2);
}

TEST_F(AuditReview, CopiesAreExcludedFromTheirListAndACorrectionByHandSettlesASuspicion) {
  EXPECT_THAT(visitor_.get("/review/images", {{"database", "eyes"}}).text,
              AllOf(HasSubstr("twin.bmp Exact copy"), HasSubstr("blank.bmp the image is blank")));
  visitor_.post("/review/images", {{"database", "eyes"}, {"kind", "copy"}},
                {{"do", "all"}, {"by", "Li"}, {"why", "copy"}, {"seen", "0"}});
  const auto merge_into = [&](const std::string& id) {
    return visitor_.post("/database/person", {{"database", "eyes"}, {"id", "000"}},
                         {{"do", "merge"}, {"into", id}, {"by", "Li"}, {"why", "one"}, {"seen", "1"}});
  };
  EXPECT_THAT(merge_into("43").problem("into"), HasSubstr("no person 43"));
  EXPECT_THAT(merge_into("42").text, HasSubstr("Person 042"));
  EXPECT_THAT(planted_.decisions(), ElementsAre("Exclude twin.bmp; Li", "Merge subject 000 into 042; Li"));
  EXPECT_THAT(visitor_.get("/review", {{"database", "eyes"}}).text,
              AllOf(HasSubstr("settled by other decisions"), HasSubstr("Suspicions (1 open)")));
}

class RunReview : public testing::Test {
 protected:
  RunReview() {
    lab_.database = scratch_ / "given/database";
    lab_.out = visitor_.root() / "runs/acme";
  }

  test::Scratch scratch_;
  Visitor visitor_{scratch_};
  test::Lab lab_{12, 5};
};

TEST_F(RunReview, EveryFailedImageCanBeListedAndSearched) {
  for (int image = 0; image < 90; image += 2) lab_.spoil_image(image, DEED_ERROR);
  lab_.expect_right_run({"--keep-going"});
  const std::string pages = visitor_.get("/review/images", {{"run", "acme"}}).text +
                            visitor_.get("/review/images", {{"run", "acme"}, {"page", "2"}}).text;
  for (int image = 0; image < 120; ++image)
    EXPECT_EQ(pages.find(' ' + test::Lab::image_name(image)) != std::string::npos,
              image < 90 && image % 2 == 0)
        << image;
  EXPECT_THAT(visitor_.get("/review/images", {{"run", "acme"}, {"words", test::Lab::image_name(88)}}).text,
              HasSubstr(" 1 image "));
}

TEST_F(RunReview, TheEffectThatIsShownIsWhatTheReportThenSaysAndUntilThenTheRunIsOutOfDate) {
  lab_.spoil_image(3, DEED_ERROR);
  lab_.spoil_image(30, DEED_ERROR);
  lab_.expect_right_run();
  const std::string before = read_file(lab_.out / "results.json");
  EXPECT_FALSE(commands::is_out_of_date(lab_.out));
  const auto exclude = [&](int number, int seen) {
    visitor_.post("/database/image", {{"run", "acme"}, {"path", test::Lab::image_name(number)}},
                  {{"do", "exclude"}, {"by", "Li"}, {"why", "no eye"}, {"seen", std::to_string(seen)}});
  };
  exclude(7, 0);
  EXPECT_TRUE(commands::is_out_of_date(lab_.out));
  visitor_.post("/review/decisions", {{"run", "acme"}}, {{"undo", "1"}, {"by", "Li"}, {"seen", "1"}});
  EXPECT_FALSE(commands::is_out_of_date(lab_.out));
  exclude(3, 2);
  const std::string shown = visitor_.get("/review/figures", {{"run", "acme"}}).text;
  EXPECT_THAT(shown,
              AllOf(HasSubstr("FTE 1.67% 0.840%"), HasSubstr("Images 120 119")));  // 2 of 120, and 1 of 119
  EXPECT_EQ(read_file(lab_.out / "results.json"), before);

  EXPECT_THAT(visitor_.post("/review/update", {{"run", "acme"}}).text, HasSubstr("The report is up to date"));
  EXPECT_FALSE(commands::is_out_of_date(lab_.out));
  std::erase_if(lab_.pictures, [](const auto& picture) { return picture.number == 3; });
  lab_.expect_right_figures();
  for (const auto& [label, key] : {std::pair("Generalised FRR", "/headline/generalised_frr"),
                                   {"FRR", "/headline/frr"},
                                   {"EER", "/eer"}}) {
    const nlohmann::json::json_pointer at(key);
    EXPECT_THAT(shown, HasSubstr(fmt::format("{} {} {}", label,
                                             report::percent(nlohmann::json::parse(before)[at].get<double>()),
                                             report::percent(lab_.results()[at].get<double>()))));
  }
}

TEST_F(RunReview, ARunWhoseDatabaseIsNotAllowedShowsAndRecordsNothing) {
  lab_.database = scratch_ / "elsewhere";
  lab_.expect_right_run();
  EXPECT_THAT(visitor_.get("/review", {{"run", "acme"}}).text, HasSubstr("lies outside the folders"));
  visitor_.post("/database/image", {{"run", "acme"}, {"path", test::Lab::image_name(1)}},
                {{"do", "exclude"}, {"by", "Li"}, {"why", "x"}, {"seen", "0"}});
  EXPECT_THAT(database::read_decisions(database::corrections_file(lab_.manifest())), IsEmpty());
}

}  // namespace
}  // namespace iriseval::workbench
