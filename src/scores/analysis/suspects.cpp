#include "scores/analysis/suspects.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "database/corrections/proposals.hpp"

namespace iriseval::analysis {
namespace {

using database::EyeId;
using results::LabelFault;
using results::ScoredPair;
using results::Suspicion;

constexpr Phrase kSamePerson{"Subjects {} and {} match each other, so they may be one person{}.",
                             "采集对象 {} 与 {} 相互匹配，可能是同一人{}。"};
constexpr Phrase kSidesCrossed{", with left and right swapped in one of them", "，且其中之一左右眼标反"};
constexpr Phrase kEyesAlike{"The left and right eyes of subject {} match each other, so both may be one eye.",
                            "采集对象 {} 的左右眼相互匹配，可能是同一只眼睛。"};
constexpr Phrase kOtherSide{"These images of subject {} match the other eye better than their own.",
                            "采集对象 {} 的这些图像与另一只眼睛更为匹配。"};
constexpr Phrase kOtherPerson{"These images of subject {} match subject {} better than their own eye.",
                              "采集对象 {} 的这些图像与采集对象 {} 更为匹配。"};
constexpr Phrase kMatchesNothing{
    "These images of subject {} match nothing, while the others of their eye match each other: they may show "
    "another eye, or be poor.",
    "采集对象 {} "
    "的这些图像与任何图像都不匹配，而同一眼睛的其余图像相互匹配：可能拍的是别的眼睛，或质量较差。"};
constexpr Phrase kOtherEyesDiffer{
    "Their other eyes do not match, so one eye's images may instead be filed under the wrong person.",
    "但二者的另一只眼睛互不匹配，也可能只是一只眼睛的图像归错了人。"};
constexpr Phrase kDetailsDiffer{"Their sex, age or ethnicity differ; a merge keeps those of {}.",
                                "二者的性别、年龄或民族不同；合并后以 {} 的为准。"};
constexpr Phrase kGroupApart{
    "These images of subject {} match each other, but not the others of their eye: two people may share this "
    "id.",
    "采集对象 {} 的这些图像相互匹配，但与同一眼睛的其余图像不匹配：可能有两人共用了该编号。"};

using Pairs = std::vector<ScoredPair>;
using Images = std::vector<ImageId>;

// The genuine comparisons that one image or one eye takes part in.
struct Fit {
  std::uint64_t comparisons = 0;
  std::uint64_t matches = 0;
  std::uint64_t strong_matches = 0;
  bool clear_match = false;
};

// Among many comparisons with another eye, a few pass the weak level by chance.
bool is_chance(std::uint64_t matches, std::uint64_t comparisons) { return 8 * matches < comparisons; }

ImageId partner(const ScoredPair& pair, ImageId image) {
  return pair.first == image ? pair.second : pair.first;
}

class LabelCheck {
 public:
  LabelCheck(const LabelEvidence& evidence, ScoreLevels levels)
      : evidence_(evidence),
        levels_(levels),
        manifest_(evidence.manifest),
        members_(manifest_.eye_ids()),
        eye_fit_(members_.size()),
        image_fit_(manifest_.images.size()),
        genuine_(image_fit_.size()),
        links_(image_fit_.size()) {
    for (const database::Image& image : manifest_.images) eye_now_.push_back(eye_id(image));
    for (const ImageId image : evidence.extracted) members_[index_of(eye_of(image))].insert(image);
    for (const ScoredPair& pair : evidence.genuine) add_genuine(pair);
    for (const ScoredPair& pair : evidence.impostor) {
      if (pair.score >= levels_.strong) add_link(pair);
    }
    move_misfits();
    part_mixed_eyes();
    judge_unmatched();
    find_duplicate_eyes();
  }

  Suspects suspects() && {
    Suspects suspects{.poor_images = std::move(poor_)};
    for (auto& [key, suspicion] : found_) {
      std::ranges::sort(suspicion.images);
      std::ranges::sort(suspicion.remedies, {}, &results::Remedy::image);
      suspicion.id = database::id_of(suspicion, manifest_);
      suspects.suspicions.push_back(std::move(suspicion));
    }
    return suspects;
  }

