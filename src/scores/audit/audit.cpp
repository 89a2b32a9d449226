#include "scores/audit/audit.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "database/corrections/proposals.hpp"
#include "images/decode.hpp"
#include "reference/matching.hpp"
#include "scores/analysis/label_review.hpp"
#include "scores/audit/all_pairs.hpp"
#include "scores/audit/specimens.hpp"
#include "scores/metrics/strongest.hpp"

namespace iriseval::audit {
namespace {

using results::LabelFault;
using results::ScoredPair;
using results::Suspicion;

constexpr Phrase kCopy{"This image of subject {} is the same capture as {}, saved again, cropped or resized.",
                       "采集对象 {} 的这幅图像与 {} 出自同一次采集，系另存、裁剪或缩放所得。"};
constexpr Phrase kTwoEyes{
    "These images of subject {} hold two eyes. Exclude them, or split them with `iriseval db import "
    "--both-eyes`.",
    "采集对象 {} 的这些图像含有两只眼睛。请将其剔除，或用 `iriseval db import --both-eyes` 拆分。"};

// The reference's levels on all data seen so far. They hold where a database's own say less, as when it is
// tiny or many of its labels are wrong.
constexpr analysis::ScoreLevels kUsualLevels{.weak = -0.45, .strong = -0.43, .clear = -0.41, .sure = -0.41};

class Audit {
 public:
  Audit(const database::Manifest& manifest, unsigned jobs, const Observer& observer)
      : manifest_(manifest),
        jobs_(jobs),
        observer_(observer),
        specimens_(take_specimens(manifest, jobs, observer)) {}

  Findings findings() && {
    sort_by_sight();
    scores_ = compare_all(manifest_, extracted_, specimens_.codes, jobs_, observer_);
    found_.distribution = scores_.distribution;
    analysis::ScoreLevels levels =
        analysis::score_levels(scores_.genuine, scores_.impostors).value_or(kUsualLevels);
    if (levels.strong > kUsualLevels.strong + 0.02 || levels.strong < kUsualLevels.strong - 0.005)
      levels = kUsualLevels;
    found_.labels =
        analysis::review_labels({manifest_, extracted_, scores_.genuine, scores_.impostor, levels,
                                 [&](ImageId image, bool many_are) { return is_poor(image, many_are); }},
                                metrics::Orientation(ScoreDirection::distance));
    for (const Suspicion& suspicion : found_.labels.suspicions)
      doubted_.insert(suspicion.images.begin(), suspicion.images.end());
    add_exact_copies();
    add_copies();
    add_two_eyes();
    for (Suspicion& suspicion : found_.labels.suspicions)
      suspicion.id = database::id_of(suspicion, manifest_);
    return std::move(found_);
  }

 private:
  const Specimen& specimen(ImageId image) const { return specimens_.images[index_of(image)]; }

  void sort_by_sight() {
    found_.unreadable = specimens_.check.unreadable;
    for (std::uint32_t index = 0; index < manifest_.images.size(); ++index) {
      const ImageId image{index};
      const Sight sight = specimen(image).sight;
      if (const auto refusal = specimen(image).refusal) found_.refusals[image] = *refusal;
      if (sight == Sight::iris) extracted_.push_back(image);
      if (sight == Sight::refused) found_.refused.push_back(image);
      if (sight == Sight::blank) found_.blank.push_back(image);
      if (sight == Sight::blank || sight == Sight::no_eye) found_.no_eye.push_back(image);
    }
  }

  // Against the others of its eye, which may show another iris but came from the same cameras. Where many
  // images are poor, a slight sign will do.
  bool is_poor(ImageId image, bool many_are) const {
    // An image's likeness to itself grows with the texture that can be trusted.
    const auto usable = [&](ImageId one) {
      const reference::IrisCode& code = specimens_.codes[index_of(one)];
      return 0.5F - reference::code_distance(code, code);
    };
    std::vector<float> fineness;
    std::vector<float> bits;
    for (const ImageId other : extracted_) {
      if (other == image || eye_id(manifest_.image(other)) != eye_id(manifest_.image(image))) continue;
      fineness.push_back(specimen(other).fineness);
      bits.push_back(usable(other));
    }
    if (bits.empty()) return false;
    const float sharp = std::min(1.0F, specimen(image).fineness / std::ranges::min(fineness));
    const float open = std::min(1.0F, usable(image) / std::ranges::min(bits));
    // A bad capture is often both a little blurred and a little covered.
    return sharp * open < 0.8F || (many_are && open < 0.9F) ||
           specimen(image).fineness > 1.5F * std::ranges::max(fineness);
  }

  // Of two copies, the one to keep is rightly labelled, then the larger, then the earlier.
  bool is_better(ImageId a, ImageId b) const {
    return std::tuple(doubted_.contains(a), specimen(b).pixels, a) <
           std::tuple(doubted_.contains(b), specimen(a).pixels, b);
  }

