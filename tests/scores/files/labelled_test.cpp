#include "base/random.hpp"
#include "scores/analysis/score_lists.hpp"
#include "scores/files/reading.hpp"

namespace iriseval::scorefiles {
namespace {

void expect_example(const ScoreSet& set) {
  EXPECT_EQ(sorted(set.genuine.scores), (Scores{7, 9}));
  EXPECT_EQ(impostors_of(set), (Scores{2, 3}));
}

TEST(Labelled, EveryLayoutGivesTheSameScores) {
  for (const char* text : {
           "1 9\n-1 2\n1 7\n-1 3\n",
           "1,9\n0,2\n1,7\n0,3",
           "1.0e+00\t9\r\n0.0e+00\t2\r\n+1\t7\r\n0\t3\r\n",
           "Genuine 9\nimpostor 2\n# note\nTRUE 7\nnon-target 3\n",
           "9 target\n2 nontarget\n7 target\n3 nontarget\n",
           "y;s\ngenuine;9\nimpostor;2\ngenuine;7\nimpostor;3\n",
           "9 x y target\n2 x z nontarget\n7 z w target\n3 y z nontarget\n",
           "x.png x.png 1 gen\nx.png y.png 9 gen\nx.png z.png 2 imp\nz.png w.png 7 gen\ny.png z.png 3 imp\n",
           "subject1,subject2,score,match\n#1,#1,9,1\n#1,#2,2,0\n#2,#2,7,0\n#2,#1,3,0\n",
           "Score,Is Genuine,note\n9,yes,a; b\n2,no,odd\n7,yes,\n3,no,\n",
           "标签,分数\n1,9\n0,2\n1,7\n0,3\n",
           "a a p 9\na b q 2\nb b q 7\nb a p 3\n",
           "a m a p 9\na m b q 2\nb n b q 7\nb n a p 3\n",
           "claimed_id real_id test_label score\na a p 9\na b q 2\nb b q 7\nb a p 3\n",
           "probe_subject_id,score,bio_ref_subject_id,attack_type\na,9,a,\nb,2,a,\nb,7,b,\na,3,b,\na,8,a,x\n",
           "subject1,eye1,subject2,eye2,similarity\na,L,a,left,9\na,L,a,R,2\nb,R,b,R,7\nb,L,a,L,3\n",
           "id1,id2,label,score\nx.png,y.png,1,9\nx.png,z.png,0,2\nz.png,w.png,1,7\ny.png,z.png,0,3\n",
       }) {
    SCOPED_TRACE(text);
    expect_example(read_table(text));
  }
}

TEST(Labelled, RowsThatFollowAPatternOrBreakItAreSortedAlike) {
  // Some names are the start of others, and some rows are missing, quoted or spaced differently.
  const std::vector<std::string> names{"1", "11", "1x", "2", "21"};
  for (const auto& [header, row] : {std::pair<std::string, std::string>{"", "{0} {1} p {2}{3}\n"},
                                    {"probe_subject,n,ref_subject,score\n", "{1},{1},{0},{2}{3}\r\n"}}) {
    Random random(5);
    std::string text = header;
    Scores genuine, impostor;
    for (int line = 0; line < 60'000; ++line) {
      if (random.below(20) == 0) continue;
      const std::string& reference = names[line / 5 % 5];
      const std::string& probe = names[random.below(20) == 0 ? random.below(5) : line % 5];
      (reference == probe ? genuine : impostor).push_back(line + 0.5);
      text += fmt::format(fmt::runtime(row), random.below(30) == 0 ? '"' + reference + '"' : reference,
                          random.below(30) == 0 ? ' ' + probe : probe, random.below(30) == 0 ? " " : "",
                          line + 0.5);
    }
    const ScoreSet set = read_table(text, {}, {.jobs = 2});
    EXPECT_EQ(sorted(set.genuine.scores), genuine);
    EXPECT_EQ(impostors_of(set), impostor);
    EXPECT_EQ(set.people.value_or(metrics::People{}).count, 5);
  }
}

TEST(Labelled, ColumnsThatMayNameImagesAreSaidToBeTakenForSubjects) {
  EXPECT_THAT(read_table("id1,id2,score\na,a,9\na,b,2\n").findings.at(0).text.en,
              testing::HasSubstr("taken to name subjects"));
  EXPECT_THAT(read_table("subject1,subject2,score\na,a,9\na,b,2\n").findings.at(0).text.en,
              testing::Not(testing::HasSubstr("taken")));
}

TEST(Labelled, OptionsNameAnyColumnAndLabel) {
  expect_example(read_table("k,v,score\nG,9,0\nI,2,0\nG,7,0\nI,3,0\n",
                            {.columns = {"label=k", "score=v"}, .label_words = {"G", "I"}}));
  expect_example(
      read_table("x,y,v\na,a,9\na,b,2\nb,b,7\nb,a,3\n", {.columns = {"reference=x", "probe=y", "score=v"}}));
}

TEST(Labelled, WhatIsAmbiguousIsRefusedWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 0.9\n0 0.1\n2 0.5\n", "table.txt:3: the label \"2\" is not known"},
      {"1 0.9\n0 0.1\n-1 0.5\n", "table.txt:3: the labels 0 and -1 both occur"},
      {"1 0.9\n0 0.1\n0 0.2 0.3\n", "table.txt:3: \"0 0.2 0.3\" has 3 columns"},
      {"1 0.9\n0 0.1\n0 ", "table.txt:3: \"0 \" has 1 column"},
      {"1 0,9\n0 0,1\n", "table.txt:1: in \"1 0,9\" the last comma may be a decimal comma"},
      {"1,0,9\n0,0,1\n", "decimal comma"},
      {"label,score\n1,0,9\n0,0,1\n", "decimal comma"},
      {"0,053\n1,000\n", "decimal comma"},
      {"0.9\n0.1\n", "--genuine and --impostor"},
      {"1 2 0.9\n1 1 0.1\n", "--column reference=1 --column probe=2"},
      {"x,y,z,score\na,a,p,0.9\na,b,q,0.1\n", "table.txt:1: nothing says which pairs are genuine"},
      {"label,raw_score,norm_score\n1,1.5,2.5\n", "choose with --column score=NAME"},
      {"ref_subject,probe_subject,label,score\na,a,0,0.1\na,b,1,0.9\n",
       "table.txt:3: the pair is genuine, but"},
      {"ref_subject,probe_subject,score\na,a,0.9\n,,0.1\n", "table.txt:3: column 1 is empty"},
      {"ref_subject,probe_subject,score\n001,001,0.9\n001,2,0.1\n1,001,0.8\n",
       "table.txt:4: subject \"1\" looks like \"001\" on line 2"},
      {"a a p 0.9\n2-Jan a p 0.1\n", "table.txt:2: subject \"2-Jan\" is a date"},
      {"a b 0.9 1\na c 0.1 0\n", "--column label=4"},
      {"a a 57 0\na b 12 0\n", "--database MANIFEST"},
      {"a a 0 0.0\na b 0 0.4\na c 3 0.5\n", "--database MANIFEST"},
      {"probe,gallery,score\na.png,a.png,1\na.png,b.png,0.5\n", "--database MANIFEST"},
      {"id1,id2,score\na,a,1\na,b,0.5\nb,b,0.9999999\n", "seem to name images"},
      {"a a ok 0.0\na b ok 0.4\nb b ok 0.0\n", "seem to name images"},
      {"score,decision\n0.9,1\n0.1,0\n", "--column label=NUMBER"},
      {"a b 0.9 yes\na c 0.1 no\n", "exactly a cut of the score"},
      {"1 0.9\n1 0.8\n", "no impostor comparison"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(refusal([&] { read_table(entry.first); }), testing::HasSubstr(entry.second));
  }
}

TEST(Labelled, AFileWithEveryPairInBothOrdersIsKnownAsSuch) {
  const std::string one_way = "ref_subject,ref_image,probe_subject,probe_image,score\na,1,a,2,9\na,1,b,1,2\n";
  EXPECT_FALSE(read_table(one_way).people.value_or(metrics::People{}).both_orders);
  EXPECT_TRUE(read_table(one_way + "a,2,a,1,8\nb,1,a,1,2\n").people.value_or(metrics::People{}).both_orders);
}

TEST(Labelled, RankOneIsTheSameFromHalfAMatrixAndNoImageFindsItself) {
  // Images 2k and 2k + 1 are mates, with a score of 5. Only 0 and 5 have a better match: each other.
  for (const bool half : {false, true}) {
    std::string text = "subject1,image1,subject2,image2,score\n";
    for (int a = 0; a < 6; ++a) {
      for (int b = half ? a : 0; b < 6; ++b) {
        text += fmt::format("s{},i{},s{},i{},{}\n", a / 2, a, b / 2, b,
                            a == b                     ? 9
                            : a / 2 == b / 2           ? 5
                            : a + b == 5 && a * b == 0 ? 6
                                                       : 1);
      }
    }
    const auto found = analysis::measure_scores(read_table(text), {}, {.identification = true})
                           .accuracy.identification.value_or(results::Identification{});
    EXPECT_EQ(found.mated_searches, 6);
    EXPECT_EQ(found.cmc.at(0).hits, 4);
  }
}

TEST(Labelled, ADistanceWhoseGenuineScoresAreHigherIsRefused) {
  const char* text = "distance,label\n0.1,0\n0.2,0\n0.5,1\n0.6,1\n0.7,1\n";
  EXPECT_THAT(refusal([&] { analysis::measure_scores(read_table(text), {}, {}); }),
              testing::HasSubstr("--genuine-label 0 --impostor-label 1"));
  EXPECT_EQ(
      analysis::measure_scores(read_table(text, {.label_words = {"0", "1"}}), {}, {}).accuracy.direction,
      ScoreDirection::distance);
}

TEST(Labelled, AManifestsImageIsFoundByPathNameOrStemUnlessTwoShareIt) {
  const test::Scratch folder;
  const Request request{
      .database = folder.write(
          "m.csv", "path,subject,eye\n1/L/a.png,1,L\n1/L/x.png,1,L\n1/R/x.png,1,R\n2/L/7.png,2,L\n")};
  expect_example(
      read_table("9 a L/x\n2 a.bmp 1/R/x.png\n7 D:\\data\\1\\L\\x.png codes/a.npy\n3 7 a\n1 a a.png\n",
                 {.database = request.database, .columns = {"score=1"}}));
  EXPECT_THAT(refusal([&] { read_table("a 7.png 0.5\na x 0.5\n", request); }),
              testing::HasSubstr("table.txt:2: \"x\" could be"));
  EXPECT_THAT(refusal([&] { read_table("a b 0.5\n", request); }),
              testing::HasSubstr("table.txt:1: \"b\" is no image"));
}

TEST(Labelled, TrialsAreMatchedByNamesOrRowForRowAndNoneMayLackAScore) {
  const test::Scratch folder;
  const auto with = [&](const char* trials) { return Request{.trials = folder.write("trials.txt", trials)}; };
  const char* scores = "9 a b\n2 a c\n7 c d\n3 b d\n";
  expect_example(read_table(scores, with("0 b d\n1 b a\n0 a c\n1 c d\n")));
  expect_example(
      read_table(scores + std::string("5 a d\n"), with("enrol,test,target\na,b,1\na,c,0\nc,d,1\nb,d,0\n")));
  expect_example(read_table("9\n2\n7\n3\n", with("a b target\na c nontarget\nc d target\nb d nontarget\n")));
  expect_example(read_table(
      scores,
      with("Our "
           "trials\nenrol,test,label,note\na,b,target,x\na,c,nontarget,x\nc,d,target,x\nb,d,nontarget,x\n")));
  // A trial that was scored in both orders counts once, in its own.
  expect_example(
      read_table("8 b a\n" + std::string(scores) + "1 c a\n", with("1 a b\n0 a c\n1 d c\n0 b d\n")));
  expect_example(
      read_table("9\n2\n10\n7\n3\n",
                 with("1 a.png b.png\n0 a.png c.png\n1 a.png a.png\n1 c.png d.png\n0 b.png d.png\n")));
  expect_example(read_table(scores, with("label\n1\n0\n1\n0\n")));
  EXPECT_THAT(refusal([&] { read_table(scores, with("1 a b\n0 a c\n0 a e\n")); }),
              testing::HasSubstr("trials.txt:3:"));
  EXPECT_THAT(refusal([&] { read_table("9\n2\n7\n", with("1\n0\n")); }), testing::HasSubstr("table.txt:3:"));
}

TEST(Labelled, ColumnsThatDescribeBothImagesGiveBreakdowns) {
  const ScoreSet set = read_table(
      "ref_subject,ref_gender,probe_subject,probe_gender,ref_age,score\n"
      "a,f,a,female,30,9\na,f,a,f,30,4\nb,m,b,m,30,9\na,f,c,f,30,6\na,f,b,m,30,6\nd,x,b,m,30,1\n",
      {}, {.demographics = true});
  EXPECT_THAT(set.findings.at(1).text.en, testing::HasSubstr("values of sex"));
  const auto found =
      analysis::measure_scores(set, {}, {.threshold = 5, .demographics = true}).accuracy.breakdowns;
  ASSERT_EQ(found.size(), 1);
  const results::Group& women = found[0].groups.at(1);
  EXPECT_EQ(women.frr.value(), 0.5);
  EXPECT_EQ(women.far.errors, 1);
  EXPECT_EQ(women.far.trials, 1);
}

TEST(Labelled, TheFalsePositiveRateIsOverTheSearchesWithNoMate) {
  // Probes p, q and r have mates, and r's comes second. Of the strangers' probes s and t, one scores high.
  const ScoreSet set =
      read_table("a a p 9\nb a p 1\na b q 1\nb b q 9\na b r 8\nb b r 7\na x s 9\nb x s 1\na y t 1\nb y t 1\n",
                 {}, {.identification = true});
  const auto found = analysis::measure_scores(set, {}, {.identification = true})
                         .accuracy.identification.value_or(results::Identification{});
  EXPECT_EQ(found.gallery, 2);
  EXPECT_EQ(found.mated_searches, 3);
  EXPECT_EQ(found.non_mated_searches, 2);
  EXPECT_THAT(found.det, testing::Contains(results::DetPoint{9, 1, 1}));
  EXPECT_EQ(found.cmc.at(0).hits, 2);
  EXPECT_EQ(found.cmc.at(1).hits, 3);
}

}  // namespace
}  // namespace iriseval::scorefiles
