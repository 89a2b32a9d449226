// Reads an xlsx file (ECMA-376 part 1, clause 18). Faults are InputErrors with the cause only.
#include <fmt/chrono.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "tables/encoding.hpp"
#include "tables/number_format.hpp"
#include "tables/problems.hpp"
#include "tables/spelling.hpp"
#include "tables/table.hpp"
#include "tables/zip_archive.hpp"

namespace iriseval::tables {
namespace {

using Node = pugi::xml_node;

// A full worksheet of a manifest is about half of this.
constexpr std::uint64_t kMaxPartBytes = 1 << 30;
constexpr std::size_t kWorksheetRows = 1 << 20;
constexpr std::size_t kWorksheetColumns = 1 << 14;

[[noreturn]] void refuse_damaged_workbook() {
  throw InputError(
      bilingual("the workbook is damaged or cut short; open it in a spreadsheet and save it again",
                "工作簿已损坏或不完整；请用表格软件打开后重新保存"));
}

// The elements' names lose their namespace prefixes.
pugi::xml_document parsed(std::string_view xml) {
  constexpr unsigned kOptions = pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata_single;
  pugi::xml_document document;
  if (!document.load_buffer(xml.data(), xml.size(), kOptions, pugi::encoding_utf8)) refuse_damaged_workbook();
  if (std::string_view(document.document_element().name()).find(':') == std::string_view::npos)
    return document;
  for (const pugi::xpath_node& element : document.select_nodes("//*")) {
    const std::string name = element.node().name();
    element.node().set_name(name.substr(name.rfind(':') + 1).c_str());
  }
  return document;
}

// A part with one long list. That is parsed a piece at a time, as its tree would take many times its size.
class XmlList {
 public:
  XmlList(std::string_view xml, const std::string& list, const char* item) : item_(item) {
    re2::StringPiece rest(xml.data(), xml.size());
    std::string prefix;
    if (RE2::FindAndConsume(&rest, RE2(R"(<([\w.-]+:|))" + list + R"((?:\s[^>]*[^/>]|\s?)>)"), &prefix)) {
      items_ = {rest.data(), rest.size()};
      items_ = items_.substr(0, items_.rfind("</" + prefix + list));
    }
    item_end_ = "</" + prefix + item + ">";
    around = parsed(
        items_.empty() ? xml : std::string(xml.begin(), items_.begin()).append(items_.end(), xml.end()));
  }

  // use(item) returns whether to read on.
  void for_each(const auto& use) const {
    for (std::string_view rest = items_; !rest.empty();) {
      const auto piece =
          rest.substr(0, std::min(rest.find(item_end_, 1 << 14), rest.size()) + item_end_.size());
      rest.remove_prefix(piece.size());
      const pugi::xml_document items = parsed(piece);
      for (const Node item : items.children(item_)) {
        if (!use(item)) return;
      }
    }
  }

  pugi::xml_document around;

 private:
  const char* item_;
  std::string item_end_;
  std::string_view items_;
};

std::size_t workbook_index(std::string_view digits) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), index);
  if (!digits.empty() && (error != std::errc() || end != digits.end())) refuse_damaged_workbook();
  return index;
}

// "AB12" is in column 27, from 0.
std::size_t column_of(std::string_view reference) {
  std::size_t number = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter < 'A' || letter > 'Z') break;
    number = number * 26 + (letter - 'A' + 1);
  }
  return number - 1;
}

// From its runs, without the reading aids that East Asian editions store among them.
std::string string_of(Node string) {
  std::string text;
  for (const Node run : string.children()) {
    const std::string_view name = run.name();
    for (const Node piece : name == "t" ? run : name == "r" ? run.child("t") : Node()) text += piece.value();
  }
  // pugixml lets a reference to half a surrogate pair through, and UTF-8 begins those with this byte.
  if (text.find('\xED') != std::string::npos && !is_utf8(text)) refuse_damaged_workbook();
  // 22.9.2.19: a control character is stored as _x000D_, and an underscore before such text as _x005F_.
  for (auto at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
    if (at + 6 >= text.size() || text[at + 6] != '_') continue;
    unsigned code = 0;
    const char* end = &text[at + 6];
    if (std::from_chars(&text[at + 4], end, code, 16).ptr != end || code >= 0x80) continue;
    text.replace(at, 7, 1, static_cast<char>(code));
  }
  return text;
}

