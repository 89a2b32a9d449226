#pragma once

#include <unordered_map>

#include "database/corrections/correction.hpp"

namespace iriseval::database {

// A manifest's labels, as one correction after another changes them. An id that was merged away still names
// its person. What a correction names need not be there: a run may hold only part of its database.
class Labels {
 public:
  // Applies those of `list` that are in force.
  Labels(Manifest manifest, const Corrections& list);

  // Whether that changed anything.
  bool apply(const Correction& correction);
  // False too if it names a person who is not there.
  bool would_change(const Correction& correction) const;

  std::optional<ImageId> find_image(const std::string& path) const;
  // Also by an id that has lost its zeros.
  const Subject* find_subject(std::string_view id) const;
  bool is_excluded(ImageId image) const { return excluded_[index_of(image)]; }

  // With every image, so that ImageIds stay as they were.
  Manifest whole() const;
  // Throws InputError if there are none.
  std::vector<ImageId> kept() const;
  Manifest corrected() const { return subset(whole(), kept()); }

  // Those that changed something.
  const Corrections& applied() const { return applied_; }

 private:
  EyeId resolved(EyeId eye) const;
  SubjectId subject_for(const std::string& id);
  bool merge(const Correction& correction);
  bool relabel(ImageId id, const Correction& correction);

  Manifest manifest_;
  std::vector<bool> excluded_;
  std::unordered_map<std::string, ImageId> by_path_;
  std::unordered_map<std::string, SubjectId> by_likeness_;
  std::unordered_map<EyeId, EyeId> merged_into_;
  Corrections applied_;
};

// The same images in `after`, with each person's id spelled as in `before` where it only looks different, or
// was renamed as a whole: a spreadsheet that saves 0001 as 1 has corrected nothing.
Manifest with_ids_of(const Manifest& before, Manifest after);

// How many images have another person or eye in `after`, apart from such respellings.
std::size_t count_relabelled(const Manifest& before, const Manifest& after);

}  // namespace iriseval::database
