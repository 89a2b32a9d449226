#include "hosting/cluster/workers.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "hosting/cluster/remote_station.hpp"
#include "hosting/cluster/worker.hpp"

namespace iriseval::cluster {
namespace {

std::string node_name() {
  utsname system{};
  ::uname(&system);
  return system.nodename;
}

class LineToRank final : public Line {
 public:
  LineToRank(Transport& transport, int rank, std::string node)
      : transport_(transport), rank_(rank), node_(std::move(node)) {}

  std::string exchange(std::string_view request) override {
    transport_.send(rank_, std::string(request));
    return transport_.receive(rank_);
  }

  Text attributed(const Text& words) const override {
    return bilingual("rank {} on {}: {}", "节点 {1} 上的 {0} 号进程：{2}", rank_, node_, words);
  }

 private:
  Transport& transport_;
  int rank_;
  std::string node_;
};

}  // namespace

void serve_rank_zero(Transport& transport) {
  transport.send(0, encode(Greeting{node_name(), usable_cores()}));
  Worker worker;
  for (std::string request; !(request = transport.receive(0)).empty();)
    transport.send(0, worker.answer(request));
}

Workers::Workers(Transport& transport) : transport_(transport) {
  for (int rank = 1; rank < transport.size(); ++rank) greetings_.push_back(transport.receive(rank));
}

Workers::~Workers() {
  for (int rank = 1; rank < transport_.size(); ++rank) transport_.send(rank, {});
}

std::vector<std::unique_ptr<hosting::Station>> Workers::stations(const hosting::Launch& launch, int our_core,
                                                                 hosting::LibraryLog& log) {
  // A launcher may bind a rank to a core, to a socket or to nothing.
  std::map<std::pair<std::string, int>, int> hosts_on{{{node_name(), our_core}, 1}};
  std::vector<std::unique_ptr<hosting::Station>> stations;
  for (int rank = 1; rank < transport_.size(); ++rank) {
    const auto greeting = decode<Greeting>(greetings_[rank - 1]);
    const int core = std::ranges::min(greeting.cores, {}, [&](int one) {
      return hosts_on[{greeting.node, one}];
    });
    ++hosts_on[{greeting.node, core}];
    stations.push_back(
        remote_station(std::make_unique<LineToRank>(transport_, rank, greeting.node), {launch, core}, log));
  }
  return stations;
}

}  // namespace iriseval::cluster
