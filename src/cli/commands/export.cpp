#include "commands/export.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {
namespace {

Text export_summary(const commands::Exported& exported) {
  Text text = bilingual(
      "{} genuine and {} impostor scores{}\n{}\n", "真实人比对分数 {} 个，冒充者比对分数 {} 个{}\n{}\n",
      grouped(exported.counts.genuine), grouped(exported.counts.impostor),
      exported.synthetic ? bilingual(", from synthetic data", "（合成数据）") : Text{},
      exported.direction == ScoreDirection::similarity
          ? bilingual("They are similarities.", "分数为相似度。")
          : bilingual("They are distances; for a tool that expects similarities, add --similarities.",
                      "分数为距离；若所用工具要求相似度，请加 --similarities。"));
  if (const auto value = exported.counts.failed_value) {
    text += bilingual(
        "The {0} failed comparisons are written as {1}, which is worse than any score. To read them back, "
        "give `iriseval scores` --failed-value {1}.\n",
        "{0} 次失败的比对记为 {1}，比任何分数都差。用 `iriseval scores` 读回时请加 --failed-value {1}。\n",
        grouped(exported.counts.failed), *value);
  } else if (exported.counts.failed > 0) {
    text += bilingual("The {} failed comparisons are NaN.\n", "{} 次失败的比对记为 NaN。\n",
                      grouped(exported.counts.failed));
  }
  for (const fs::path& file : exported.files) text += verbatim(file.string() + '\n');
  return text;
}

}  // namespace

Command export_command() {
  using scorefiles::ExportFormat;
  const auto options = std::make_shared<commands::ExportOptions>();
  return {
      "export",
      {"Write a run's scores for other tools", "导出比对分数，供其他工具使用"},
      {folder_argument(options->folder),
       text("--out FOLDER", options->out,
            {"The folder for the files (default: DIR/export)", "存放导出文件的文件夹（默认：DIR/export）"}),
       choice<ExportFormat>("--format", options->format,
                            {{verbatim("lists"), ExportFormat::lists},
                             {verbatim("npy"), ExportFormat::npy},
                             {verbatim("labels"), ExportFormat::labels},
                             {verbatim("bob-4col"), ExportFormat::bob_4col},
                             {verbatim("bob-csv"), ExportFormat::bob_csv},
                             {verbatim("matrix"), ExportFormat::matrix}},
                            {"Default: lists, a genuine and an impostor one",
                             "默认为 lists：真实人比对和冒充者比对各一个列表"}),
       flag("--similarities", options->similarities,
            {"Negate distances, for tools that know only similarities",
             "将距离取负，供只接受相似度的工具使用"}),
       jobs_option(options->jobs)},
      [options](const Invocation& call) {
        call.terminal.print(export_summary(commands::export_scores(*options, call.terminal.observer())));
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
