#include "commands/purge.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {
namespace {

Text purge_summary(const commands::Purged& purged, const commands::PurgeOptions& options, Language language) {
  const Text text = commands::describe_left(purged);
  if (!options.confirmed && !purged.was_done_before)
    return text + bilingual("Nothing was deleted. To delete it, add --by NAME --yes.\n",
                            "尚未删除任何文件。如确认销毁，请加上 --by 姓名 --yes。\n");
  return text + bilingual("Purged by {}, {}. The reports stay.\nRecord: {}\n",
                          "已由 {} 于 {} 销毁。报告予以保留。\n销毁记录：{}\n", purged.destruction.by,
                          purged.destruction.time,
                          (options.folder / report::file_name("purge", language, "html")).string());
}

}  // namespace

Command purge_command() {
  const auto options = std::make_shared<commands::PurgeOptions>();
  return {
      "purge",
      {"Delete a run's biometric data, ids and paths, and write the record; the reports stay",
       "销毁检测中的生物特征数据、编号和路径，并生成销毁记录；报告保留"},
      {folder_argument(options->folder), text("--by NAME", options->by, {"Who destroys the data", "销毁人"}),
       flag("--yes", options->confirmed,
            {"Delete; without this, only show what would go", "确认删除；不加此项则只列出将要删除的内容"})
           .needs("--by"),
       pdf_option(options->formats), docx_option(options->formats)},
      [options](const Invocation& call) {
        // The list is this command's result, so it belongs on standard output.
        const Observer observer{
            .on_notice = [&](const Text& list) { call.terminal.print(list + kNewLine()); }};
        call.terminal.print(
            purge_summary(commands::purge(*options, observer), *options, call.terminal.language));
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
