#include "commands/db_audit.hpp"

#include "base/shell_word.hpp"
#include "cli/common_options.hpp"
#include "documents/review/audit_page.hpp"

namespace iriseval::cli {

Command db_audit_command() {
  const auto options = std::make_shared<commands::DbAuditOptions>();
  return {
      "db audit",
      {"Look for wrong labels, copies and images that show no single eye",
       "核查测试库：查找标注错误、副本和并非单眼的图像"},
      {text("MANIFEST", options->database, {"A manifest, or a folder of images", "清单或图像文件夹"})
           .required(),
       text("--out DIR", options->out,
            {"The folder for the findings, their pictures and a ready-made list of corrections",
             "存放核查结果、图像和建议更正表的文件夹"})
           .required(),
       jobs_option(options->jobs)},
      [options](const Invocation& call) {
        const auto [manifest, findings, proposals] =
            commands::audit_database(*options, call.terminal.observer());
        call.terminal.print(review::audit_summary(manifest, findings) + kNewLine());
        call.terminal.print(bilingual("\nPictures: {0}/audit.en.html\n", "\n图像见：{0}/audit.zh.html\n",
                                      options->out.string()));
        if (proposals > 0) {
          call.terminal.print(bilingual(
              "Delete the rows of {1} that are wrong, and accept the rest:\n  iriseval db correct {0} --list "
              "{1} --by NAME\n",
              "请删去 {1} 中不正确的行，再采纳其余各行：\n  iriseval db correct {0} --list {1} --by 姓名\n",
              as_shell_word(options->database), as_shell_word(options->out / "proposed.csv")));
        }
        return status_of_check(findings.labels.suspicions.empty() && findings.unreadable.empty());
      }};
}

}  // namespace iriseval::cli
