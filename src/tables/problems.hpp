#pragma once

#include <cstdint>
#include <map>
#include <source_location>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace iriseval::tables {

// Runs `step`, and gives `place` to an InputError that has only a cause.
auto at_place(const std::string& place, const auto& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(error.place().empty() ? place : error.place(), error.text());
  }
}

// All that is wrong with one file, so that it can be mended in one go.
class Problems {
 public:
  explicit Problems(std::string file) : file_(std::move(file)) {}

  // `line` 0 stands for the whole file. Each caller's kind of problem is shown only so often: a mistake on
  // every row must not hide the others.
  void add(std::uint64_t line, Text cause, std::source_location kind = std::source_location::current());

  // One InputError, in the order of the lines.
  void throw_if_any();

 private:
  std::string file_;
  std::size_t count_ = 0;
  std::map<std::pair<std::string_view, std::uint32_t>, std::size_t> count_by_kind_;
  std::vector<std::pair<std::uint64_t, Text>> shown_;
};

}  // namespace iriseval::tables
