#include "scores/analysis/breakdowns.hpp"

#include <set>

#include "scores/analysis/attributes.hpp"
#include "scores/metrics/intervals.hpp"

namespace iriseval::analysis {
namespace {

enum class Whose : std::uint8_t { anyone, one_person, two_people };

results::Rate failures_to_enrol(const RunTrials& run, const Values& values) {
  std::vector<metrics::Tally> tallies(run.people().count);
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    if (values[index] == kNoValue) continue;
    metrics::Tally& tally = tallies[run.people().of(ImageId{index})];
    ++tally.trials;
    if (!run.extracted(ImageId{index})) ++tally.errors;
  }
  return metrics::clustered_rate(tallies, /*both_orders=*/false);
}

}  // namespace

Breakdowns::Breakdowns(const database::Manifest& images, bool has_eyes, const metrics::People& people,
                       const RunTrials* run, bool demographics) {
  const std::vector<bool> extracted =
      run != nullptr ? run->extracted() : std::vector(images.images.size(), true);
  const auto add_group = [&](const Note& name, const Values& values, Match match,
                             Whose whose = Whose::anyone) {
    breakdowns_.back().groups.push_back({.id = name.id, .name = name.text});
    const PairRule rule{values, values, match};
    const auto admits = [whose](metrics::Person a, metrics::Person b) {
      return whose == Whose::anyone || (a == b) == (whose == Whose::one_person);
    };
    sets_.push_back({[rule, admits, &people](ImageId a, ImageId b) {
      return rule.contains(a, b) && admits(people.of(a), people.of(b));
    }});
    if (!people.impostor_pairs) return;
    sets_.back().impostor_pairs = [admits, count = impostor_counter(rule, images, people, extracted)](
                                      metrics::Person a, metrics::Person b) {
      return admits(a, b) ? count(a, b) : 0;
    };
  };
  for (const Attribute& attribute : attributes_of(images)) {
    std::set<int> present(attribute.values.begin(), attribute.values.end());
    present.erase(kNoValue);
    const std::string_view id = attribute.title.id;
    if (present.empty() || (attribute.demographic && !demographics) || (id == "eye" && !has_eyes)) continue;
    breakdowns_.push_back({std::string(id), attribute.title(), attribute.demographic});
    for (const int value : present) {
      Values only = attribute.values;
      for (int& entry : only) entry = entry == value ? 0 : kNoValue;
      add_group(attribute.names[value], only, Match::same_value);
      if (run != nullptr) breakdowns_.back().groups.back().fte = failures_to_enrol(*run, only);
    }
    if (present.size() < 2) continue;
    if (id == "maker") {
      add_group({"same", {"Same maker", "同一厂商"}}, attribute.values, Match::same_value);
      add_group({"cross", {"Across makers", "跨厂商"}}, attribute.values, Match::different_values);
    } else if (id == "eyewear") {
      add_group({"mixed", {"Mixed pairs", "佩戴情况不同"}}, attribute.values, Match::different_values);
    } else if (id == "eye") {
      breakdowns_.push_back({"left_against_right", {"Left eye against right eye", "左眼与右眼比对"}});
      add_group({"one_person", {"Of one person", "同一人"}}, attribute.values, Match::different_values,
                Whose::one_person);
      add_group({"two_people", {"Of two people", "不同人"}}, attribute.values, Match::different_values,
                Whose::two_people);
    }
  }
}

std::vector<const metrics::PairSet*> Breakdowns::pair_sets() const {
  std::vector<const metrics::PairSet*> sets;
  sets.reserve(sets_.size());
  for (const metrics::PairSet& set : sets_) sets.push_back(&set);
  return sets;
}

std::vector<results::Breakdown> Breakdowns::with_rates(std::span<const metrics::GroupRates> rates) const {
  if (rates.empty()) return {};
  std::vector<results::Breakdown> rated = breakdowns_;
  auto next = rates.begin();
  for (results::Breakdown& breakdown : rated) {
    for (results::Group& group : breakdown.groups) {
      group.far = next->far;
      group.frr = next->frr;
      ++next;
    }
  }
  return rated;
}

}  // namespace iriseval::analysis
