#include <zip.h>

#include <map>

#include "database/reading.hpp"

namespace iriseval::database {
namespace {

// Styles: 1 is a date, 2 is 000, 3 is 0"days", whose letters make no date, 4 is "A-"00, and 5 is \B\-00.
std::string workbook_of(const std::vector<std::string>& sheets, std::string_view state_of_first = "visible") {
  std::map<std::string, std::string> parts{
      {"_rels/.rels",
       R"(<Relationships><Relationship Id="w" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>)"},
      {"xl/strings.xml",
       "<sst><si><t>path</t></si><si><r><t>sub</t></r><r><t>ject</t></r><rPh><t>x</t></rPh></si>"
       "<si><t>眼别</t></si><si><t>左_x000D_</t></si></sst>"},
      {"xl/styles.xml",
       R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/>)"
       R"(<numFmt numFmtId="165" formatCode="0&quot;days&quot;"/>)"
       R"(<numFmt numFmtId="166" formatCode="&quot;A-&quot;00"/><numFmt numFmtId="167" formatCode="\B\-00"/></numFmts>)"
       R"(<cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs><xf numFmtId="0"/>)"
       R"(<xf numFmtId="58"/><xf numFmtId="164"/><xf numFmtId="165"/>)"
       R"(<xf numFmtId="166"/><xf numFmtId="167"/></cellXfs></styleSheet>)"}};
  std::string listed;
  std::string relations = R"(<Relationship Id="a" Type="x/styles" Target="styles.xml"/>)"
                          R"(<Relationship Id="b" Type="x/sharedStrings" Target="/xl/strings.xml"/>)";
  for (std::size_t sheet = 0; sheet < sheets.size(); ++sheet) {
    listed += fmt::format(R"(<sheet name="S{0}" r:id="{0}" state="{1}"/>)", sheet,
                          sheet == 0 ? state_of_first : "");
    relations += fmt::format(R"(<Relationship Id="{0}" Type="x/worksheet" Target="{0}.xml"/>)", sheet);
    parts[fmt::format("xl/{}.xml", sheet)] = "<worksheet>" + sheets[sheet] + "</worksheet>";
  }
  parts["xl/workbook.xml"] = "<workbook>" + listed + "</workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";

  const test::Scratch scratch;
  zip_t* archive = zip_open((scratch / "w.xlsx").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, xml] : parts) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
  }
  zip_close(archive);
  return read_file(scratch / "w.xlsx");
}

// The header is row 3, and each subject cell gets a row below it.
std::string sheet_of(const std::vector<std::string>& subject_cells, std::string_view after = "") {
  std::string xml =
      R"(<sheetData><row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>)";
  for (std::size_t row = 0; row < subject_cells.size(); ++row) {
    xml += fmt::format(
        R"(<row><c r="B{0}" t="inlineStr"><is><t>p{0}</t></is></c>{1}<c r="D{0}" t="s"><v>3</v></c></row>)",
        row + 4, subject_cells[row]);
  }
  return fmt::format("{}</sheetData>{}", xml, after);
}

std::vector<std::string> ids_by_image(const std::string& workbook) {
  const Manifest manifest = manifest_from(workbook);
  std::vector<std::string> ids;
  ids.reserve(manifest.images.size());
  for (const Image& image : manifest.images) ids.push_back(manifest.subject_of(image).id);
  return ids;
}

const std::string one_row = sheet_of({"<c><v>1</v></c>"});

TEST(Workbook, CellsAreReadAsTheSpreadsheetShowsThem) {
  EXPECT_THAT(ids_by_image(workbook_of({sheet_of(
                  {"<c><v>123456789012345</v></c>", R"(<c s="2"><v>7</v></c>)", R"(<c s="3"><v>8.0</v></c>)",
                   "<c><v>1.1000000000000001</v></c>", R"(<c t="str"><f>A1</f><v>a&amp;b</v></c>)"})})),
              ElementsAre("123456789012345", "007", "8", "1.1", "a&b"));
}

TEST(Workbook, OneNumberShownWithTwoPrefixesIsTwoPeople) {
  EXPECT_THAT(ids_by_image(workbook_of({sheet_of({R"(<c s="4"><v>7</v></c>)", R"(<c s="5"><v>7</v></c>)"})})),
              ElementsAre("A-07", "B-07"));
}

TEST(Workbook, ACellMergedDownwardsHoldsForEachOfItsRows) {
  const std::string merged = R"(<mergeCells><mergeCell ref="C4:C6"/></mergeCells>)";
  EXPECT_THAT(
      ids_by_image(workbook_of({sheet_of({"<c><v>1</v></c>", "<c/>", "", "<c><v>2</v></c>"}, merged)})),
      ElementsAre("1", "1", "1", "2"));
}

TEST(Workbook, IdsThatBecameDatesOrLostDigitsAreRefusedByRow) {
  EXPECT_THAT(
      refusal_of(workbook_of({sheet_of({R"(<c s="1"><v>46389</v></c>)", "<c><v>1.10101199003071E+17</v></c>",
                                        R"(<c t="e"><v>#REF!</v></c>)", "<c><f>A1</f><v/></c>"})})),
      AllOf(HasSubstr(":4: subject \"2027/01/02\" is a date"), HasSubstr(":5: subject \"1.10101E+17\""),
            HasSubstr(":6: subject \"#REF!\""), HasSubstr(":7: subject \"#N/A\"")));
}

TEST(Workbook, TheOneVisibleSheetWithAHeaderIsRead) {
  const std::string other_row = sheet_of({"<c><v>2</v></c>"});
  EXPECT_THAT(ids_by_image(workbook_of({"<sheetData/>", one_row})), ElementsAre("1"));
  EXPECT_THAT(ids_by_image(workbook_of({other_row, one_row}, "hidden")), ElementsAre("1"));
  EXPECT_THAT(refusal_of(workbook_of({other_row, one_row})), HasSubstr("both \"S0\" and \"S1\""));
}

TEST(Workbook, DamageIsRefused) {
  EXPECT_THAT(refusal_of(workbook_of({one_row}).substr(0, 400)), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(workbook_of({one_row + "<row>"})), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(workbook_of({sheet_of({R"(<c t="s"><v>4</v></c>)"})})), HasSubstr("damaged"));
}

}  // namespace
}  // namespace iriseval::database
