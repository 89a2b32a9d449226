#include "documents/report/comparison_tables.hpp"

#include <numeric>

#include "documents/report/cells.hpp"
#include "documents/report/csv.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {
namespace {

using results::ComparedMeasure;
using results::ComparedValue;
using results::Comparison;

constexpr std::size_t kMostNamesInACell = 4;

std::string signed_number(double value, results::Unit unit) {
  return (value > 0 ? "+" : "") + significant(unit == results::Unit::fraction ? 100 * value : value);
}

Cell difference_cell(const ComparedValue& cell, results::Unit unit) {
  if (!cell.difference) return {"—", Style::number};
  const auto& interval = cell.difference_interval;
  return {signed_number(*cell.difference, unit), Style::number,
          interval ? verbatim(fmt::format("[{}, {}]", signed_number(interval->low, unit),
                                          signed_number(interval->high, unit)))
                   : Text{}};
}

Text rank_in_words(std::optional<unsigned> rank, bool shared) {
  if (!rank) return bilingual("not ranked", "不排名");
  return shared ? bilingual("rank {} (tie)", "并列第 {} 名", *rank) : bilingual("rank {}", "第 {} 名", *rank);
}

Text rank_in_words(const ComparedMeasure& measure, std::size_t entry) {
  const std::optional<unsigned> rank = measure.values[entry].rank;
  return rank_in_words(rank, std::ranges::count(measure.values, rank, &ComparedValue::rank) > 1);
}

Cell ranked_cell(const ComparedMeasure& measure, std::size_t entry) {
  const ComparedValue& cell = measure.values[entry];
  if (!cell.value) return unmeasured({});
  return {quantity(*cell.value, measure.unit), cell.rank == 1U ? Style::strong : Style::number,
          rank_in_words(measure, entry)};
}

Text why_unmeasured(const results::Results& results, const ComparedMeasure& measure) {
  if (measure.unit != results::Unit::fraction) return bilingual("No call was timed.", "没有计时的调用。");
  if (!results.run && measure.id != "eer" && measure.id != "frr_at_far")
    return bilingual("Score files do not show it.", "分数文件中没有此项信息。");
  return bilingual("Too few comparisons gave a score.", "给出分数的比对次数不足。");
}

}  // namespace

MeasureList measures_to_show(const Comparison& comparison, const std::vector<ComparedMeasure>& measures,
                             Shown shown) {
  const bool images_failed = std::ranges::any_of(comparison.runs, results::failed_on_an_image);
  MeasureList list;
  for (const ComparedMeasure& measure : measures) {
    if ((shown == Shown::all || measure.headline) &&
        (images_failed || !measure.id.starts_with("generalised")))
      list.push_back(&measure);
  }
  return list;
}

Text entries_named(const Comparison& comparison, std::span<const std::size_t> entries) {
  const bool by_name = comparison.runs.size() <= kMostNamesInACell + 1;
  std::vector<Text> names;
  for (const std::size_t entry : entries)
    names.push_back(by_name ? comparison.runs[entry].title : verbatim(std::to_string(entry + 1)));
  if (by_name || names.empty()) return joined(names, kSemicolon);
  return bilingual("No. {}", "{} 号", joined(names, kComma));
}

Table ranks_of(const Comparison& comparison, const MeasureList& measures, bool with_overall) {
  Table table{.head = {say::kSerial(), say::kAlgorithm()}};
  for (const ComparedMeasure* measure : measures) table.head.push_back(measure->name);
  for (std::size_t entry = 0; entry < comparison.runs.size(); ++entry) {
    table.add_numbered({comparison.runs[entry].title});
    for (const ComparedMeasure* measure : measures) table.rows.back().push_back(ranked_cell(*measure, entry));
  }
  if (!with_overall || !comparison.overall_rule) return table;
  table.head.push_back(bilingual("Overall score", "综合得分"));
  for (std::size_t entry = 0; const results::ComparedRun& run : comparison.runs) {
    const bool shared =
        std::ranges::count(comparison.runs, run.overall_rank, &results::ComparedRun::overall_rank) > 1;
    table.rows[entry++].emplace_back(run.overall_score ? fmt::format("{:.2f}", *run.overall_score) : "—",
                                     run.overall_rank == 1U ? Style::strong : Style::number,
                                     rank_in_words(run.overall_rank, shared));
  }
  return table;
}

Table in_brief(const Comparison& comparison, const MeasureList& measures, bool with_overall) {
  Table table = ranks_of(comparison, measures, with_overall);
  table.head.erase(table.head.begin());
  for (std::size_t entry = 0; std::vector<Cell> & row : table.rows) {
    row.erase(row.begin());
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const auto rank =
          i < measures.size() ? measures[i]->values[entry].rank : comparison.runs[entry].overall_rank;
      row[i + 1].detail = verbatim(rank ? std::to_string(*rank) : "");
    }
    ++entry;
  }
  return table;
}

