#include <algorithm>
#include <set>

#include "documents/report/cells.hpp"
#include "documents/report/measures.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/wording.hpp"

// The pages after the conclusion: equipment, the table of results, and the deviations.
namespace iriseval::report {

namespace say {
constexpr Phrase kEquipment{"Equipment and ambient conditions", "检测设备与环境条件"};
constexpr Phrase kComputerModel{"{}; {} cores, {} of memory; {}", "{}；{} 核，内存 {}；{}"};
constexpr Phrase kJudgedValue{"judged by {}", "判定所用值 {}"};
constexpr Phrase kUnconfirmed{"Clause 5 not shown for {0} of its rules. {1}: {2}.",
                              "未能确认符合第 5 章的 {0} 项要求（{1}）：{2}。"};
}  // namespace say

namespace {

Cell dash() { return {"—", Style::number}; }

// The value that was held against the limit stands there too, if it is not the one shown.
Text judged_by(const results::LimitCheck* check, const Text& shown) {
  if (check == nullptr || !check->judged) return {};
  const Text judged = against_limit(*check, check->judged);
  return shown.en.starts_with(judged.en) ? Text{} : say::kJudgedValue(judged);
}

}  // namespace

const results::LimitCheck* check_of(std::string_view id, const results::Results& results) {
  if (!results.verdict) return nullptr;
  const auto found = std::ranges::find(results.verdict->checks, id, &results::LimitCheck::id);
  return found == results.verdict->checks.end() ? nullptr : &*found;
}

Cell requirement_cell(const results::LimitCheck* check) {
  return check == nullptr ? dash() : Cell("≤ " + limit_text(*check), Style::number);
}

Cell verdict_cell(const results::LimitCheck* check, const results::Results& results) {
  if (check == nullptr) return dash();
  if (!results.valid()) return {bilingual("Invalid", "无效"), Style::bad};
  return status_cell(check->pass ? results::CheckStatus::pass : results::CheckStatus::fail);
}

Table equipment_of(const results::Results& results) {
  const results::Paperwork& paperwork = results.paperwork;
  const auto& run = results.run;
  std::vector<results::Equipment> all;
  if (run) {
    const results::Machine& machine = run->timing.machine;
    all = {{bilingual("Computer", "计算机"),
            say::kComputerModel(machine.processor, machine.cores, byte_size(machine.memory_bytes),
                                machine.system),
            paperwork.computer_number}};
  }
  all.push_back({bilingual("Test program", "检测软件"),
                 verbatim(run ? "iriseval " + run->version : "iriseval"), paperwork.software_number});
  all.insert(all.end(), paperwork.equipment.begin(), paperwork.equipment.end());
  Table table{.head = {say::kSerial(), bilingual("Equipment", "设备名称"),
                       bilingual("Model or version", "型号规格"), bilingual("Lab's number", "设备编号")},
              .name = "table.equipment"};
  for (const auto& [name, model, number] : all) table.add_numbered({name, model, supplied(number)});
  return table;
}

void add_equipment(Document& document, const results::Results& results) {
  document.add(Heading{Level::part_on_new_page, say::kEquipment()});
  document.add(equipment_of(results));
  document.add(Facts{{{{say::kAmbient(), supplied(results.paperwork.environment)}}}});
}

void add_results_table(Document& document, const results::Results& results) {
  Table table{.head = {say::kSerial(), say::kMeasure(), bilingual("Requirement", "技术要求"), say::kResult(),
                       bilingual("Verdict", "单项判定")},
              .name = "table.results"};
  std::set<const results::LimitCheck*> shown;
  const auto add_row = [&](Cell name, const results::LimitCheck* check, Cell result) {
    result.detail = joined(result.detail, kNewLine, judged_by(check, result.text));
    table.add_numbered(
        {std::move(name), requirement_cell(check), std::move(result), verdict_cell(check, results)});
    shown.insert(check);
  };
  const Measures measures(results);
  for (const Measure* measure : measures.all()) {
    const results::LimitCheck* check = check_of(measure->id, results);
    if (!results.run && !measure->is_about_scores() && check == nullptr) continue;
    add_row({measure->name, Style::plain, bilingual("Clause {}", "标准 {}", measure->clause)}, check,
            {measure->value, measure->measured ? Style::strong : Style::plain,
             joined({measure->interval(), measure->basis}, kNewLine)});
  }
  if (results.verdict) {
    for (const results::LimitCheck& check : results.verdict->checks) {
      if (!shown.contains(&check))
        add_row(check.measure, &check, {against_limit(check, check.measured), Style::strong});
    }
  }
  document.add(Heading{Level::part, bilingual("Results", "检测结果")});
  document.add(std::move(table));
  document.add(SmallPrint{joined(
      {measures.threshold, measures.coverage, measures.footnotes, say::kLowerIsBetter()}, kNextSentence)});
}

std::vector<Text> deviations_in_words(const results::Results& results) {
  const std::vector<results::RuleCheck> rules = results.database.value_or(results::DatabaseCheck{}).rules;
  std::vector<Text> unmet, others;
  using Unknown = std::pair<Text, std::vector<Text>>;  // a reason, and the rules that it leaves unknown
  std::vector<Unknown> unknown;
  for (const auto& [id, text] : results.deviations) {
    const auto rule = std::ranges::find_if(
        rules, [&id = id](const results::RuleCheck& one) { return "database_" + one.id == id; });
    if (rule == rules.end() || rule->status != results::CheckStatus::unknown) {
      (rule != rules.end() || id.starts_with("platform_") ? unmet : others).push_back(text);
      continue;
    }
    auto like = std::ranges::find(unknown, rule->measured, &Unknown::first);
    if (like == unknown.end()) like = unknown.insert(like, {rule->measured, {}});
    like->second.push_back(rule->name);
  }
  unmet.insert(unmet.end(), others.begin(), others.end());
  for (const auto& [reason, names] : unknown)
    unmet.push_back(say::kUnconfirmed(names.size(), joined(names, kComma), reason));
  return unmet;
}

void add_deviations(Document& document, const results::Results& results) {
  if (!results.run) return;
  document.add(Heading{Level::part, bilingual("Deviations from the method", "方法偏离")});
  if (results.deviations.empty())
    return document.add(Paragraph{bilingual("There is no deviation from the method.", "对检测方法无偏离。")});
  document.add(List{deviations_in_words(results), /*numbered=*/true, "list.deviations"});
}

}  // namespace iriseval::report
