#pragma once

#include "database/corrections/correction.hpp"
#include "results/label_review.hpp"

namespace iriseval::database {

// The same wherever the same fault is suspected of the same people and images, by the audit or by any run.
std::string id_of(const results::Suspicion& suspicion, const Manifest& manifest);

// Takes out the suspicions that `list` has dismissed, and returns their ids.
std::set<std::string> drop_dismissed(results::LabelReview& review, const Corrections& list);

// As a reason stands in a list of corrections.
std::string in_both_languages(const Text& text);

// Between a reason that was typed, and ours.
inline constexpr std::string_view kAfterTypedReason = " | ";

// Its `why`, with our part in the reader's language.
Text reason_for(const Correction& correction);

// What would mend the labels, if the suspicion is right.
Corrections proposals_for(const results::Suspicion& suspicion, const Manifest& manifest);

Correction exclusion_of(ImageId image, const Manifest& manifest, const Text& reason);

}  // namespace iriseval::database
