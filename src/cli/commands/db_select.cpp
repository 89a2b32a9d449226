#include "commands/db_select.hpp"

#include "cli/common_options.hpp"
#include "database/manifest/wording.hpp"

namespace iriseval::cli {

Command db_select_command() {
  const auto options = std::make_shared<commands::DbSelectOptions>();
  return {
      "db select",
      {"Pick a database that meets clause 5 from a larger pool", "从较大的候选库中选出符合第 5 章的测试库"},
      {text("POOL", options->pool, {"The pool's manifest", "候选库的清单"}).required(),
       text("--out MANIFEST", options->out, {"The manifest to write", "要生成的清单"}).required(),
       number(
           "--subjects N", options->request.subjects, {1, 1'000'000},
           {"Exactly this many people (default: as many as possible)", "恰好选出这么多人（默认：尽可能多）"}),
       number("--seed N", options->request.seed, {},
              {"The same seed gives the same selection (default: 1)",
               "随机种子；种子相同则选出的结果相同（默认：1）"}),
       flag("--quality", options->measure_quality,
            {"Measure every image, and drop those below the quality limits",
             "测量每幅图像，剔除低于质量限值的图像"}),
       text("--quality-table FILE.csv", options->quality_table,
            {"Drop the images that this table of `db quality` fails",
             "按 `db quality` 生成的表格剔除不合格的图像"})
           .excludes("--quality"),
       settings_option(options->settings).needs("--quality")},
      [options](const Invocation& call) {
        const auto [pool, below_quality, selected] =
            commands::select_database(*options, call.terminal.observer());
        if (below_quality) {
          call.terminal.print(bilingual("Dropped {0} of {1} images as below the quality limits.\n",
                                        "{1} 幅图像中有 {0} 幅低于质量限值，已剔除。\n",
                                        grouped(*below_quality),
                                        grouped(pool.images.size() + *below_quality)));
        }
        call.terminal.print(selection::summary(selected, pool));
        if (selected.manifest) call.terminal.print(database::wrote_manifest(options->out));
        return status_of_check(selected.manifest.has_value());
      }};
}

}  // namespace iriseval::cli
