#include "hosting/station/local_station.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "hosting/station/input_layout.hpp"

namespace iriseval::hosting {

using protocol::Command;

namespace {

// Loading models may take a while even where --timeout is short.
constexpr std::chrono::nanoseconds kLeastTimeToStart = std::chrono::seconds(5);

// In steps, so that a host seldom has to map its input anew.
void make_room(HostProcess& host, std::size_t bytes) {
  if (bytes > host.input().size()) host.grow_input(bytes + std::min<std::size_t>(bytes / 4, 1 << 20));
}

bool holds(const protocol::ItemTable& table, const FeatureRange& range) {
  return table.first == range.first && table.count == range.features.size() && table.count > 1;
}

std::chrono::nanoseconds host_time(std::uint64_t nanoseconds) {
  return std::chrono::nanoseconds(nanoseconds < std::uint64_t{kAbsurdTime.count()} ? nanoseconds : 0);
}

}  // namespace

void LocalStation::drop_host() {
  last_output_ = host_->last_output();
  host_.reset();
}

HostState LocalStation::host_state() {
  if (!host_) return {.feature_capacity = feature_capacity_, .last_output = last_output_};
  return {feature_capacity_, host_->loaded_files(), host_->last_output()};
}

Attempt LocalStation::ask_once(Command command) {
  return host_->ask({.command = command, .input_bytes = mapped_bytes_},
                    std::max(launch_.limits.timeout, kLeastTimeToStart));
}

Outcome LocalStation::call_once(Command command) {
  const Attempt attempt = ask_once(command);
  return attempt.fault.failed() ? attempt.fault : validated(host_->exchange().outcome);
}

void LocalStation::require(Command command) {
  const Outcome outcome = call_once(command);
  if (!outcome.failed()) return;
  const auto& message = host_->exchange().message;
  const std::string reason(message, ::strnlen(message, sizeof message));
  drop_host();
  throw LibraryDidNotStart(why_not_started(launch_, outcome, reason, last_output_));
}

// 7.2: each stage has its own IR_Alg_Init. No image or feature is in the input until that has returned,
// so the library cannot do its timed work there.
void LocalStation::start_host(Command stage) {
  if (host_ && stage == stage_) return;
  release();
  host_.emplace(launch_, core_, log_, cancel_);
  stage_ = stage;
  mapped_bytes_ = 0;
  rows_ = columns_ = {};
  known_good_image_.reset();
  known_good_pair_.reset();
  require(Command::load);
  require(Command::init);
  if (stage != Command::extract) return;
  require(Command::feature_length);
  feature_capacity_ =
      std::clamp<std::int32_t>(host_->exchange().feature_capacity, 1, protocol::kMaxFeatureBytes);
}

Attempt LocalStation::ask(protocol::Request request) {
  Attempt mapping;
  if (mapped_bytes_ != host_->input().size()) {
    mapped_bytes_ = host_->input().size();
    mapping = ask_once(Command::map_input);
    if (mapping.fault.failed()) return {.fault = mapping.fault};
  }
  request.input_bytes = mapped_bytes_;
  request.probe_checks = probe_checks_;
  Attempt attempt = host_->ask(request, launch_.limits.timeout);
  // From then on the library could see its input, and could have begun its work.
  attempt.clocks.wall += mapping.clocks.wall;
  attempt.clocks.cpu += mapping.clocks.cpu;
  attempt.delays += mapping.delays;
  return attempt;
}

Extracted LocalStation::extract_batch(std::span<const ImageView> images) {
  start_host(Command::extract);
  make_room(*host_, bytes_for(images));
  lay_out(images, host_->input().data(), 0);
  const auto count = static_cast<std::uint32_t>(images.size());
  Extracted result{ask({.command = Command::extract, .count = count, .rows = {0, count, 0}})};

  const protocol::Exchange& exchange = host_->exchange();
  for (std::uint32_t i = 0; i < result.attempt.completed; ++i) {
    const protocol::Extraction told = exchange.extractions[i];
    Extraction& image = result.images.emplace_back(
        Extraction{validated(told.outcome), host_time(told.nanoseconds), {}, told.outline});
    if (told.length >= 1 && static_cast<std::uint32_t>(told.length) <= feature_capacity_) {
      image.feature.assign(reinterpret_cast<const char*>(exchange.features) + i * feature_capacity_,
                           told.length);
    } else if (!image.outcome.failed()) {
      image.outcome = {Step::extract_feature, Cause::bad_length, told.length};
    }
    if (image.outcome.failed() && probe_checks_.ignore_codes == 0) image.feature.clear();
    result.attempt.clocks.host += image.time;
  }
  if (result.attempt.fault.failed()) drop_host();
  return result;
}

void LocalStation::place(const FeatureRange& range, std::uint64_t offset, protocol::ItemTable& placed) {
  const std::vector<ImageView> items = as_items(range);
  make_room(*host_, offset + bytes_for(items));
  lay_out(items, host_->input().data(), offset);
  placed = {offset, static_cast<std::uint32_t>(items.size()), range.first};
}

Compared LocalStation::take_scores(const Attempt& attempt) const {
  const protocol::Exchange& exchange = host_->exchange();
  const auto* scores = reinterpret_cast<const float*>(exchange.score_bits);
  return {attempt, {scores, scores + attempt.completed}, exchange.outcome.code};
}

Compared LocalStation::compare_batch(const PairBatch& pairs) {
  start_host(Command::compare);
  if (!holds(columns_, pairs.columns)) {
    place(pairs.columns, 0, columns_);
    columns_end_ = bytes_for(as_items(pairs.columns));
  }
  if (!holds(rows_, pairs.rows) || rows_.offset < columns_end_) place(pairs.rows, columns_end_, rows_);
  Compared result =
      take_scores(ask({.command = launch_.compare_together ? Command::compare_together : Command::compare,
                       .first_cell = pairs.first_cell,
                       .count = pairs.count,
                       .rows = rows_,
                       .columns = columns_}));
  if (result.attempt.fault.failed()) {
    drop_host();
  } else {
    result.attempt.clocks.host = host_time(host_->exchange().nanoseconds);
  }
  return result;
}

Compared LocalStation::compare_apart(std::span<const FeaturePair> pairs) {
  start_host(Command::compare);
  std::vector<std::string> a, b;
  for (const FeaturePair& pair : pairs) {
    a.push_back(pair.a);
    b.push_back(pair.b);
  }
  protocol::Request request{.command = Command::compare_apart,
                            .count = static_cast<std::uint32_t>(pairs.size())};
  place({0, a}, 0, request.rows);
  place({0, b}, bytes_for(as_items({0, a})), request.columns);
  rows_ = columns_ = {};
  Compared result = take_scores(ask(request));
  for (std::uint32_t call = 0; call < result.attempt.completed; ++call)
    result.times.push_back(host_time(host_->exchange().extractions[call].nanoseconds));
  if (result.attempt.fault.failed()) drop_host();
  return result;
}

// The first of the failures becomes a suspect like any other, and the rest are called again.
void LocalStation::retry_in_new_host(Attempt& attempt, std::uint32_t first_failure, const Outcome& outcome) {
  if (host_) drop_host();
  attempt = {.completed = first_failure, .fault = outcome, .last_suspect = first_failure};
}

// A host that has run for long may begin to fail with error codes, as when a library runs out of descriptors.
Extracted LocalStation::extract(std::span<const ImageView> images) {
  Extracted result = extract_batch(images);
  if (probing()) return result;
  std::size_t sound = result.images.size();
  while (sound > 0 && result.images[sound - 1].outcome.failed()) --sound;
  if (sound > 0 && !known_good_image_) {
    known_good_pixels_.assign(images[sound - 1].pixels.begin(), images[sound - 1].pixels.end());
    known_good_image_ = {known_good_pixels_, images[sound - 1].width, images[sound - 1].height};
  }
  if (!host_ || sound == images.size() || !known_good_image_) return result;
  const Extracted check = extract_batch({&*known_good_image_, 1});
  if (!check.images.empty() && !check.images[0].outcome.failed()) return result;
  retry_in_new_host(result.attempt, sound, result.images[sound].outcome);
  result.images.resize(sound);
  for (const Extraction& image : result.images) result.attempt.clocks.host += image.time;
  return result;
}

Compared LocalStation::compare(const PairBatch& pairs) {
  Compared result = compare_batch(pairs);
  if (probing()) return result;
  const std::span<const float> scores = result.scores;
  const auto pair_at = [&](std::size_t call) {
    return std::div(static_cast<int>(pairs.first_cell + call),
                    static_cast<int>(pairs.columns.features.size()));
  };
  const auto is_diagonal = [&](std::size_t call) {
    return pairs.rows.first + pair_at(call).quot == pairs.columns.first + pair_at(call).rem;
  };
  std::size_t sound = scores.size();
  while (sound > 0 && !std::isfinite(scores[sound - 1])) --sound;
  if (sound > 0 && !known_good_pair_)
    known_good_pair_ = {pairs.rows.features[pair_at(sound - 1).quot],
                        pairs.columns.features[pair_at(sound - 1).rem]};
  if (sound < scores.size() && is_diagonal(sound)) ++sound;
  if (!host_ || sound == scores.size() || !known_good_pair_) return result;

  const Compared check = compare_batch(
      {.rows = {0, {&known_good_pair_->a, 1}}, .columns = {1, {&known_good_pair_->b, 1}}, .count = 1});
  if (check.scores.empty() || !std::isfinite(check.scores[0])) {
    retry_in_new_host(result.attempt, sound,
                      {Step::verify, cause_of_score(scores[sound]), result.last_error_code});
    result.scores.resize(sound);
  } else {
    // The library has seen features yet to be compared, so this call is no free time beyond what calls take.
    Clocks& clocks = result.attempt.clocks;
    result.attempt.delays += check.attempt.delays;
    clocks.wall +=
        std::max(std::chrono::nanoseconds(), check.attempt.clocks.wall - 10 * clocks.host / pairs.count);
  }
  return result;
}

Outcome LocalStation::release() {
  if (!host_) return {};
  const Outcome outcome = call_once(Command::free);
  drop_host();
  return outcome;
}

}  // namespace iriseval::hosting
