#include "commands/compare.hpp"

#include "base/error.hpp"
#include "cli/common_options.hpp"
#include "documents/report/summary.hpp"

namespace iriseval::cli {
namespace {

Option rate_range(std::string_view usage, std::optional<results::Interval>& range, const Phrase& help) {
  return Option(usage, help,
                [&range](const std::string& word) {
                  const std::size_t colon = word.find(':');
                  if (colon != std::string::npos)
                    range = {real_number(word.substr(0, colon)) / 100,
                             real_number(word.substr(colon + 1)) / 100};
                  if (colon != std::string::npos && range.value().low >= 1e-14 && range->low < range->high &&
                      range->high <= 1)
                    return;
                  throw InputError(bilingual(
                      "{} is no range; give two percentages above 0, the lower first, as in 0.001:10",
                      "{} 不是有效的范围；请给出两个大于 0 的百分数，小的在前，如 0.001:10", word));
                })
      .needs("--out");
}

Option axis_title(std::string_view usage, Text& title, const Phrase& help) {
  return Option(usage, help, [&title](const std::string& word) { title = verbatim(word); }).needs("--out");
}

void show_flips(const commands::Compared& compared, const fs::path& file, const Terminal& terminal) {
  for (std::size_t entry = 1; const analysis::FlipCounts& flips : compared.flips) {
    terminal.print(bilingual("{}: {} new and {} mended false rejects; {} new and {} mended false accepts.\n",
                             "{}：错误拒绝新增 {} 次、消除 {} 次；错误接受新增 {} 次、消除 {} 次。\n",
                             compared.comparison.runs[entry++].title, grouped(flips.new_false_rejects),
                             grouped(flips.mended_false_rejects), grouped(flips.new_false_accepts),
                             grouped(flips.mended_false_accepts)));
  }
  terminal.print(bilingual("The pairs, for the lab only: {}\n", "图像对清单（仅限实验室内部使用）：{}\n",
                           file.string()));
}

}  // namespace

Command compare_command() {
  const auto options = std::make_shared<commands::CompareOptions>();
  const auto fail_if_worse = std::make_shared<bool>();
  return {"compare",
          {"Rank runs or score files on each measure", "比较多次检测或多组分数，并逐项排名"},
          {text("DIR", options->folders,
                {"Two or more folders of run or scores; differences are against the first",
                 "两个或更多由 `run` 或 `scores` 生成的文件夹；差值以第一个为基准"})
               .required(2),
           text("--out DIR", options->out,
                {"Also write the report, and its table as CSV, Markdown and LaTeX, into this folder",
                 "另在该文件夹中生成对比报告，以及 CSV、Markdown 和 LaTeX 格式的表格"}),
           settings_option(options->settings), pdf_option(options->formats).needs("--out"),
           docx_option(options->formats).needs("--out"),
           text("--label NAME", options->labels,
                {"What to call an entry in tables and plots; once for each DIR",
                 "表格和图中所用的算法名称；每个文件夹各给一次"}),
           rate_range("--far-range LOW:HIGH", options->det.far,
                      {"The DET's range of FAR, in percent", "DET 曲线的 FAR 范围（百分数）"}),
           rate_range("--frr-range LOW:HIGH", options->det.frr,
                      {"The DET's range of FRR, in percent", "DET 曲线的 FRR 范围（百分数）"}),
           axis_title("--far-title TEXT", options->det.far_title,
                      {"The title of the DET's FAR axis", "DET 曲线 FAR 轴的标题"}),
           axis_title("--frr-title TEXT", options->det.frr_title,
                      {"The title of the DET's FRR axis", "DET 曲线 FRR 轴的标题"}),
           text("--flipped FILE", options->flipped,
                {"List as CSV the pairs that an entry decides otherwise than the first; it names images",
                 "将判定与第一个算法不同的图像对写入该 CSV 文件；其中含图像路径"}),
           flag("--fail-if-worse", *fail_if_worse,
                {"Exit with 1 if a later entry has a rate worse than the first's, beyond its interval",
                 "后面的算法若有比率劣于第一个且超出置信区间，则退出码为 1"}),
           jobs_option(options->jobs)},
          [options, fail_if_worse](const Invocation& call) {
            const commands::Compared compared = commands::compare(*options, call.terminal.observer());
            Terminal::print(
                report::summary(compared.comparison, options->out.value_or(""), call.terminal.language));
            if (options->flipped) show_flips(compared, *options->flipped, call.terminal);
            if (!*fail_if_worse) return ExitStatus::done;
            for (const Text& regression : compared.regressions)
              call.terminal.print(regression + verbatim("\n"));
            return status_of_check(compared.regressions.empty());
          }};
}

}  // namespace iriseval::cli
