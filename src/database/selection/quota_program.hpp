#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "base/progress.hpp"
#include "database/selection/pool.hpp"
#include "database/selection/solver/integer_program.hpp"

namespace iriseval::selection {

solver::Solution solve(const solver::IntegerProgram& program, const Observer& observer = {});

struct SizeRange {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

// Which of database::quotas() must hold.
using QuotaSet = std::bitset<3>;

// How many people to take from each group so that the quotas hold together.
struct QuotaProgram {
  QuotaProgram(const GroupCounts& available, SizeRange size, QuotaSet kept = QuotaSet().set());

  void prefer_more_people() { program.variables[total].gain = 1; }
  // For a fixed size: the groups as near as can be to the middle of every quota.
  void prefer_middle_of_quotas();
  // These two make the variables `recruits`, each with a bound of 0 for the caller to raise.
  void prefer_fewer_recruits();
  // Just so many, as nearly in the usual mix of groups as the pool's gaps allow.
  void prefer_usual_mix_of(std::int64_t recruit_count);

  solver::IntegerProgram program;
  int total;
  std::array<int, kGroupCount> groups{};
  std::array<int, kGroupCount> recruits{};  // of each group's people

 private:
  std::vector<std::pair<int, double>> shares_;  // each one's variable and percentage
};

}  // namespace iriseval::selection
