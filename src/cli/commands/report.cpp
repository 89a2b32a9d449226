#include "commands/report.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {

Command report_command() {
  const auto options = std::make_shared<commands::ReportOptions>();
  settings::Choices& choices = options->choices;
  commands::AnalysisOptions& analyses = options->analyses;
  return {
      "report",
      {"Rebuild a folder's reports, without the library", "重新生成检测报告，无需算法库"},
      {text("DIR", options->folder,
            {"The folder that run, scores or compare wrote", "`run`、`scores` 或 `compare` 生成的文件夹"})
           .required(),
       flag("--pdf", options->formats.pdf,
            {"Also write report.zh.pdf and report.en.pdf", "同时生成 report.zh.pdf 和 report.en.pdf"}),
       flag("--docx", options->formats.docx,
            {"Also write report.zh.docx and report.en.docx, and the plots as PNG",
             "同时生成 report.zh.docx、report.en.docx 和 PNG 格式的曲线图"}),
       template_option(options->formats),
       flag("--record", options->record,
            {"Also write record.xlsx, the raw record, for the lab only",
             "同时生成原始记录 record.xlsx，仅限实验室内部使用"}),
       settings_option(options->settings),
       text("--labels MANIFEST", options->labels,
            {"Recompute with the labels of this corrected manifest", "按这份更正后的清单中的标注重新计算"}),
       text("--database MANIFEST", options->database,
            {"Take the corrections of the database, which is now here", "测试库现位于此处，采用其更正表"}),
       threshold_option(choices),
       failed_value_option(choices),
       score_option(options->direction),
       demographics_option(choices),
       flag("--no-demographics", choices.demographics, {"Leave those out again", "不再给出上述分组的错误率"},
            false)
           .excludes("--demographics"),
       identification_option(choices),
       flag("--no-identification", choices.identification,
            {"Leave those out again", "不再给出一对多辨识的结果"}, false)
           .excludes("--identification"),
       flag("--enrol-probe", analyses.enrol_against_probe,
            {"Also give the rates of enrolment against probe images",
             "另行给出注册图像与识别图像比对的错误率"}),
       text("--pairs FILE", analyses.pair_lists,
            {"Also give the rates of the pairs of images in this list", "另行给出该文件所列图像对的错误率"}),
       text("--by COLUMN", analyses.columns,
            {"Also give the EER and DET within and across the values of this column of the manifest",
             "按清单中的该列分组，另行给出组内和跨组的 EER 与 DET 曲线"}),
       flag("--no-protocols", analyses.no_protocols, {"Leave those three out again", "不再给出上述三项"}),
       flag("--quality", analyses.quality,
            {"Measure the images, and show the FRR against their quality on the review page",
             "测量图像质量，并在复核页给出 FRR 与质量的关系"}),
       jobs_option(options->jobs)},
      [options](const Invocation& call) {
        return show_rebuilt(commands::rebuild_report(*options, call.terminal.observer()), options->folder,
                            call.terminal);
      }};
}

}  // namespace iriseval::cli
