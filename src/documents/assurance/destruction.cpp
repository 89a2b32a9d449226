#include "documents/assurance/destruction.hpp"

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"
#include "results/json.hpp"

namespace iriseval::assurance {
namespace {

report::List statements_on(const Destruction& destruction) {
  report::List list{.numbered = true};
  list.items = {
      destruction.reports_checked
          ? bilingual(
                "Before the deletion, the reports were checked against the raw record, and agreed with it.",
                "删除前已将报告与原始记录核对，二者一致。")
          : bilingual("Before the deletion, the folder held no reports that could be confirmed from the raw "
                      "record.",
                      "删除前，文件夹中没有能由原始记录确认的报告。"),
      bilingual("The reports, their figures and the settings were kept. The figures can no longer be "
                "recomputed; iriseval verify checks that the kept files are unchanged.",
                "报告、结果数值和设置文件予以保留。结果此后无法重新计算；iriseval verify "
                "可核验保留的文件未被改动。"),
      bilingual(
          "The files were deleted through the file system, and the disk was not overwritten. This record "
          "does not cover the test database, nor backups, archives or exports outside the run's folder.",
          "上述文件经文件系统删除，未对存储介质进行覆写。本记录不涵盖测试库本身，也不涵盖检测文件夹以外的备份"
          "、归档文件和导出文件。")};
  if (destruction.others_left > 0) {
    list.items.push_back(bilingual(
        "Files, folders or links in the run's folder that iriseval did not write, and did not delete: {}.",
        "检测文件夹中另有 {} 个文件、文件夹或链接不是 iriseval 生成的，未予删除。", destruction.others_left));
  }
  return list;
}

}  // namespace

IRISEVAL_JSON(Destruction::Item, what, names, files, bytes)

IRISEVAL_JSON_FIELDS(Destruction) {
  file.derived("format", 1);
  IRISEVAL_MEMBERS(by, time, version, digest, reports_checked);
  file.field("deleted", self.items);
  IRISEVAL_MEMBERS(others_left);
}

std::string to_json_text(const Destruction& destruction) { return json_text(destruction); }

Destruction read_destruction(const fs::path& file) {
  try {
    return Json::parse(read_file(file)).get<Destruction>();
  } catch (const Json::exception&) {
    throw InputError(file, bilingual("is not as iriseval wrote it; restore it from a copy",
                                     "已不是 iriseval 写入的内容；请从备份恢复"));
  }
}

Text describe(const Destruction::Item& item) {
  return bilingual("{} ({}; {})", "{}（{}，{}）", item.what,
                   item.files == 1 ? bilingual("1 file", "1 个文件")
                                   : bilingual("{} files", "{} 个文件", grouped(item.files)),
                   report::byte_size(item.bytes));
}

report::Document record_of(const Destruction& destruction, const results::Paperwork& paperwork) {
  report::Document document{.issuer = paperwork.lab_name,
                            .title = bilingual("Record of destruction", "销毁记录"),
                            .subtitle = bilingual("Biometric data of an iris recognition test",
                                                  "虹膜识别算法检测所产生的生物特征数据")};
  document.running_head = joined({document.title, report::designation(paperwork)}, {"  ", "  "});
  document.stem = "purge";
  document.add(report::Facts{
      {{{report::say::kReportNumber(), report::supplied(report::designation(paperwork))},
        {report::say::kItemName(), report::supplied(paperwork.item())}},
       {{report::say::kClient(), report::supplied(paperwork.client_name)}},
       {{bilingual("Destroyed by", "销毁人"), destruction.by},
        {bilingual("Time", "销毁时间"), destruction.time}},
       {{bilingual("Method", "销毁方式"),
         bilingual("Deletion of files by iriseval {}", "由 iriseval {} 删除文件", destruction.version)}},
       {{bilingual("Digest of the raw record", "原始记录杂凑值（SHA-256）"),
         destruction.digest.empty() ? report::Cell(bilingual("None", "无"))
                                    : report::Cell(destruction.digest, report::Style::code)}}}});

  document.add(report::Heading{report::Level::part, bilingual("What was destroyed", "销毁内容")});
  report::Table table{.head = {report::say::kSerial(), bilingual("Data", "数据"),
                               bilingual("Files or folders", "文件或文件夹"), bilingual("Files", "文件数"),
                               bilingual("Size", "大小")}};
  for (const Destruction::Item& item : destruction.items) {
    table.add_numbered({item.what,
                        fmt::to_string(fmt::join(item.names, ", ")),
                        {grouped(item.files), report::Style::number},
                        {report::byte_size(item.bytes), report::Style::number}});
  }
  document.add(std::move(table));
  document.add(report::Heading{report::Level::part, bilingual("Notes", "说明")});
  document.add(statements_on(destruction));
  document.add(
      report::Signatures{.roles = {bilingual("Destroyed by", "销毁人"), bilingual("Witnessed by", "监销人"),
                                   bilingual("Approved by", "批准")},
                         .seal = false});
  return document;
}

}  // namespace iriseval::assurance
