#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hosting/cluster/transport.hpp"
#include "hosting/sandbox/launch.hpp"
#include "hosting/station/library_log.hpp"
#include "hosting/station/station.hpp"

namespace iriseval::cluster {

// The life of every rank but 0, until it is sent an empty message.
void serve_rank_zero(Transport& transport);

// The other ranks, as rank 0 sees them. Destroying it tells them to quit.
class Workers {
 public:
  explicit Workers(Transport& transport);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // One a worker, each on a core of its own where its node has enough; `our_core` is rank 0's.
  std::vector<std::unique_ptr<hosting::Station>> stations(const hosting::Launch& launch, int our_core,
                                                          hosting::LibraryLog& log);

 private:
  Transport& transport_;
  std::vector<std::string> greetings_;
};

}  // namespace iriseval::cluster
