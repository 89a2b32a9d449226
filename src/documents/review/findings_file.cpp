#include "documents/review/findings_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "database/corrections/proposals.hpp"
#include "database/manifest/vocabulary.hpp"
#include "database/quality/refusals.hpp"
#include "results/json.hpp"

namespace iriseval::review {
namespace {

Json paths_of(std::span<const ImageId> images, const database::Manifest& manifest) {
  Json paths = Json::array();
  for (const ImageId image : images) paths.push_back(manifest.image(image).path);
  return paths;
}

Json json_of(const database::Correction& one) {
  if (one.action == database::Action::merge)
    return {{"action", "merge"},
            {"subject", one.subject},
            {"new_subject", one.new_subject},
            {"eyes_exchanged", one.crossed}};
  if (!one.new_eye) return {{"action", "exclude"}, {"subject", one.subject}, {"image", one.image}};
  return {{"action", "relabel"},
          {"subject", one.subject},
          {"image", one.image},
          {"new_subject", one.new_subject},
          {"new_eye", std::string(word_for(*one.new_eye))}};
}

// An audit's scores are named "distance".
Json json_of(std::span<const results::ScoredPair> pairs, const database::Manifest& manifest,
             const char* name) {
  Json json = Json::array();
  for (const auto& [first, second, score] : pairs)
    json.push_back({{"images", paths_of(std::array{first, second}, manifest)}, {name, score}});
  return json;
}

Json json_of(const results::Suspicion& suspicion, const database::Manifest& manifest, const char* score) {
  Json json{{"id", suspicion.id},
            {"cause", name_of(suspicion.cause)},
            {"subjects", Json::array()},
            {"explanation", suspicion.explanation},
            {"images", paths_of(suspicion.images, manifest)},
            {"corrections", Json::array()},
            {"evidence", json_of(suspicion.evidence, manifest, score)}};
  for (const SubjectId subject : suspicion.subjects)
    json["subjects"].push_back(manifest.subjects[index_of(subject)].id);
  for (const database::Correction& one : database::proposals_for(suspicion, manifest))
    json["corrections"].push_back(json_of(one));
  return json;
}

Json json_of(const results::LabelReview& labels, const std::vector<std::vector<ImageId>>& copies,
             const database::Manifest& manifest, std::size_t decisions, const char* score) {
  Json json{{"format", 1},
            {"synthetic", manifest.synthetic},
            {"images", manifest.images.size()},
            {"decisions", decisions},
            {"suspicions", Json::array()},
            {"exact_copies", Json::array()},
            {"poor", paths_of(labels.poor_images, manifest)},
            {"strongest_impostors", json_of(labels.strongest_impostors, manifest, score)},
            {"weakest_genuine", json_of(labels.weakest_genuine, manifest, score)}};
  for (const results::Suspicion& suspicion : labels.suspicions)
    json["suspicions"].push_back(json_of(suspicion, manifest, score));
  for (const std::vector<ImageId>& same : copies) json["exact_copies"].push_back(paths_of(same, manifest));
  return json;
}

std::string dumped(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Sets of files with the same bytes.
std::vector<std::vector<ImageId>> copies_in(const run::FinishedRun& run) {
  std::vector<std::pair<Digest, ImageId>> files;
  files.reserve(run.tested_ids().size());
  for (const ImageId tested : run.tested_ids())
    files.emplace_back(run.history().records.images[index_of(tested)].sha256,
                       static_cast<ImageId>(files.size()));
  std::ranges::sort(files);
  std::vector<std::vector<ImageId>> copies;
  for (std::size_t at = 1; at < files.size(); ++at) {
    if (files[at].first != files[at - 1].first) continue;
    if (copies.empty() || copies.back().back() != files[at - 1].second)
      copies.push_back({files[at - 1].second});
    copies.back().push_back(files[at].second);
  }
  std::ranges::sort(copies);
  return copies;
}

[[noreturn]] void refuse_findings(const fs::path& file) {
  throw InputError(file,
                   bilingual("this is not as iriseval wrote it; audit the database or make the report again",
                             "该文件不是 iriseval 写出的原样；请重新核查测试库或重新生成报告"));
}

std::vector<NamedPair> pairs_from(const Json& json) {
  std::vector<NamedPair> pairs;
  for (const Json& pair : json)
    pairs.push_back({pair.at("images").at(0), pair.at("images").at(1),
                     pair.at(pair.contains("score") ? "score" : "distance")});
  return pairs;
}

database::Correction proposal_from(const Json& json) {
  using database::Action;
  const std::string action = json.at("action");
  return {.action = action == "merge"     ? Action::merge
                    : action == "relabel" ? Action::relabel
                                          : Action::exclude,
          .subject = json.value("subject", ""),
          .image = json.value("image", ""),
          .new_subject = json.value("new_subject", ""),
          .new_eye = database::meaning_of<database::Eye>(json.value("new_eye", "")),
          .crossed = json.value("eyes_exchanged", false)};
}

NamedSuspicion suspicion_from(const Json& json, const fs::path& file) {
  NamedSuspicion suspicion{.id = json.at("id"),
                           .explanation = json.at("explanation"),
                           .images = json.at("images"),
                           .evidence = pairs_from(json.at("evidence"))};
  while (json.at("cause") != name_of(suspicion.cause)) {
    if (suspicion.cause == results::LabelFault::two_eyes) refuse_findings(file);
    suspicion.cause = static_cast<results::LabelFault>(index_of(suspicion.cause) + 1);
  }
  for (const Json& one : json.at("corrections")) {
    database::Correction& proposal = suspicion.proposals.emplace_back(proposal_from(one));
    proposal.suspicion = suspicion.id;
    proposal.why = database::in_both_languages(suspicion.explanation);
  }
  if (suspicion.images.empty() || suspicion.proposals.empty()) refuse_findings(file);
  return suspicion;
}

std::vector<FlawedImage> flawed_from(const Json& json) {
  std::vector<FlawedImage> images;
  for (const auto& [name, flaw] : {std::pair("failed", Flaw::failed), {"unreadable", Flaw::unreadable}}) {
    for (const Json& one : json.value(name, Json::array()))
      images.push_back({flaw, one.at("image"), one.at("cause")});
  }
  for (const Json& same : json.at("exact_copies")) {
    for (std::size_t copy = 1; copy < same.size(); ++copy)
      images.push_back({.flaw = Flaw::copy, .path = same.at(copy), .original = same.at(0)});
  }
  const Json refusals = json.value("refusals", Json::object());
  const auto blank = json.value("blank", std::set<std::string>());
  for (const auto& [name, flaw] :
       {std::pair("no_eye", Flaw::no_eye), {"refused", Flaw::refused}, {"poor", Flaw::poor}}) {
    for (const std::string& path : json.value(name, std::vector<std::string>())) {
      images.push_back({blank.contains(path) ? Flaw::blank : flaw, path});
      if (refusals.contains(path)) refusals.at(path).at("cause").get_to(images.back().cause);
    }
  }
  return images;
}

}  // namespace

std::string audit_json(const database::Manifest& manifest, const audit::Findings& findings,
                       const std::function<std::string(ImageId)>& picture) {
  Json json = json_of(findings.labels, findings.exact_copies, manifest, findings.decisions, "distance");
  for (std::size_t at = 0; at < findings.labels.suspicions.size(); ++at) {
    const results::Suspicion& suspicion = findings.labels.suspicions[at];
    std::set<ImageId> shown(suspicion.images.begin(), suspicion.images.end());
    for (const results::ScoredPair& pair : suspicion.evidence) shown.insert({pair.first, pair.second});
    Json& pictures = json["suspicions"][at]["pictures"] = Json::array();
    for (const ImageId image : shown) {
      if (const std::string place = picture(image); !place.empty()) pictures.push_back(place);
    }
  }
  json["dismissed"] = findings.dismissed;
  json["no_eye"] = paths_of(findings.no_eye, manifest);
  json["blank"] = paths_of(findings.blank, manifest);
  json["refused"] = paths_of(findings.refused, manifest);
  json["refusals"] = Json::object();
  for (const auto& [image, refusal] : findings.refusals) {
    const Note note = quality::note_on(refusal);
    json["refusals"][manifest.image(image).path] = {{"reason", note.id}, {"cause", note.text}};
  }
  json["unreadable"] = Json::array();
  for (const auto& [image, text] : findings.unreadable)
    json["unreadable"].push_back({{"image", manifest.image(image).path}, {"cause", text}});
  const auto& [edges, genuine, impostor] = findings.distribution;
  json["distribution"] = {{"edges", edges}, {"genuine", genuine}, {"impostor", impostor}};
  return dumped(json);
}

std::string run_json(const run::FinishedRun& run, std::span<const FailedImage> failed,
                     const results::LabelReview& labels) {
  Json json = json_of(labels, copies_in(run), run.manifest(), run.corrections().size(), "score");
  Json& list = json["failed"] = Json::array();
  for (const FailedImage& one : failed)
    list.push_back({{"image", run.manifest().image(one.image).path}, {"cause", one.in_words()}});
  return dumped(json);
}

StoredFindings read_findings(const fs::path& file) try {
  const Json json = Json::parse(read_file(file));
  StoredFindings findings{.decisions = json.at("decisions"),
                          .images = flawed_from(json),
                          .strongest_impostors = pairs_from(json.at("strongest_impostors")),
                          .weakest_genuine = pairs_from(json.at("weakest_genuine"))};
  for (const Json& one : json.at("suspicions")) findings.suspicions.push_back(suspicion_from(one, file));
  for (const NamedSuspicion& one : findings.suspicions) {
    if (one.cause == results::LabelFault::copy && !one.evidence.empty())
      findings.images.push_back(
          {.flaw = Flaw::likely_copy, .path = one.images.front(), .original = one.evidence.front().first});
  }
  std::ranges::stable_sort(findings.images, {}, &FlawedImage::flaw);
  if (!json.contains("distribution")) return findings;
  auto& [edges, genuine, impostor] = findings.distribution;
  json["distribution"].at("edges").get_to(edges);
  json["distribution"].at("genuine").get_to(genuine);
  json["distribution"].at("impostor").get_to(impostor);
  if (genuine.size() != impostor.size() || edges.size() != genuine.size() + 1) refuse_findings(file);
  return findings;
} catch (const Json::exception&) {
  refuse_findings(file);
}

}  // namespace iriseval::review
