#pragma once

#include <span>
#include <string_view>

#include "documents/report/document.hpp"
#include "results/accuracy.hpp"
#include "results/results.hpp"

// How a figure stands in a table, in whichever part of a report.
namespace iriseval::report {

Cell unmeasured(Text reason);

// The reason that the analysis gave for lacking the figure `id`, as a sentence; empty if it gave none.
Text why_absent(const results::Accuracy& accuracy, std::string_view id);

// "12 / 3,400"
Text counts(const results::Rate& rate);

// The rate, with the footnote marks that it earns.
std::string marked_percent(const results::Rate& rate);

// Each is empty if the rate has none.
Text interval_text(const results::Rate& rate);
Text per_person_text(const results::Rate& rate);

// The rate, and under it its counts and interval.
Cell rate_cell(const results::Rate& rate, const Text& why_no_trials);

// For under a table. `estimated` names the rates whose threshold was found from the data, if there are any.
Text what_intervals_cover(const results::Accuracy& accuracy, const Text& estimated = {});

// Explains the marks on `rates`; empty if there are none.
Text footnotes(std::span<const results::Rate> rates);
Text short_footnotes(std::span<const results::Rate> rates);

// "≥ 0.5" or "≤ 0.32". The Chinese has the score alone, and needs match_rule() nearby.
Text threshold_text(const results::Threshold& threshold, const results::Accuracy& accuracy);

// "（距离不大于阈值判为匹配）". Empty in English, where the sign says it.
Text match_rule(const results::Accuracy& accuracy);

// "at threshold ≥ 0.5", or that it accepts nothing.
Text at_threshold(const results::Threshold& threshold, const results::Accuracy& accuracy);

Cell status_cell(results::CheckStatus status);

// A line to fill in, if the lab did not supply the text.
Cell supplied(const Text& text);

List list_of(std::span<const Note> notes, std::string name = {});

Text algorithm_name(const results::AlgorithmRecord& algorithm);

// The names of an operating point's two rates.
struct RateNames {
  std::string accepts = "FAR";
  std::string rejects = "FRR";
};

// Adds one row a point, with footnotes; nothing if there are no points.
void add_point_table(Document& document, std::span<const results::OperatingPoint> points,
                     const results::Accuracy& accuracy, const RateNames& names = {}, std::string name = {});

// All that the point's row says, a cell a line.
Text row_in_lines(const results::OperatingPoint& point, const results::Accuracy& accuracy,
                  const RateNames& names);

}  // namespace iriseval::report
