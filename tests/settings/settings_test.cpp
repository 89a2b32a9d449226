#include "settings/settings.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/scratch.hpp"

namespace iriseval::settings {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SettingsFiles : public testing::Test {
 protected:
  std::vector<fs::path> files(const std::vector<std::string>& texts) {
    std::vector<fs::path> paths;
    paths.reserve(texts.size());
    for (const auto& text : texts)
      paths.push_back(scratch_.write(fmt::format("{}.toml", paths.size()), text));
    return paths;
  }
  Settings loaded(const std::string& text) { return load(files({text})); }
  std::string refusal(const std::string& text) {
    try {
      loaded(text);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

 private:
  test::Scratch scratch_;
};

TEST_F(SettingsFiles, NoFilesGiveUnknownCodesNoLimitsAndBlankPaperwork) {
  const Settings settings = load({});
  EXPECT_EQ(settings.codes.owner, 0xFF);
  EXPECT_EQ(settings.codes.device("any"), 0xFF);
  EXPECT_FALSE(settings.limits.eer);
  EXPECT_FALSE(settings.attested.devices);
  EXPECT_EQ(settings.paperwork, results::Paperwork{});
}

TEST_F(SettingsFiles, TheJobsFileAddsToTheLabsAndWinsWhereBothSpeak) {
  const Settings settings = load(files({"lab = {name = 'L', place = 'here'}\ncodes.devices = {a = 1, b = 2}",
                                        "lab.place = 'there'\n[codes]\nowner = 7\ndevices.b = 3"}));
  EXPECT_EQ(settings.paperwork.lab_name.en, "L");
  EXPECT_EQ(settings.paperwork.place.zh, "there");
  EXPECT_EQ(settings.codes, (Codes{.owner = 7, .devices = {{"a", 1}, {"b", 3}}}));
}

TEST_F(SettingsFiles, ATextMayDifferByLanguageAndOneLanguageServesBoth) {
  const auto paperwork = loaded(
                             "[lab]\nname = {zh = '甲', en = 'A'}\naddress.zh = '乙'\n"
                             "[report]\nissued = 2025-03-04")
                             .paperwork;
  EXPECT_EQ(paperwork.lab_name, (Text{"A", "甲"}));
  EXPECT_EQ(paperwork.lab_address, (Text{"乙", "乙"}));
  EXPECT_EQ(paperwork.issued.en, "2025-03-04");
}

TEST_F(SettingsFiles, APercentageEqualsTheRateOfTheSameDecimal) {
  for (int errors = 1; errors < 100; ++errors) {
    EXPECT_EQ(loaded(fmt::format("limits.eer_percent = 0.{:02}", errors)).limits.eer, errors / 10000.0);
  }
}

TEST_F(SettingsFiles, OnlyTrueOrGroundsAttest) {
  const auto attested =
      loaded("[attestations]\ndevices = true\nimage_quality = ' '\nshim = 'audit 7'").attested;
  EXPECT_EQ(attested.devices, Text{});
  EXPECT_FALSE(attested.image_quality);
  EXPECT_EQ(attested.shim, (Text{"audit 7", "audit 7"}));
  EXPECT_FALSE(loaded("attestations.devices = false").attested.devices);
  EXPECT_FALSE(loaded("attestations.devices = '\u3000'").attested.devices);
  for (const std::string denial : {"false", "No.", "N/A", "none", "否 ", "未知"}) {
    EXPECT_FALSE(loaded("attestations.devices = '" + denial + "'").attested.devices) << denial;
  }
}

TEST_F(SettingsFiles, AllMistakesComeTogetherEachWithItsFileAndLine) {
  EXPECT_THAT(
      refusal("[lab]\nnmae = 'x'\n[codes]\nowner = 256\n[limits]\neer_percent = '1%'\n[labs]"),
      AllOf(HasSubstr("0.toml:2: lab.nmae is not a setting; lab takes: name,"),
            HasSubstr("0.toml:4: codes.owner is 256, but must be a whole number from 0 to 255"),
            HasSubstr("0.toml:6: limits.eer_percent is"), HasSubstr("0.toml:7: labs is not a setting")));
}

TEST_F(SettingsFiles, WrongValuesAreRefused) {
  for (const char* line : {"item.version = 2.10",
                           "lab = 1",
                           "lab.name.fr = 'x'",
                           "lab.name.zh = 1",
                           "measurement.threshold = nan",
                           "measurement.threshold = true",
                           "limits.fte_percent = 101",
                           "limits.eer = 0.01",
                           "limits.rule = 'soft'",
                           "limits.enrol_ms = 0",
                           "limits.frr_at_far = [{frr_percent = 1}]",
                           "limits.frr_at_far = [{far_percent = 1}]",
                           "limits.frr_at_far = [1]",
                           "limits.frr_at_far = [{far_percent = 0.5, frr_percent = 1}]",
                           "annex.demographics = 1",
                           "codes.owner = 1.0",
                           "codes.devices.a = -1",
                           "quality.sharpness = 3",
                           "quality.sharpness = {min = 2, max = 1}",
                           "quality.beauty.min = 1",
                           "lab.name = “x”"}) {
    EXPECT_THAT(refusal(fmt::format("\n{}\n", line)), HasSubstr("0.toml:2: ")) << line;
  }
}

TEST_F(SettingsFiles, TheCopyThatIsKeptReadsBackTheSame) {
  const Settings first = loaded(R"(
    client.name = "引号\" \\ \n\u001b'''"
    measurement.threshold = 0.30000001192092896
    quality.iris_radius = {min = 60}
    limits = {rule = "guarded", frr_at_far = [{far_percent = 1e-4, frr_percent = 2.5}]}
    codes.devices."型号 A.1" = 4)");
  const Settings again = loaded(first.toml);
  EXPECT_EQ(again.paperwork.client_name.zh, "引号\" \\ \n\x1b'''");
  EXPECT_EQ(again.threshold, 0.30000001192092896);
  EXPECT_EQ(again.quality.at("iris_radius").min, 60);
  EXPECT_EQ(again.limits.rule, results::DecisionRule::guarded);
  EXPECT_EQ(again.limits.frr_at_far.at(0).far, 1e-6);
  EXPECT_EQ(again.limits.frr_at_far.at(0).frr, 0.025);
  EXPECT_EQ(again.codes.device("型号 A.1"), 4);
}

TEST_F(SettingsFiles, RevisingKeepsOtherPaperworkButNotAnAttestationThatWasStruckOut) {
  const Settings kept =
      loaded("client = {name = 'C', address = 'A'}\nattestations.shim = true\nlimits.enrol_ms = 5");
  const Settings revised = revise(kept, files({"client.name = 'D'\n[attestations]\n# shim = true"}));
  EXPECT_EQ(revised.paperwork.client_name.en, "D");
  EXPECT_EQ(revised.paperwork.client_address.en, "A");
  EXPECT_EQ(revised.limits.enrol_ms, 5);
  EXPECT_FALSE(revised.attested.shim);
}

TEST_F(SettingsFiles, BareHeadingsKeepTheLimitsAndThresholdAndEmptyBracesRemoveThem) {
  const Settings kept = loaded("limits = {enrol_ms = 5, compare_us = 7}\nmeasurement.threshold = 0.5");
  const Settings unfilled = revise(kept, files({"[measurement]\n[limits]\n# enrol_ms = 9"}));
  EXPECT_EQ(unfilled.limits.enrol_ms, 5);
  EXPECT_EQ(unfilled.threshold, 0.5);

  const Settings replaced = revise(kept, files({"[limits]\nenrol_ms = 9"}));
  EXPECT_EQ(replaced.limits.enrol_ms, 9);
  EXPECT_FALSE(replaced.limits.compare_us);

  const Settings emptied = revise(kept, files({"[limits]", "limits = {}\nmeasurement = {}"}));
  EXPECT_FALSE(emptied.limits.enrol_ms);
  EXPECT_FALSE(emptied.threshold);
}

TEST_F(SettingsFiles, OptionsCountOverFilesAndAreKept) {
  const Settings revised = revise(loaded("annex.demographics = true"), files({"measurement.threshold = 1"}),
                                  {.threshold = 0.25, .identification = true});
  const Settings again = loaded(revised.toml);
  EXPECT_EQ(again.threshold, 0.25);
  EXPECT_TRUE(again.demographics && again.identification);
}

TEST_F(SettingsFiles, AnotherVendorGetsTheLabsSettingsAndNothingOfTheFirstVendors) {
  const Settings next = for_another_vendor(loaded(R"(
    lab.name = "L"
    limits.enrol_ms = 5
    codes = {owner = 1, algorithm_version = 2, devices.a = 3}
    attestations = {devices = true, shim = true}
    client.name = "first"
    item.name = "first"
    report = {number = "first", revision = 2}
    measurement.threshold = 1)"));
  EXPECT_EQ(next.paperwork, (results::Paperwork{.lab_name = {"L", "L"}}));
  EXPECT_EQ(next.codes, (Codes{.devices = {{"a", 3}}}));
  EXPECT_TRUE(next.limits.enrol_ms && next.attested.devices);
  EXPECT_FALSE(next.threshold || next.attested.shim);
  EXPECT_THAT(next.toml, Not(HasSubstr("first")));
}

TEST_F(SettingsFiles, NotepadsEncodingsChangeNothing) {
  EXPECT_EQ(loaded("\xEF\xBB\xBF[lab]\r\nname = '检测中心'\r\n").paperwork.lab_name.zh, "检测中心");
  EXPECT_EQ(loaded("[lab]\r\nname = '\xBC\xEC\xB2\xE2\xD6\xD0\xD0\xC4'\r\n").paperwork.lab_name.zh,
            "检测中心");
}

}  // namespace
}  // namespace iriseval::settings
