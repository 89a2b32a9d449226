#include "tables/problems.hpp"

#include <algorithm>

namespace iriseval::tables {

void Problems::add(std::uint64_t line, Text cause, std::source_location kind) {
  constexpr std::size_t kMostOfAKind = 50;
  ++count_;
  if (++count_by_kind_[{kind.file_name(), kind.line()}] <= kMostOfAKind)
    shown_.emplace_back(line, std::move(cause));
}

void Problems::throw_if_any() {
  if (count_ == 0) return;
  const auto error_of = [&](const auto& problem) {
    return InputError(problem.first == 0 ? file_ : fmt::format("{}:{}", file_, problem.first),
                      problem.second);
  };
  if (count_ == 1) throw error_of(shown_.front());
  std::ranges::stable_sort(shown_, {}, [](const auto& problem) { return problem.first; });
  std::vector<Text> lines{bilingual("{} has {} problems:", "{} 有 {} 处问题：", file_, grouped(count_))};
  for (const auto& problem : shown_) lines.push_back(error_of(problem).message());
  if (count_ > shown_.size()) {
    lines.push_back(
        bilingual("and {} more of the same kinds", "另有 {} 处同类问题", grouped(count_ - shown_.size())));
  }
  throw InputError(joined(lines, kNewLine));
}

}  // namespace iriseval::tables
