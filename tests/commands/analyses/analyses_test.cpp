#include "run/store/journal.hpp"
#include "support/lab.hpp"

namespace iriseval::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Each eye has three images: one to enrol under lamp A, and two probes under lamp <B>.
class Analyses : public testing::Test {
 protected:
  void write_manifest(const std::string& heading = "lamp") {
    lab.write_files();
    std::string rows = "path,subject,eye,role,holder," + heading + '\n';
    for (const Picture& picture : lab.pictures) {
      const bool first = picture.number % 3 == 0;
      rows +=
          fmt::format("{0},person{1},{2},{3},Zhang{1},{4}\n", Lab::image_name(picture.number),
                      picture.eye / 2, "LR"[picture.eye % 2], first ? "enrol" : "probe", first ? "A" : "<B>");
    }
    replace_file(lab.manifest(), rows);
  }
  void run() {
    write_manifest();
    lab.expect_right_run();
  }
  Ended report(Arguments options = {}) const {
    options.insert(options.begin(), {"report", lab.out});
    return run_iriseval(options);
  }
  std::string file(const std::string& name) const { return read_file(lab.out / name); }

  // "genuine,impostor,eer" of the pairs of numbers for which `holds`.
  std::string figures_where(const std::function<bool(int, int)>& holds) const {
    Oracle oracle;
    for (const Picture& a : lab.pictures) {
      for (const Picture& b : lab.pictures) {
        if (a.number != b.number && holds(a.number, b.number))
          (a.eye == b.eye ? oracle.genuine : oracle.impostor).push_back(scripted_similarity(&a, &b));
      }
    }
    return fmt::format("{},{},{}", oracle.genuine.size(), oracle.impostor.size(),
                       fmt::format("{}", oracle.eer().value()).substr(0, 12));
  }

  Lab lab{8, 3};
};

TEST_F(Analyses, ProtocolsStandBesideTheReportAndLastUntilTheyAreWithdrawn) {
  run();
  const std::string results = file("results.json"), page = file("report.en.html");
  std::string list;
  for (int a = 0; a < 20; ++a) {
    for (int b = 0; b < a; ++b) list += fmt::format("{} {}\n", Lab::image_name(a), Lab::image_name(b));
  }
  const fs::path pairs = lab.scratch().write("pairs.txt", list);
  expect_refused(report({"--by", "Lamp", "--enrol-probe", "--pairs", pairs}), {"Within <B>", "pairs.txt"}, 0);
  const auto as_the_oracle = AllOf(
      HasSubstr("Across values,8," +
                figures_where([](int a, int b) { return (a % 3 == 0) != (b % 3 == 0); })),
      HasSubstr("probe images,8," + figures_where([](int a, int b) { return a % 3 == 0 && b % 3 != 0; })),
      HasSubstr("pairs.txt,4," + figures_where([](int a, int b) { return a < 20 && b < a; })));
  EXPECT_THAT(file("protocols.csv"), as_the_oracle);
  EXPECT_THAT(file("protocols.zh.html"),
              AllOf(HasSubstr("&lt;B&gt;"), Not(HasSubstr("<B>")), Not(HasSubstr("person0"))));
  EXPECT_EQ(file("results.json"), results);
  EXPECT_EQ(file("report.en.html"), page);

  fs::remove(pairs);
  EXPECT_EQ(report({"--threshold", "45"}).status, 0);
  EXPECT_THAT(file("protocols.csv"), AllOf(as_the_oracle, HasSubstr(",45,")));
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 0);

  EXPECT_EQ(report({"--no-protocols"}).status, 0);
  EXPECT_EQ(report().status, 0);
  EXPECT_FALSE(fs::exists(lab.out / "protocols.csv") || fs::exists(lab.out / "protocols.en.html"));
}

TEST_F(Analyses, HalfAMatrixInAScoreFileIsSplitByTheManifestsColumns) {
  write_manifest();
  std::string rows = "image1,image2,score\n";
  for (const Picture& a : lab.pictures) {
    for (const Picture& b : std::span(lab.pictures).first(a.number))
      rows += fmt::format("{},{},{}\n", Lab::image_name(a.number), Lab::image_name(b.number),
                          scripted_similarity(&a, &b));
  }
  const Ended scored = run_iriseval(
      {"scores", lab.scratch().write("s.csv", rows), "--database", lab.manifest(), "--out", lab.out});
  ASSERT_EQ(scored.status, 0) << scored;
  expect_refused(report({"--by", "lamp", "--enrol-probe"}), {"Within A"}, 0);
  const std::string across =
      figures_where([](int a, int b) { return b < a && (a % 3 == 0) != (b % 3 == 0); });
  EXPECT_THAT(file("protocols.csv"),
              AllOf(HasSubstr("Across values,8," + across), HasSubstr("probe images,8," + across)));
}

TEST_F(Analyses, AnIssuedReportStaysIssued) {
  run();
  const fs::path paperwork = lab.scratch().write("paperwork.toml", R"(
lab = {name = "Lab", address = "Road"}
client.name = "Acme"
item = {name = "Matcher", received = 2020-01-02}
report = {number = "R-1", issued = 2999-01-02}
)");
  expect_refused(run_iriseval({"issue", lab.out, "--settings", paperwork}), {"R-1 is issued"}, 0);
  const std::string issued = file("issued.sha256");
  expect_refused(report({"--by", "lamp", "--quality"}), {"R-1 is issued", "Within A"}, 0);
  EXPECT_TRUE(fs::exists(lab.out / "review/discard.csv"));
  EXPECT_EQ(file("issued.sha256"), issued);
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 0);
}

