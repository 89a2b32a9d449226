#include <map>

#include "database/manifest/manifest.hpp"
#include "database/synthesis/anatomy.hpp"
#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

// Eight people with three good images an eye. Image "5R2" is the third of person 5's right eye.
class AuditedDatabase : public testing::Test {
 protected:
  static constexpr std::uint64_t kSeed = 5;

  AuditedDatabase() {
    for (std::uint32_t eye = 0; eye < 16; ++eye) {
      const synthesis::Anatomy anatomy(kSeed, eye);
      for (std::uint32_t image = 0; image < 3; ++image) {
        add(fmt::format("{}{}{}", eye / 2, "LR"[eye % 2], image),
            fmt::format("00{},{}", eye / 2, "LR"[eye % 2]), synthesis::draw_eye(anatomy, kSeed, eye, image));
      }
    }
  }

  void add(const std::string& name, const std::string& label, const images::GreyImage& image) {
    scratch_.write(name + ".bmp", images::encode_bmp(image));
    labels_[name] = label;
  }

  images::GreyImage image(const std::string& name) const {
    return images::decode_file(scratch_ / (name + ".bmp"));
  }

  std::string manifest() const {
    std::string rows = "path,subject,eye\n";
    for (const auto& [name, label] : labels_) rows += fmt::format("{}.bmp,{}\n", name, label);
    return scratch_.write("db.csv", rows);
  }

  // "cause subjects" of each suspicion.
  std::vector<std::string> audit() {
    const Ended ended = run_iriseval({"db", "audit", manifest(), "--out", scratch_ / "audit"});
    found_ = nlohmann::json::parse(read_file(scratch_ / "audit/audit.json"));
    std::vector<std::string> lines;
    for (const auto& suspicion : found_["suspicions"]) {
      std::string& line = lines.emplace_back(suspicion["cause"]);
      for (const auto& subject : suspicion["subjects"]) line += ' ' + subject.get<std::string>();
      EXPECT_TRUE(fs::exists(scratch_ / "audit" / suspicion["pictures"].at(0).get<std::string>()));
    }
    EXPECT_EQ(ended.status, lines.empty() ? 0 : 1) << ended;
    return lines;
  }

  // Of person 0, whose right eye is under the second id only.
  void plant_second_id() {
    labels_["0L2"] = "042,L";
    for (const char* name : {"0R0", "0R1", "0R2"}) labels_[name] = "042,R";
  }

  Scratch scratch_;
  std::map<std::string, std::string> labels_;
  nlohmann::json found_;
};

TEST_F(AuditedDatabase, EachPlantedErrorIsFoundAndTheReadyMadeListMendsThemAll) {
  plant_second_id();
  std::swap(labels_["1L0"], labels_["1R0"]);
  labels_["2L1"] = "003,R";
  add("foreign", "004,L", synthesis::draw_eye(kSeed, 100, 0));
  add("twin", "005,L", image("5L0"));
  const images::GreyImage whole = image("5R1");
  images::GreyImage cropped{whole.width - 31, whole.height - 20};
  for (int y = 13; y < whole.height - 7; ++y) {
    for (int x = 20; x < whole.width - 11; ++x)
      cropped.pixels.push_back(whole.pixels[y * whole.width + x] / 4 * 3);
  }
  add("cropped", "005,R", cropped);
  add("frame", "006,L",
      synthesis::draw_both_eyes(synthesis::Anatomy(kSeed, 12), synthesis::Anatomy(kSeed, 13), kSeed, 6, 0));
  add("blank", "007,L", {64, 48, std::vector<std::uint8_t>(std::size_t{64} * 48, 90)});

  EXPECT_THAT(audit(), UnorderedElementsAre("one_person 000 042", "swapped_eyes 001", "stray 003 002",
                                            "stray 004", "copy 005", "two_eyes 006"));
  EXPECT_EQ(found_["suspicions"][0]["images"].dump(), R"(["0L2.bmp","0R0.bmp","0R1.bmp","0R2.bmp"])");
  EXPECT_EQ(found_["exact_copies"].dump(), R"([["5L0.bmp","twin.bmp"]])");
  EXPECT_EQ(found_["no_eye"].dump(), R"(["blank.bmp"])");
  EXPECT_EQ(found_["refusals"]["blank.bmp"]["reason"], "no_picture");

  const Ended accepted =
      run_iriseval({"db", "correct", manifest(), "--list", scratch_ / "audit", "--by", "Li"});
  ASSERT_EQ(accepted.status, 0) << accepted;
  const database::Manifest mended = database::read_database(manifest());
  EXPECT_EQ(mended.images.size(), 48);
  for (const database::Image& one : mended.images)
    EXPECT_EQ(mended.subject_of(one).id + "LR"[index_of(one.eye)], "00" + one.path.substr(0, 2));
  EXPECT_THAT(audit(), testing::IsEmpty());
}

