#include "commands/archive.hpp"

#include "cli/common_options.hpp"
#include "documents/report/numbers.hpp"

namespace iriseval::cli {

Command archive_command() {
  const auto options = std::make_shared<commands::ArchiveOptions>();
  return {"archive",
          {"Pack a run into one file, which `verify` checks on any machine",
           "将检测文件夹归档为一个文件，可在其他计算机上用 `verify` 核验"},
          {folder_argument(options->folder),
           text("--out FILE", options->out, {"The new file, in zip format", "要生成的归档文件（zip 格式）"})
               .required(),
           jobs_option(options->jobs)},
          [options](const Invocation& call) {
            const DeferredInterrupts deferred;
            const commands::Archived archived = commands::archive(*options, call.terminal.observer());
            const commands::Verification& verification = archived.verification;
            if (!verification.failed.empty()) {
              call.terminal.complain(bilingual("the run does not verify, so no archive was written:\n{}",
                                               "检测文件夹未通过核验，未生成归档文件：\n{}",
                                               joined(verification.failed, kNewLine)));
              return ExitStatus::check_failed;
            }
            call.terminal.print(bilingual("Wrote {}: {} files, {}.\n", "已生成 {}：{} 个文件，{}。\n",
                                          options->out.string(), grouped(archived.files),
                                          report::byte_size(archived.bytes)));
            if (!verification.digest.empty())
              call.terminal.print(
                  bilingual("The run's digest: {}\n", "原始记录杂凑值：{}\n", verification.digest));
            if (verification.purged.empty()) {
              call.terminal.print(
                  bilingual("It holds biometric data and is not encrypted. `purge` does not reach it.\n",
                            "归档文件含有生物特征数据，且未加密；`purge` 不会删除它。\n"));
            }
            return ExitStatus::done;
          }};
}

}  // namespace iriseval::cli
