#include "database/selection/shortfall.hpp"

#include <algorithm>
#include <numeric>

#include "database/manifest/wording.hpp"
#include "database/rules/clause5.hpp"
#include "database/selection/planner.hpp"

namespace iriseval::selection {
namespace {

constexpr Phrase kTooFewMakers{
    "makers",
    "the images come from fewer than {} makers; capture the same people with a second maker's device, "
    "and name the makers in the column `maker`",
    "图像来自的厂商少于 {} 家；请用另一家厂商的设备再采集这些采集对象，并在 `maker` 列注明厂商"};
constexpr Phrase kTooFewPeople{"subjects", "{} are needed, and the pool has {} who can be used",
                               "需要 {}，候选库中可用的只有 {}"};
constexpr Phrase kTooMuchEyewear{"clear_eyewear",
                                 "too many images show clear lenses; capture more of the same people without",
                                 "佩戴无色镜片的图像过多；请为这些采集对象补采不佩戴的图像"};
constexpr Phrase kUnbalanced{
    "maker_balance",
    "no two makers can give equal numbers while each eye keeps five images ({}); capture "
    "the same people with the makers that have fewer",
    "无法在每只眼保留 5 幅图像的同时使各厂商数量相等（{}）；请用图像较少的厂商的设备再采集这些采集对象"};

bool quotas_can_hold(const GroupCounts& available, SizeRange size, QuotaSet kept) {
  return static_cast<bool>(solve(QuotaProgram(available, size, kept).program));
}

std::vector<Note> shortages(const GroupCounts& available, SizeRange size) {
  using database::people_count;
  std::vector<Note> notes;
  const std::int64_t usable = std::reduce(available.begin(), available.end());
  if (usable < size.least)
    notes.push_back(kTooFewPeople.note(people_count(size.least), people_count(usable)));
  GroupCounts plenty;
  plenty.fill(size.most);
  for (std::size_t index = 0; index < database::quotas().size(); ++index) {
    const database::Quota& quota = database::quotas()[index];
    const std::string id(quota.name.id);
    if (!quotas_can_hold(plenty, size, QuotaSet().set(index))) {
      notes.push_back({id, bilingual("{}: no {} can be divided into its shares; ask for another number",
                                     "{}：{}无法按规定的比例划分；请改用其他人数", quota.name(),
                                     people_count(size.least))});
      continue;
    }
    for (std::size_t share = 0; share < quota.shares.size() && usable > 0; ++share) {
      std::int64_t present = 0;
      for (std::size_t group = 0; group < kGroupCount; ++group) {
        if (share_of_group(group, index) == share) present += available[group];
      }
      const std::int64_t needed = quota.shares[share].least_of(size.least);
      if (present >= needed) continue;
      notes.push_back(
          {id, bilingual("{} need at least {} {}, and the pool has {}",
                         "{2}在 {0}中至少需要 {1} 人，候选库中只有 {3} 人", people_count(size.least),
                         grouped(needed), quota.shares[share].people(), grouped(present))});
    }
  }
  return notes;
}

// The smallest set of quotas that cannot hold together, though no share is short by itself.
std::vector<Note> collision(const GroupCounts& available, SizeRange size) {
  for (const QuotaSet kept : {0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111}) {
    if (quotas_can_hold(available, size, kept)) continue;
    std::vector<Note> notes;
    std::vector<Text> names;
    for (std::size_t quota = 0; quota < kept.size(); ++quota) {
      if (!kept[quota]) continue;
      notes.push_back({std::string(database::quotas()[quota].name.id)});
      names.push_back(database::quotas()[quota].name());
    }
    const Text people = database::people_count(size.least);
    for (Note& note : notes) {
      note.text =
          names.size() == 1
              ? bilingual("{}: each share has enough people for {}, but two of them together have not",
                          "{}：各类人员单独计均够 {}之需，但其中两类合计不足", names.front(), people)
              : bilingual("no {} of the pool meet these quotas together: {}",
                          "候选库中选不出同时满足这些比例的 {}：{}", people, joined(names, kSemicolon));
    }
    return notes;
  }
  return {};
}

}  // namespace

std::vector<Note> blocking_rules(const Pool& pool, SizeRange size, Random& random, const Observer& observer) {
  const Candidates people = pool.served_by(sources_of_first_makers(kMostMakers));
  std::vector<Note> notes = shortages(count_groups(people), size);
  if (notes.empty()) notes = collision(count_groups(people), size);
  if (std::ssize(pool.makers) < database::kLeastMakers)
    notes.push_back(kTooFewMakers.note(database::kLeastMakers));
  if (!notes.empty()) return notes;

  if (Search(pool, size, /*limit_clear_eyewear=*/false, random, observer).plan)
    return {kTooMuchEyewear.note()};
  std::vector<Text> stocks;
  for (std::size_t maker = 0; maker < pool.makers.size(); ++maker) {
    const std::int64_t images = images_in(people, sources_of_maker(maker));
    stocks.push_back(bilingual("{}: {}", "{}：{}", pool.makers[maker], database::image_count(images)));
  }
  return {kUnbalanced.note(joined(stocks, kSemicolon))};
}

GroupCounts people_to_recruit(const Pool& pool, SizeRange size, Random& random, const Observer& observer) {
  std::array<Candidate, kGroupCount> recruits;
  for (std::size_t group = 0; group < kGroupCount; ++group) {
    recruits[group].group = group;
    for (std::size_t maker = 0; maker < kMostMakers; ++maker) {
      for (ImageCounts& eye : recruits[group].eyes) eye[2 * maker] = database::kLeastImagesPerEye;
    }
  }
  const auto with_recruits = [&](Sources makers) {
    Candidates people = pool.served_by(makers);
    // No group need be more than half of a selection.
    for (const Candidate& recruit : recruits) people.insert(people.end(), size.least / 2 + 1, &recruit);
    return people;
  };
  const auto recruits_in = [](const Plan& plan) {
    Candidates people = plan.people;
    std::erase_if(people, [](const Candidate* person) { return person->subject.has_value(); });
    return people;
  };
  Candidates fewest;
  Sources best = 0;
  const std::size_t most = std::max<std::size_t>(pool.makers.size(), database::kLeastMakers);
  for (std::size_t count = database::kLeastMakers; count <= most; ++count) {
    const Sources makers = sources_of_first_makers(count);
    const auto plan = Planner(makers, true, random, observer)
                          .plan_by_kind(with_recruits(makers), size, &QuotaProgram::prefer_fewer_recruits);
    if (!plan) continue;
    Candidates needed = recruits_in(*plan);
    if (best != 0 && needed.size() >= fewest.size()) continue;
    fewest = std::move(needed);
    best = makers;
  }
  if (fewest.empty()) return {};
  const auto usual_mix = [&](QuotaProgram& quotas) { quotas.prefer_usual_mix_of(std::ssize(fewest)); };
  const auto mixed = Planner(best, true, random, observer).plan_by_kind(with_recruits(best), size, usual_mix);
  return count_groups(mixed ? recruits_in(*mixed) : fewest);
}

std::vector<Text> described(const GroupCounts& people) {
  const auto share = [](std::size_t group, std::size_t quota) {
    return database::quotas()[quota].shares[share_of_group(group, quota)].people();
  };
  std::vector<Text> lines;
  for (std::size_t men = 0, women = kGroupCount / 2; women < kGroupCount; ++men, ++women) {
    if (people[men] + people[women] == 0) continue;
    lines.push_back(bilingual("{}, {}: {} {}, {} {}", "{}、{}：{} {} 人，{} {} 人", share(men, 1),
                              share(men, 2), share(men, 0), grouped(people[men]), share(women, 0),
                              grouped(people[women])));
  }
  return lines;
}

}  // namespace iriseval::selection
