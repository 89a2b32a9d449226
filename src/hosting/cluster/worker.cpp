#include "hosting/cluster/worker.hpp"

namespace iriseval::cluster {

std::string Worker::answer(std::string_view request) {
  return encode(Answer{result_or_failure<Answer::Result>([&] { return carry_out(decode<Request>(request)); }),
                       log_.take()});
}

Answer::Result Worker::carry_out(Request request) {
  if (auto* assignment = std::get_if<Assign>(&request)) {
    station_.reset();
    if (assignment->launch) launch_ = std::move(*assignment->launch);
    station_.emplace(launch_, assignment->core, log_, cancel_);
    return {};
  }
  hosting::Station& station = station_.value();
  if (const auto* images = std::get_if<Images>(&request)) return station.extract(*images);
  if (const auto* pairs = std::get_if<PairsApart>(&request)) return station.compare_apart(*pairs);
  if (auto* pairs = std::get_if<Compare>(&request)) {
    if (pairs->rows) rows_ = std::move(*pairs->rows);
    if (pairs->columns) columns_ = std::move(*pairs->columns);
    return station.compare({{rows_.first, rows_.features},
                            {columns_.first, columns_.features},
                            pairs->first_cell,
                            pairs->count});
  }
  if (const auto* checks = std::get_if<protocol::ProbeChecks>(&request)) {
    station.set_probe_checks(*checks);
    return {};
  }
  if (std::get<Order>(request) == Order::release) return station.release();
  return station.host_state();
}

}  // namespace iriseval::cluster