TEST_F(Analyses, ColumnsListsAndCirclesStayWithTheirImagesAfterAnExclusion) {
  lab.add_to_script("outline", 1);
  run();
  const Ended excluded = run_iriseval({"db", "correct", lab.manifest(), "--by", "Li", "--why", "seen",
                                       "--image", Lab::image_name(1), "--exclude"});
  ASSERT_EQ(excluded.status, 0) << excluded;
  const fs::path pairs = lab.scratch().write("pairs.txt", "0.pgm 1.pgm\n3.pgm 4.pgm\n3.pgm 6.pgm\n");
  expect_refused(report({"--by", "lamp", "--pairs", pairs, "--quality"}), {"Within A"}, 0);
  EXPECT_THAT(file("protocols.csv"), AllOf(HasSubstr("pairs.txt,2,1,1,"),
                                           HasSubstr("Across values,8," + figures_where([](int a, int b) {
                                                       return a != 1 && b != 1 &&
                                                              (a % 3 == 0) != (b % 3 == 0);
                                                     }))));
  EXPECT_THAT(file("review/images.csv"), testing::ContainsRegex("images/10.pgm,[^\n]*,10,1,12,6,"));
}

TEST_F(Analyses, NamesReachNoFileAndALaterManifestAddsAColumnWithoutChangingTheDigest) {
  run();
  for (const fs::path& found : fs::recursive_directory_iterator(lab.out))
    EXPECT_FALSE(fs::is_regular_file(found) && read_file(found).find("Zhang") != std::string::npos) << found;
  expect_refused(report({"--by", "holder"}), {"--by holder", "it has lamp, eye, role"});

  const std::string digest = lab.results()["digest"];
  write_manifest("site");
  EXPECT_EQ(report({"--labels", lab.manifest()}).status, 0);
  expect_refused(report({"--by", "site"}), {"Within A"}, 0);
  EXPECT_EQ(lab.results()["digest"], digest);

  write_manifest("room");
  expect_refused(report({"--labels", lab.manifest()}), {"are left out", "--by site"}, 0);
  EXPECT_FALSE(fs::exists(lab.out / "protocols.csv"));
}

TEST_F(Analyses, WhatTheLibraryFoundIsKeptAsFarAsItsCallsSucceededAndDrawnIfItIsAShape) {
  lab.add_to_script("outline", 1);
  lab.spoil_image(4, DEED_ERROR, 0);
  lab.spoil_image(6, DEED_ERROR, 1);
  lab.spoil_image(8, DEED_ERROR, 2);
  run();
  const auto row_of = [&](int number) {
    const std::string table = file("review/images.csv");
    const std::size_t start = table.find(Lab::image_name(number));
    return table.substr(start, table.find('\n', start) - start);
  };
  EXPECT_THAT(row_of(10), HasSubstr(",10,1,12,6,3,4,1.5,10,4,3.5,"));
  EXPECT_THAT(row_of(11), HasSubstr(",11,1,12,6,,,,11,4,3.5,"));
  EXPECT_THAT(row_of(4), HasSubstr(",no,0,0,0,0,,,,,,,,,,,"));
  EXPECT_THAT(row_of(6), HasSubstr(",no,0,0,0,0,6,1,12,6,,,,,,,"));
  EXPECT_THAT(row_of(8), HasSubstr(",no,0,0,0,0,8,1,12,6,3,4,1.5,8,4,3.5,"));

  std::string drawn;
  for (const fs::path& found : fs::directory_iterator(lab.out / "review")) {
    if (found.extension() != ".svg") continue;
    EXPECT_THAT(file("review.zh.html"), HasSubstr(found.filename()));
    drawn += read_file(found);
  }
  EXPECT_THAT(drawn, AllOf(HasSubstr(R"(<circle cx="8" cy="4" r="3.5")"), Not(HasSubstr(R"("nan")"))));

  store::Records forged{.outlines = {{ImageId{10}}}};
  store::Journal::open(lab.out / "journal.sqlite").append(forged);
  EXPECT_EQ(run_iriseval({"verify", lab.out}).status, 1);
}

TEST_F(Analyses, QualityIsMeasuredOnlyOnRequestAndOnlyOnTheRunsOwnImages) {
  run();
  EXPECT_FALSE(fs::exists(lab.out / "review/discard.csv"));
  const fs::path image = lab.database / Lab::image_name(3);
  const std::string pixels = read_file(image);
  replace_file(image, read_file(lab.database / Lab::image_name(4)));
  expect_refused(report({"--quality"}), {"3.pgm", "changed since the run"});

  replace_file(image, pixels);
  EXPECT_EQ(report({"--quality"}).status, 0);
  const std::string discards = file("review/discard.csv");
  const auto headline = lab.results()["headline"];
  EXPECT_THAT(discards, HasSubstr(fmt::format("\nsharpness,0,0,{},{},96\n", headline["frr"].get<double>(),
                                              headline["false_rejects"].get<int>())));
  fs::remove_all(lab.database);
  EXPECT_EQ(report().status, 0);
  EXPECT_EQ(file("review/discard.csv"), discards);
}

TEST_F(Analyses, IdentificationPrintsItsResult) {
  run();
  int first = 0;
  for (const Picture& probe : lab.pictures) {
    const float mate = scripted_similarity(&lab.pictures[probe.number / 3 * 3], &probe);
    const auto rivals = std::ranges::count_if(lab.pictures, [&](const Picture& enrolled) {
      return enrolled.number % 3 == 0 && scripted_similarity(&enrolled, &probe) >= mate;
    });
    first += probe.number % 3 != 0 && rivals == 1 ? 1 : 0;
  }
  EXPECT_THAT(report({"--identification"}).out,
              AllOf(testing::ContainsRegex(fmt::format("Rank-1 [^\n]* {} / 32\n", first)),
                    HasSubstr("FNIR at FPIR 10%")));
}

}  // namespace
}  // namespace iriseval::test