  // A copy must go, and not be moved to where its original is. Returns whether it was in doubt, as part of a
  // suspicion.
  bool exclude_if_doubted(ImageId copy) {
    for (Suspicion& suspicion : found_.labels.suspicions) {
      if (std::ranges::count(suspicion.images, copy) == 0) continue;
      std::erase_if(suspicion.remedies, [&](const results::Remedy& remedy) { return remedy.image == copy; });
      suspicion.remedies.push_back({copy});
      return true;
    }
    return false;
  }

  void add_exact_copies() {
    found_.exact_copies = specimens_.check.duplicates;
    for (std::vector<ImageId>& same : found_.exact_copies) {
      std::ranges::sort(same, [&](ImageId a, ImageId b) { return is_better(a, b); });
      for (const ImageId copy : std::span(same).subspan(1)) {
        exact_copies_.insert(copy);
        exclude_if_doubted(copy);
      }
    }
  }

  // Pairs whose pixels are worth reading again, each with the better image first.
  std::vector<ScoredPair> likely_copies() const {
    std::vector<ScoredPair> matches;
    for (const auto* pairs : {&scores_.genuine, &scores_.impostor}) {
      std::ranges::copy_if(*pairs, std::back_inserter(matches), [&](const ScoredPair& pair) {
        return pair.score >= kUsualLevels.clear && is_better(pair.first, pair.second) &&
               !exact_copies_.contains(pair.first) && !exact_copies_.contains(pair.second);
      });
    }
    std::ranges::sort(matches, metrics::kStronger);
    constexpr int kMostTries = 2;  // for an image, however many look like it
    std::vector<int> tries(manifest_.images.size());
    std::vector<bool> matched(manifest_.images.size());
    std::vector<ScoredPair> likely;
    for (const ScoredPair& pair : matches) {
      const Specimen& a = specimen(pair.first);
      const Specimen& b = specimen(pair.second);
      const bool is_best = !matched[index_of(pair.second)];
      matched[index_of(pair.second)] = true;
      const float irises = a.close_up.likeness_to(b.close_up);
      const bool resized = std::min(a.iris.radius / b.iris.radius, b.iris.radius / a.iris.radius) < kSameSize;
      const bool alike = a.pixels == b.pixels
                             ? a.frame.likeness_to(b.frame) > 0.98F || (resized && irises > 0.9F)
                             : irises > (is_best ? 0.25F : 0.75F);
      if (alike && tries[index_of(pair.second)]++ < kMostTries) likely.push_back(pair);
    }
    return likely;
  }

  void add_copies() {
    const std::vector<ScoredPair> pairs = likely_copies();
    std::vector<char> are_copies(pairs.size());
    Progress progress(observer_, bilingual("Looking for copies", "查找副本"), pairs.size());
    parallel_for(pairs.size(), jobs_, [&](std::size_t index, unsigned /*worker*/) {
      const auto pixels = [&](ImageId image) {
        return images::decode_file(manifest_.full_path(manifest_.image(image)));
      };
      const auto& [original, copy, score] = pairs[index];
      are_copies[index] =
          are_one_capture({pixels(original), specimen(original).iris}, {pixels(copy), specimen(copy).iris});
      progress.advance();
    });
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const auto& [original, copy, score] = pairs[index];
      if (are_copies[index] == 0 || exclude_if_doubted(copy)) continue;
      const database::Image& image = manifest_.image(copy);
      found_.labels.suspicions.push_back(
          {.cause = LabelFault::copy,
           .explanation = kCopy(manifest_.subject_of(image).id, manifest_.image(original).path),
           .subjects = {image.subject},
           .images = {copy},
           .remedies = {{copy}},
           .evidence = {{original, copy, -score}}});
    }
  }

  void add_two_eyes() {
    std::map<SubjectId, Suspicion> by_subject;
    for (const ImageId frame : specimens_.check.two_eyes) {
      const database::Image& image = manifest_.image(frame);
      Suspicion& suspicion = by_subject[image.subject];
      suspicion.cause = LabelFault::two_eyes;
      suspicion.explanation = kTwoEyes(manifest_.subject_of(image).id);
      suspicion.subjects = {image.subject};
      suspicion.images.push_back(frame);
      suspicion.remedies.push_back({frame});
    }
    for (auto& [subject, suspicion] : by_subject) found_.labels.suspicions.push_back(std::move(suspicion));
  }

  const database::Manifest& manifest_;
  unsigned jobs_;
  const Observer& observer_;
  Specimens specimens_;
  std::vector<ImageId> extracted_;
  PairScores scores_;
  std::set<ImageId> doubted_;
  std::set<ImageId> exact_copies_;  // but the one of each set that is kept
  Findings found_;
};

}  // namespace

Findings examine(const database::Manifest& manifest, unsigned jobs, const Observer& observer) {
  return Audit(manifest, jobs, observer).findings();
}

}  // namespace iriseval::audit