// The labels of synthetic eyes are right, and two probes are drawn so badly that they match nothing.
TEST(Audit, ListsABadCaptureAsPoorEvenInASmallDatabase) {
  const Scratch scratch;
  ASSERT_EQ(run_iriseval({"db", "synth", "--subjects", "12", "--out", scratch / "db"}).status, 0);
  EXPECT_EQ(run_iriseval({"db", "audit", scratch / "db/manifest.csv", "--out", scratch / "out"}).status, 0);
  const auto found = nlohmann::json::parse(read_file(scratch / "out/audit.json"));
  EXPECT_EQ(found["suspicions"].size(), 0);
  EXPECT_EQ(found["poor"].dump(), R"(["S0005/L/5.bmp","S0007/L/5.bmp"])");
}

TEST_F(AuditedDatabase, ARunCountsItsOpenSuspicionsWithoutIdsUntilTheyAreDismissed) {
  plant_second_id();
  labels_["2L1"] = "003,R";
  const fs::path out = scratch_ / "run";
  const Ended ran = run_iriseval(sandboxed_if_possible(
      {"run", "--algorithm", "reference", "--database", manifest(), "--out", out, "--threshold", "0.43"}));
  ASSERT_EQ(ran.status, 0) << ran;
  const auto results = [&] { return nlohmann::json::parse(read_file(out / "results.json")); };
  EXPECT_EQ(results()["open_suspicions"], 2);
  // The stray against the three of its wrong eye, in both orders; and four pairs each for it and for 0L2 at
  // home.
  EXPECT_EQ(results()["headline"]["false_rejects"], 6);
  EXPECT_EQ(results()["headline"]["false_accepts"], 8);
  const nlohmann::json aside = results()["suspicions_set_aside"];
  EXPECT_EQ(aside["false_rejects"], 0);
  EXPECT_EQ(aside["false_accepts"], 0);
  EXPECT_EQ(aside["frr_detail"]["trials"], 16 * 6 - 8);
  EXPECT_THAT(
      read_file(out / "report.en.html"),
      AllOf(HasSubstr("not yet decided: 2. With the pairs in doubt set aside"), Not(HasSubstr("2L1.bmp"))));

  replace_file(out / "review/proposed.csv", read_file(out / "review/proposed.csv") + ",,\n");
  ASSERT_EQ(
      run_iriseval({"db", "correct", out, "--list", out, "--dismiss", "--by", "Li", "--why", "twins"}).status,
      0);
  ASSERT_EQ(run_iriseval({"report", out}).status, 0);
  EXPECT_EQ(results()["open_suspicions"], 0);
  EXPECT_EQ(results()["corrections"]["dismissed_suspicions"], 2);
  EXPECT_TRUE(fs::exists(out / "review/proposed.edited-1.csv"));
  EXPECT_THAT(audit(), testing::IsEmpty());
  EXPECT_EQ(found_["dismissed"].size(), 2);
}

}  // namespace
}  // namespace iriseval::test
