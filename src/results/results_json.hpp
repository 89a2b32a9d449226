#pragma once

#include "results/accuracy_json.hpp"
#include "results/database_check_json.hpp"
#include "results/results.hpp"
#include "results/run_record_json.hpp"

// The whole of results.json, which comparison.json holds for each run.
namespace iriseval::results {

NLOHMANN_JSON_SERIALIZE_ENUM(Unit, {{Unit::fraction, "fraction"},
                                    {Unit::milliseconds, "ms"},
                                    {Unit::microseconds, "us"}})
NLOHMANN_JSON_SERIALIZE_ENUM(DecisionRule,
                             {{DecisionRule::simple, "simple"}, {DecisionRule::guarded, "guarded"}})
IRISEVAL_JSON(LimitCheck, id, measure, unit, limit, measured, judged, pass)
IRISEVAL_JSON(Verdict, pass, rule, rule_statement, checks)
IRISEVAL_JSON(Equipment, name, model, number)
IRISEVAL_JSON(CorrectionCounts, relabelled_images, merged_ids, excluded_before_run, excluded_after_run,
              dismissed_suspicions, sha256)
IRISEVAL_JSON(BeforeExclusions, images, failed_images, eer, headline, pass)
IRISEVAL_JSON_GROWN(AlgorithmRecord,
                    (library, loaded_libraries, files, sha256, platform, is_reference, declared_feature_bytes,
                     largest_feature_bytes, mean_feature_bytes, peak_memory_bytes),
                    (peak_threads))
IRISEVAL_JSON(PlatformCheck, id, requirement, measured, status)
IRISEVAL_JSON_GROWN(TimedCalls, (sample, count, faults, left_out, total, spread, interrupted, machine_busy),
                    (retimed_batches, first_sight))
IRISEVAL_JSON(Control, genuine, impostor, noisy, learnt, statement)
IRISEVAL_JSON_GROWN(FailureCount, (step, cause, count), (return_codes))

IRISEVAL_JSON_FIELDS(Timing) {
  using namespace std::chrono_literals;
  file.derived("enrol_ms", self.enrol.mean(1ms));
  file.derived("enrol_ms_rounded", self.enrol.rounded_mean(1ms));
  file.derived("enrol_count", self.enrol.count);
  file.derived("compare_us", self.compare.mean(1us));
  file.derived("compare_us_rounded", self.compare.rounded_mean(1us));
  file.derived("compare_count", self.compare.count);
  IRISEVAL_MEMBERS(enrol, compare, machine, platform);
  IRISEVAL_ADDED_MEMBERS(emulator);
}

IRISEVAL_JSON_GROWN(RunRecord,
                    (timing, algorithm, sandbox, failures, restarts, started, finished, command, version,
                     database_sha256, digest),
                    (utc_offset_minutes, control))

IRISEVAL_JSON_FIELDS(Paperwork) {
  for (const auto& [section, key, text] : kPaperworkFields) {
    if (!File::kReads || file.json.contains(section))
      File{file.json[std::string(section)]}.text_or_null(std::string(key), self.*text);
  }
  // For 0.1.1, a number and a date made a report issued.
  if constexpr (File::kReads) self.draft = self.number == Text{} || self.issued == Text{};
  const File report{file.json.at("report")}, lab{file.json.at("lab")};
  report.field("revision", self.revision);
  report.added("draft", self.draft);
  lab.added("equipment", self.equipment);
  lab.added("statements", self.statements);
  lab.added("logo", self.logo);
  lab.added("marks", self.marks);
}

// The figures and the run's record lie at the top level.
IRISEVAL_JSON_FIELDS(Results) {
  file.derived("valid", self.valid());
  IRISEVAL_ADDED_MEMBERS(open_suspicions);
  IRISEVAL_MEMBERS(synthetic);
  file.derived("conforms", self.conforms());
  IRISEVAL_MEMBERS(verdict);
  json_fields(file, self.accuracy);
  file.field("score_reason", self.direction_reason);
  file.if_any("failed_values", self.failed_values);
  file.if_any("suspicions_set_aside", self.suspicions_set_aside);
  file.if_any("corrections", self.corrections);
  file.if_any("before_exclusions", self.before_exclusions);
  if constexpr (File::kReads) {
    if (file.json.contains("timing")) self.run.emplace();
  }
  if (self.run) json_fields(file, *self.run);
  file.if_any("database", self.database);
  file.if_any("score_files", self.score_files);
  IRISEVAL_MEMBERS(deviations, findings, readings, attestations, paperwork);
}

}  // namespace iriseval::results
