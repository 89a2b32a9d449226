#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "documents/paper/files.hpp"
#include "documents/paper/package.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/samples.hpp"
#include "support/command_line.hpp"

namespace iriseval::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Without white space, which a PDF does not keep.
std::vector<std::string> pages_of(const fs::path& pdf) {
  std::vector<std::string> pages(1);
  const std::string text = paper::text_of_pdf(pdf).value();
  for (const char c : text) {
    if (c == '\f')
      pages.emplace_back();
    else if (c != ' ' && c != '\n')
      pages.back() += c;
  }
  pages.pop_back();
  return pages;
}

// A paragraph ends with "|".
std::string words_in(pugi::xml_node node) {
  std::string words;
  for (const pugi::xml_node child : node.children()) words += words_in(child);
  const std::string_view name = node.name();
  return words + (name == "w:t"         ? node.child_value()
                  : name == "w:p"       ? "|"
                  : name == "w:br"      ? "\n"
                  : name == "w:tbl"     ? "[table]"
                  : name == "w:drawing" ? "[picture]"
                                        : "");
}

std::string words_of(const std::string& xml) {
  pugi::xml_document part;
  EXPECT_TRUE(part.load_string(xml.c_str(), pugi::parse_default | pugi::parse_ws_pcdata));
  return words_in(part.root());
}

class Paper : public testing::Test {
 protected:
  Paper() { results_.paperwork.number = {"R\"7", "检字7号"}; }

  void write(const paper::Formats& formats) const {
    Document document = report_on(results_);
    document.draft = draft_;
    Draft draft(folder_.path(), {});
    paper::write_document(document, formats, draft);
    draft.commit();
  }

  // Fills a form with this body and header, which are runs, and returns the parts of the English file.
  paper::Package filled(const std::string& body, const std::string& header = "") const {
    const auto part = [](const char* root, const std::string& content) {
      return fmt::format(
          R"(<w:{0} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{1}</w:{0}>)",
          root, content);
    };
    paper::Package form = paper::read_package(example_);
    form["word/document.xml"] = part("document", "<w:body><w:p>" + body + "</w:p></w:body>");
    form["word/header1.xml"] = part("hdr", "<w:p>" + header + "</w:p>");
    write({.form = folder_.write("form.docx", paper::zipped(form))});
    return paper::read_package(folder_ / "report.en.docx");
  }

  static std::string run(std::string_view text) { return fmt::format("<w:r><w:t>{}</w:t></w:r>", text); }

  void expect_a_report(const std::vector<std::string>& pages) const {
    ASSERT_GT(pages.size(), 6);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      EXPECT_THAT(pages[i],
                  AllOf(HasSubstr("检字7号"), HasSubstr("草稿"), HasSubstr(fmt::format("第{}页", i + 1)),
                        HasSubstr(fmt::format("共{}页", pages.size()))));
    }
    EXPECT_THAT(pages[0], AllOf(HasSubstr("检测报告"), HasSubstr("委托单位"), HasSubstr("检测类别")));
    EXPECT_THAT(pages[1], AllOf(HasSubstr("声明"), HasSubstr("骑缝章")));
    EXPECT_THAT(pages[2], AllOf(HasSubstr("检测结论"), HasSubstr("检验检测专用章"), HasSubstr("主检"),
                                HasSubstr("批准")));
    EXPECT_THAT(pages[3], AllOf(HasSubstr("环境条件"), HasSubstr("技术要求"), HasSubstr("单项判定"),
                                HasSubstr("2.50%")));
    EXPECT_THAT(pages.back(), HasSubstr("报告结束"));
  }

  const fs::path example_ = test::source_folder() / "docs/example-form.docx";
  test::Scratch folder_;
  results::Results results_ = samples::run();
  bool draft_ = true;
};

TEST_F(Paper, ThePdfIsATestReportWhoseEveryPageHasItsNumberAndTheDraftMark) {
  write({.html = true, .pdf = true});
  expect_a_report(pages_of(folder_ / "report.zh.pdf"));
  EXPECT_THAT(test::run_program({"/usr/bin/env", "pdfinfo", folder_ / "report.zh.pdf"}).out,
              HasSubstr("(A4)"));
  EXPECT_TRUE(paper::is_print_of(folder_ / "report.zh.pdf", folder_ / "report.zh.html"));
  EXPECT_FALSE(paper::is_print_of(folder_ / "report.zh.pdf", folder_ / "report.en.html"));
}

TEST_F(Paper, ACellThatIsLongerThanAPageLosesNoLine) {
  for (int line = 0; line < 200; ++line)
    results_.paperwork.remarks += verbatim(fmt::format("<line{}>\n", line));
  draft_ = false;
  write({.pdf = true});
  std::string text;
  for (const std::string& page : pages_of(folder_ / "report.en.pdf")) text += page;
  for (int line = 0; line < 200; ++line)
    EXPECT_NE(text.find(fmt::format("<line{}>", line)), std::string::npos) << line;
  EXPECT_THAT(text, Not(HasSubstr("Draft")));
}

