#include "hosting/cluster/remote_station.hpp"

#include <algorithm>

namespace iriseval::cluster {
namespace {

void check(std::chrono::nanoseconds time, std::int64_t calls = 1) {
  require_sense(time.count() >= 0 && time <= calls * hosting::kAbsurdTime);
}

void check(const hosting::Outcome& outcome) {
  require_sense(outcome.step <= hosting::Step::free && outcome.cause <= hosting::Cause::given_up);
}

void check(hosting::Delays& delays) {
  // A host that has ended no longer tells how long it stood in line.
  delays.host_queued = std::max(delays.host_queued, {});
  for (const auto time : {delays.elapsed, delays.paused, delays.host_queued, delays.controller_queued})
    check(time);
}

void check(hosting::Attempt& attempt, std::size_t asked, std::size_t given) {
  check(attempt.fault);
  check(attempt.clocks.host, protocol::kMaxImages);
  check(attempt.clocks.wall);
  check(attempt.clocks.cpu);
  check(attempt.delays);
  require_sense(given == attempt.completed && attempt.peak_memory_bytes >> 60 == 0);
  require_sense(attempt.fault.failed() ? given <= attempt.last_suspect && attempt.last_suspect < asked
                                       : given == asked);
}

class RemoteStation final : public hosting::Station {
 public:
  RemoteStation(std::unique_ptr<Line> line, Assign assignment, hosting::LibraryLog& log)
      : line_(std::move(line)), assignment_(std::move(assignment)), log_(log) {}

  hosting::Extracted extract(std::span<const hosting::ImageView> images) override {
    return ask<hosting::Extracted>(Images(images.begin(), images.end()), [&](hosting::Extracted& batch) {
      check(batch.attempt, images.size(), batch.images.size());
      for (const hosting::Extraction& image : batch.images) check_image(image);
    });
  }

  hosting::Compared compare(const hosting::PairBatch& pairs) override {
    return ask<hosting::Compared>(
        Compare{if_new(pairs.rows, rows_), if_new(pairs.columns, columns_), pairs.first_cell, pairs.count},
        [&](hosting::Compared& batch) { check(batch.attempt, pairs.count, batch.scores.size()); });
  }

  hosting::Compared compare_apart(std::span<const hosting::FeaturePair> pairs) override {
    return ask<hosting::Compared>(std::vector(pairs.begin(), pairs.end()), [&](hosting::Compared& batch) {
      check(batch.attempt, pairs.size(), batch.scores.size());
      require_sense(batch.times.size() == batch.scores.size());
      for (const auto time : batch.times) check(time);
    });
  }

  hosting::Outcome release() override { return assignment_ ? hosting::Outcome{} : order(Order::release); }

  void set_probe_checks(const protocol::ProbeChecks& checks) override {
    order(checks);
    keeps_failed_features_ = checks.ignore_codes != 0;
  }

  hosting::HostState host_state() override {
    return ask<hosting::HostState>(Order::describe_host, [&](hosting::HostState& host) {
      require_sense(host.feature_capacity <= protocol::kMaxFeatureBytes);
      host = {host.feature_capacity, line_->our_names(host.loaded_files), printable(host.last_output)};
    });
  }

 private:
  using Numbers = std::pair<std::uint32_t, std::size_t>;

  static std::optional<Features> if_new(const hosting::FeatureRange& range, Numbers& sent) {
    const Numbers wanted{range.first, range.features.size()};
    if (std::exchange(sent, wanted) == wanted && wanted.second > 1) return std::nullopt;
    return Features{range.first, {range.features.begin(), range.features.end()}};
  }

  void check_image(const hosting::Extraction& image) const {
    check(image.outcome);
    check(image.time);
    require_sense(image.feature.size() <= protocol::kMaxFeatureBytes);
    require_sense(image.outcome.failed() ? image.feature.empty() || keeps_failed_features_
                                         : !image.feature.empty());
  }

  hosting::Outcome order(Request request) {
    return ask<hosting::Outcome>(std::move(request), [](const hosting::Outcome& outcome) { check(outcome); });
  }

  template <typename Result>
  Result ask(Request request, const auto& check_result) {
    if (auto assignment = std::exchange(assignment_, std::nullopt)) order(std::move(*assignment));
    try {
      sent_ = encode(std::move(request), std::move(sent_));
      auto answer = decode<Answer>(line_->exchange(sent_));
      log_.append(answer.library_output);
      auto result = unwrapped<Result>(std::move(answer.result), *line_);
      check_result(result);
      return result;
    } catch (const Garbled&) {
      refuse_garbled(*line_);
    }
  }

  std::unique_ptr<Line> line_;
  std::optional<Assign> assignment_;  // until it is sent
  hosting::LibraryLog& log_;
  std::string sent_;
  Numbers rows_;
  Numbers columns_;
  bool keeps_failed_features_ = false;
};

}  // namespace

std::unique_ptr<hosting::Station> remote_station(std::unique_ptr<Line> line, Assign assignment,
                                                 hosting::LibraryLog& log) {
  return std::make_unique<RemoteStation>(std::move(line), std::move(assignment), log);
}

void refuse_garbled(const Line& line) {
  throw InputError(line.attributed(bilingual(
      "its answer makes no sense, and was not used. Both ends must be the same build of iriseval, and "
      "nothing between them may change or add bytes, as a terminal (ssh -t) does.",
      "其应答无法解析，未被采用。两端须为同一版本的 iriseval，且连接不得改动或添加数据（如 ssh -t "
      "分配的终端）。")));
}

}  // namespace iriseval::cluster
