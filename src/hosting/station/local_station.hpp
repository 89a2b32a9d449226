#pragma once

#include <optional>

#include "hosting/station/host_process.hpp"
#include "hosting/station/start_failure.hpp"
#include "hosting/station/station.hpp"

namespace iriseval::hosting {

// Calls the library on one core of this machine.
class LocalStation final : public Station {
 public:
  // Once `cancel` is requested, the call in progress ends the host and throws Cancelled, as does every later
  // one.
  LocalStation(const Launch& launch, int core, LibraryLog& log, std::stop_token cancel = {})
      : launch_(launch), core_(core), log_(log), cancel_(std::move(cancel)) {}

  Extracted extract(std::span<const ImageView> images) override;
  Compared compare(const PairBatch& pairs) override;
  Compared compare_apart(std::span<const FeaturePair> pairs) override;
  Outcome release() override;

  void set_probe_checks(const protocol::ProbeChecks& probe_checks) override { probe_checks_ = probe_checks; }
  HostState host_state() override;

 private:
  void start_host(protocol::Command stage);
  Attempt ask_once(protocol::Command command);
  Outcome call_once(protocol::Command command);
  bool probing() const { return probe_checks_.guard_input != 0 || probe_checks_.ignore_codes != 0; }
  void require(protocol::Command command);
  Attempt ask(protocol::Request request);
  Extracted extract_batch(std::span<const ImageView> images);
  Compared compare_batch(const PairBatch& pairs);
  Compared take_scores(const Attempt& attempt) const;
  void retry_in_new_host(Attempt& attempt, std::uint32_t first_failure, const Outcome& outcome);
  void drop_host();
  void place(const FeatureRange& range, std::uint64_t offset, protocol::ItemTable& placed);

  const Launch& launch_;
  int core_;
  LibraryLog& log_;
  std::stop_token cancel_;
  protocol::ProbeChecks probe_checks_;
  std::optional<HostProcess> host_;
  protocol::Command stage_{};
  std::uint32_t feature_capacity_ = 0;
  std::uint64_t mapped_bytes_ = 0;
  // What the input holds.
  protocol::ItemTable rows_{};
  protocol::ItemTable columns_{};
  std::uint64_t columns_end_ = 0;
  std::string last_output_;
  // Input on which this host has succeeded. If it now fails on that, the host is at fault.
  std::vector<std::uint8_t> known_good_pixels_;
  std::optional<ImageView> known_good_image_;
  std::optional<FeaturePair> known_good_pair_;
};

}  // namespace iriseval::hosting
