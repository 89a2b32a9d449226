#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "results/rate.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::report {

// A table for a spreadsheet. Numbers read back exactly, and one that is absent is an empty cell.
class Csv {
 public:
  // Each row of synthetic data ends in 1, as in det.csv.
  Csv(std::string_view header, bool synthetic)
      : text(fmt::format("{}{}{}\n", tables::kUtf8ByteOrderMark, header, synthetic ? ",synthetic" : "")),
        last_cell_(synthetic ? "1," : "") {}

  // The headings of a rate's five cells.
  static std::string rate_headings(std::string_view name) {
    return fmt::format("{0},{0}_errors,{0}_trials,{0}_low,{0}_high", name);
  }

  void add(const auto&... values) { (add_one(values), ...); }
  // The row's last cells.
  void add_row(const auto&... values) {
    add(values...);
    text.append(last_cell_).back() = '\n';
  }

  std::string text;

 private:
  template <typename Number>
  void add_one(const Number& number) {
    fmt::format_to(std::back_inserter(text), "{},", number);
  }
  template <typename Number>
  void add_one(const std::optional<Number>& number) {
    number ? add_one(*number) : text.push_back(',');
  }
  void add_one(const std::string& words) { text.append(tables::csv_cell(words)).push_back(','); }
  void add_one(const std::optional<results::Interval>& interval) {
    interval ? add(interval->low, interval->high) : add("", "");
  }
  void add_one(const results::Rate& rate) { add(rate.value(), rate.errors, rate.trials, rate.interval); }

  std::string_view last_cell_;
};

}  // namespace iriseval::report
