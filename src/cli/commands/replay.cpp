#include "commands/replay.hpp"

#include <cstdlib>

#include "cli/common_options.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::cli {
namespace {

Text call_text(const commands::Call& call) {
  return call.against ? bilingual("{} against {}", "{} 与 {} 比对", call.image, *call.against)
                      : verbatim(call.image);
}

Text describe_replay(const commands::Replay& replay) {
  if (!replay.call)
    return bilingual("No call of this run failed. Choose one with --image.\n",
                     "该检测中没有失败的调用。请用 --image 指定一次调用。\n");
  Text text;
  if (!replay.failures.empty()) text = bilingual("The run's first failures:\n", "该检测中最先失败的调用：\n");
  for (const auto& failure : replay.failures)
    text +=
        bilingual("  {}: {}\n", "  {}：{}\n", call_text(failure.call), hosting::describe(failure.outcome));
  text += bilingual("Replayed {}: {}\n", "已重放 {}：{}\n", call_text(*replay.call), replay.outcome);
  if (!replay.output.empty())
    text += bilingual("The library printed:\n{}\n", "算法库的输出：\n{}\n", replay.output);
  return text +
         bilingual(
             "To debug it in a plain host, without the sandbox: gdb --args iriseval replay DIR --plain\n",
             "不使用沙箱进行调试：`gdb --args iriseval replay DIR --plain`\n");
}

}  // namespace

Command replay_command() {
  const auto options = std::make_shared<commands::ReplayOptions>();
  return {"replay",
          {"Repeat one failed image or pair of a run, for a debugger",
           "重放检测中失败的一次特征提取或比对，供调试"},
          with_library_options(
              options->algorithm,
              {text("DIR", options->folder, {"A run's folder", "检测文件夹"}).required(),
               text("--image PATH", options->call.image,
                    {"The image, as the manifest names it (default: the first failure)",
                     "图像，按清单中的写法（默认：最先失败的一幅）"}),
               text("--against PATH", options->call.against,
                    {"Compare its stored feature with this image's", "用其已保存的特征与这幅图像的特征比对"})
                   .needs("--image"),
               text("--algorithm LIB", options->algorithm.library,
                    {"Where the library now is, or another build (default: the run's)",
                     "算法库现在的位置，或另一个版本（默认：检测时所用的）"}),
               text("--database MANIFEST", options->database,
                    {"Where the images now are: their manifest or its folder (default: the run's)",
                     "图像现在的位置：清单或其文件夹（默认：检测时所用的）"}),
               flag("--plain", options->plain,
                    {"Become the host itself, with no sandbox: gdb --args iriseval replay DIR --plain",
                     "不使用沙箱，直接在本进程中调用：`gdb --args iriseval replay DIR --plain`"})
                   .excludes("--on")}),
          [options](const Invocation& call) {
            const commands::Replay replay = commands::replay(*options, call.terminal.observer());
            if (options->plain && replay.call) {
              ::setenv("IRISEVAL_LANG", call.terminal.language == Language::zh ? "zh" : "en", 1);
              hosting::become(replay.plain_command);
            }
            call.terminal.print(describe_replay(replay));
            return status_of_check(!replay.failed);
          }};
}

}  // namespace iriseval::cli
