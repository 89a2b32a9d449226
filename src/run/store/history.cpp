#include "run/store/history.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "results/run_record_json.hpp"
#include "run/store/journal.hpp"

namespace iriseval::settings {
IRISEVAL_JSON(Codes, algorithm_version, owner, devices)
}  // namespace iriseval::settings

namespace iriseval::run {

IRISEVAL_JSON_GROWN(Plan,
                    (seed, timing_sample, subjects, direction, sandbox, codes, manifest_sha256, platform,
                     emulator, is_reference, library, files, loaded, feature_capacity, probed_direction,
                     probe_findings),
                    (given_name, through_shim, self_scores, python, reused_features, shim))
IRISEVAL_JSON_GROWN(Session,
                    (started, arguments, version, machine, library, database, database_folder, sandboxed,
                     timeout, memory_bytes),
                    (utc_offset_minutes, on_station))
NLOHMANN_JSON_SERIALIZE_ENUM(Disturber, {{Disturber::load, "load"},
                                         {Disturber::pause, "pause"},
                                         {Disturber::quota, "quota"}})
IRISEVAL_JSON(Disturbance, host, lost, by, tries, retimed)
NLOHMANN_JSON_SERIALIZE_ENUM(PairKind, {{PairKind::genuine, "genuine"},
                                        {PairKind::impostor, "impostor"},
                                        {PairKind::strong_impostor, "strong_impostor"}})
IRISEVAL_JSON(ControlPair, a, b, kind, eye, score, repeats, time)
IRISEVAL_JSON(ControlSample, direction, pairs)

namespace {

// CBOR, because JSON text cannot hold a file name that is not UTF-8.
store::Records fact(std::string name, const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return {.facts = {{std::move(name), std::move(bytes)}}};
}

std::string busy_prefix(store::StageId stage, store::Round round) {
  return fmt::format("busy/{}/{}/", index_of(stage), round);
}

std::string disturbance_name(const store::BatchRecord& batch) {
  return fmt::format("disturbance/{}/{}/{}", index_of(batch.stage), batch.round, batch.first);
}

bool is_known(const protocol::Outcome& outcome) {
  return outcome.step <= protocol::Step::free && index_of(outcome.cause) < protocol::kCauseCount;
}

// SQLite's key does not see to that: 1, '1' and 2^32 + 1 are three keys, and one ImageId.
template <typename Record>
bool names_each_image_once(const std::vector<Record>& records) {
  return std::ranges::adjacent_find(records, std::greater_equal(), &Record::image) == records.end();
}

bool has_possible_images(const Plan& plan, const store::Records& records) {
  const std::uint64_t images = records.images.size();
  const auto is_possible = [&](const store::FeatureRecord& feature) {
    return index_of(feature.image) < images && is_known(feature.outcome) &&
           feature.length <= protocol::kMaxFeatureBytes;
  };
  return images > 0 && index_of(records.images.back().image) == images - 1 &&
         names_each_image_once(records.images) && names_each_image_once(records.features) &&
         names_each_image_once(records.outlines) &&
         (records.outlines.empty() || index_of(records.outlines.back().image) < images) &&
         std::ranges::count(plan.files, plan.library, &results::FileIdentity::name) == 1 &&
         std::ranges::all_of(records.features, is_possible);
}

// Every position lies within its stage, and every image that is done has a feature record.
bool has_possible_work(const History& history) {
  const store::Records& records = history.records;
  const std::vector<ImageId> order = history.extraction_order();
  // Once a feature has changed, the comparisons that rest on the old ones only wait to be forgotten.
  const std::uint64_t cells = history.gallery_sha256.empty() ? 0
                              : history.gallery_sha256 == history.features_sha256()
                                  ? history.score_layout().cells()
                                  : order.size() * order.size();
  const auto within_stage = [&](store::StageId stage, std::uint64_t first, std::uint64_t count) {
    const std::uint64_t size = stage == store::StageId::extraction ? order.size() : cells;
    return stage <= store::StageId::comparison && first < size && count <= size - first;
  };
  const auto has_feature = [&](ImageId image) {
    return std::ranges::binary_search(records.features, image, {}, &store::FeatureRecord::image);
  };
  const auto is_possible = [&](const store::BatchRecord& batch) {
    return within_stage(batch.stage, batch.first, batch.count) && batch.count <= protocol::kMaxCells &&
           batch.session < history.sessions.size() && batch.failed_by_cause.size() <= protocol::kCauseCount &&
           (batch.stage == store::StageId::comparison ||
            std::ranges::all_of(std::span(order).subspan(batch.first, batch.count), has_feature));
  };
  return std::ranges::all_of(records.batches, is_possible) &&
         std::ranges::all_of(records.faults, [&](const store::FaultRecord& fault) {
           return within_stage(fault.stage, fault.position, 1) && is_known(fault.outcome);
         });
}

// So that nothing which reads a history has to check an index.
bool is_consistent(const History& history) {
  if (!history.plan) return history.records.empty();
  return !history.sessions.empty() && has_possible_images(*history.plan, history.records) &&
         has_possible_work(history);
}

}  // namespace

History::History(store::Records read, const fs::path& journal) : records(std::move(read)) {
  try {
    read_facts();
  } catch (const Json::exception&) {
    store::refuse_damaged(journal);
  }
  if (!is_consistent(*this)) store::refuse_damaged(journal);
}

void History::read_facts() {
  for (const auto& [name, bytes] : records.facts) {
    const Json value = Json::from_cbor(bytes);
    if (name == "plan") plan = value.get<Plan>();
    if (name == "corrected_direction") corrected_direction = value.get<ScoreDirection>();
    if (name == "gallery") gallery_sha256 = value.get<std::string>();
    if (name == "control") value.get_to(control);
    if (name.starts_with("session/")) sessions.push_back(value.get<Session>());
    if (name.starts_with("finding/")) findings.push_back(value.get<Note>());
    if (name.starts_with("finished/")) finished.insert(value.get<std::pair<store::Round, std::string>>());
    if (name.starts_with("disturbance/")) disturbances_[name] = value.get<Disturbance>();
    if (name.starts_with("return_code/")) return_codes.insert(value.get<std::int32_t>());
    if (name.starts_with("threads/"))
      peak_threads = std::max(peak_threads.value_or(0), value.get<std::uint32_t>());
  }
}

std::optional<Disturbance> History::disturbance_of(const store::BatchRecord& batch) const {
  const auto found = disturbances_.find(disturbance_name(batch));
  if (found == disturbances_.end() || found->second.host != batch.host) return std::nullopt;
  return found->second;
}

bool History::is_complete() const {
  if (!finished.contains(0) || records.features.size() != records.images.size() ||
      gallery_sha256 != features_sha256()) {
    return false;
  }
  std::array<std::uint64_t, 2> covered{};
  for (const store::BatchRecord& batch : records.batches) {
    if (batch.round != 0) continue;
    if (batch.first != covered[index_of(batch.stage)]) return false;
    covered[index_of(batch.stage)] += batch.count;
  }
  return covered[0] == records.images.size() && covered[1] == score_layout().cells();
}

bool History::was_busy(store::StageId stage, store::Round round) const {
  return std::ranges::any_of(records.facts, [&](const auto& entry) {
    return entry.first.starts_with(busy_prefix(stage, round)) && Json::from_cbor(entry.second) == Json(true);
  });
}

std::vector<std::uint32_t> random_order(std::size_t count, std::uint64_t seed, Draw draw) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random(seed, index_of(draw)).shuffle(order);
  return order;
}

