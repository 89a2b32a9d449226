#include "database/corrections/proposals.hpp"

#include "base/sha256.hpp"

namespace iriseval::database {
namespace {

// A sign that nobody types, and that a spreadsheet saved as GBK keeps.
constexpr std::string_view kBetweenLanguages = " ‖ ";

}  // namespace

std::string in_both_languages(const Text& text) {
  return fmt::format("{}{}{}", text.zh, kBetweenLanguages, text.en);
}

Text reason_for(const Correction& correction) {
  const std::string& why = correction.why;
  const std::size_t between = why.find(kBetweenLanguages);
  if (between == std::string::npos) return verbatim(why);
  const std::size_t typed = why.rfind(kAfterTypedReason, between);
  return {(typed == std::string::npos ? "" : why.substr(0, typed + kAfterTypedReason.size())) +
              why.substr(between + kBetweenLanguages.size()),
          why.substr(0, between)};
}

std::string id_of(const results::Suspicion& suspicion, const Manifest& manifest) {
  std::set<std::string> names;
  for (const SubjectId subject : suspicion.subjects) names.insert(manifest.subjects[index_of(subject)].id);
  if (suspicion.cause != results::LabelFault::one_person_two_ids) {
    for (const ImageId image : suspicion.images) names.insert(manifest.image(image).path);
  }
  Sha256 hash;
  hash.add(name_of(suspicion.cause));
  for (const std::string& name : names) hash.add("\n").add(name);
  // With a letter in front, no spreadsheet takes it for a number.
  return 's' + hex(hash.finish()).substr(0, 10);
}

std::set<std::string> drop_dismissed(results::LabelReview& review, const Corrections& list) {
  const std::set<std::string> dismissed = dismissed_by(list);
  std::set<std::string> dropped;
  for (const results::Suspicion& suspicion : review.suspicions) {
    if (dismissed.contains(suspicion.id)) dropped.insert(suspicion.id);
  }
  std::erase_if(review.suspicions, [&](const results::Suspicion& one) { return dropped.contains(one.id); });
  return dropped;
}

Corrections proposals_for(const results::Suspicion& suspicion, const Manifest& manifest) {
  Corrections proposals;
  if (suspicion.cause == results::LabelFault::one_person_two_ids) {
    proposals.push_back({.action = Action::merge,
                         .subject = manifest.subjects[index_of(suspicion.subjects[1])].id,
                         .new_subject = manifest.subjects[index_of(suspicion.subjects[0])].id,
                         .crossed = suspicion.crossed,
                         .why = in_both_languages(suspicion.explanation)});
  }
  for (const auto& [image, home] : suspicion.remedies) {
    Correction& one = proposals.emplace_back(exclusion_of(image, manifest, suspicion.explanation));
    if (!home) continue;
    one.action = Action::relabel;
    one.new_subject = manifest.subject_of(manifest.image(*home)).id;
    one.new_eye = manifest.image(*home).eye;
  }
  for (Correction& one : proposals) one.suspicion = suspicion.id;
  return proposals;
}

Correction exclusion_of(ImageId image, const Manifest& manifest, const Text& reason) {
  return {.action = Action::exclude,
          .subject = manifest.subject_of(manifest.image(image)).id,
          .image = manifest.image(image).path,
          .why = in_both_languages(reason)};
}

}  // namespace iriseval::database
