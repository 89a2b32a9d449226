#pragma once

#include <fmt/format.h>
#include <zip.h>

#include <map>
#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace iriseval::database {

// An xlsx file around these worksheets' XML.
// Styles: 1 is a date, 2 is 000, 3 is 0"days", whose letters make no date, 4 is "A-"00, and 5 is \B\-00.
inline std::string workbook_of(const std::vector<std::string>& sheets,
                               std::string_view state_of_first = "visible",
                               const std::string& properties = "") {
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
  parts["xl/workbook.xml"] = "<workbook>" + properties + "<sheets>" + listed + "</sheets></workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";

  const test::Scratch scratch;
  zip_t* archive = zip_open((scratch / "w.xlsx").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, xml] : parts) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
  }
  zip_close(archive);
  return read_file(scratch / "w.xlsx");
}

}  // namespace iriseval::database