// What the worksheets share.
class Workbook {
 public:
  explicit Workbook(std::string bytes) : archive_(std::move(bytes)) {
    if (archive_.sizes().empty()) refuse_damaged_workbook();
    for (const auto& [name, size] : archive_.sizes()) by_folded_name_.emplace(folded(name), name);
    std::string main_part = "xl/workbook.xml";
    for (const auto& [id, relation] : relations_of("")) {
      if (relation.type == "officeDocument") main_part = relation.part;
    }
    auto relations = relations_of(main_part);
    for (const auto& [id, relation] : relations) {
      if (!by_folded_name_.contains(folded(relation.part))) continue;
      if (relation.type == "styles") read_styles(parsed(part(relation.part)).document_element());
      if (relation.type != "sharedStrings") continue;
      XmlList(part(relation.part), "sst", "si").for_each([&](Node string) {
        shared_strings_.push_back(string_of(string));
        return true;
      });
    }
    const pugi::xml_document main = parsed(part(main_part));
    const Node book = main.document_element();
    awaits_calculation_ = book.child("calcPr").attribute("fullCalcOnLoad").as_bool();
    counts_days_from_1904_ = book.child("workbookPr").attribute("date1904").as_bool();
    for (const Node sheet : book.child("sheets").children("sheet")) {
      const auto is_link = [](pugi::xml_attribute one) {
        return std::string_view(one.name()).ends_with(":id");
      };
      const Relation& relation = relations[sheet.find_attribute(is_link).value()];
      const bool hidden =
          std::string_view(sheet.attribute("state").value()).ends_with("idden");  // or veryHidden
      if (relation.type == "worksheet" && !hidden)
        visible_sheets.emplace_back(sheet.attribute("name").value(), relation.part);
    }
  }

  std::string part(const std::string& name) const {
    const auto found = by_folded_name_.find(folded(name));
    if (found == by_folded_name_.end()) {
      throw InputError(bilingual("this is no xlsx workbook, as it lacks {}; save it as xlsx or CSV",
                                 "这不是 xlsx 工作簿（缺少 {}）；请另存为 xlsx 或 CSV 文件", name));
    }
    if (archive_.sizes().at(found->second) > kMaxPartBytes) {
      throw InputError(bilingual("{} unpacks to more than the limit of 1 GiB; save the sheet as CSV",
                                 "{} 解压后超过 1 GiB 的上限；请将工作表另存为 CSV 文件", name));
    }
    std::optional<std::string> xml = archive_.read(found->second);
    if (!xml || xml->empty()) refuse_damaged_workbook();
    return to_utf8(std::move(*xml));
  }

  std::string shown(Node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n"), value = cell.child_value("v");
    const std::size_t style = workbook_index(cell.attribute("s").value());
    static const NumberFormat general;
    const NumberFormat& format = style < styles_.size() ? styles_[style] : general;
    if (type == "inlineStr") return format.shown(string_of(cell.child("is")));
    // Programs that write formulas without working them out save nothing for the result, or else 0 and a
    // request to recalculate.
    const bool stand_in = awaits_calculation_ && (value.empty() || value == "0");
    if (cell.child("f") && (stand_in || (value.empty() && type != "str"))) return std::string(kUncalculated);
    if (value.empty()) return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "d") return std::string(value.substr(0, value.find('T')));
    if (type == "str") return format.shown(value);
    if (type == "s") {
      const std::size_t index = workbook_index(value);
      if (index >= shared_strings_.size()) refuse_damaged_workbook();
      return format.shown(shared_strings_[index]);
    }
    const auto number = type.empty() || type == "n" ? number_in(value) : std::nullopt;
    if (!number) return std::string(value);
    // Dates and numbers of over 15 digits come out as in Excel's CSV, so that one check refuses them as ids.
    if (!(std::abs(*number) < 1e15)) return fmt::format("{:.5E}", *number);
    if (!format.is_date()) return format.shown(*number);
    const double serial_of_1970 = counts_days_from_1904_ ? 24107 : 25569;
    const double days = std::clamp(std::floor(*number), 0.0, 2.9e6) - serial_of_1970;
    return fmt::format("{:%Y/%m/%d}", fmt::gmtime(static_cast<std::time_t>(days) * 86400));
  }

  std::vector<std::pair<std::string, std::string>> visible_sheets;  // each one's name and part

 private:
  struct Relation {
    std::string type;  // the last word of its address
    std::string part;
  };

  std::map<std::string, Relation> relations_of(const fs::path& source) const {
    std::map<std::string, Relation> by_id;
    const fs::path folder = source.parent_path();
    const pugi::xml_document list = parsed(part(folder / "_rels" / (source.filename() += ".rels")));
    for (const Node relation : list.document_element().children("Relationship")) {
      by_id[relation.attribute("Id").value()] = {
          fs::path(relation.attribute("Type").value()).filename(),
          (folder / relation.attribute("Target").value()).lexically_normal().relative_path()};
    }
    return by_id;
  }

  void read_styles(Node sheet) {
    std::map<std::size_t, NumberFormat> custom;
    for (const Node format : sheet.child("numFmts").children("numFmt"))
      custom[workbook_index(format.attribute("numFmtId").value())] =
          NumberFormat(format.attribute("formatCode").value());
    for (const Node style : sheet.child("cellXfs").children()) {
      const std::size_t id = workbook_index(style.attribute("numFmtId").value());
      // 18.8.30; 27 to 36 and 50 to 58 are the dates of East Asian editions.
      const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                           (id >= 50 && id <= 58);
      styles_.push_back(custom.contains(id) ? custom[id] : NumberFormat(is_date ? "y" : "General"));
    }
  }

  ZipArchive archive_;
  std::map<std::string, std::string> by_folded_name_;
  std::vector<std::string> shared_strings_;
  std::vector<NumberFormat> styles_;
  bool awaits_calculation_ = false;
  bool counts_days_from_1904_ = false;
};