Text note_for_papers(const Comparison& comparison) {
  std::vector<Text> sentences{say::kRanksInBrackets()};
  if (comparison.synthetic) sentences.push_back(bilingual("{}.", "{}。", say::kSynthetic()));
  for (const Note& note : comparison.method) {
    if (note.id != "paired_intervals") sentences.push_back(note.text);
  }
  for (const Note& note : comparison.notes) {
    if (note.id == "altered_images" || note.id == "unpaired" || note.id == "other_comparisons")
      sentences.push_back(note.text);
  }
  sentences.push_back(comparison.overall_rule.value_or(Text{}));
  return joined(sentences, kNextSentence);
}

Table standings_on(const Comparison& comparison, const ComparedMeasure& measure) {
  const bool rate = measure.unit == results::Unit::fraction;
  Table table{
      .head = {
          bilingual("Rank", "名次"), say::kAlgorithm(), say::kResult(),
          bilingual("Less No. 1", "与 1 号之差"),
          rate ? bilingual("Significantly better than", "显著优于") : bilingual("Faster than", "快于"),
          rate ? bilingual("No difference shown from", "未显示出差异") : bilingual("Ties with", "相当于")}};
  std::vector<std::size_t> order(measure.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t entry) {
    return std::pair(measure.values[entry].rank.value_or(UINT_MAX),
                     measure.values[entry].value.value_or(HUGE_VAL));
  });
  for (const std::size_t entry : order) {
    std::vector<std::size_t> beaten, level;
    for (const results::ComparedPair& pair : measure.pairs) {
      if (pair.significant && pair.better() == entry) beaten.push_back(pair.worse());
      if (!pair.significant && (pair.first == entry || pair.second == entry))
        level.push_back(pair.first + pair.second - entry);
    }
    const auto named = [&](const std::vector<std::size_t>& others) {
      if (others.size() > 1 && others.size() + 1 == order.size())
        return bilingual("all the others", "其余全部算法");
      return others.empty() ? verbatim("—") : entries_named(comparison, others);
    };
    const ComparedValue& cell = measure.values[entry];
    table.rows.push_back(
        {{cell.rank ? std::to_string(*cell.rank) : "—", cell.rank == 1U ? Style::strong : Style::number},
         {comparison.runs[entry].title, Style::plain, bilingual("No. {}", "{} 号", entry + 1)},
         cell.value ? Cell(quantity(*cell.value, measure.unit), Style::number,
                           cell.interval ? percent(*cell.interval) : Text{})
                    : unmeasured(why_unmeasured(comparison.runs[entry].results, measure)),
         difference_cell(cell, measure.unit),
         named(beaten),
         named(level)});
  }
  return table;
}

Table side_by_side(const Comparison& comparison, const MeasureList& measures) {
  Table table{.head = {say::kMeasure()}};
  for (const results::ComparedRun& run : comparison.runs) table.head.push_back(run.title);
  for (const ComparedMeasure* measure : measures) {
    std::vector<Cell>& row = table.rows.emplace_back(1, measure->name);
    for (std::size_t entry = 0; const ComparedValue& value : measure->values) {
      Cell& cell = row.emplace_back(ranked_cell(*measure, entry));
      const Cell difference = difference_cell(value, measure->unit);
      if (value.difference)
        cell.detail = joined({cell.detail, verbatim(" Δ"), difference.text, difference.detail}, {" ", " "});
      if (!value.value) cell.detail = why_unmeasured(comparison.runs[entry].results, *measure);
      ++entry;
    }
  }
  return table;
}

std::string to_csv(const Comparison& comparison) {
  Csv csv(
      "folder,name_en,name_zh,images,measure,far_target,unit,value,low,high,rank,difference,difference_low,"
      "difference_high",
      comparison.synthetic);
  const auto add = [&](std::size_t entry, std::string_view images, const ComparedMeasure& measure,
                       std::string_view unit, const ComparedValue& cell) {
    const results::ComparedRun& run = comparison.runs[entry];
    csv.add_row(printable(run.name), printable(run.title.en), printable(run.title.zh), images, measure.id,
                measure.far_target, unit, cell.value, cell.interval, cell.rank, cell.difference,
                cell.difference_interval);
  };
  const auto add_all = [&](std::string_view images, const std::vector<ComparedMeasure>& measures) {
    constexpr std::array kUnits{"fraction", "ms", "us"};
    for (const ComparedMeasure& measure : measures) {
      for (std::size_t entry = 0; entry < measure.values.size(); ++entry)
        add(entry, images, measure, kUnits[index_of(measure.unit)], measure.values[entry]);
    }
  };
  add_all("all", comparison.measures);
  if (comparison.differ_in_images()) add_all("common", comparison.on_common_images);
  for (std::size_t entry = 0; comparison.overall_rule && entry < comparison.runs.size(); ++entry) {
    const results::ComparedRun& run = comparison.runs[entry];
    add(entry, "all", {.id = "overall"}, "score", {.value = run.overall_score, .rank = run.overall_rank});
  }
  return std::move(csv.text);
}

}  // namespace iriseval::report
