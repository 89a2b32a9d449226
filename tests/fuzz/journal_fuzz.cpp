#include "commands/replay.hpp"
#include "commands/verify.hpp"
#include "documents/report/summary.hpp"
#include "fuzz/edits.hpp"
#include "fuzz/sample_run.hpp"
#include "fuzz/targets.hpp"
#include "hosting/sandbox/obstacle.hpp"
#include "run/measure/conclude.hpp"
#include "run/procedure.hpp"
#include "run/store/journal.hpp"

namespace iriseval::fuzz {
namespace {

void change_field(Edits& edits, auto& field) { edits.change(field); }

void change_field(Edits& edits, std::chrono::nanoseconds& time) {
  time = std::chrono::nanoseconds(edits.number_for(time.count()));
}

template <typename Number>
void change_field(Edits& edits, std::vector<Number>& numbers) {
  numbers.resize(edits.below(20));
  edits.change_list(numbers, [&](Number& number) { edits.change(number); });
}

void change_one_of(Edits& edits, auto&... fields) {
  std::size_t chosen = edits.below(sizeof...(fields));
  ((chosen-- == 0 ? change_field(edits, fields) : void()), ...);
}

void change_fact(Edits& edits, std::map<std::string, std::string>& facts) {
  if (facts.empty()) return;
  const auto fact = std::next(facts.begin(), edits.below(facts.size()));
  if (edits.below(16) == 15) return void(facts.erase(fact));
  nlohmann::json value = nlohmann::json::from_cbor(fact->second);
  edits.change_json(value);
  nlohmann::json::to_cbor(value, fact->second.erase());
}

void change_record(Edits& edits, store::Records& records) {
  switch (edits.below(6)) {
    case 0:
      return change_fact(edits, records.facts);
    case 1:
      return edits.change_list(records.images, [&](auto& r) { edits.change(r.image); });
    case 2:
      return edits.change_list(records.features, [&](auto& r) {
        change_one_of(edits, r.image, r.outcome.step, r.outcome.cause, r.outcome.code, r.length);
      });
    case 3:
      return edits.change_list(records.faults, [&](auto& r) {
        change_one_of(edits, r.stage, r.round, r.position, r.blame, r.outcome.step, r.outcome.cause);
      });
    default:
      return edits.change_list(records.batches, [&](auto& r) {
        change_one_of(edits, r.stage, r.round, r.first, r.count, r.calls, r.session, r.pass, r.cut_short,
                      r.cold, r.host, r.wall, r.cpu, r.peak_memory_bytes, r.changed, r.image_nanoseconds,
                      r.failed_by_cause);
      });
  }
}

// Puts the sample run's journal, changed, into `folder`. False if every command would refuse it at once.
bool write_changed_journal(std::string_view bytes, const fs::path& folder) {
  static const store::Records sound = store::Journal::open(sample_run().out / "journal.sqlite").read();
  const fs::path file = folder / "journal.sqlite";
  store::Records records = sound;
  for (Edits edits(bytes); edits.remain();) change_record(edits, records);
  if (is_refused([&] { const run::History history(records, file); })) return false;
  fs::remove(file);
  store::Journal::create_or_open(file).append(records);
  return true;
}

}  // namespace

// What `run` and then `verify` do with a run whose journal was changed.
void resumed_run(std::string_view bytes) {
  const test::Lab& lab = sample_run();
  const test::Scratch folder;
  fs::copy(lab.out, folder.path(), fs::copy_options::recursive);
  if (!write_changed_journal(bytes, folder.path())) return;
  run::RunOptions options{.algorithm = {.library = lab.library()},
                          .database = lab.manifest(),
                          .jobs = 1,
                          .timing_sample = kSampleRunTimes,
                          .keep_going = true};
  options.algorithm.permissions.sandbox = !hosting::sandbox_obstacle();
  is_refused([&] { run::evaluate(store::RunFolder::claim(folder.path()), options); });
  commands::verify({.folder = folder.path(), .jobs = 1}, {});
}

// What `report` and `replay` do with such a run. No library is called.
void journal(std::string_view bytes) {
  const test::Lab& lab = sample_run();
  if (!write_changed_journal(bytes, lab.out)) return;
  is_refused([&] {
    const results::Results results = run::conclude(run::FinishedRun(lab.out), 1).results;
    results::to_json_text(results);
    report::summary(results, lab.out, Language::en);
  });
  is_refused([&] {
    commands::replay({.folder = lab.out, .algorithm = {.library = lab.library()}, .plain = true}, {});
  });
}

}  // namespace iriseval::fuzz
