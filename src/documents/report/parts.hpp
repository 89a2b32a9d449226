#pragma once

#include "documents/report/document.hpp"
#include "results/comparison.hpp"
#include "results/results.hpp"

namespace iriseval::report {

Document report_on(const results::Results& results);
Document report_on(const results::Comparison& comparison);

// As yet without blocks: the cover, with the lab's logo, marks, statements and address, and the heads.
Document report_by(const results::Paperwork& paperwork, const Text& title, const Text& kind,
                   const Text& item);

// The parts of a report after its first page, in order.
void add_equipment(Document& document, const results::Results& results);
void add_results_table(Document& document, const results::Results& results);
void add_deviations(Document& document, const results::Results& results);
void add_conditions(Document& document, const results::Results& results);    // clauses 5 to 7
void add_test_results(Document& document, const results::Results& results);  // clause 8
void add_annex(Document& document, const results::Results& results);
void add_values(Document& document, const results::Results& results);  // for a lab's form

// `run --quick`: nothing was timed, and there was no control.
inline bool is_quick(const results::Results& results) {
  return results.run && results.run->timing.enrol.sample == 0;
}

// These the first page, the record and a lab's form share.
Text period_of(const results::Results& results);
Text method_of(const results::Results& results);
Text database_of(const results::Results& results);
Table equipment_of(const results::Results& results);
Table failures_of(const results::RunRecord& run);

// The first page's answers, which the terminal gives too.
std::optional<Banner> invalidity_of(const results::Results& results);
std::optional<Banner> invalidity_of(const results::Comparison& comparison);
// As the report lists and counts them: the rules that are unknown for one reason make one.
std::vector<Text> deviations_in_words(const results::Results& results);
// One for both the limits and the conformity of the test.
Banner conclusion_of(const results::Results& results);
std::vector<Text> conclusions_in_lines(const results::Comparison& comparison);
// A comparison of 0.1.1 holds no verdicts, and did not test its ranks.
bool has_own_conclusions(const results::Comparison& comparison);
// All that bears on a comparison's figures.
std::vector<Text> remarks_on(const results::Comparison& comparison);

// A limit and the value that was held against it, with enough digits to tell them apart.
std::string limit_text(const results::LimitCheck& check);
Text against_limit(const results::LimitCheck& check, const std::optional<double>& value);

// The lab's limit on a measure, by LimitCheck::id, and what became of it; a dash without one.
Cell requirement_cell(const results::LimitCheck* check);
Cell verdict_cell(const results::LimitCheck* check, const results::Results& results);
const results::LimitCheck* check_of(std::string_view id, const results::Results& results);

// What the figures would be under other labels: with the open suspicions' pairs set aside, and with the
// images that were excluded after the run. These name nobody.
std::vector<Note> label_notes(const results::Results& results);

// Those, and then the findings of the results.
std::vector<Note> all_findings(const results::Results& results);

}  // namespace iriseval::report
