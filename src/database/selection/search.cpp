#include <algorithm>
#include <bit>

#include "database/rules/clause5.hpp"
#include "database/selection/planner.hpp"

namespace iriseval::selection {
namespace {

struct MakerChoice {
  Sources sources = 0;
  std::int64_t makers = 0;
  std::int64_t most_people = 0;  // a bound that is quick to work out
};

// The most promising first.
std::vector<MakerChoice> maker_choices(const Pool& pool, std::int64_t most_people) {
  std::vector<MakerChoice> choices;
  for (unsigned members = 0; members < 1U << pool.makers.size(); ++members) {
    MakerChoice choice{.makers = std::popcount(members)};
    if (choice.makers < database::kLeastMakers) continue;
    for (std::size_t maker = 0; maker < pool.makers.size(); ++maker) {
      if (holds(members, maker)) choice.sources |= sources_of_maker(maker);
    }
    const Candidates people = pool.served_by(choice.sources);
    choice.most_people = std::min(most_people, std::ssize(people));
    for (std::size_t maker = 0; maker < pool.makers.size(); ++maker) {
      if (!holds(members, maker)) continue;
      const std::int64_t balanced_images = choice.makers * images_in(people, sources_of_maker(maker));
      choice.most_people = std::min(choice.most_people, balanced_images / (2 * database::kLeastImagesPerEye));
    }
    choices.push_back(choice);
  }
  std::ranges::stable_sort(choices, std::greater(), [](const MakerChoice& choice) {
    return std::pair(choice.most_people, choice.makers);
  });
  return choices;
}

}  // namespace

Search::Search(const Pool& pool, SizeRange size, bool limit_clear_eyewear, Random& random,
               const Observer& observer) {
  std::int64_t makers_in_plan = 0;
  for (const MakerChoice& choice : maker_choices(pool, size.most)) {
    const std::int64_t to_win =
        !plan ? size.least : std::ssize(plan->people) + (choice.makers > makers_in_plan ? 0 : 1);
    if (choice.most_people < to_win) continue;
    Planner planner(choice.sources, limit_clear_eyewear, random, observer);
    if (auto better = planner.most_people(pool.served_by(choice.sources), {to_win, choice.most_people})) {
      plan = std::move(better);
      makers_in_plan = choice.makers;
    }
    proven = proven && planner.proven();
  }
}

}  // namespace iriseval::selection
