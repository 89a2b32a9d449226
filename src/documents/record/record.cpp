#include "documents/record/record.hpp"

#include <fmt/ranges.h>

#include "database/corrections/proposals.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {
namespace {

Cell number(auto value) { return {fmt::format("{}", value), Style::number}; }

template <typename Value>
Cell number(const std::optional<Value>& value) {
  return value ? number(*value) : Cell();
}

void add_particulars(Document& record, const results::Results& results, const run::FinishedRun* run) {
  const results::Paperwork& paperwork = results.paperwork;
  Facts facts{{{{say::kReportNumber(), designation(paperwork)},
                {bilingual("Item", "样品"), joined(paperwork.item_number, kSemicolon, paperwork.item())},
                {say::kClient(), paperwork.client_name},
                {bilingual("Operator", "检测人员"), paperwork.tester},
                {bilingual("Place", "检测地点"), paperwork.place},
                {say::kAmbient(), paperwork.environment},
                {bilingual("Time of test", "检测时间"), period_of(results)},
                {say::kMethod(), method_of(results)},
                {say::kDatabase(), database_of(results)}}}};
  if (run != nullptr) {
    const run::Plan& plan = *run->history().plan;
    facts.rows.push_back({{bilingual("Seed", "随机种子"), std::to_string(plan.seed)},
                          {bilingual("Digest in the report", "报告中的杂凑值"), results.run->digest},
                          {bilingual("Digest of the journal", "检测日志的杂凑值"), run->record_digest()},
                          {say::kAlgorithmDigest(), results.run->algorithm.sha256},
                          {say::kDatabaseDigest(), results.run->database_sha256},
                          {bilingual("Manifest's SHA-256", "清单 SHA-256"), plan.manifest_sha256}});
  }
  record.add(Heading{Level::part, bilingual("Particulars", "基本信息")});
  record.add(std::move(facts));
  record.add(Heading{Level::section, bilingual("Equipment", "检测设备")});
  record.add(equipment_of(results));
  record.add(Signatures{.roles = {bilingual("Recorded by", "记录人"), bilingual("Checked by", "校核人")},
                        .seal = false});
}

void add_commands(Document& record, const run::History& history) {
  Table table{.head = {bilingual("Started", "开始时间"), bilingual("Command", "命令"),
                       bilingual("Version", "软件版本"), bilingual("Computer", "计算机"),
                       bilingual("Library", "算法库"), bilingual("Manifest", "清单")}};
  for (const run::Session& session : history.sessions) {
    table.rows.push_back({local_time(session.started, session.utc_offset_minutes),
                          fmt::format("{}", fmt::join(session.arguments, " ")), session.version,
                          fmt::format("{}; {}", session.machine.processor, session.machine.system),
                          session.library, session.database});
  }
  record.add(Heading{Level::part, bilingual("Commands", "命令")});
  record.add(std::move(table));
}

void add_files(Document& record, const results::Results& results) {
  Table table{.head = {bilingual("File", "文件"), bilingual("Bytes", "字节数"), verbatim("SHA-256")}};
  for (const auto& [name, bytes, sha256] : results.run ? results.run->algorithm.files : results.score_files)
    table.rows.push_back({name, number(bytes), sha256});
  record.add(Heading{Level::part, bilingual("Files", "送测文件")});
  record.add(std::move(table));
}

Table rates_of(const results::Accuracy& accuracy) {
  Table table{.head = {say::kMeasure(), bilingual("Condition", "条件"), say::kThreshold(),
                       bilingual("Errors", "错误数"), bilingual("Trials", "总数"),
                       bilingual("Fraction", "比率"), bilingual("95% from", "置信下限"),
                       bilingual("95% to", "置信上限")}};
  const auto add = [&](const char* name, const Text& condition, const results::Threshold& threshold,
                       const std::optional<results::Rate>& rate) {
    if (!rate) return;
    table.rows.push_back({verbatim(name), condition,
                          threshold ? Cell(score_text(*threshold, accuracy.is_run()), Style::number) : Cell(),
                          number(rate->errors), number(rate->trials), number(rate->value())});
    if (rate->interval)
      table.rows.back().insert(table.rows.back().end(),
                               {number(rate->interval->low), number(rate->interval->high)});
  };
  const auto add_point = [&](const results::OperatingPoint& point, const Text& condition,
                             const char* accepts = "FAR", const char* rejects = "FRR") {
    add(accepts, condition, point.threshold, point.far);
    add(rejects, condition, point.threshold, point.frr);
    add("FRR", joined(condition, kSemicolon, say::kGeneralisedFrr()), point.threshold, point.generalised_frr);
  };
  add("FTE", {}, {}, accuracy.fte);
  if (accuracy.headline) add_point(*accuracy.headline, say::kHeadlineThreshold());
  // The EER lies on the line between these two corners.
  const auto crossed = std::ranges::find_if(accuracy.det, [&](const results::DetPoint& corner) {
    return __uint128_t{corner.false_rejects} * accuracy.impostor.count >=
           __uint128_t{corner.false_accepts} * accuracy.genuine.count;
  });
  if (accuracy.eer && crossed != accuracy.det.end()) {
    table.rows.push_back({verbatim("EER"),
                          bilingual("Between the next two points", "由以下两点连线求得"),
                          {},
                          {},
                          {},
                          number(*accuracy.eer)});
    if (const auto& interval = accuracy.eer_interval)
      table.rows.back().insert(table.rows.back().end(), {number(interval->low), number(interval->high)});
    for (auto corner = crossed - (crossed != accuracy.det.begin() ? 1 : 0); corner <= crossed; ++corner) {
      add_point({.threshold = corner->threshold,
                 .far = {corner->false_accepts, accuracy.impostor.count},
                 .frr = {corner->false_rejects, accuracy.genuine.count}},
                bilingual("Next to the EER", "EER 的相邻点"));
    }
  }
  for (const auto& point : accuracy.operating_points)
    add_point(point, verbatim("FAR ≤ " + plain_percent(point.far_target.value_or(0))));
  for (const auto& point : accuracy.at_fixed_frr)
    add_point(point, verbatim("FRR ≤ " + plain_percent(point.frr_target.value_or(0))));
  for (const results::Breakdown& breakdown : accuracy.breakdowns) {
    for (const results::Group& group : breakdown.groups) {
      const Text condition = say::kLabelled(breakdown.title, group.name);
      add_point({.threshold = accuracy.headline ? accuracy.headline->threshold : std::nullopt,
                 .far = group.far,
                 .frr = group.frr},
                condition);
      add("FTE", condition, {}, group.fte);
    }
  }
  if (const auto& searches = accuracy.identification) {
    for (const auto& point : searches->operating_points)
      add_point(point, verbatim("FPIR ≤ " + plain_percent(point.far_target.value_or(0))), "FPIR", "FNIR");
  }
  return table;
}

void add_counts(Document& record, const results::Results& results) {
  record.add(Heading{Level::part, bilingual("Counts", "计数")});
  record.add(rates_of(results.accuracy));
  if (!results.run) return;
  using namespace std::chrono_literals;
  Table times{.head = {say::kMeasure(), bilingual("Sample", "计时子集"), bilingual("Calls", "调用次数"),
                       bilingual("Total (ns)", "总时间（ns）"), bilingual("Mean (µs)", "平均（µs）"),
                       bilingual("Crashed or timed out", "崩溃或超时")}};
  for (const auto& [name, calls] : {std::pair(say::kEnrolTime, results.run->timing.enrol),
                                    {say::kCompareTime, results.run->timing.compare}})
    times.rows.push_back({name(), number(calls.sample), number(calls.count), number(calls.total.count()),
                          number(calls.mean(1us)), number(calls.faults)});
  record.add(Heading{Level::section, bilingual("Times", "计时")});
  record.add(std::move(times));
  record.add(Heading{Level::section, bilingual("Failures", "失败的调用")});
  record.add(failures_of(*results.run));
}

void add_images(Document& record, const run::FinishedRun& run) {
  const store::Records& records = run.history().records;
  const database::Manifest& manifest = run.tested();
  Table table{.head = {say::kSerial(), bilingual("Path", "路径"), bilingual("Subject", "采集对象"),
                       bilingual("Eye", "眼别"), bilingual("Outcome", "提取结果"), bilingual("Step", "步骤"),
                       bilingual("Code", "返回值或信号"), bilingual("Feature bytes", "特征长度"),
                       bilingual("Image's SHA-256", "图像 SHA-256"),
                       bilingual("Feature file's SHA-256", "特征文件 SHA-256")}};
  table.rows.reserve(records.features.size());
  for (const auto& [id, outcome, length, sha256] : records.features) {
    const database::Image& image = manifest.image(id);
    table.rows.push_back({number(index_of(id) + 1), image.path, manifest.subject_of(image).id,
                          verbatim(image.eye == database::Eye::left ? "L" : "R"),
                          hosting::note_on(outcome.cause).text,
                          outcome.failed() ? hosting::step_in_words(name_of(outcome.step)) : Text{},
                          outcome.failed() && outcome.code == 0 ? Cell() : number(outcome.code),
                          number(length), hex(records.images[index_of(id)].sha256), hex(sha256)});
  }
  record.add(Heading{Level::part, bilingual("Images", "图像")});
  record.add(std::move(table));
}

void add_corrections(Document& record, const results::Results& results, const run::FinishedRun& run) {
  record.add(Heading{Level::part, bilingual("Corrections", "更正")});
  Table table{.head = {say::kSerial(), bilingual("Decision", "更正内容"), bilingual("By", "更正人"),
                       bilingual("When", "更正时间"), bilingual("Why", "理由")}};
  for (const database::Correction& one : run.corrections())
    table.rows.push_back({number(one.number), one.what(), one.by, one.when, database::reason_for(one)});
  record.add(std::move(table));
  record.add(Facts{{{{bilingual("Images with corrected labels", "更正了标注的图像数"),
                      number(results.corrections ? results.corrections->relabelled_images : 0)}}}});
}

}  // namespace

Document record_of(const results::Results& results, const run::FinishedRun* run) {
  Document record{.title = bilingual("Raw record, for the lab only", "原始记录（仅限实验室内部使用）"),
                  .synthetic = results.synthetic,
                  .alarm = invalidity_of(results),
                  .stem = "record",
                  .draft = results.paperwork.draft};
  add_particulars(record, results, run);
  if (run != nullptr) add_commands(record, run->history());
  add_files(record, results);
  add_counts(record, results);
  if (run != nullptr) {
    add_images(record, *run);
    add_corrections(record, results, *run);
  }
  return record;
}

}  // namespace iriseval::report
