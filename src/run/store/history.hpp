#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/score_matrix.hpp"
#include "results/run_record.hpp"
#include "run/control/control_sample.hpp"
#include "run/plan/plan.hpp"
#include "run/store/records.hpp"
#include "run/store/score_layout.hpp"

namespace iriseval::run {

// One `run` command that had work to do.
struct Session {
  std::string started;
  std::vector<std::string> arguments;
  std::string version;
  results::Machine machine;
  std::string library;  // absolute, as are the next two
  std::string database;
  std::string database_folder;
  bool sandboxed = true;
  std::chrono::nanoseconds timeout{};
  std::uint64_t memory_bytes = 0;
  std::optional<std::int32_t> utc_offset_minutes;
  bool on_station = false;  // then `machine` is the station's
};

enum class Disturber : std::uint8_t { load, pause, quota };

// What held up a timed batch from outside.
struct Disturbance {
  std::chrono::nanoseconds host{};  // the batch's time, which tells it from an earlier one in its place
  std::chrono::nanoseconds lost{};  // of that time; zero after an undisturbed repeat
  Disturber by{};
  std::uint32_t tries = 0;
  bool retimed = false;  // the time is that of a repeat
};

// A journal, understood.
struct History {
  // Throws InputError, naming `journal`, if the records contradict each other.
  History(store::Records read, const fs::path& journal);

  store::Records records;
  std::optional<Plan> plan;
  std::vector<Session> sessions;
  std::optional<ScoreDirection> corrected_direction;
  std::map<store::Round, std::string> finished;  // when each round ended
  std::vector<Note> findings;                    // made along the way
  std::string gallery_sha256;                    // of the features that the stored scores came from

  std::vector<ControlSample> control;  // none in a run of 0.1.1
  std::optional<std::uint32_t> peak_threads;
  std::set<std::int32_t> return_codes;  // the last of each batch of comparisons that had any

  // Whether round 0 has finished, and its batches cover every image and every pair exactly once.
  bool is_complete() const;

  // The round whose times count.
  store::Round timing_round() const { return finished.empty() ? 0 : finished.rbegin()->first; }
  bool was_busy(store::StageId stage, store::Round round) const;
  std::optional<Disturbance> disturbance_of(const store::BatchRecord& batch) const;

  // The first images are the timed sample of 8.6.
  std::vector<ImageId> extraction_order() const;
  // Of the extracted images; the first are the timed sample of 8.7. Drawn apart from the order above, so
  // that a library cannot make cheap features for just the sample.
  std::vector<ImageId> comparison_order() const;
  store::ScoreLayout score_layout() const;
  std::string features_sha256() const;

  // What is void once a feature changes: all comparisons, and all later rounds.
  store::Records resting_on_features() const;

 private:
  void read_facts();

  std::map<std::string, Disturbance> disturbances_;  // by the fact's name
};

// Without reading the rest of the journal.
Session last_session(const fs::path& journal);

// The entries that History reads back.
namespace facts {
store::Records plan(const Plan& plan);
store::Records session(std::uint32_t number, const Session& session);
store::Records corrected_direction(ScoreDirection direction);
store::Records finished(store::Round round, const std::string& time);
store::Records finding(const Note& note);
store::Records gallery(const std::string& sha256);
store::Records busy(store::StageId stage, store::Round round, std::uint32_t session, bool was_busy);
store::Records disturbance(const store::BatchRecord& batch, const Disturbance& disturbance);
store::Records threads(std::uint32_t count);
store::Records return_code(std::int32_t code);
store::Records control(const std::vector<ControlSample>& samples);
}  // namespace facts

// The independent random streams of a run's seed.
enum class Draw : std::uint8_t { extraction = 1, comparison, subjects, probe, fault_sample, control };

// 0 to count - 1, shuffled.
std::vector<std::uint32_t> random_order(std::size_t count, std::uint64_t seed, Draw draw);

}  // namespace iriseval::run
