#include "settings/settings.hpp"

#include <gmock/gmock.h>

#include <set>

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

TEST_F(SettingsFiles, AShimMayBeNamedAsOnWindowsAndAnEmptyNameIsNoShim) {
  EXPECT_THAT(loaded(R"(shim.files = ['shims\a.dll', ""])").shims,
              testing::ElementsAre(testing::EndsWith("/shims/a.dll")));
}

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

TEST_F(SettingsFiles, OnlyTrueAttestsAndGroundsAloneDoNot) {
  const auto attested = loaded(
                            "[attestations]\ndevices = true\nimage_quality_grounds = 'seen'\nshim = "
                            "true\nshim_grounds = 'audit 7'")
                            .attested;
  EXPECT_EQ(attested.devices, Text{});
  EXPECT_FALSE(attested.image_quality);
  EXPECT_EQ(attested.shim, (Text{"audit 7", "audit 7"}));
  EXPECT_FALSE(loaded("attestations = {devices = false, devices_grounds = 'x'}").attested.devices);
}

TEST_F(SettingsFiles, ATextAsAnAttestationIsRefusedWithLinesThatCanBeTyped) {
  for (const std::string text : {R"("不符合")", R"("TODO")", R"("")", R"("true")", R"("a \"b\"\nc")",
                                 R"({ en = "a", zh = "甲" })", "2025-01-31"}) {
    const std::string lines = "    devices = true\n    devices_grounds = " + text + "\n";
    EXPECT_THAT(refusal("[attestations]\ndevices = " + text),
                AllOf(HasSubstr("0.toml:2: "), HasSubstr(lines)));
    EXPECT_TRUE(loaded("[attestations]\n" + lines).attested.devices) << text;
  }
}

TEST_F(SettingsFiles, AFolderOfTheEarlierReleaseKeepsWhatItsTextsAttestedAndNoMore) {
  const auto kept = [&](const std::string& text) { return load_kept(files({text})[0]); };
  const Settings old =
      kept("[attestations]\ndevices = 'report 1'\nshim = true\n[attestations.image_quality]\nzh = '目视'");
  for (const Settings& settings : {old, kept(old.toml), loaded(old.toml)}) {
    EXPECT_EQ(settings.attested.devices, verbatim("report 1"));
    EXPECT_EQ(settings.attested.image_quality, verbatim("目视"));
    EXPECT_EQ(settings.attested.shim, Text{});
  }
  for (const std::string denial : {"false", "No.", "N/A", "none", "否 ", "未知", "", "\u3000"})
    EXPECT_FALSE(kept("attestations.devices = '" + denial + "'").attested.devices) << denial;
  EXPECT_THROW(kept(load({}).toml + "attestations.devices = 'TODO'"), InputError);
}