TEST_F(Paper, UsersTextStaysTextInWord) {
  const std::string hostile = "</w:t>&amp;{{eer}}{0}\x1b\xff\uFFFF\nnext";
  for (const auto& field : results::kPaperworkFields) results_.paperwork.*field.text = verbatim(hostile);
  const std::string shown = "</w:t>&amp;{{eer}}{0}\\x1b\\xff\uFFFD\nnext";
  write({.pdf = true, .docx = true});
  const paper::Package own = paper::read_package(folder_ / "report.en.docx");
  EXPECT_THAT(words_of(own.at("word/document.xml")),
              AllOf(HasSubstr("Client|" + shown + "|"), HasSubstr("[table]"), HasSubstr("[picture]")));
  EXPECT_THAT(words_of(own.at("word/header1.xml")), HasSubstr("{{eer}}{0}"));
  draft_ = false;
  EXPECT_EQ(words_of(filled(run("{{client.name}}")).at("word/document.xml")), shown + "|");
}

TEST_F(Paper, APlaceholderIsFilledWhereverWordHasCutIt) {
  draft_ = false;
  const std::string text = "a{{fte}}{{ FAR }}b｛｛eer｝｝";
  std::vector<std::string> letters;
  for (const char byte : text) {
    if ((byte & 0xC0) != 0x80) letters.emplace_back();
    letters.back() += byte;
  }
  std::string body, expected;
  for (std::size_t length = 1; length <= letters.size(); ++length) {
    for (std::size_t at = 0; at < letters.size(); at += length) {
      std::string piece;
      for (std::size_t i = at; i < std::min(at + length, letters.size()); ++i) piece += letters[i];
      body += run(piece) + "<w:proofErr/>" + run("");
    }
    body += "</w:p><w:p>";
    expected += "a2.50%1.00%b5.00%|";
  }
  const paper::Package parts = filled(body, run("No. {{report.") + run("number}} {{plot.det}}"));
  EXPECT_EQ(words_of(parts.at("word/document.xml")), expected + "|");
  EXPECT_EQ(words_of(parts.at("word/header1.xml")), "No. R\"7 [picture]|");
  EXPECT_THAT(parts.at("word/_rels/header1.xml.rels"), HasSubstr(".png"));
}

TEST_F(Paper, ATableInACellLeavesItsLastParagraphAndWhatTheReportLacksIsADash) {
  draft_ = false;
  const std::string cell =
      "</w:p><w:tbl><w:tr><w:tc><w:p>" + run("Here: {{table.results}}") + "</w:p></w:tc></w:tr></w:tbl><w:p>";
  EXPECT_THAT(
      words_of(
          filled(cell + run("{{plot.cmc}} {{frr_at_far.1e-2}} {{frr_at_far.1e-3}}")).at("word/document.xml")),
      AllOf(testing::StartsWith("|Here: ||No.|Measure|"),
            testing::EndsWith("[table]|[table]— 5.00% not measurable|")));
}

TEST_F(Paper, AListLeavesNoEmptyLine) {
  draft_ = false;
  results_.deviations = {{"a", verbatim("One.")}, {"b", verbatim("Two.")}};
  EXPECT_EQ(words_of(filled(run("{{list.deviations}}")).at("word/document.xml")), "1)One.|2)Two.|");
}

TEST_F(Paper, AFormWithoutAPlaceForWarningsStillShowsThem) {
  const paper::Package parts = filled(run("{{eer}}"));
  EXPECT_EQ(words_of(parts.at("word/document.xml")), "Draft: not issued|5.00%|");
  EXPECT_EQ(words_of(parts.at("word/header1.xml")), "Draft: not issued||");
}

TEST_F(Paper, ABadFormIsRefusedWithTheWayOut) {
  const auto refusal = [](const auto& matcher) { return testing::ThrowsMessage<InputError>(matcher); };
  EXPECT_THAT([&] { filled(run("{{eer}} {{err}}"), run("{{fte")); },
              refusal(AllOf(HasSubstr("not known: {{err}} {{fte\n"), HasSubstr("{{report.number}}"),
                            HasSubstr("{{table.results}}"))));
  EXPECT_THAT([&] { filled(run("none")); }, refusal(HasSubstr("has no placeholder")));
  EXPECT_THAT([&] { filled("<w:r>"); }, refusal(HasSubstr("is damaged in word/document.xml")));
  for (const std::string& bytes :
       {std::string(), std::string("\xD0\xCF\x11\xE0"), read_file(example_).substr(0, 999)})
    EXPECT_THAT([&] { write({.form = folder_.write("bad.docx", bytes)}); },
                refusal(HasSubstr("is no .docx file")));
}

TEST_F(Paper, LibreOfficeShowsTheWordFileAsTheSameReportAndTheExampleFormFilled) {
  if (test::run_program({"/bin/sh", "-c", "command -v soffice"}).status != 0)
    GTEST_SKIP() << "needs libreoffice-writer-nogui: ./dev test --all";
  write({.form = example_});
  fs::rename(folder_ / "report.zh.docx", folder_ / "form.docx");
  write({.docx = true});
  test::run_program({"/usr/bin/env", "soffice", "--headless",
                     "-env:UserInstallation=file://" + (folder_ / "profile").string(), "--convert-to", "pdf",
                     "--outdir", folder_.path(), folder_ / "report.zh.docx", folder_ / "form.docx"});
  expect_a_report(pages_of(folder_ / "report.zh.pdf"));
  const std::vector<std::string> form = pages_of(folder_ / "form.pdf");
  EXPECT_THAT(form, testing::Each(AllOf(HasSubstr("检字7号"), HasSubstr("草稿"), Not(HasSubstr("{{")))));
  EXPECT_THAT(form, testing::Contains(AllOf(HasSubstr("单项判定"), HasSubstr("2.50%"))));
}

}  // namespace
}  // namespace iriseval::report
