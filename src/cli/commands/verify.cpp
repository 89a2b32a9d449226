#include "commands/verify.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {
namespace {

ExitStatus show_verification(const commands::Verification& verification, const Terminal& terminal) {
  for (const Text& line : verification.passed)
    terminal.print(bilingual("ok           {}\n", "一致    {}\n", line));
  for (const Text& line : verification.skipped)
    terminal.print(bilingual("not checked  {}\n", "未核验  {}\n", line));
  for (const Text& line : verification.purged)
    terminal.print(bilingual("purged       {}\n", "已销毁  {}\n", line));
  for (const Text& line : verification.failed)
    terminal.print(bilingual("FAILED       {}\n", "不一致  {}\n", line));
  if (!verification.failed.empty()) return ExitStatus::check_failed;
  if (!verification.earlier_digest.empty()) {
    terminal.print(
        bilingual("earlier      {} (as iriseval 0.1.1 printed it; it does not cover the settings)\n",
                  "旧版值  {}（iriseval 0.1.1 给出的杂凑值，不涵盖设置）\n", verification.earlier_digest));
  }
  if (!verification.digest.empty())
    terminal.print(bilingual("digest       {}\n", "杂凑值  {}\n", verification.digest));
  return ExitStatus::done;
}

}  // namespace

Command verify_command() {
  const auto options = std::make_shared<commands::VerifyOptions>();
  return {"verify",
          {"Recheck a run's digests, and recompute its figures from the stored scores",
           "核验检测的各项杂凑值，并由所存分数重新计算结果"},
          {text("DIR", options->folder,
                {"A folder from `run` or `scores`, an issued report's, or a file that `archive` wrote",
                 "`run` 或 `scores` 生成的文件夹、已签发报告的文件夹，或 `archive` 生成的归档文件"})
               .required(),
           text("--database MANIFEST", options->database,
                {"Where the manifest or the folder of images is now", "清单或图像文件夹现在的位置"}),
           text("--algorithm LIB", options->algorithm, {"Where the library is now", "算法库现在的位置"}),
           jobs_option(options->jobs)},
          [options](const Invocation& call) {
            std::optional<DeferredInterrupts> deferred;
            if (fs::is_regular_file(options->folder)) deferred.emplace();
            const commands::Verification verification = commands::verify(*options, call.terminal.observer());
            return show_verification(verification, call.terminal);
          }};
}

}  // namespace iriseval::cli