// Cells merged downwards, as a person's id often is beside their images. Only the top one holds the value.
struct MergedCells {
  std::size_t column = 0, bottom = 0;
  std::string text;
};

void read_worksheet(const Workbook& workbook, std::string_view xml, const RowSink& sink) {
  const XmlList rows(xml, "sheetData", "row");
  std::multimap<std::size_t, MergedCells> merged_by_top;
  for (const Node range : rows.around.document_element().child("mergeCells")) {
    static const RE2 corners(R"(([A-Z]+)(\d+):[A-Z]+(\d+))");
    std::string column;
    std::size_t top = 0, bottom = 0;
    if (RE2::FullMatch(range.attribute("ref").value(), corners, &column, &top, &bottom) && bottom > top &&
        column_of(column) < kWorksheetColumns)
      merged_by_top.emplace(top, MergedCells{column_of(column), bottom});
  }
  std::vector<MergedCells> merged;
  std::vector<std::string> cells;
  std::vector<std::string_view> views;
  const auto put = [&](std::size_t column, std::string text) {
    // An empty cell that was merely coloured can lie thousands of columns to the right.
    if (text.empty()) return;
    cells.resize(std::max(cells.size(), column + 1));
    cells[column] = std::move(text);
  };
  std::size_t line = 0;
  rows.for_each([&](Node row) {
    line = row.attribute("r") ? workbook_index(row.attribute("r").value()) : line + 1;
    if (line > kWorksheetRows) refuse_damaged_workbook();
    cells.clear();
    for (std::size_t column = 0; const Node cell : row.children("c")) {
      if (const auto reference = cell.attribute("r")) column = column_of(reference.value());
      if (column >= kWorksheetColumns) refuse_damaged_workbook();
      put(column++, workbook.shown(cell));
    }
    std::erase_if(merged, [&](const MergedCells& range) { return range.bottom < line; });
    for (const MergedCells& range : merged) put(range.column, range.text);
    while (auto starting = merged_by_top.extract(line)) {
      MergedCells& range = merged.emplace_back(std::move(starting.mapped()));
      if (range.column < cells.size()) range.text = cells[range.column];
    }
    views.assign(cells.begin(), cells.end());
    return sink({static_cast<std::uint32_t>(line), views});
  });
}

}  // namespace

std::vector<Table> tables_of_workbook(std::string bytes, const std::string& file) {
  const auto workbook = at_place(file, [&] { return std::make_shared<const Workbook>(std::move(bytes)); });
  std::vector<Table> tables;
  for (const auto& [name, part] : workbook->visible_sheets) {
    const auto read = [workbook, file, part = part,
                       xml = std::make_shared<std::string>()](const RowSink& sink) {
      at_place(file, [&] {
        if (xml->empty()) *xml = workbook->part(part);
        read_worksheet(*workbook, *xml, sink);
      });
    };
    tables.push_back({name, read});
  }
  return tables;
}

}  // namespace iriseval::tables
