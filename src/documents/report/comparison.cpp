#include "documents/report/cells.hpp"
#include "documents/report/comparison_tables.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/revision.hpp"
#include "documents/report/wording.hpp"

// The ranking that a buyer signs.
namespace iriseval::report {
namespace {

// The run that stands for the database: one on the original images, if there is any.
const results::ComparedRun* run_on_original(const results::Comparison& comparison) {
  const auto best = std::ranges::min_element(comparison.runs, {}, [](const results::ComparedRun& run) {
    return std::pair(!run.results.run, run.alteration != Text{});
  });
  return best->results.run ? &*best : nullptr;
}

Text period_of_all(const results::Comparison& comparison) {
  results::Results span{.paperwork = {.tested = comparison.paperwork.tested}};
  for (const results::ComparedRun& run : comparison.runs) {
    const auto& own = run.results.run;
    if (!own) continue;
    if (!span.run) span.run = own;
    span.run->started = std::min(span.run->started, own->started);
    span.run->finished = std::max(span.run->finished, own->finished);
  }
  return period_of(span);
}

Facts particulars_of(const results::Comparison& comparison) {
  const results::Paperwork& paperwork = comparison.paperwork;
  const auto fact = [](const Phrase& label, const Text& text) { return Fact{label(), supplied(text)}; };
  const results::ComparedRun* original = run_on_original(comparison);
  const results::Results& sample = (original != nullptr ? *original : comparison.runs.front()).results;
  Facts facts{
      {{fact(say::kClient, paperwork.client_name), fact(say::kClientContact, paperwork.client_contact)},
       {fact(say::kCategory, paperwork.category), fact(say::kPlace, paperwork.place)},
       {fact(say::kTested, period_of_all(comparison))},
       {fact(say::kMethod, method_of(sample))}}};
  if (paperwork.replaces != Text{})
    facts.rows.insert(facts.rows.begin(),
                      {{say::kReplaces(), {paperwork.replaces, Style::plain, paperwork.revision_reason}}});
  if (paperwork.limits_source != Text{})
    facts.rows.push_back({fact(say::kLimitsSource, paperwork.limits_source)});
  if (sample.run) {
    const Text database =
        database_of({.database = sample.database, .paperwork = {.database_name = paperwork.database_name}});
    facts.rows.push_back(
        {{say::kDatabase(), {database, Style::plain, verbatim("SHA-256 " + sample.run->database_sha256)}}});
  }
  facts.rows.push_back({fact(say::kRemarks, paperwork.remarks)});
  return facts;
}

void add_ranking(Document& document, const results::Comparison& comparison) {
  document.add(Heading{Level::part_on_new_page, bilingual("Results and ranks", "检测结果与名次")});
  document.add(ranks_of(comparison, measures_to_show(comparison, comparison.measures, Shown::headline),
                        /*with_overall=*/true));
  std::vector<Text> method{say::kLowerIsBetter()};
  for (const Note& note : comparison.method) method.push_back(note.text);
  document.add(SmallPrint{joined(method, kNextSentence)});
  document.add(SmallPrint{comparison.overall_rule.value_or(Text{})});
}

// With limits, a row gives each one; without, it says whether the test conformed.
void add_entry_verdicts(Document& document, const results::Comparison& comparison) {
  if (!has_own_conclusions(comparison)) return;
  Table table{.head = {say::kSerial(), say::kAlgorithm(), bilingual("Verdict", "判定"),
                       bilingual("Grounds", "说明")}};
  std::vector<Text> rules;
  for (const results::ComparedRun& run : comparison.runs) {
    const Banner own = conclusion_of(run.results);
    table.add_numbered({run.title, own.title, own.text});
    if (!run.results.verdict || !run.results.valid()) continue;
    std::vector<Text> limits;
    for (const results::LimitCheck& check : run.results.verdict->checks)
      limits.push_back(bilingual("{} ≤ {}", "{} ≤ {}", check.measure, limit_text(check)));
    const Text rule = bilingual("Limits: {}. {}", "技术要求：{}。{}", joined(limits, kSemicolon),
                                run.results.verdict->rule_statement);
    if (std::ranges::count(rules, rule) == 0) rules.push_back(rule);
  }
  document.add(Heading{Level::part, bilingual("Pass or fail", "合格判定")});
  document.add(std::move(table));
  for (Text& rule : rules) document.add(SmallPrint{std::move(rule)});
}

void add_entries(Document& document, const results::Comparison& comparison) {
  Table table{.head = {say::kSerial(), say::kAlgorithm(), bilingual("Its own record", "单项检测记录"),
                       bilingual("Files tested", "被测文件")}};
  for (const results::ComparedRun& run : comparison.runs) {
    const results::Paperwork& paperwork = run.results.paperwork;
    const auto labelled = [](const Text& label, const Text& text) {
      return text == Text{} ? text : say::kLabelled(label, text);
    };
    // In halves, which fit a column.
    const auto digest = [](const std::string& hex) {
      return verbatim(hex.size() > 32 ? hex.substr(0, 32) + '\n' + hex.substr(32) : hex);
    };
    Cell files, record(labelled(bilingual("Folder", "文件夹"), verbatim(run.name)));
    record.text = joined(labelled(say::kReportNumber(), designation(paperwork)), kNewLine, record.text);
    if (const auto& own = run.results.run) {
      files = {algorithm_name(own->algorithm), Style::plain, digest(own->algorithm.sha256)};
      record.detail =
          labelled(bilingual("Timed on", "计时所用处理器"), verbatim(own->timing.machine.processor));
    }
    for (const results::FileIdentity& file : run.results.score_files)
      files = {joined(files.text, kNewLine, verbatim(file.name)), Style::plain,
               joined(files.detail, kNewLine, digest(file.sha256))};
    table.add_numbered(
        {{run.title, Style::plain,
          joined({paperwork.item_maker, labelled(say::kItemNumber(), paperwork.item_number), run.alteration},
                 kNewLine)},
         std::move(record),
         std::move(files)});
  }
  document.add(Heading{Level::part, bilingual("The entries", "被测样品")});
  document.add(std::move(table));
  document.add(SmallPrint{bilingual(
      "Under each file stands its SHA-256. Each entry's own report lists its deviations from the method.",
      "文件名下方为其杂凑值（SHA-256）。对检测方法的偏离见各算法的单项检测报告。")});
}

void add_standings(Document& document, const results::Comparison& comparison) {
  document.add(Heading{Level::part, bilingual("Which differences are real", "各检测项目的两两比较")});
  const MeasureList measures = measures_to_show(comparison, comparison.measures, Shown::all);
  document.add(Paragraph{bilingual(
      "Under each rate stands its 95% interval. The difference from No. 1 is in percentage points for a "
      "rate, with its own 95% interval in brackets.",
      "各比率下方为其 95% 置信区间。比率与 1 号算法之差以百分点计，方括号内为差值的 95% 置信区间。")});
  if (measures.size() < comparison.measures.size()) {
    document.add(Paragraph{bilingual("No entry failed on an image, so each generalised FRR equals the FRR.",
                                     "各算法均无注册失败的图像，广义错误拒绝率与错误拒绝率相同。")});
  }
  for (const results::ComparedMeasure* measure : measures) {
    document.add(Heading{Level::section, measure->name});
    Table table = standings_on(comparison, *measure);
    // 0.1.1 tested no pairs.
    if (!has_own_conclusions(comparison)) table = side_by_side(comparison, {measure});
    document.add(std::move(table));
  }
}

}  // namespace

Document report_on(const results::Comparison& comparison) {
  const results::Paperwork& paperwork = comparison.paperwork;
  Document document =
      report_by(paperwork, bilingual("Iris recognition algorithms compared", "虹膜识别算法对比报告"),
                bilingual("COMPARISON REPORT", "对比检测报告"),
                bilingual("{} iris recognition algorithms", "虹膜识别算法（{} 个）", comparison.runs.size()));
  document.synthetic = comparison.synthetic;
  document.alarm = invalidity_of(comparison);
  document.draft = comparison.is_draft();
  document.add(Heading{Level::part, say::kParticulars()});
  document.add(particulars_of(comparison));
  document.add(Signatures{
      Banner{Style::plain, bilingual("{} entries compared", "共比较 {} 个算法", comparison.runs.size()),
             joined(conclusions_in_lines(comparison), kNewLine)},
      paperwork.issued});
  document.add(Signatures{
      .roles = {bilingual("Accepted for the client by", "委托单位确认"), bilingual("Date", "日期")},
      .seal = false});
  if (std::vector<Text> remarks = remarks_on(comparison); !remarks.empty()) {
    document.add(Banner{Style::doubtful, say::kBearingFindings()});
    document.add(List{std::move(remarks), /*numbered=*/true});
  }
  add_ranking(document, comparison);
  add_entry_verdicts(document, comparison);
  add_entries(document, comparison);
  document.add(Heading{Level::part, say::kDetCurve(), verbatim("8.8")});
  const bool has_zero_lane = !comparison.det.far || !comparison.det.frr;
  document.add(Figure{det_plot(comparison),
                      has_zero_lane ? say::kZeroLane()
                                    : bilingual("The axes of rates are logarithmic.", "比率采用对数坐标。")});
  add_standings(document, comparison);

  if (comparison.differ_in_images()) {
    document.add(Heading{Level::part, bilingual("On the images that every algorithm extracted",
                                                "各算法均提取成功的图像上的对比")});
    document.add(Paragraph{bilingual(
        "Refusing hard images gains nothing here: these figures rest on the same {} images.",
        "下列结果均基于相同的 {} 幅图像，拒收困难图像不再有利。", grouped(comparison.common_images))});
    document.add(ranks_of(comparison, measures_to_show(comparison, comparison.on_common_images, Shown::all),
                          /*with_overall=*/false));
  }
  document.add(Heading{Level::part, bilingual("Operating points", "各算法的工作点")});
  for (const results::ComparedRun& run : comparison.runs) {
    const results::Accuracy& accuracy = run.results.accuracy;
    document.add(Heading{Level::section, run.title});
    add_point_table(document, accuracy.operating_points, accuracy);
    document.add(SmallPrint{why_absent(accuracy, "operating_points")});
  }
  number_headings(document);
  return document;
}

}  // namespace iriseval::report
