#include <map>

#include "documents/report/comparison_tables.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {
namespace {

using results::ComparedRun;

template <typename Chosen>
Text titles_of(const results::Comparison& comparison, Chosen chosen) {
  std::vector<Text> titles;
  for (std::size_t entry = 0; entry < comparison.runs.size(); ++entry) {
    if (chosen(entry)) titles.push_back(comparison.runs[entry].title);
  }
  if (titles.size() > 1 && titles.size() == comparison.runs.size())
    return bilingual("all entries", "全部算法");
  return joined(titles, kSemicolon);
}

void add_line(std::vector<Text>& lines, const Text& label, const Text& titles) {
  if (titles != Text{}) lines.push_back(bilingual("{}: {}.", "{}：{}。", label, titles));
}

void add_verdicts(const results::Comparison& comparison, std::vector<Text>& lines) {
  const auto& runs = comparison.runs;
  if (std::ranges::none_of(runs, [](const ComparedRun& run) { return run.results.verdict.has_value(); })) {
    lines.push_back(
        bilingual("No limits were set, so no entry passes or fails.", "未规定技术要求，不作合格判定。"));
    add_line(lines,
             bilingual("Not tested as GB/T 41989-2022 prescribes", "检测条件不符合 GB/T 41989—2022 的规定"),
             titles_of(comparison, [&](std::size_t entry) { return !runs[entry].results.conforms(); }));
    return;
  }
  std::map<std::pair<Style, std::string>, Text> verdicts;
  for (const ComparedRun& run : runs) {
    const Banner own = conclusion_of(run.results);
    verdicts[{own.style, own.title.en}] = own.title;
  }
  for (const auto& [key, verdict] : verdicts) {
    add_line(lines, verdict, titles_of(comparison, [&, &verdict = verdict](std::size_t entry) {
               return conclusion_of(runs[entry].results).title == verdict;
             }));
  }
}

void add_firsts(const results::Comparison& comparison, std::vector<Text>& lines) {
  std::vector<Text> level, unranked;
  for (const results::ComparedMeasure* measure :
       measures_to_show(comparison, comparison.measures, Shown::headline)) {
    if (measure->pairs.empty()) {
      unranked.push_back(measure->name);
    } else if (std::ranges::none_of(measure->pairs, &results::ComparedPair::significant)) {
      level.push_back(measure->name);
    } else {
      add_line(lines, bilingual("First on {}", "{}第 1 名", measure->name),
               titles_of(comparison, [&](std::size_t entry) { return measure->values[entry].rank == 1U; }));
    }
  }
  add_line(lines, bilingual("No difference was shown on", "未显示出差异的项目"), joined(level, kComma));
  add_line(lines, bilingual("Not ranked", "不排名的项目"), joined(unranked, kComma));
}

}  // namespace

std::optional<Banner> invalidity_of(const results::Comparison& comparison) {
  Text names;
  for (const ComparedRun& run : comparison.runs) {
    if (!run.results.valid()) names = joined(names, kComma, verbatim(run.name));
  }
  if (names == Text{}) return std::nullopt;
  return Banner{
      Style::bad, bilingual("Some results are invalid", "部分检测结果无效"),
      bilingual("In these runs the library used what it had seen in earlier calls, so their figures are "
                "neither ranked nor set against the others: {}.",
                "下列检测中算法库利用了此前调用的信息，其数据不参与排名，也不计算差值：{}。", names)};
}

bool has_own_conclusions(const results::Comparison& comparison) { return !comparison.method.empty(); }

std::vector<Text> conclusions_in_lines(const results::Comparison& comparison) {
  std::vector<Text> lines;
  if (has_own_conclusions(comparison)) {
    add_verdicts(comparison, lines);
    add_firsts(comparison, lines);
  }
  if (comparison.overall_rule) {
    std::vector<Text> firsts;
    for (const ComparedRun& run : comparison.runs) {
      if (run.overall_rank != 1U) continue;
      const bool fails = run.results.verdict && !run.results.verdict->pass;
      firsts.push_back(fails ? say::kInBrackets(run.title, say::kFail()) : run.title);
    }
    add_line(lines, bilingual("First overall, by the lab's rule", "按实验室给定的规则，综合得分第 1 名"),
             joined(firsts, kSemicolon));
  } else {
    lines.push_back(bilingual("The lab gave no rule for an overall score, so there is none.",
                              "实验室未给定综合评分规则，不作综合排名。"));
  }
  return lines;
}

std::vector<Text> remarks_on(const results::Comparison& comparison) {
  std::vector<Text> remarks;
  for (const ComparedRun& run : comparison.runs) {
    for (const Note& note : label_notes(run.results)) remarks.push_back(say::kLabelled(run.title, note.text));
  }
  for (const Note& note : comparison.notes) remarks.push_back(note.text);
  return remarks;
}

}  // namespace iriseval::report
