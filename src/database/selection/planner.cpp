#include "database/selection/planner.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/mapped.hpp"
#include "database/rules/clause5.hpp"

namespace iriseval::selection {

using solver::IntegerProgram;

Planner::Planner(Sources makers, bool limit_clear_eyewear, Random& random, const Observer& observer)
    : makers_(makers),
      limit_clear_eyewear_(limit_clear_eyewear),
      random_(random),
      observer_(observer),
      checked_sets_{makers} {
  for (std::size_t maker = 0; maker < kMostMakers; ++maker) {
    if (holds(makers, 2 * maker)) checked_sets_.push_back(sources_of_maker(maker));
  }
}

void Planner::add_profile(const Candidate& person, Profile& profile) const {
  profile.resize(kSourceCount + checked_sets_.size());
  for (const ImageCounts& eye : person.eyes) {
    for (std::size_t source = 0; source < kSourceCount; ++source) {
      if (holds(makers_, source)) profile[source] += eye[source];
    }
    for (std::size_t set = 0; set < checked_sets_.size(); ++set) {
      const std::int64_t elsewhere = images_in(eye, makers_ & ~checked_sets_[set]);
      profile[kSourceCount + set] += std::max<std::int64_t>(0, database::kLeastImagesPerEye - elsewhere);
    }
  }
}

Planner::ImageVariables Planner::require_images(
    IntegerProgram& program, const std::vector<std::pair<int, const Profile*>>& people) const {
  const auto sum_over_people = [&](std::size_t entry, double sign) {
    return mapped(people, [&](const auto& kind) {
      return IntegerProgram::Term{kind.first, sign * static_cast<double>((*kind.second)[entry])};
    });
  };
  ImageVariables images{.per_maker = program.add({})};
  std::vector<IntegerProgram::Term> clear_share;
  for (std::size_t source = 0; source < kSourceCount; ++source) {
    if (!holds(makers_, source)) continue;
    const int total = images.per_source[source] = program.add({});
    auto in_stock = sum_over_people(source, 1);
    in_stock.push_back({total, -1});
    program.require_at_least(std::move(in_stock), 0);
    const bool clear = holds(kClearSources, source);
    clear_share.push_back({total, database::kMostClearEyewearPercent / 100.0 - (clear ? 1 : 0)});
    if (clear) program.require_zero({{images.per_source[source - 1], 1}, {total, 1}, {images.per_maker, -1}});
  }
  if (limit_clear_eyewear_) program.require_at_least(std::move(clear_share), 0);
  for (std::size_t set = 0; set < checked_sets_.size(); ++set) {
    auto enough = sum_over_people(kSourceCount + set, -1);
    for (std::size_t source = 0; source < kSourceCount; ++source) {
      if (holds(checked_sets_[set], source)) enough.push_back({images.per_source[source], 1});
    }
    program.require_at_least(std::move(enough), 0);
  }
  return images;
}

// As many images as the balance allows, each maker's with about the share of eyewear that it has in stock.
std::optional<Plan> Planner::with_images(Candidates people) {
  std::vector<ImageCounts> eyes;
  for (const Candidate* person : people) eyes.insert(eyes.end(), person->eyes.begin(), person->eyes.end());
  for (ImageCounts& eye : eyes) {
    for (std::size_t source = 0; source < kSourceCount; ++source) eye[source] *= holds(makers_, source);
  }
  while (true) {
    Profile profile;
    for (const Candidate* person : people) add_profile(*person, profile);
    IntegerProgram program{.tolerance = 5};
    const ImageVariables images = require_images(program, {{program.add({.low = 1, .high = 1}), &profile}});
    program.variables[images.per_maker].gain = 100;
    for (std::size_t clear = 1; clear < kSourceCount; clear += 2) {
      if (profile[clear] == 0) continue;
      const double share =
          static_cast<double>(profile[clear]) / static_cast<double>(profile[clear - 1] + profile[clear]);
      const int distance = program.add({.gain = -1, .kind = IntegerProgram::Kind::fractional});
      for (const double sign : {-1, 1}) {
        program.require_at_least(
            {{distance, 1}, {images.per_source[clear], sign}, {images.per_maker, -sign * share}}, 0);
      }
    }
    const solver::Solution solution = solve(program, observer_);
    if (!solution) return std::nullopt;
    ImageCounts totals{};
    for (std::size_t source = 0; source < kSourceCount; ++source) {
      if (holds(makers_, source))
        totals[source] = static_cast<std::int32_t>(solution.values[images.per_source[source]]);
    }
    auto assigned = assign_images(eyes, totals, random_);
    if (auto* taken = std::get_if<std::vector<ImageCounts>>(&assigned))
      return Plan{std::move(people), std::move(*taken)};
    const Sources shortage = std::get<Shortage>(assigned).sources;
    if (std::ranges::count(checked_sets_, shortage) > 0)
      throw std::logic_error("the solver left a checked set of sources short");
    checked_sets_.push_back(shortage);
  }
}

std::optional<Candidates> Planner::choose_by_kind(const Candidates& people, SizeRange size,
                                                  const Goal& goal) {
  QuotaProgram quotas(count_groups(people), size);
  goal(quotas);
  IntegerProgram& program = quotas.program;

  // People of one group and profile can stand in for each other, so only their number is a variable.
  std::map<std::tuple<std::size_t, bool, Profile>, int> kinds;
  std::vector<std::pair<int, const Profile*>> profiles;
  std::array<std::vector<IntegerProgram::Term>, kGroupCount> members;
  std::vector<int> kind_of;
  for (const Candidate* person : people) {
    Profile profile;
    add_profile(*person, profile);
    const auto [kind, is_new] = kinds.try_emplace({person->group, !person->subject, std::move(profile)});
    if (is_new) {
      kind->second = person->subject ? program.add({.high = 0}) : quotas.recruits[person->group];
      profiles.emplace_back(kind->second, &std::get<Profile>(kind->first));
      members[person->group].push_back({kind->second, 1});
    }
    program.variables[kind->second].high += 1;
    kind_of.push_back(kind->second);
  }
  for (std::size_t group = 0; group < kGroupCount; ++group) {
    members[group].push_back({quotas.groups[group], -1});
    program.require_zero(std::move(members[group]));
  }
  require_images(program, profiles);

  solver::Solution solution = solve(program, observer_);
  proven_ = proven_ && solution.proven;
  if (!solution) return std::nullopt;
  Candidates chosen;
  for (std::size_t person = 0; person < people.size(); ++person) {
    if (solution.values[kind_of[person]]-- > 0) chosen.push_back(people[person]);
  }
  return chosen;
}

std::optional<Plan> Planner::plan_by_kind(const Candidates& people, SizeRange size, const Goal& goal) {
  while (auto chosen = choose_by_kind(people, size, goal)) {
    const std::size_t sets_before = checked_sets_.size();
    if (auto plan = with_images(std::move(*chosen))) return plan;
    if (checked_sets_.size() == sets_before)
      throw std::logic_error("the solver chose people whose images do not fit");
  }
  return std::nullopt;
}

std::optional<Plan> Planner::most_people(const Candidates& people, SizeRange size) {
  const GroupCounts available = count_groups(people);
  QuotaProgram largest(available, size);
  largest.prefer_more_people();
  const solver::Solution bound = solve(largest.program, observer_);
  proven_ = proven_ && bound.proven;
  if (!bound) return std::nullopt;
  size.most = bound.values[largest.total];

  // A plain random draw from each group is the fairest sample, and is the largest too if its images fit.
  QuotaProgram centred(available, {size.most, size.most});
  centred.prefer_middle_of_quotas();
  if (solver::Solution wanted = solve(centred.program, observer_)) {
    Candidates drawn;
    for (const Candidate* person : people) {
      if (wanted.values[centred.groups[person->group]]-- > 0) drawn.push_back(person);
    }
    if (auto plan = with_images(std::move(drawn))) return plan;
  }
  return plan_by_kind(people, size, [&](QuotaProgram& quotas) {
    if (size.least < size.most) return quotas.prefer_more_people();
    quotas.prefer_middle_of_quotas();
    quotas.program.tolerance = solver::kUnbounded;
  });
}

}  // namespace iriseval::selection
