#include "commands/issuable.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "base/error.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/revision.hpp"
#include "tables/spelling.hpp"

namespace iriseval::commands {
namespace {

using Day = std::chrono::year_month_day;

// Each year, month and day in the text, whatever stands between them. None if one is no day of the calendar.
std::vector<Day> days_in(const std::string& text) {
  std::vector<unsigned> numbers;
  for (const char* at = text.data(); at < text.data() + text.size();) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(at, text.data() + text.size(), number);
    if (error == std::errc()) numbers.push_back(number);
    at = std::max(end, at + 1);
  }
  std::vector<Day> days;
  for (std::size_t i = 0; i + 2 < numbers.size(); ++i) {
    if (numbers[i] < 1000 || numbers[i] > 9999) continue;
    if (numbers[i + 1] > 12 || numbers[i + 2] > 31) return {};
    days.emplace_back(std::chrono::year(static_cast<int>(numbers[i])), std::chrono::month(numbers[i + 1]),
                      std::chrono::day(numbers[i + 2]));
  }
  return std::ranges::all_of(days, &Day::ok) ? days : std::vector<Day>();
}

// Something that took place on one day or over several.
struct Event {
  Event(const Phrase& its_name, Text its_date)
      : key(its_name.id), name(its_name()), date(std::move(its_date)) {
    for (const std::string& text : {date.en, date.zh})
      std::ranges::copy(days_in(text), std::back_inserter(days));
    std::ranges::sort(days);
  }

  std::string key;
  Text name;
  Text date;
  std::vector<Day> days;
};

Event test_of(const results::Results& results) {
  if (!results.run)
    return {{"report.tested", "the date of the test, report.tested", "检测日期 report.tested"},
            results.paperwork.tested};
  const auto day = [&](const std::string& time) {
    return report::local_time(time, results.run->utc_offset_minutes).substr(0, 10);
  };
  const std::string first = day(results.run->started);
  const std::string last = day(results.run->finished);
  return {{"the date of the test", "检测日期"},
          first == last ? verbatim(first) : bilingual("{} to {}", "{} 至 {}", first, last)};
}

bool is_blank(const Text& text) {
  return tables::trimmed(text.en).empty() || tables::trimmed(text.zh).empty();
}

std::vector<Note> wrong_dates(const results::Results& results, const Text& date_of_issue,
                              const std::optional<results::Paperwork>& earlier) {
  std::vector<Note> obstacles;
  const Event received({"item.received", "the date of receipt, item.received", "收样日期 item.received"},
                       results.paperwork.received);
  const Event tested = test_of(results);
  const Event issued({"report.issued", "the date of issue, report.issued", "签发日期 report.issued"},
                     date_of_issue);
  for (const Event* event : {&received, &tested, &issued}) {
    if (is_blank(event->date)) {
      obstacles.push_back({event->key, bilingual("{}, is blank", "{} 未填写", event->name)});
    } else if (event->days.empty()) {
      obstacles.push_back(
          {event->key, bilingual("{}, is \"{}\", which is no date; write it as 2025-01-31",
                                 "{} 为“{}”，不是有效日期；请写成 2025-01-31 或 2025年1月31日", event->name,
                                 event->date)});
    }
  }
  const auto require_order = [&](const Event& before, const Event& after) {
    if (before.days.empty() || after.days.empty() || before.days.back() <= after.days.front()) return;
    obstacles.push_back({after.key.empty() ? before.key : after.key,
                         bilingual("{} ({}) is before {} ({})", "{}（{}）早于{}（{}）", after.name,
                                   after.date, before.name, before.date)});
  };
  require_order(received, tested);
  require_order(tested, issued);
  require_order(received, issued);
  if (earlier)
    require_order({{"that of the report that it replaces", "被替代报告的签发日期"}, earlier->issued}, issued);
  return obstacles;
}

std::vector<Note> obstacles_to_issue(const results::Results& results,
                                     const std::optional<results::Paperwork>& earlier) {
  const results::Paperwork& paperwork = results.paperwork;
  std::vector<Note> obstacles;
  if (!results.valid()) {
    obstacles.push_back(
        {"", bilingual("the figures are invalid: the control showed that the library learnt from its earlier "
                       "calls. Test a library that does not",
                       "检测结果无效：对照试验表明算法库利用了此前调用的信息。请被测试方改正后重新检测")});
  }
  if (results.open_suspicions > 0) {
    obstacles.push_back(
        {"",
         bilingual("suspected label errors are still open: {}. Look at the review page, and correct or "
                   "dismiss each with `iriseval db correct`",
                   "尚有 {} 处疑似标注错误未处理；请查看复核页，并用 `iriseval db correct` 逐一更正或排除",
                   results.open_suspicions)});
  }
  const auto require = [&](const Text& value, const Phrase& name) {
    if (is_blank(value))
      obstacles.push_back({std::string(name.id), bilingual("{}, is blank", "{} 未填写", name())});
  };
  require(paperwork.lab_name, {"lab.name", "the lab's name, lab.name", "实验室名称 lab.name"});
  require(paperwork.lab_address, {"lab.address", "the lab's address, lab.address", "实验室地址 lab.address"});
  require(paperwork.client_name, {"client.name", "the client, client.name", "委托单位 client.name"});
  require(paperwork.item_name, {"item.name", "the item's name, item.name", "样品名称 item.name"});
  require(paperwork.number,
          {"report.number", "the report's number, report.number", "报告编号 report.number"});
  std::ranges::move(wrong_dates(results, paperwork.issued, earlier), std::back_inserter(obstacles));
  return obstacles;
}

Text refusal_for(const std::vector<Note>& obstacles) {
  std::vector<Text> lines;
  std::ranges::transform(obstacles, std::back_inserter(lines), &Note::text);
  return bilingual(
      "the report cannot be issued:\n  {}\nPaperwork and dates come from the settings; give the mended file "
      "as --settings.",
      "报告不能签发：\n  {}\n基本信息和日期取自设置文件；改正后请用 --settings 给出。",
      joined(lines, {"\n  ", "\n  "}));
}

}  // namespace

Unissuable::Unissuable(const fs::path& folder, std::vector<Note> its_obstacles)
    : InputError(folder, refusal_for(its_obstacles)), obstacles(std::move(its_obstacles)) {}

std::optional<Text> fault_of_date_of_issue(const Text& date, const results::Results& results) {
  const std::vector<Note> obstacles = wrong_dates(results, date, std::nullopt);
  const auto found = std::ranges::find(obstacles, "report.issued", &Note::id);
  return found == obstacles.end() ? std::nullopt : std::optional(found->text);
}

void end_draft(results::Results& results, const fs::path& folder) {
  results.paperwork.draft = false;
  std::vector<Note> obstacles = obstacles_to_issue(results, report::last_issued(folder));
  if (!obstacles.empty()) throw Unissuable(folder, std::move(obstacles));
}

}  // namespace iriseval::commands