 private:
  // As labelled, and after the moves that are proposed so far.
  EyeId eye_of(ImageId image) const { return eye_id(manifest_.image(image)); }
  EyeId eye_now(ImageId image) const { return eye_now_[index_of(image)]; }
  const std::set<ImageId>& members(EyeId eye) const { return members_[index_of(eye)]; }
  const std::string& id_of(EyeId eye) const { return manifest_.subjects[index_of(owner_of(eye))].id; }

  void add_genuine(const ScoredPair& pair) {
    for (Fit* fit : {&image_fit_[index_of(pair.first)], &image_fit_[index_of(pair.second)],
                     &eye_fit_[index_of(eye_of(pair.first))]}) {
      ++fit->comparisons;
      if (pair.score >= levels_.weak) ++fit->matches;
      if (pair.score >= levels_.strong) ++fit->strong_matches;
      if (pair.score >= levels_.clear) fit->clear_match = true;
    }
    for (const ImageId image : {pair.first, pair.second}) genuine_[index_of(image)].push_back(&pair);
    if (pair.score >= levels_.strong) add_link(pair);
  }

  void add_link(const ScoredPair& pair) {
    for (const ImageId image : {pair.first, pair.second}) links_[index_of(image)].push_back(&pair);
  }

  // The strong pairs of some images, by the eye that the other image now has.
  std::map<EyeId, Pairs> links_of(const Images& images) const {
    std::map<EyeId, Pairs> links;
    for (const ImageId image : images) {
      for (const ScoredPair* pair : links_[index_of(image)])
        links[eye_now(partner(*pair, image))].push_back(*pair);
    }
    return links;
  }

  // The other eye against which the largest share of these images' comparisons is strong, from `least` on.
  std::optional<EyeId> home_of(const Images& images, double least) const {
    std::optional<EyeId> home;
    for (const auto& [eye, pairs] : links_of(images)) {
      const double share = pairs.size() / (2.0 * images.size() * members(eye).size());
      if (eye == eye_now(images.front()) || share < least || (home && share == least)) continue;
      least = share;
      home = eye;
    }
    return home;
  }

  // One suspicion gathers all that has the same explanation.
  void suspect(LabelFault cause, const Text& explanation, const Images& images, std::optional<ImageId> home,
               const Pairs& evidence) {
    Suspicion& suspicion = found_[{cause, explanation.en}];
    suspicion.cause = cause;
    suspicion.explanation = explanation;
    suspicion.subjects = {owner_of(eye_of(images.front()))};
    if (home && owner_of(eye_of(*home)) != suspicion.subjects[0])
      suspicion.subjects.push_back(owner_of(eye_of(*home)));
    for (const ImageId image : images) {
      suspicion.images.push_back(image);
      suspicion.remedies.push_back({image, home});
    }
    suspicion.evidence.insert(suspicion.evidence.end(), evidence.begin(), evidence.end());
  }

  void move(const Images& images, EyeId home, const Phrase& if_own_person = kOtherSide) {
    const EyeId eye = eye_of(images.front());
    const Pairs links = links_of(images)[home];
    const auto example = std::ranges::find(members(home), home, [&](ImageId one) { return eye_of(one); });
    if (example == members(home).end()) return;
    if (owner_of(home) == owner_of(eye)) {
      suspect(LabelFault::eyes_swapped, if_own_person(id_of(eye)), images, *example, links);
    } else {
      suspect(LabelFault::stray_image, kOtherPerson(id_of(eye), id_of(home)), images, *example, links);
    }
    for (const ImageId image : images) {
      members_[index_of(eye)].erase(image);
      members_[index_of(home)].insert(image);
      eye_now_[index_of(image)] = home;
    }
  }

  // An image is in doubt when it fails most comparisons with its own eye, or another eye suits it far better:
  // a person's two eyes are often a little alike, so a swapped image may not quite fail. The worst go first,
  // and each move is seen by the next, so that two eyes with half their images swapped do not just trade
  // places.
  void move_misfits() {
    Images images(evidence_.extracted.begin(), evidence_.extracted.end());
    std::erase_if(images, [&](ImageId image) { return image_fit_[index_of(image)].comparisons == 0; });
    std::ranges::sort(images, {}, [&](ImageId image) {
      const Fit& fit = image_fit_[index_of(image)];
      return std::pair(static_cast<double>(fit.matches) / fit.comparisons, image);
    });
    for (const ImageId image : images) {
      const Fit& own = image_fit_[index_of(image)];
      const EyeId eye = eye_of(image);
      const double mates = members(eye).size() - 1;
      if (mates == 0) continue;
      const double strong_share =
          std::ranges::count(links_[index_of(image)], eye,
                             [&](const ScoredPair* pair) { return eye_now(partner(*pair, image)); }) /
          (2 * mates);
      const bool fails = 2 * own.matches < own.comparisons && strong_share < 0.5;
      if (const auto home = home_of({image}, fails ? 0.5 : 0.6 + strong_share)) {
        move({image}, *home);
        continue;
      }
      const Fit& all = eye_fit_[index_of(eye)];
      if (strong_share == 0 && is_chance(own.matches, own.comparisons) && all.matches > own.matches &&
          2 * all.matches >= all.comparisons - own.comparisons) {
        unmatched_.push_back(image);
      }
    }
  }

