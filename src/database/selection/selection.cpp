#include "database/selection/selection.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "database/manifest/vocabulary.hpp"
#include "database/manifest/wording.hpp"
#include "database/rules/census.hpp"
#include "database/rules/rules.hpp"
#include "database/selection/planner.hpp"
#include "database/selection/shortfall.hpp"

namespace iriseval::selection {
namespace {

using database::Manifest;

std::vector<ImageId> shuffled_images(const Manifest& manifest, Random& random) {
  std::vector<ImageId> ids(manifest.images.size());
  for (std::size_t index = 0; index < ids.size(); ++index) ids[index] = static_cast<ImageId>(index);
  random.shuffle(ids);
  return ids;
}

// In the pool's order.
std::vector<ImageId> draw_images(const Manifest& manifest, const Pool& pool, const Plan& plan,
                                 Random& random) {
  std::vector<ImageCounts> wanted(manifest.eye_ids());
  auto taken = plan.taken.begin();
  for (const Candidate* person : plan.people) {
    for (const database::Eye side : {database::Eye::left, database::Eye::right})
      wanted[index_of(eye_id(*person->subject, side))] = *taken++;
  }
  std::vector<ImageId> drawn;
  for (const ImageId id : shuffled_images(manifest, random)) {
    const auto source = pool.sources[index_of(id)];
    if (source && wanted[index_of(eye_id(manifest.image(id)))][*source]-- > 0) drawn.push_back(id);
  }
  std::ranges::sort(drawn);
  return drawn;
}

// An eye whose roles already meet the rule keeps them. The others get about three enrolment images to two
// probes.
void assign_roles(Manifest& manifest, Random& random) {
  const database::Census census(manifest);
  std::vector<std::int64_t> assigned(census.eyes.size());
  for (const ImageId id : shuffled_images(manifest, random)) {
    database::Image& image = manifest.images[index_of(id)];
    const std::size_t number = index_of(eye_id(image));
    const database::EyeCount& eye = census.eyes[number];
    if (eye.has_all_roles() && eye.roles_can_fit()) continue;
    image.role = assigned[number]++ < eye.images * 2 / 5 ? database::Role::probe : database::Role::enrol;
  }
}

// The columns that are empty for most of the pool. To fill them in comes before any recruiting.
std::vector<Note> empty_columns(const Manifest& pool) {
  constexpr Phrase kNotGiven{"the column {} is empty for {}; fill it in, {}, and select again",
                             "{1}未填写{0}列；请补填（{2}）后重新选取"};
  std::vector<Note> notes;
  for (const database::Quota& quota : database::quotas()) {
    const auto lacking = std::ranges::count_if(pool.subjects, [&](const database::Subject& subject) {
      return !quota.share_of(subject) && !database::too_young(subject);
    });
    if (2 * lacking <= std::ssize(pool.subjects)) continue;
    notes.push_back({std::string(quota.name.id),
                     kNotGiven(column_name(*database::meaning_of<database::Column>(quota.name.id)),
                               database::people_count(lacking),
                               bilingual("as `iriseval db import --people` does from a sheet of people",
                                         "可用 `iriseval db import --people` 从人员表导入"))});
  }
  const database::Census census(pool);
  const auto add_images = [&](const char* rule, database::Column column, std::int64_t lacking) {
    if (2 * lacking <= census.images) return;
    notes.push_back({rule, kNotGiven(column_name(column), database::image_count(lacking),
                                     bilingual("as `iriseval db import --{}` does",
                                               "可用 `iriseval db import --{}`", word_for(column)))});
  };
  add_images("makers", database::Column::maker, census.without_maker);
  if (census.without_eyewear < census.images)
    add_images("tinted_eyewear", database::Column::eyewear, census.without_eyewear);
  return notes;
}

// The solver works in floating point; the rules, in whole numbers, have the last word.
void confirm(const Manifest& manifest) {
  for (const results::RuleCheck& rule : database::check_rules(manifest, {}).rules) {
    if (rule.status == results::CheckStatus::fail && rule.id != "subjects") {
      throw std::logic_error("the selection breaks the rule " + rule.id);
    }
  }
}

}  // namespace

Selection select(const Manifest& pool_manifest, const Request& request, const Observer& observer) {
  Random random(request.seed);
  const Pool pool(pool_manifest, random);
  const std::int64_t everyone = std::ssize(pool.candidates);
  const SizeRange size = request.subjects
                             ? SizeRange{*request.subjects, *request.subjects}
                             : SizeRange{request.least_subjects, everyone + request.least_subjects};
  const Search search(pool, size, /*limit_clear_eyewear=*/true, random, observer);

  Selection selection{.proven = search.proven || (search.plan && request.subjects)};
  for (const Note& note : pool.set_aside) selection.set_aside.push_back(note.text);
  if (search.plan) {
    selection.manifest =
        database::subset(pool_manifest, draw_images(pool_manifest, pool, *search.plan, random));
    assign_roles(*selection.manifest, random);
    confirm(*selection.manifest);
    return selection;
  }

  selection.blocks = empty_columns(pool_manifest);
  if (selection.blocks.empty()) {
    selection.blocks = blocking_rules(pool, size, random, observer);
    const GroupCounts recruits = people_to_recruit(pool, size, random, observer);
    selection.recruit_count = std::reduce(recruits.begin(), recruits.end());
    selection.recruits = described(recruits);
  }
  if (const auto largest = Search(pool, {1, everyone}, true, random, observer).plan) {
    selection.most_subjects = std::ssize(largest->people);
  }
  return selection;
}

}  // namespace iriseval::selection
