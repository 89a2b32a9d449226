#include "database/corrections/labels.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "tables/ids.hpp"

namespace iriseval::database {
namespace {

// In by_likeness_, for people such as 007 and 7 whom a manifest files side by side.
constexpr SubjectId kSeveralPeople{UINT32_MAX};

}  // namespace

Labels::Labels(Manifest manifest, const Corrections& list)
    : manifest_(std::move(manifest)), excluded_(manifest_.images.size()) {
  by_path_.reserve(manifest_.images.size());
  for (std::uint32_t image = 0; image < manifest_.images.size(); ++image)
    by_path_.emplace(manifest_.images[image].path, ImageId{image});
  for (std::uint32_t subject = 0; subject < manifest_.subjects.size(); ++subject) {
    const auto [entry, is_new] =
        by_likeness_.emplace(tables::likeness_of_id(manifest_.subjects[subject].id), SubjectId{subject});
    if (!is_new) entry->second = kSeveralPeople;
  }
  for (const Correction& correction : in_force(list)) apply(correction);
}

bool Labels::apply(const Correction& correction) {
  bool changed = false;
  if (correction.action == Action::merge) {
    changed = merge(correction);
  } else if (const auto image = find_image(correction.image); image && !is_excluded(*image)) {
    excluded_[index_of(*image)] = correction.action == Action::exclude;
    changed = is_excluded(*image) || relabel(*image, correction);
  }
  if (changed) applied_.push_back(correction);
  return changed;
}

bool Labels::would_change(const Correction& correction) const {
  const auto eye_of = [&](const Subject* subject, Eye side) {
    return resolved(eye_id(static_cast<SubjectId>(subject - manifest_.subjects.data()), side));
  };
  const Subject* target = find_subject(correction.new_subject);
  if (correction.action == Action::merge) {
    const Subject* going = find_subject(correction.subject);
    return going != nullptr && target != nullptr &&
           owner_of(eye_of(going, Eye::left)) != owner_of(eye_of(target, Eye::left));
  }
  const auto image = find_image(correction.image);
  if (!image || is_excluded(*image)) return false;
  if (correction.action == Action::exclude) return true;
  const EyeId now = resolved(eye_id(manifest_.image(*image)));
  if (correction.new_subject.empty()) target = &manifest_.subjects[index_of(owner_of(now))];
  return target != nullptr && eye_of(target, correction.new_eye.value_or(side_of(now))) != now;
}

std::optional<ImageId> Labels::find_image(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? std::nullopt : std::optional(found->second);
}

const Subject* Labels::find_subject(std::string_view id) const {
  const auto found = by_likeness_.find(tables::likeness_of_id(id));
  if (found == by_likeness_.end()) return nullptr;
  if (found->second != kSeveralPeople) return &manifest_.subjects[index_of(found->second)];
  const auto exact = std::ranges::find(manifest_.subjects, id, &Subject::id);
  return exact == manifest_.subjects.end() ? nullptr : &*exact;
}

EyeId Labels::resolved(EyeId eye) const {
  while (merged_into_.contains(eye)) eye = merged_into_.at(eye);
  return eye;
}

SubjectId Labels::subject_for(const std::string& id) {
  if (const Subject* known = find_subject(id))
    return static_cast<SubjectId>(known - manifest_.subjects.data());
  const auto added = static_cast<SubjectId>(manifest_.subjects.size());
  if (!by_likeness_.emplace(tables::likeness_of_id(id), added).second) {
    throw InputError(manifest_.file,
                     bilingual("a correction names subject {}, which looks like the ids of several people; "
                               "write it as the manifest does",
                               "更正中的采集对象 {} 与多人的编号相似；请按清单中的写法填写", id));
  }
  manifest_.subjects.push_back({.id = id});
  return added;
}

bool Labels::merge(const Correction& correction) {
  if (find_subject(correction.subject) == nullptr) return false;
  const EyeId from = resolved(eye_id(subject_for(correction.subject), Eye::left));
  const EyeId to =
      resolved(eye_id(subject_for(correction.new_subject), correction.crossed ? Eye::right : Eye::left));
  if (owner_of(from) == owner_of(to)) return false;
  merged_into_[from] = to;
  merged_into_[other_eye(from)] = other_eye(to);
  const Subject& going = manifest_.subjects[index_of(owner_of(from))];
  Subject& staying = manifest_.subjects[index_of(owner_of(to))];
  if (!staying.sex) staying.sex = going.sex;
  if (!staying.age) staying.age = going.age;
  if (!staying.ethnicity) staying.ethnicity = going.ethnicity;
  return true;
}

bool Labels::relabel(ImageId id, const Correction& correction) {
  Image& image = manifest_.images[index_of(id)];
  const EyeId before = resolved(eye_id(image));
  const SubjectId subject =
      correction.new_subject.empty() ? owner_of(before) : subject_for(correction.new_subject);
  const EyeId after = resolved(eye_id(subject, correction.new_eye.value_or(side_of(before))));
  image.subject = owner_of(after);
  image.eye = side_of(after);
  return after != before;
}

Manifest Labels::whole() const {
  Manifest manifest = manifest_;
  std::vector<ImageId> all;
  for (Image& image : manifest.images) {
    const EyeId eye = resolved(eye_id(image));
    image.subject = owner_of(eye);
    image.eye = side_of(eye);
    all.push_back(static_cast<ImageId>(all.size()));
  }
  return subset(manifest, all);
}

std::vector<ImageId> Labels::kept() const {
  std::vector<ImageId> images;
  for (std::uint32_t image = 0; image < excluded_.size(); ++image) {
    if (!excluded_[image]) images.push_back(ImageId{image});
  }
  if (images.empty()) {
    throw InputError(manifest_.file, bilingual("the corrections exclude every image; at least one must stay",
                                               "更正剔除了全部图像；至少须保留一幅"));
  }
  return images;
}

Manifest with_ids_of(const Manifest& before, Manifest after) {
  const Labels known(before, {});
  std::set<std::string> taken;
  std::vector<bool> settled(after.subjects.size());
  for (std::size_t subject = 0; subject < settled.size(); ++subject) {
    const Subject* same = known.find_subject(after.subjects[subject].id);
    settled[subject] = same != nullptr && taken.insert(same->id).second;
    if (settled[subject]) after.subjects[subject].id = same->id;
  }
  // A new id takes the place of one that has gone, beginning with the two that share most images.
  std::map<std::pair<SubjectId, SubjectId>, std::size_t> shared;
  for (std::size_t image = 0; image < after.images.size(); ++image)
    ++shared[{after.images[image].subject, before.images[image].subject}];
  std::vector<std::pair<std::pair<SubjectId, SubjectId>, std::size_t>> ranked(shared.begin(), shared.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
  for (const auto& [subjects, count] : ranked) {
    const std::string& old_id = before.subjects[index_of(subjects.second)].id;
    if (settled[index_of(subjects.first)] || !taken.insert(old_id).second) continue;
    settled[index_of(subjects.first)] = true;
    after.subjects[index_of(subjects.first)].id = old_id;
  }
  return after;
}

std::size_t count_relabelled(const Manifest& before, const Manifest& after) {
  const Manifest respelled = with_ids_of(before, after);
  std::size_t count = 0;
  for (std::size_t index = 0; index < before.images.size(); ++index) {
    const Image& was = before.images[index];
    const Image& is = respelled.images[index];
    count += was.eye != is.eye || before.subject_of(was).id != respelled.subject_of(is).id ? 1 : 0;
  }
  return count;
}

}  // namespace iriseval::database
