#include "database/manifest/reading.hpp"
#include "support/workbook_of.hpp"

namespace iriseval::database {
namespace {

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
              ElementsAre("123456789012345", "007", "8days", "1.1", "a&b"));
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
            HasSubstr(":6: subject \"#REF!\""), HasSubstr(":7: the formula")));
}

TEST(Workbook, AFormulaSavedAsZeroCountsOnlyIfNoRecalculationIsAskedFor) {
  const std::string sheet = sheet_of({"<c><f>A1</f><v>0</v></c>"});
  EXPECT_THAT(ids_by_image(workbook_of({sheet})), ElementsAre("0"));
  EXPECT_THAT(refusal_of(workbook_of({sheet}, "", R"(<calcPr fullCalcOnLoad="1"/>)")),
              HasSubstr(":4: the formula in the column subject has no saved result"));
}

TEST(Workbook, DaysMayCountFrom1904) {
  EXPECT_THAT(refusal_of(workbook_of({sheet_of({R"(<c s="1"><v>366</v></c>)"})}, "",
                                     R"(<workbookPr date1904="1"/>)")),
              HasSubstr("1905/01/01"));
}

TEST(Workbook, TheOneVisibleSheetWithAHeaderIsRead) {
  const std::string other_row = sheet_of({"<c><v>2</v></c>"});
  EXPECT_THAT(ids_by_image(workbook_of({"<sheetData/>", one_row})), ElementsAre("1"));
  EXPECT_THAT(ids_by_image(workbook_of({other_row, one_row}, "hidden")), ElementsAre("1"));
  EXPECT_THAT(refusal_of(workbook_of({other_row, one_row})), HasSubstr("both \"S0\" and \"S1\""));
}

TEST(Workbook, ALongSheetLosesNoRowWithOrWithoutNamespacePrefixes) {
  std::vector<std::string> ids, cells;
  for (int id = 1; id <= 500; ++id)
    cells.push_back(fmt::format("<c><v>{}</v></c>", ids.emplace_back(std::to_string(id))));
  const std::string plain = sheet_of(cells);
  std::string prefixed;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    prefixed += plain[at];
    if (plain[at] == '/' || (plain[at] == '<' && plain[at + 1] != '/')) prefixed += "x:";
  }
  EXPECT_EQ(ids_by_image(workbook_of({plain})), ids);
  EXPECT_EQ(ids_by_image(workbook_of({prefixed})), ids);
}

TEST(Workbook, DamageIsRefused) {
  EXPECT_THAT(refusal_of(workbook_of({sheet_of({R"(<c t="inlineStr"><is><t>&#xD83D;</t></is></c>)"})})),
              HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(workbook_of({one_row}).substr(0, 400)), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(workbook_of({one_row + "<row>"})), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(workbook_of({sheet_of({R"(<c t="s"><v>4</v></c>)"})})), HasSubstr("damaged"));
}

}  // namespace
}  // namespace iriseval::database