  // The sets of two or more images that strong pairs join within an eye, the largest first.
  std::vector<Images> groups_in(EyeId eye) const {
    std::vector<Images> groups;
    std::set<ImageId> left = members(eye);
    while (!left.empty()) {
      Images group{left.extract(left.begin()).value()};
      for (std::size_t next = 0; next < group.size(); ++next) {
        for (const ScoredPair* pair : links_[index_of(group[next])]) {
          if (const ImageId other = partner(*pair, group[next]); left.erase(other) > 0)
            group.push_back(other);
        }
      }
      if (group.size() > 1) groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(), &Images::size);
    return groups;
  }

  // The genuine pairs between some images and the rest of their eye, if they match only by chance.
  std::optional<Pairs> pairs_apart(const Images& images) const {
    Pairs pairs;
    std::uint64_t matches = 0;
    for (const ImageId image : images) {
      if (eye_of(image) != eye_now(image)) return std::nullopt;
      for (const ScoredPair* pair : genuine_[index_of(image)]) {
        if (std::ranges::count(images, partner(*pair, image)) > 0) continue;
        pairs.push_back(*pair);
        if (pair->score >= levels_.weak) ++matches;
      }
    }
    return is_chance(matches, pairs.size()) ? std::optional(pairs) : std::nullopt;
  }

  // Whether the other eyes of these two match as well.
  bool are_linked_twice(EyeId a, EyeId b) const {
    const std::set<ImageId>& others = members(other_eye(a));
    return links_of({others.begin(), others.end()}).contains(other_eye(b));
  }

  // An eye whose images fall into groups holds more than one eye. Where that is common, it is the algorithm
  // that fails, as between two devices.
  void part_mixed_eyes() {
    std::vector<std::pair<Images, Pairs>> homeless;
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
      const EyeId eye{index};
      std::vector<Images> groups = groups_in(eye);
      for (std::size_t at = groups.size(); at-- > 0 && groups.size() > 1;) {
        const auto home = home_of(groups[at], 0.5);
        if (!home || !pairs_apart(groups[at]) || (at == 0 && are_linked_twice(eye, *home))) continue;
        move(groups[at], *home);
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(at));
      }
      for (std::size_t at = 1; at < groups.size(); ++at) {
        if (auto pairs = pairs_apart(groups[at])) homeless.emplace_back(groups[at], std::move(*pairs));
      }
    }
    if (homeless.size() > 4 + members_.size() / 20) return;
    for (const auto& [images, pairs] : homeless) {
      if (evidence_.is_poor &&
          std::ranges::all_of(images, [&](ImageId image) { return evidence_.is_poor(image, false); }))
        continue;
      suspect(LabelFault::stray_image, kGroupApart(id_of(eye_of(images.front()))), images, {}, pairs);
    }
  }

  // An image that matches nothing is poor, or shows an eye that the database lacks. Poor images come in all
  // degrees, so they bring about as many that barely match; images of another eye bring none.
  void judge_unmatched() {
    const std::size_t barely_matching = std::ranges::count_if(image_fit_, [](const Fit& fit) {
      return !is_chance(fit.matches, fit.comparisons) && fit.matches > 0 && !fit.clear_match;
    });
    const bool many_are_poor = 2 * barely_matching > unmatched_.size() + 2;
    std::ranges::sort(unmatched_);
    for (const ImageId image : unmatched_) {
      if (evidence_.is_poor ? evidence_.is_poor(image, many_are_poor) : many_are_poor) {
        poor_.push_back(image);
      } else if (const auto pairs = pairs_apart({image})) {
        suspect(LabelFault::stray_image, kMatchesNothing(id_of(eye_of(image))), {image}, {}, *pairs);
      }
    }
  }

