#include "commands/run.hpp"

#include "cli/common_options.hpp"

namespace iriseval::cli {

Command run_command() {
  const auto options = std::make_shared<commands::RunOptions>();
  run::RunOptions& test = options->test;
  return {
      "run",
      {"Evaluate a library on a database; the same command resumes",
       "在测试库上检测算法库；中断后执行同一命令即可继续"},
      with_library_options(
          test.algorithm,
          {text("--algorithm LIB", test.algorithm.library,
                {"The vendor's irisrec.so or irisrec.dll, a .py file, or `reference`",
                 "被测试方的算法库 irisrec.so 或 irisrec.dll，或 .py 文件；`reference` 为参考算法"})
               .required(),
           text("--database MANIFEST", test.database,
                {"A manifest, or a folder of images", "清单或图像文件夹"})
               .required_unless({"--like", "--reuse-features"}),
           text("--out DIR", options->out,
                {"The run's folder: new, empty, or that of the run to resume",
                 "检测文件夹：新的、空的，或要继续的那次检测的"})
               .required(),
           settings_option(test.settings_files), jobs_option(test.jobs), score_option(test.direction),
           threshold_option(test.choices), failed_value_option(test.choices),
           number("--seed N", test.seed, {},
                  {"Of the random order and samples; keep it from the vendor (default: drawn fresh)",
                   "决定顺序和抽样的随机种子；请勿告知被测试方（默认：每次新取）"}),
           number("--timing-sample N", test.timing_sample, {2, 100'000},
                  {"Images and features to time; anything but 5000 is a deviation",
                   "计时所用的图像数和特征数；不是 5000 即为偏离"}),
           number("--subjects N", test.subjects, {1, 10'000'000},
                  {"A trial on so many of the people, drawn at random", "随机抽取这么多人试运行"}),
           text("--like DIR", test.like,
                {"Take the database, samples and settings of this run, for a second vendor",
                 "沿用该次检测的测试库、抽样和设置，检测另一家的算法"}),
           flag("--quick", test.quick,
                {"An engineer's trial on all cores, with no times and no control; never a conforming test",
                 "供研发使用的快速试测：用全部处理器核，不计时，不做对照试验；不构成符合标准的检测"})
               .excludes("--timing-sample"),
           Option("--reuse-features DIR",
                  {"A quick run like that one, with its features, when only the matcher has changed",
                   "仅比对算法有变时，沿用该次检测的测试库和特征快速试测"},
                  [&test](const std::string& word) {
                    test.like = word;
                    test.quick = test.reuse_features = true;
                  })
               .excludes("--like"),
           flag("--retime", test.retime,
                {"Measure the two times of a finished run again", "对已完成的检测重新测量两项时间"}),
           flag("--keep-going", test.keep_going,
                {"Do not stop early if most calls crash or hang", "即使多数调用崩溃或超时，也不提前停止"}),
           number("--give-up-after N", test.give_up_after, {10, 1'000'000},
                  {"Once a feature has crashed N comparisons in a row, count the rest of its pairs as failed",
                   "某个特征连续 N 次比对崩溃后，其余比对直接计为失败"})}),
      [options](const Invocation& call) {
        options->test.arguments = call.arguments;
        call.terminal.explain_interrupts();
        const auto results = commands::run_test(*options, call.terminal.observer());
        return results ? show_results(*results, options->out, call.terminal) : ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
