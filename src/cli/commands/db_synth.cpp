#include "commands/db_synth.hpp"

#include "base/shell_word.hpp"
#include "cli/common_options.hpp"

namespace iriseval::cli {

Command db_synth_command() {
  const auto options = std::make_shared<commands::DbSynthOptions>();
  return {
      "db synth",
      {"Draw a database of synthetic eyes", "生成由合成图像组成的测试库"},
      {number("--subjects N", options->plan.subjects, {0, UINT32_MAX},
              {"Number of people; clause 5 asks for 1000", "人数；第 5 章要求不少于 1000 人"})
           .required(),
       text("--out DIR", options->out,
            {"A new folder for the images and manifest.csv", "存放图像和 manifest.csv 的新文件夹"})
           .required(),
       number("--seed N", options->plan.seed, {},
              {"The same seed gives the same files (default: 1)",
               "随机种子；种子相同则生成的文件相同（默认：1）"}),
       flag("--both-eyes", options->plan.both_eyes,
            {"Draw frames with both eyes, and people.csv in place of a manifest",
             "生成双眼图像，并以人员表 people.csv 代替清单"}),
       jobs_option(options->plan.jobs)},
      [options](const Invocation& call) {
        const auto [manifest, images] = commands::draw_database(*options, call.terminal.observer());
        call.terminal.print(bilingual("{} synthetic images: {}\nA test on them is not a conforming test.\n",
                                      "{} 幅合成图像：{}\n用合成数据所做的检测不是符合标准的检测。\n",
                                      grouped(images), manifest.string()));
        if (options->plan.both_eyes) {
          call.terminal.print(
              bilingual("Split them with: {}\n", "可用以下命令分割：{}\n",
                        fmt::format("iriseval db import {} --both-eyes --people {} --out pool.csv",
                                    as_shell_word(options->out), as_shell_word(manifest))));
        }
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
