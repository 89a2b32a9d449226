#include "base/random.hpp"
#include "scores/analysis/score_lists.hpp"
#include "scores/files/export.hpp"
#include "scores/files/reading.hpp"

namespace iriseval::scorefiles {
namespace {

using testing::HasSubstr;

class Arrays : public testing::Test {
 protected:
  fs::path classes(const std::string& name, const std::vector<std::int32_t>& numbers) const {
    return folder.write(name, npy("<i4", fmt::format("({},)", numbers.size()), bytes_of(numbers)));
  }

  ScoreSet square(const std::vector<float>& cells) const {
    return read_scores({.matrix = folder.write("m.npy", npy("<f4", "(4, 4)", bytes_of(cells))),
                        .labels = classes("y.npy", {5, 5, 7, 7})},
                       {.jobs = 2});
  }

  test::Scratch folder;
};

TEST_F(Arrays, ASetAgainstItselfLosesItsDiagonalABlankTriangleAndImagesWithoutScores) {
  const ScoreSet whole = square({99, 9, 1, 2, 8, 99, 3, NAN, 1, 3, 99, 7, 2, 4, 6, 99});
  EXPECT_EQ(sorted(whole.genuine.scores), (Scores{6, 7, 8, 9}));
  EXPECT_EQ(impostors_of(whole), (Scores{kFailure, 1, 1, 2, 2, 3, 3, 4}));
  for (const float o : {0.0F, NAN}) {
    for (const ScoreSet& half : {square({o, 9, 1, 2, o, o, 3, 4, o, o, o, 7, o, o, o, o}),
                                 square({o, o, o, o, 9, o, o, o, 1, 3, o, o, 2, 4, 7, o})}) {
      EXPECT_EQ(sorted(half.genuine.scores), (Scores{7, 9}));
      EXPECT_EQ(impostors_of(half), (Scores{1, 2, 3, 4}));
    }
  }
  const ScoreSet three = square({NAN, 9, NAN, 2, 8, NAN, NAN, 4, NAN, NAN, NAN, NAN, 1, 3, NAN, NAN});
  EXPECT_EQ(impostors_of(three), (Scores{1, 2, 3, 4}));
  EXPECT_THAT(three.findings.back().text.en, HasSubstr("1 of the 4 images"));
}

TEST_F(Arrays, WithTwoListsOfLabelsEveryCellCountsAndRowsAreProbes) {
  for (const std::string& matrix :
       {npy("<f8", "(2, 3)", bytes_of(Scores{9, 1, 2, 3, 8, 7})),
        npy("<f8", "(2, 3)", bytes_of(Scores{9, 3, 1, 8, 2, 7}), true), std::string("9 1 2\n3 8 7\n"),
        std::string(",0,1,2\n0,9,1,2\n1,3,8,7\n")}) {
    const ScoreSet set = read_scores({.matrix = folder.write("m", matrix),
                                      .labels = folder.write("rows.txt", "0\n2\n"),
                                      .column_labels = classes("c.npy", {0, 1, 2})},
                                     {});
    EXPECT_EQ(sorted(set.genuine.scores), (Scores{7, 9}));
    EXPECT_EQ(impostors_of(set), (Scores{1, 2, 3, 8}));
    const auto found = analysis::measure_scores(set, {}, {.identification = true})
                           .accuracy.identification.value_or(results::Identification{});
    EXPECT_EQ(found.gallery, 3);
    EXPECT_EQ(found.cmc.at(0).hits, 1);
  }
}

TEST_F(Arrays, UnderTheSameIdsAFlatDiagonalIsOfImagesAgainstThemselves) {
  const fs::path ids = folder.write("ids.txt", "p\np\nq\n");
  const auto headed = [](const char* a, const char* b, const char* c) {
    return fmt::format(",p,p,q\np,{},0.7,0.1\np,0.6,{},-9999\nq,0.2,0.3,{}\n", a, b, c);
  };
  const auto by_labels = [&](const std::string& text) {
    return read_scores({.matrix = folder.write("m.csv", text), .labels = ids, .column_labels = ids}, {});
  };
  for (const std::string& text :
       {headed("1", "1", "1"), headed("0.9999999", "1", "1.0000001"), headed("nan", "nan", "nan")}) {
    EXPECT_EQ(sorted(read_table(text).genuine.scores), (Scores{0.6, 0.7})) << text;
    EXPECT_THAT(refusal([&] { by_labels(text); }), HasSubstr("as if each image met itself")) << text;
  }
  const std::string paired = headed("0.8", "0.81", "0.82");
  EXPECT_EQ(sorted(read_table(paired).genuine.scores), (Scores{0.6, 0.7, 0.8, 0.81, 0.82}));
  EXPECT_EQ(sorted(by_labels(paired).genuine.scores), (Scores{0.6, 0.7, 0.8, 0.81, 0.82}));
}

TEST_F(Arrays, TwoManifestsMayShareNamesButNoImage) {
  const auto manifest_in = [&](const std::string& name) {
    return folder.write(name + "/m.csv", "path,subject,eye\n../a.png,1,L\n../b.png,2,L\n");
  };
  Request request{.matrix = folder.write("m.txt", "9 1\n2 8\n"),
                  .labels = manifest_in("spring/lists"),
                  .column_labels = manifest_in("autumn/lists")};
  EXPECT_EQ(sorted(read_scores(request, {}).genuine.scores), (Scores{8, 9}));
  request.column_labels = manifest_in("spring/other");
  EXPECT_THAT(refusal([&] { read_scores(request, {}); }), HasSubstr("a.png\" is in both --labels"));
  request.of_copies = true;
  EXPECT_EQ(sorted(read_scores(request, {}).genuine.scores), (Scores{8, 9}));
}

TEST_F(Arrays, HeadingsThatNameImagesNeedTheManifest) {
  const char* text = ",a.png,b.png,c.png\na.png,1,0.9,0.1\nb.png,0.8,1,0.2\nc.png,0.1,0.3,1\n";
  EXPECT_THAT(refusal([&] { read_table(text); }), HasSubstr("--database MANIFEST"));
  const ScoreSet set = read_table(
      text, {.database = folder.write("m.csv", "path,subject,eye\nc.png,1,R\na.png,1,L\nb.png,1,L\n")});
  EXPECT_EQ(sorted(set.genuine.scores), (Scores{0.8, 0.9}));
  EXPECT_EQ(impostors_of(set), (Scores{0.1, 0.1, 0.2, 0.3}));
}

TEST_F(Arrays, AnImageAgainstItselfIsLeftOutWhereverItsHeadingsMeet) {
  const ScoreSet set =
      read_table(",a.png,b.png,c.png\nb.png,0.8,1,0.2\na.png,1,0.9,0.1\n",
                 {.database = folder.write("m.csv", "path,subject,eye\nc.png,1,R\na.png,1,L\nb.png,1,L\n")});
  EXPECT_EQ(sorted(set.genuine.scores), (Scores{0.8, 0.9}));
  EXPECT_EQ(impostors_of(set), (Scores{0.1, 0.2}));
  EXPECT_THAT(set.findings.back().text.en, HasSubstr("2 scores are of an image against itself"));
}

TEST_F(Arrays, ATitleIsPassedOverAndTotalsAreRefused) {
  EXPECT_EQ(impostors_of(read_table("Our scores,,\n,a,b\na,9,1\nb,2,8\n")), (Scores{1, 2}));
  EXPECT_THAT(refusal([&] { read_table(",a,b\na,9,1\nb,2,8\nTotal,11,9\n"); }),
              HasSubstr("sums up the rows"));
  EXPECT_THAT(refusal([&] { read_table(",a,b,合计\na,9,1,10\nb,2,8,10\n"); }),
              HasSubstr("sums up the others"));
}

TEST_F(Arrays, LabelsThatDoNotFitAreRefused) {
  const fs::path matrix = folder.write("m.txt", "1 2 3\n4 5 6\n");
  EXPECT_THAT(refusal([&] { read_scores({.matrix = matrix}, {}); }), HasSubstr("add --labels"));
  EXPECT_THAT(refusal([&] {
                read_scores({.matrix = matrix, .labels = classes("y.npy", {1, 1, 2})}, {});
              }),
              HasSubstr("3 entries for 2"));
  EXPECT_THAT(refusal([&] {
                read_scores({.matrix = matrix, .labels = classes("y.npy", {1, 2})}, {});
              }),
              HasSubstr("a second --labels"));
  EXPECT_THAT(refusal([&] {
                read_scores({.matrix = matrix, .labels = classes("y.npy", {-1, -1})}, {});
              }),
              HasSubstr("entry 1 is -1"));
  EXPECT_THAT(
      refusal([&] { read_scores({.matrix = matrix, .labels = folder.write("y.txt", "3\n-1\n")}, {}); }),
      HasSubstr("entry 2 is -1"));
}

// More rows than one tile has, in no order of classes.
class Embeddings : public Arrays {
 protected:
  static constexpr std::size_t kRows = 600;
  static constexpr std::size_t kLength = 7;

