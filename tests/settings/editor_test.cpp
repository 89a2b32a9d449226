#include "settings/editor.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"
#include "settings/option_sets.hpp"
#include "settings/settings.hpp"
#include "support/scratch.hpp"

namespace iriseval::settings {
namespace {

TEST(Editor, AnyTypedTextComesBackFromTheSavedFileAsItWas) {
  const std::vector<std::string> pieces{"\"",  "'",      "\\",    "\n", "#",  "“甲”", "＝",
                                        "'''", "\"\"\"", "[lab]", "x",  "\t", " ",    "\u2028"};
  std::mt19937 random(1);
  const test::Scratch scratch;
  const fs::path file = scratch / "lab.toml";
  for (int trial = 0; trial < 200; ++trial) {
    std::string typed = "a";
    for (int piece = 0; piece < 5; ++piece) typed += pieces[random() % pieces.size()];
    Editor editor = Editor::of_text("");
    editor.set("lab.name", Holds::text, typed);

    editor.set("codes.devices." + typed, Holds::number, "7");
    scratch.write("lab.toml", editor.text());
    const Settings loaded = load(std::span(&file, 1));
    ASSERT_EQ(loaded.paperwork.lab_name, verbatim(typed));
    ASSERT_EQ(loaded.codes.device(typed), 7) << typed;
    ASSERT_EQ(load_kept(scratch.write("settings.toml", loaded.toml)).codes, loaded.codes) << typed;
  }
}

TEST(Editor, NumbersKeepTheirDecimalsAndAWrongOneChangesNothing) {
  Editor editor = Editor::of_text("limits.frr_at_far = [{far_percent = 0.0001, frr_percent = 5}]");
  editor.set("limits.eer_percent", Holds::number, "０.07 %");
  editor.set("limits.frr_at_far.0.01", Holds::number, "2");
  editor.set("measurement.threshold", Holds::number, "0.1234567890123");
  for (const char* wrong : {"101", "1,5", "nan", "1e999", "-1"})
    EXPECT_THROW(editor.set("limits.eer_percent", Holds::number, wrong), InputError) << wrong;
  EXPECT_THROW(editor.set("measurement.threshold", Holds::number, "50%"), InputError);
  EXPECT_EQ(editor.get("limits.eer_percent"), "0.07");
  EXPECT_EQ(editor.get("limits.frr_at_far.0.0001"), "5");

  const test::Scratch scratch;
  const Settings loaded = load(std::vector{scratch.write("job.toml", editor.text())});
  EXPECT_EQ(loaded.limits.eer, 0.0007);
  EXPECT_EQ(loaded.threshold, 0.1234567890123);
  ASSERT_EQ(loaded.limits.frr_at_far.size(), 2);
  EXPECT_EQ(loaded.limits.frr_at_far[1].far, 1e-4);
  EXPECT_EQ(loaded.limits.frr_at_far[1].frr, 0.02);
}

TEST(OptionSets, AreReadAsAChineseKeyboardTypesThem) {
  const test::Scratch scratch;
  const auto sets =
      read_option_sets(scratch.write("stations.toml",
                                     "［二号机］\non ＝ “ssh b iriseval-station”\nallow-network = false\nenv "
                                     "= ['A=1', 'B=2']\nno-sandbox = true\ntimeout = 1.5\n"));
  ASSERT_EQ(sets.size(), 1);
  EXPECT_EQ(sets[0].name, "二号机");
  std::vector<std::string> typed;
  for (const auto& option : sets[0].options) typed.push_back(option.name + " " + option.value);
  EXPECT_THAT(typed, testing::UnorderedElementsAre("--on ssh b iriseval-station", "--env A=1", "--env B=2",
                                                   "--no-sandbox ", "--timeout 1.5"));
  EXPECT_THROW(read_option_sets(scratch.write("bare.toml", "on = 'x'")), InputError);
}

}  // namespace
}  // namespace iriseval::settings
