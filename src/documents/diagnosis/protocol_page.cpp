#include "documents/diagnosis/protocol_page.hpp"

#include <algorithm>

#include "documents/paper/files.hpp"
#include "documents/report/cells.hpp"
#include "documents/report/csv.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/plots.hpp"
#include "documents/report/summary.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::diagnosis {
namespace {

using report::Csv;
namespace say = report::say;

constexpr const char* kProtocolsStem = "protocols";
constexpr const char* kRatesFile = "protocols.csv";
constexpr const char* kCurvesFile = "protocols-det.csv";
constexpr Phrase kProtocolsTitle{"Results by protocol", "按比对方案给出的结果"};
constexpr Phrase kNotTheStandard{
    "GB/T 41989 compares every image with every other. A protocol takes only some of those scores, so its "
    "figures are not results of the standard.",
    "GB/T 41989 规定全部图像两两比对。比对方案只取其中一部分比对分数，其结果不是该标准规定的检测结果。"};

// With the standard's figures, a plot then has a colour for each curve.
constexpr std::size_t kCurvesInAPlot = 5;

void for_each_protocol(const Protocols& protocols, const auto& visit) {
  visit(std::string(), protocols.standard);
  for (const ProtocolGroup& group : protocols.groups) {
    for (const Protocol& protocol : group.protocols) visit(group.title.en, protocol);
  }
}

report::Cell eer_cell(const results::Accuracy& accuracy) {
  if (!accuracy.eer) return report::unmeasured(report::why_absent(accuracy, "eer"));
  return {report::percent(*accuracy.eer), report::Style::number,
          accuracy.eer_interval ? report::percent(*accuracy.eer_interval) : Text{}};
}

report::Table rates_of(const Protocols& protocols, const ProtocolGroup& group) {
  // Else it is the FRR again.
  const auto& fte = protocols.standard.accuracy.fte;
  const bool generalised = fte && fte->errors > 0;
  report::Table table{
      .head = {bilingual("Pairs", "比对范围"), verbatim("EER"), verbatim("FAR"), verbatim("FRR")},
      .equal_columns = true};
  if (generalised) table.head.push_back(say::kGeneralisedFrr());
  const Text why = protocols.threshold ? say::kNoSuchComparisons() : Text{};
  const auto add_row = [&](const Protocol& protocol) {
    table.rows.push_back({protocol.name, eer_cell(protocol.accuracy), report::rate_cell(protocol.far, why),
                          report::rate_cell(protocol.frr, why)});
    if (generalised)
      table.rows.back().push_back(report::rate_cell(protocol.generalised_frr.value_or(results::Rate{}), why));
  };
  add_row(protocols.standard);
  for (const Protocol& protocol : group.protocols) add_row(protocol);
  return table;
}

// Each protocol at thresholds of its own.
report::Table fixed_far_rates_of(const Protocols& protocols, const ProtocolGroup& group) {
  std::size_t targets = 0;
  for (const Protocol& protocol : group.protocols)
    targets = std::max(targets, protocol.accuracy.operating_points.size());
  const auto& standard = protocols.standard.accuracy.operating_points;
  targets = std::min(targets, standard.size());
  report::Table table{.head = {bilingual("Pairs", "比对范围")}, .equal_columns = true};
  for (std::size_t i = 0; i < targets; ++i) {
    table.head.push_back(bilingual("FRR at FAR {}", "FAR {} 时的 FRR",
                                   report::plain_percent(standard[i].far_target.value_or(0))));
  }
  const auto add_row = [&](const Protocol& protocol) {
    const auto& points = protocol.accuracy.operating_points;
    table.rows.push_back({protocol.name});
    for (std::size_t i = 0; i < targets; ++i) {
      const results::Rate frr = i < points.size() ? points[i].frr : results::Rate{};
      table.rows.back().push_back(
          frr.trials == 0
              ? report::unmeasured({})
              : report::Cell(report::marked_percent(frr), report::Style::number, report::interval_text(frr)));
    }
  };
  add_row(protocols.standard);
  for (const Protocol& protocol : group.protocols) add_row(protocol);
  return table;
}

void add_curves(const Protocols& protocols, const ProtocolGroup& group, report::Document& page) {
  std::vector<std::vector<results::ComparedRun>> plots;
  std::optional<ProtocolKind> kind;
  for (const Protocol& protocol : group.protocols) {
    if (protocol.accuracy.det.empty()) continue;
    if (std::exchange(kind, protocol.kind) != protocol.kind || plots.back().size() > kCurvesInAPlot)
      plots.push_back({{.title = protocols.standard.name, .results = {protocols.standard.accuracy}}});
    plots.back().push_back({.title = protocol.name, .results = {protocol.accuracy}});
  }
  for (const auto& curves : plots) {
    report::Plot plot = report::det_plot(results::Comparison{.runs = curves});
    plot.areas.clear();  // where errors are few differs from curve to curve
    plot.name += std::to_string(page.blocks.size());
    page.add(report::Figure{std::move(plot), say::kZeroLane()});
  }
}

Text threshold_line(const Protocols& protocols) {
  const results::Accuracy& accuracy = protocols.standard.accuracy;
  if (!protocols.threshold) return {};
  return bilingual("FAR and FRR are {}{}.", "各行的 FAR 和 FRR 均按{}{}计算。",
                   report::at_threshold(protocols.threshold, accuracy), report::match_rule(accuracy));
}

std::vector<results::Rate> marked_rates(const Protocols& protocols) {
  std::vector<results::Rate> rates;
  for_each_protocol(protocols, [&](const std::string& /*group*/, const Protocol& protocol) {
    rates.insert(rates.end(), {protocol.far, protocol.frr});
    for (const results::OperatingPoint& point : protocol.accuracy.operating_points)
      rates.push_back(point.frr);
  });
  return rates;
}

report::Document page_of(const Protocols& protocols, const results::Results& results) {
  report::Document page{.title = kProtocolsTitle(),
                        .subtitle = bilingual("A supplement to the report", "检测报告的补充材料"),
                        .running_head = kProtocolsTitle(),
                        .synthetic = results.synthetic,
                        .alarm = report::invalidity_of(results),
                        .stem = kProtocolsStem};
  page.add(report::Paragraph{joined({kNotTheStandard(), threshold_line(protocols)}, kNextSentence)});
  if (results.run) {
    page.add(report::Facts{{{{say::kAlgorithm(), report::algorithm_name(results.run->algorithm)}},
                            {{bilingual("Digest of the report's record", "原始记录杂凑值（SHA-256）"),
                              {results.run->digest, report::Style::code}}}}});
  }
  for (const ProtocolGroup& group : protocols.groups) {
    page.add(report::Heading{report::Level::part, group.title});
    page.add(report::Paragraph{group.method});
    page.add(rates_of(protocols, group));
    if (report::Table table = fixed_far_rates_of(protocols, group); table.head.size() > 1)
      page.add(std::move(table));
    add_curves(protocols, group, page);
  }
  page.add(report::SmallPrint{joined({say::kUnderEachRate(), protocols.standard.accuracy.interval_method,
                                      report::footnotes(marked_rates(protocols))},
                                     kNextSentence)});
  return page;
}

std::string rates_csv(const Protocols& protocols, bool synthetic) {
  std::size_t targets = 0;
  for_each_protocol(protocols, [&](const std::string& /*group*/, const Protocol& protocol) {
    targets = std::max(targets, protocol.accuracy.operating_points.size());
  });
  std::string header = fmt::format(
      "group,pairs,people,genuine,impostor,eer,eer_low,eer_high,threshold,{},{},{}",
      Csv::rate_headings("far"), Csv::rate_headings("frr"), Csv::rate_headings("generalised_frr"));
  for (std::size_t i = 0; i < targets; ++i)
    header += ',' + Csv::rate_headings(fmt::format("frr_at_far_1e-{}", i + 2));
  Csv csv(header, synthetic);
  for_each_protocol(protocols, [&](const std::string& group, const Protocol& protocol) {
    const results::Accuracy& accuracy = protocol.accuracy;
    csv.add(group, protocol.name.en, accuracy.people, accuracy.genuine.count, accuracy.impostor.count,
            accuracy.eer, accuracy.eer_interval, protocols.threshold, protocol.far, protocol.frr,
            protocol.generalised_frr.value_or(results::Rate{}));
    for (std::size_t i = 0; i < targets; ++i)
      csv.add(i < accuracy.operating_points.size() ? accuracy.operating_points[i].frr : results::Rate{});
    csv.add_row();
  });
  return std::move(csv.text);
}

std::string curves_csv(const Protocols& protocols, bool synthetic) {
  Csv csv("group,pairs,threshold,far,frr,false_accepts,false_rejects", synthetic);
  for_each_protocol(protocols, [&](const std::string& group, const Protocol& protocol) {
    const results::Accuracy& accuracy = protocol.accuracy;
    for (const auto& [threshold, accepts, rejects] : accuracy.det) {
      csv.add_row(group, protocol.name.en, threshold, static_cast<double>(accepts) / accuracy.impostor.count,
                  static_cast<double>(rejects) / accuracy.genuine.count, accepts, rejects);
    }
  });
  return std::move(csv.text);
}

}  // namespace