  Embeddings() {
    Random random(3);
    std::string manifest = "path,subject,eye\n";
    for (std::size_t row = 0; row < kRows; ++row) {
      eyes.push_back(random.below(60));
      manifest += fmt::format("{}.png,p{},{}\n", row, eyes.back() / 2, "LR"[eyes.back() % 2]);
      Random centre(eyes.back());
      for (std::size_t i = 0; i < kLength; ++i)
        vectors.push_back(static_cast<float>(1 + centre.normal() + random.normal() / 2));
    }
    request = {.embeddings = folder.write("x.npy", npy("<f4", "(600, 7)", bytes_of(vectors))),
               .labels = folder.write("m.csv", manifest)};
  }

  double score_of(std::size_t a, std::size_t b) const {
    double xy = 0, xx = 0, yy = 0;
    for (std::size_t i = 0; i < kLength; ++i) {
      const double x = vectors[a * kLength + i], y = vectors[b * kLength + i];
      xy += x * y;
      xx += x * x;
      yy += y * y;
    }
    return request.metric == Metric::cosine ? xy / std::sqrt(xx * yy) : std::sqrt(xx + yy - 2 * xy);
  }

  std::vector<std::size_t> eyes;
  std::vector<float> vectors;
  Request request;
};

TEST_F(Embeddings, EachUnorderedPairIsScoredOnceAndAlikeInEveryPass) {
  for (const Metric metric : {Metric::cosine, Metric::euclidean}) {
    request.metric = metric;
    const ScoreSet set = read_scores(request, {.jobs = 2});
    std::vector<int> seen(kRows * kRows);
    double worst = 0;
    std::size_t misplaced = 0;
    const auto check = [&](const metrics::Block& block, bool genuine) {
      for (std::size_t i = 0; i < block.scores.size(); ++i) {
        const std::size_t a = index_of(block.firsts[i]), b = index_of(block.seconds[i]);
        ++seen[std::min(a, b) * kRows + std::max(a, b)];
        if (a == b || (eyes[a] == eyes[b]) != genuine || !std::isfinite(block.scores[i])) ++misplaced;
        worst = std::max(worst, std::abs(block.scores[i] - score_of(a, b)));
      }
    };
    check(set.genuine.block(), true);
    metrics::read_all(*set.impostors, 1,
                      [&](const metrics::Block& block, unsigned /*worker*/) { check(block, false); });
    EXPECT_EQ(std::ranges::count(seen, 1), kRows * (kRows - 1) / 2);
    EXPECT_EQ(misplaced, 0);
    EXPECT_LT(worst, 2e-5);
    EXPECT_TRUE(impostors_of(set) == impostors_of(set));
  }
}

// The rows of a file are counted one by one, where these pairs are counted by a formula.
TEST_F(Embeddings, IntervalsAndBreakdownsAreThoseOfTheSamePairsAsRows) {
  const ScoreSet set = read_scores(request, {.jobs = 2});
  Draft draft(folder.path(), {});
  for (const ExportFormat format : {ExportFormat::bob_csv, ExportFormat::matrix}) {
    export_scores({set.trials(), true, ScoreDirection::similarity, set.images, set.names, set.order}, draft,
                  {format});
  }
  draft.commit();
  const results::Accuracy direct = analysis::measure_scores(set, {}, {.jobs = 2}).accuracy;
  const results::Accuracy as_rows =
      analysis::measure_scores(read_scores({.file = folder / "scores.csv"}, {}), {}, {}).accuracy;
  const auto far_of = [](const results::Accuracy& accuracy) {
    std::vector<results::Rate> rates{accuracy.operating_points.at(0).far};
    for (const results::Breakdown& breakdown : accuracy.breakdowns) {
      for (const results::Group& group : breakdown.groups) rates.push_back(group.far);
    }
    std::vector<std::tuple<std::uint64_t, std::uint64_t, double>> figures;
    figures.reserve(rates.size());
    for (const results::Rate& rate : rates)
      figures.emplace_back(rate.errors, rate.trials, rate.interval.value_or(results::Interval{}).high);
    return figures;
  };
  EXPECT_EQ(direct.people, 30);
  EXPECT_EQ(direct.eer, as_rows.eer);
  EXPECT_EQ(far_of(direct).size(), 5);
  EXPECT_EQ(far_of(direct), far_of(as_rows));

  const std::string matrix = read_file(folder / "scores.npy");
  EXPECT_THAT(matrix.substr(0, 128), HasSubstr("'<f4', 'fortran_order': False, 'shape': (600, 600"));
  std::vector<float> cells(kRows * kRows);
  ASSERT_EQ(matrix.copy(reinterpret_cast<char*>(cells.data()), cells.size() * sizeof(float), 128),
            matrix.size() - 128);
  EXPECT_TRUE(std::isnan(cells[5 * kRows + 5]));
  EXPECT_NEAR(cells[3 * kRows + 590], score_of(3, 590), 1e-6);
  EXPECT_EQ(cells[590 * kRows + 3], cells[3 * kRows + 590]);
}

TEST_F(Arrays, AnEmbeddingOfZerosOrNanFailsItsComparisons) {
  const ScoreSet set =
      read_scores({.embeddings = folder.write(
                       "x.npy", npy("<f8", "(4, 2)", bytes_of(Scores{1, 2, 0, NAN, 0, 0, 0, 1}), true)),
                   .labels = classes("y.npy", {0, 0, 1, 2})},
                  {});
  EXPECT_EQ(set.genuine.scores, Scores{1});
  EXPECT_EQ(impostors_of(set), Scores(5, kFailure));
}

}  // namespace
}  // namespace iriseval::scorefiles