TEST_F(SettingsFiles, DeepNestingOfAnyKindIsRefusedByLine) {
  const auto times = [](const std::string& part) {
    std::string text;
    for (int count = 0; count < 40'000; ++count) text += part;
    return text;
  };
  for (const std::string& line :
       {times("a.") + "a = 1", times("\"a\" . ") + "a = 1", times("'='.") + "a = 1", "[" + times("a.") + "a]",
        "[[" + times("a.") + "a]]", "a = " + times("["), "a = " + times("{a = "),
        "a = {" + times("a.") + "a = 1}", R"(a = {b = """x"""", )" + times("a.") + "a = 1}",
        R"(a = {b = '\', )" + times("a.") + "a = 1}"}) {
    EXPECT_THAT(refusal("# \"\n" + line), HasSubstr("0.toml:2: too many dots or brackets"))
        << line.substr(0, 20);
  }
  EXPECT_THAT(refusal(times("[[a]]\n")), HasSubstr("too many keys"));
  const std::string signs = times(".[{");
  EXPECT_EQ(loaded(fmt::format("# {0}\nlab.name = \"\\\"{0}\"\nlab.place = '''\n'{0}'''", signs))
                .paperwork.place.en,
            "'" + signs);
}

TEST_F(SettingsFiles, FailedValuesOutliveAnotherThresholdButNotAnotherVendor) {
  const Settings kept = revise(load({}), {}, {.failed_values = {"0.1", "-1", "-1"}});
  EXPECT_THAT(revise(kept, files({"measurement.threshold = 1"})).failed_values.values,
              testing::ElementsAre(-1, 0.1F));
  EXPECT_THAT(revise(kept, files({"measurement.failed_value = 'none'"})).failed_values.values,
              testing::IsEmpty());
  EXPECT_FALSE(for_another_vendor(kept).failed_values.given());
  for (const char* word : {"nan", "1e39", "-1x", "no"})
    EXPECT_THROW(revise(kept, {}, {.failed_values = {word}}), InputError) << word;
}

TEST_F(SettingsFiles, EachSettingThatBearsOnTheResultsDoesSoDifferentlyAndPaperworkDoesNot) {
  std::set<std::string> seen{digest_text(load({}))};
  for (const char* line : {"measurement.threshold = 1",
                           "measurement.threshold = 1.0000000000000002",
                           "measurement.failed_value = 1",
                           "measurement.failed_value = 'none'",
                           "annex.demographics = true",
                           "annex.identification = true",
                           "limits.rule = 'guarded'",
                           "limits.fte_percent = 1",
                           "limits.eer_percent = 1",
                           "limits.far_percent = 1",
                           "limits.frr_percent = 1",
                           "limits.generalised_frr_percent = 1",
                           "limits.enrol_ms = 1",
                           "limits.compare_us = 1",
                           "limits.frr_at_far = [{far_percent = 1, frr_percent = 1}]",
                           "limits.frr_at_far = [{far_percent = 1, frr_percent = 2}]",
                           "limits.frr_at_far = [{far_percent = 0.1, frr_percent = 1}]",
                           "attestations.devices = true",
                           "attestations.image_quality = true",
                           "attestations.shim = true",
                           "attestations = {shim = true, shim_grounds = 'a'}"}) {
    EXPECT_TRUE(seen.insert(digest_text(loaded(line))).second) << line;
  }
  EXPECT_EQ(digest_text(loaded("lab.name = 'L'\nreport.number = '7'")), digest_text(load({})));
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
                           "lab.name = “x"}) {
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
  EXPECT_EQ(again.codes.device("型号ａ.1"), 4);
  EXPECT_EQ(again.codes.device("型号 A.2"), 0xFF);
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

TEST_F(SettingsFiles, WhatAChineseKeyboardTypesMeansTheSameAsToml) {
  for (const auto& [typed, toml] : std::vector<std::pair<std::string, std::string>>{
           {"[codes.devices]\n设备A = 1\n设备（二）＝２", "[codes.devices]\n'设备A' = 1\n'设备（二）' = 2"},
           {"item.received = 2026 年 12 月 2 日", "item.received = 2026-12-02"},
           {"lab.name = 「甲」", "lab.name = '甲'"},
           {"codes.devices.设备A=1", "codes.devices.'设备A' = 1"},
           {"report.issued = 2026年12月20日 # 签发", "report.issued = 2026-12-20"},
           {"report.issued = ２０２６年1月5日\r\n", "report.issued = 2026-01-05"},
           {"［lab］ ＃ 注\nname　＝　“某“甲”中心 # \"1\" \\，＝”", "lab.name = '某“甲”中心 # \"1\" \\，＝'"},
           {"lab.name = ｛zh＝‘甲’，en＝“A's”｝", "lab.name = {zh = '甲', en = \"A's\"}"},
           {"measurement.failed_value = ［－１，０．５］", "measurement.failed_value = [-1, 0.5]"}}) {
    EXPECT_EQ(loaded(typed).toml, loaded(toml).toml) << typed;
  }
}

TEST_F(SettingsFiles, ProperStringsAndCommentsAreLeftAsTheyAre) {
  const std::string text = "“甲”，设备A＝［2026年12月20日］";
  for (const char* quotes : {"\"", "'", "\"\"\"", "\'\'\'"}) {
    const Settings settings = loaded(fmt::format("# “ don't\nlab.name = {0}{1}{0} # ”", quotes, text));
    EXPECT_EQ(settings.paperwork.lab_name.zh, text) << quotes;
  }
  EXPECT_EQ(loaded("report.issued = '2026年12月20日'").paperwork.issued.zh, "2026年12月20日");
}

TEST_F(SettingsFiles, ALineThatCannotBeReadIsShownWithWhatToType) {
  for (const auto& [line, advice] : std::vector<std::pair<std::string, std::string>>{
           {"name ＝ 某（甲）中心 # 名称", "name = \"某（甲）中心\""},
           {"name = \"某中心”", "name = \"某中心\""},
           {"name：某中心", "name = \"某中心\""},
           {"设备 A = 1", "\"设备 A\" = 1"},
           {"name = \"C:\\data\"", "name = \"C:\\\\data\""},
           {"issued = 2026/1/5", "issued = 2026-01-05"},
           {"issued = 2026年2月30日", "没有这个日期"},
           {"eer_percent = 0.5％", "eer_percent = 0.5"},
           {"threshold = 0，5", "小数点"},
           {"shim = 是", "shim = true"},
           {"shim = True", "shim = true"},
           {"name =", "没有填写"},
           {"place = 'b'", "已有同名"},
           {"[lab]", "已有同名"},
           {"【client】", "[lab]"},
           {"这是说明", "行首加 #"}}) {
    try {
      loaded(fmt::format("[lab]\r\nplace = 'a'\r\n{}\r\n", line));
      ADD_FAILURE() << line;
    } catch (const InputError& error) {
      EXPECT_THAT(error.place(), testing::EndsWith("0.toml:3"));
      EXPECT_THAT(error.text().zh, AllOf(HasSubstr(line + "\n"), HasSubstr(advice)));
    }
  }
  EXPECT_THAT(refusal("a = [1\n[lab]"), HasSubstr("is not closed"));
}

TEST_F(SettingsFiles, NotepadsEncodingsChangeNothing) {
  EXPECT_EQ(loaded("\xEF\xBB\xBF[lab]\r\nname = '检测中心'\r\n").paperwork.lab_name.zh, "检测中心");
  EXPECT_EQ(loaded("[lab]\r\nname = '\xBC\xEC\xB2\xE2\xD6\xD0\xD0\xC4'\r\n").paperwork.lab_name.zh,
            "检测中心");
}

}  // namespace
}  // namespace iriseval::settings