void publish(const Protocols& protocols, const results::Results& results, Draft& draft) {
  paper::write_document(page_of(protocols, results), {.html = true}, draft);
  draft.write(kRatesFile, rates_csv(protocols, results.synthetic));
  draft.write(kCurvesFile, curves_csv(protocols, results.synthetic));
}

void withdraw_protocols(Draft& draft) {
  for (const Language language : report::kAllLanguages)
    draft.remove(report::file_name(kProtocolsStem, language, "html"));
  draft.remove(kRatesFile);
  draft.remove(kCurvesFile);
}

std::string summary(const Protocols& protocols, const fs::path& folder, Language language) {
  std::string text =
      '\n' + joined({kNotTheStandard(), threshold_line(protocols)}, kNewLine).in(language) + '\n';
  for (const ProtocolGroup& group : protocols.groups) {
    report::Table table = rates_of(protocols, group);
    table.head.front() = group.title;
    // Of the details, a line has room for the EER's interval.
    for (auto& row : table.rows) {
      for (report::Cell& cell : std::span(row).subspan(row[1].style == report::Style::number ? 2 : 1))
        cell.detail = {};
    }
    text += '\n' + report::summary(table, language);
  }
  const fs::path page = folder / report::file_name(kProtocolsStem, language, "html");
  return text +
         joined({report::short_footnotes(marked_rates(protocols)),
                 say::kLabelled(kProtocolsTitle(), page.string())},
                kNewLine)
             .in(language) +
         '\n';
}

}  // namespace iriseval::diagnosis