std::vector<ImageId> History::extraction_order() const {
  std::vector<ImageId> order;
  for (const auto image : random_order(records.images.size(), plan->seed, Draw::extraction))
    order.push_back(ImageId{image});
  return order;
}

std::vector<ImageId> History::comparison_order() const {
  std::vector<bool> extracted(records.images.size());
  for (const store::FeatureRecord& feature : records.features)
    extracted[index_of(feature.image)] = !feature.outcome.failed();
  std::vector<ImageId> order;
  for (const auto image : random_order(extracted.size(), plan->seed, Draw::comparison)) {
    if (extracted[image]) order.push_back(ImageId{image});
  }
  return order;
}

store::ScoreLayout History::score_layout() const {
  std::uint32_t features = 0;
  std::uint32_t largest = 0;
  for (const store::FeatureRecord& feature : records.features) {
    features += feature.outcome.failed() ? 0 : 1;
    largest = std::max(largest, feature.length);
  }
  return {features, plan->timing_sample, largest};
}

std::string History::features_sha256() const {
  Sha256 hash;
  for (const store::FeatureRecord& feature : records.features)
    hash.add(std::as_bytes(std::span(feature.sha256)));
  return hex(hash.finish());
}

store::Records History::resting_on_features() const {
  const auto rests = [](const auto& record) {
    return record.stage == store::StageId::comparison || record.round > 0;
  };
  store::Records resting;
  std::ranges::copy_if(records.batches, std::back_inserter(resting.batches), rests);
  std::ranges::copy_if(records.faults, std::back_inserter(resting.faults), rests);
  for (const auto& [round, time] : finished) resting.facts.merge(facts::finished(round, time).facts);
  return resting;
}

Session last_session(const fs::path& journal) try {
  return Json::from_cbor(store::Journal::open(journal).last_fact("session/")).get<Session>();
} catch (const Json::exception&) {
  store::refuse_damaged(journal);
}

namespace facts {

store::Records plan(const Plan& plan) { return fact("plan", plan); }

store::Records session(std::uint32_t number, const Session& session) {
  return fact(fmt::format("session/{:06}", number), session);
}

store::Records corrected_direction(ScoreDirection direction) {
  return fact("corrected_direction", direction);
}

store::Records finished(store::Round round, const std::string& time) {
  return fact(fmt::format("finished/{}", round), Json::array({round, time}));
}

store::Records finding(const Note& note) { return fact("finding/" + note.id, note); }

store::Records gallery(const std::string& sha256) { return fact("gallery", sha256); }

store::Records busy(store::StageId stage, store::Round round, std::uint32_t session, bool was_busy) {
  return fact(busy_prefix(stage, round) + std::to_string(session), was_busy);
}

store::Records disturbance(const store::BatchRecord& batch, const Disturbance& disturbance) {
  return fact(disturbance_name(batch), disturbance);
}

store::Records return_code(std::int32_t code) { return fact(fmt::format("return_code/{}", code), code); }

store::Records threads(std::uint32_t count) { return fact(fmt::format("threads/{}", count), count); }

store::Records control(const std::vector<ControlSample>& samples) { return fact("control", samples); }

}  // namespace facts
}  // namespace iriseval::run
