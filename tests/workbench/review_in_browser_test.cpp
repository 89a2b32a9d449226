#include <gmock/gmock.h>

#include "workbench/browser.hpp"
#include "workbench/planted.hpp"
#include "workbench/served.hpp"

namespace iriseval::workbench {
namespace {

using testing::HasSubstr;

class ReviewInBrowser : public testing::Test {
 protected:
  void SetUp() override {
    if (!Browser::is_installed()) GTEST_SKIP() << "needs chromium";
    make_folders(scratch_ / "given");
    served_.emplace(scratch_ / "workspace", test::Arguments{"--folder", scratch_ / "given"});
    browser_.emplace(served_->address());
  }

  void go_to(const std::string& path) { browser_->open("http://" + served_->host() + path); }

  // Every picture has come, and none is broken.
  void look(const std::string& name) {
    browser_->text();
    EXPECT_EQ(browser_->evaluate("Promise.all([...document.images].map(one => (one.loading = 'eager', "
                                 "one.decode()))).then(() => true, () => false)"),
              true)
        << name;
    browser_->look(name);
  }

  test::Scratch scratch_;
  std::optional<Served> served_;
  std::optional<Browser> browser_;
};

TEST_F(ReviewInBrowser, AFolderAndASheetBecomeADatabaseWithoutTypingAPattern) {
  const Planted planted(scratch_);
  for (const char* name : {"1L0", "1R0", "2L0", "2R0", "3L0", "3L1", "3R1", "4L1"}) {
    scratch_.write(
        fmt::format("given/captures/{}/00{}/{}/1.bmp", name[2] == '0' ? "north" : "south", name[0], name[1]),
        read_file(planted.manifest().parent_path() / (std::string(name) + ".bmp")));
  }
  Browser& browser = *browser_;
  browser.click("Databases");
  browser.click("Import a folder");
  browser.fill("folder", scratch_ / "given/captures");
  browser.fill("people",
               scratch_.write("given/people.csv",
                              "编号,性别,年龄,民族\n1,男,30,汉\n2,女,70,汉\n3,女,9,回\n4,男,41,汉\n"));
  browser.press("Enter");
  browser.click("Read it so");
  browser.wait_for("How the sheet is read");
  look("import");
  browser.click("Import");
  browser.wait_for("4 people, 8 images");
  EXPECT_THAT(browser.text(), HasSubstr("north: 5; south: 3"));
  browser.click("Measure");
  browser.wait_for("Below the limits");
  look("database");
  browser.click("Browse");
  browser.fill("words", "003");
  browser.press("Enter");
  browser.wait_for("3 images");
  look("images");
}

TEST_F(ReviewInBrowser, ARunsSuspicionsAreDecidedByKeyAndTheirEffectIsShown) {
  const Planted planted(scratch_);
  ASSERT_EQ(planted.run().status, 0);
  Browser& browser = *browser_;
  go_to("/review?run=first");
  browser.wait_for("People\t7\t7\t6");
  look("suspicion");
  const std::string width = "document.querySelector('.pane img').clientWidth";
  const int whole = browser.evaluate(width);
  browser.press("+");
  EXPECT_GT(browser.evaluate(width), 1.8 * whole);

  browser.press("a");  // it waits for a name
  browser.fill("by", "Li");
  browser.press("Enter");
  browser.wait_for("2 of 2: Stray images");
  browser.wait_for("People\t7\t6\t6");
  browser.press("r");
  browser.press("x");
  browser.press("Enter");  // decides nothing by itself
  EXPECT_EQ(planted.decisions().size(), 1);
  browser.press("d");
  browser.wait_for("Li: x");
  browser.press("u");
  browser.wait_for("Recorded: Undo no. 2");
  browser.press("a");
  browser.click("Update the report");
  browser.wait_for("The scores point to no label error");
  EXPECT_EQ(planted.decisions().back(), "Label 2L1.bmp as subject 002, left eye; Li");

  browser.click("Failed or poor images, and copies (2)");
  browser.wait_for("twin.bmp");
  look("failed");
  browser.click("Exact copy");
  browser.wait_for("5L0.bmp");
  look("pair");
}

}  // namespace
}  // namespace iriseval::workbench
