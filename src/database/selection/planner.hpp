#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "database/selection/pool.hpp"
#include "database/selection/quota_program.hpp"

namespace iriseval::selection {

// Sources whose totals, together, are below what the eyes cannot get elsewhere.
struct Shortage {
  Sources sources;
};

// How many images each eye takes from each source, so that every source gives exactly `totals` and every eye
// has its five. `totals` are within the eyes' stocks.
std::variant<std::vector<ImageCounts>, Shortage> assign_images(const std::vector<ImageCounts>& eyes,
                                                               const ImageCounts& totals, Random& random);

struct Plan {
  Candidates people;
  std::vector<ImageCounts> taken;  // of each person's left eye, then the right
};

// Finds people and images that meet all rules together, from one set of makers.
//
// Eyes can each be given five images within given totals for the sources exactly if no set of sources
// has a total below what the eyes cannot get elsewhere (the max-flow min-cut theorem). Those
// conditions are linear in the people chosen, so one integer program with a column for each kind of person
// decides. There is a condition for every set of sources; each is added only once an assignment has run into
// it.
class Planner {
 public:
  Planner(Sources makers, bool limit_clear_eyewear, Random& random, const Observer& observer);

  std::optional<Plan> most_people(const Candidates& people, SizeRange size);
  // `goal` says what the program is to prefer.
  using Goal = std::function<void(QuotaProgram&)>;
  std::optional<Plan> plan_by_kind(const Candidates& people, SizeRange size, const Goal& goal);

  // Whether every answer so far is the best possible.
  bool proven() const { return proven_; }

 private:
  // What people bring and need: their images from each source, then what they must take from each checked
  // set.
  using Profile = std::vector<std::int64_t>;
  struct ImageVariables {
    int per_maker = 0;
    std::array<int, kSourceCount> per_source{};
  };

  void add_profile(const Candidate& person, Profile& profile) const;
  ImageVariables require_images(solver::IntegerProgram& program,
                                const std::vector<std::pair<int, const Profile*>>& people) const;
  std::optional<Plan> with_images(Candidates people);
  std::optional<Candidates> choose_by_kind(const Candidates& people, SizeRange size, const Goal& goal);

  Sources makers_;
  bool limit_clear_eyewear_;
  Random& random_;
  const Observer& observer_;
  std::vector<Sources> checked_sets_;
  bool proven_ = true;
};

// The most people within `size` over every set of two or more makers; among equals, the most makers.
struct Search {
  Search(const Pool& pool, SizeRange size, bool limit_clear_eyewear, Random& random,
         const Observer& observer);

  std::optional<Plan> plan;
  bool proven = true;
};

}  // namespace iriseval::selection