  // Two eyes are one when most of their comparisons match, and one surely. Eyes that are alike by chance are
  // so in all their images, so many bare matches say little more than one.
  void find_duplicate_eyes() {
    std::map<std::pair<EyeId, EyeId>, Pairs> between;
    for (const ScoredPair& pair : evidence_.impostor) {
      if (pair.score < levels_.strong || eye_now(pair.first) == eye_now(pair.second)) continue;
      between[std::minmax({eye_now(pair.first), eye_now(pair.second)})].push_back(pair);
    }
    for (const auto& [eyes, pairs] : between) {
      const auto [a, b] = eyes;
      if (members(a).empty() || members(b).empty() || pairs.size() < members(a).size() * members(b).size() ||
          pairs.front().score < levels_.sure)
        continue;
      const auto [smaller, larger] =
          members(a).size() < members(b).size() ? std::pair(a, b) : std::pair(b, a);
      const bool others_differ =
          !are_linked_twice(a, b) && !groups_in(other_eye(a)).empty() && !groups_in(other_eye(b)).empty();
      if (owner_of(a) != owner_of(b) && !(others_differ && members(smaller).size() == 1)) {
        suspect_one_person(a, b, others_differ, pairs);
        continue;
      }
      const Images images(members(smaller).begin(), members(smaller).end());
      if (std::ranges::all_of(images, [&](ImageId image) { return eye_of(image) == eye_now(image); }))
        move(images, larger, kEyesAlike);
    }
  }

  // Both eyes of the two make one suspicion, of all the second's images.
  void suspect_one_person(EyeId a, EyeId b, bool others_differ, const Pairs& pairs) {
    Suspicion& suspicion = found_[{LabelFault::one_person_two_ids, id_of(a) + '\n' + id_of(b)}];
    if (!suspicion.evidence.empty()) {
      suspicion.evidence.insert(suspicion.evidence.begin() + 1, pairs.front());
      return;
    }
    const database::Subject& staying = manifest_.subjects[index_of(owner_of(a))];
    const database::Subject& going = manifest_.subjects[index_of(owner_of(b))];
    const auto differ = [&](auto detail) {
      return staying.*detail && going.*detail && staying.*detail != going.*detail;
    };
    const bool details_differ = differ(&database::Subject::sex) || differ(&database::Subject::age) ||
                                differ(&database::Subject::ethnicity);
    const bool crossed = side_of(a) != side_of(b);
    suspicion = {.cause = LabelFault::one_person_two_ids,
                 .explanation = joined({kSamePerson(staying.id, going.id, crossed ? kSidesCrossed() : Text{}),
                                        others_differ ? kOtherEyesDiffer() : Text{},
                                        details_differ ? kDetailsDiffer(staying.id) : Text{}},
                                       kNextSentence),
                 .subjects = {owner_of(a), owner_of(b)},
                 .crossed = crossed,
                 .evidence = pairs};
    for (std::uint32_t image = 0; image < manifest_.images.size(); ++image) {
      if (manifest_.images[image].subject == owner_of(b)) suspicion.images.push_back(ImageId{image});
    }
    // A poor image of theirs may have matched only under the other id, which the merge mends too.
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)})
      found_.erase({LabelFault::stray_image, kOtherPerson(id_of(from), id_of(to)).en});
  }

  const LabelEvidence& evidence_;
  ScoreLevels levels_;
  const database::Manifest& manifest_;
  std::vector<EyeId> eye_now_;
  std::vector<std::set<ImageId>> members_;  // of each eye now, extracted ones only
  std::vector<Fit> eye_fit_;
  std::vector<Fit> image_fit_;
  std::vector<std::vector<const ScoredPair*>> genuine_;  // of each image
  std::vector<std::vector<const ScoredPair*>> links_;    // its strong pairs, genuine or not
  Images unmatched_;
  Images poor_;
  std::map<std::pair<LabelFault, std::string>, Suspicion> found_;
};

}  // namespace

Suspects find_suspects(const LabelEvidence& evidence) {
  return evidence.levels ? LabelCheck(evidence, *evidence.levels).suspects() : Suspects();
}

}  // namespace iriseval::analysis
