#include "commands/issue.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {

Command issue_command() {
  const auto options = std::make_shared<commands::IssueOptions>();
  return {"issue",
          {"Issue a folder's report: end the draft, and fix its files",
           "签发检测报告：结束草稿状态，并固定报告文件"},
          {folder_argument(options->folder), settings_option(options->settings), pdf_option(options->formats),
           docx_option(options->formats), template_option(options->formats), jobs_option(options->jobs)},
          [options](const Invocation& call) {
            // A report that fails the vendor is issued like any other.
            show_rebuilt(commands::issue(*options, call.terminal.observer()), options->folder, call.terminal);
            return ExitStatus::done;
          }};
}

}  // namespace iriseval::cli
