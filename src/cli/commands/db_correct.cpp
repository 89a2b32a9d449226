#include "commands/db_correct.hpp"

#include <algorithm>

#include "cli/common_options.hpp"
#include "database/corrections/proposals.hpp"

namespace iriseval::cli {
namespace {

Text history_of(const commands::Decided& decided) {
  if (decided.list.empty()) return bilingual("This database has no corrections.", "该测试库没有更正记录。");
  std::vector<Text> lines{verbatim(decided.file)};
  const database::Corrections holding = database::in_force(decided.list);
  for (const database::Correction& one : decided.list) {
    const bool undone = one.action != database::Action::undo &&
                        !std::ranges::binary_search(holding, one.number, {}, &database::Correction::number);
    lines.push_back(bilingual("{}. {}{} ({}, {}: {})", "{}. {}{}（{}，{}：{}）", one.number,
                              undone ? bilingual("[undone] ", "［已撤销］") : Text{}, one.what(), one.by,
                              one.when, database::reason_for(one)));
  }
  return joined(lines, kNewLine);
}

Text outcome_of(const commands::Decided& decided) {
  std::vector<Text> lines;
  for (const database::Correction& one : std::span(decided.list).last(decided.recorded))
    lines.push_back(bilingual("{}. {}", "{}. {}", one.number, one.what()));
  lines = first_few(lines, 100);
  if (decided.needless > 0)
    lines.push_back(bilingual("Not recorded, as they would change nothing: {}.",
                              "有 {} 条不会带来任何变化，未予记录。", decided.needless));
  for (const Note& rule : decided.newly_unmet)
    lines.push_back(bilingual("As a result: {}", "更正后：{}", rule.text));
  lines.push_back(bilingual("Decisions recorded in {}: {}.", "已在 {} 中记录 {} 条更正。",
                            decided.file.string(), decided.recorded));
  if (decided.recorded > 0) {
    lines.push_back(bilingual(
        "They hold for every run on this database. `iriseval report DIR` brings an earlier run's report up "
        "to date.",
        "更正适用于该测试库上的每一次检测。已完成的检测请用 `iriseval report 检测文件夹` 更新报告。"));
  }
  return joined(lines, kNewLine);
}

}  // namespace

Command db_correct_command() {
  const auto options = std::make_shared<commands::DbCorrectOptions>();
  return {
      "db correct",
      {"Record a decision on a database's labels, or list the decisions",
       "记录对测试库标注的更正，或列出已有的更正"},
      {text("MANIFEST", options->database,
            {"A manifest, a folder of images, or a run on the database",
             "清单、图像文件夹，或该测试库上某次检测的文件夹"})
           .required(),
       text("--by NAME", options->by, {"Who decides", "更正人"}),
       text("--why TEXT", options->why, {"The reason", "理由"}),
       text("--list FILE", options->list,
            {"Accept this ready-made list, or that of this audit's or run's folder",
             "采纳这份建议更正表，或该核查文件夹、检测文件夹中的建议更正表"})
           .needs("--by"),
       text("--suspicion ID", options->suspicions,
            {"Only this suspicion of the list", "只处理表中的这一疑点"})
           .needs("--list"),
       flag("--dismiss", options->dismiss,
            {"Dismiss the list's suspicions instead", "不采纳，而是排除表中的疑点"})
           .needs("--list"),
       text("--merge ID", options->merge,
            {"Give all images of this id to another of the same person",
             "将该编号的全部图像并入同一人的另一编号"})
           .needs("--into"),
       text("--into ID", options->into, {"The id that stays", "保留的编号"}).needs("--merge"),
       text("--image PATH", options->images, {"Change this image", "更正这幅图像"}),
       text("--subject ID", options->subject,
            {"Change all images of this person", "更正该采集对象的全部图像"}),
       text("--to ID", options->to, {"The person whom they show", "图像实际所属的采集对象"}),
       flag("--new", options->new_person,
            {"That person is not in the database yet", "该采集对象尚不在测试库中"})
           .needs("--to"),
       choice<database::Eye>("--eye", options->eye,
                             {{{"L", "左"}, database::Eye::left}, {{"R", "右"}, database::Eye::right}},
                             {"The eye that they show", "图像实际的眼别"}),
       flag("--swap-eyes", options->swap_eyes,
            {"Exchange their left and right, also in a merge", "左右眼互换，也可用于合并"})
           .excludes("--eye"),
       flag("--exclude", options->exclude, {"Take them out of the database", "将图像从测试库中剔除"}),
       Option(
           "--undo NUMBER", {"Take this decision back", "撤销该序号的更正"},
           [options](const std::string& word) { options->undo.push_back(whole_number(word, 1, UINT32_MAX)); })
           .repeated()},
      [options](const Invocation& call) {
        const commands::Decided decided = commands::correct_database(*options);
        call.terminal.print((options->by.empty() ? history_of(decided) : outcome_of(decided)) + kNewLine());
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
