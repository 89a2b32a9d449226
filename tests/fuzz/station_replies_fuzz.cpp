#include "base/installation.hpp"
#include "fuzz/promises.hpp"
#include "hosting/cluster/remote_station.hpp"
#include "hosting/remote/site.hpp"
#include "support/scratch.hpp"

namespace iriseval::fuzz {
namespace {

// Takes its assignment, and then answers everything with these bytes.
class LyingWorker final : public cluster::Line {
 public:
  explicit LyingWorker(std::string_view answer) : answer_(answer) {}

  std::string exchange(std::string_view /*request*/) override {
    return std::exchange(assigned_, true) ? answer_ : cluster::encode(cluster::Answer{});
  }
  Text attributed(const Text& words) const override { return words; }

 private:
  std::string answer_;
  bool assigned_ = false;
};

void ask_worker(int question, std::string_view answer) {
  hosting::LibraryLog log;
  const auto station = cluster::remote_station(std::make_unique<LyingWorker>(answer), {}, log);
  const hosting::FeaturePair pair{"a", "b"};
  if (question == 0) extract_some(*station, 1, protocol::kMaxFeatureBytes);
  if (question == 1) compare_some(*station, 1);
  if (question == 2) {
    const hosting::Compared compared = station->compare_apart({&pair, 1});
    require_sound(compared.attempt, 1, compared.scores.size());
    require(compared.times.size() == compared.scores.size());
  }
  if (question == 3) require_known(station->compare_one(pair.a, pair.b).outcome);
  if (question == 4) require(station->host_state().feature_capacity <= protocol::kMaxFeatureBytes);
}

void ask_site(std::string_view frames) {
  static const test::Scratch folder;
  const fs::path said =
      folder.write("said", fmt::format("iriseval-station {}\n{}", installation::version(), frames));
  const auto site = remote::connect(fmt::format("exec cat '{}'", said.string()), {});
  require(site->cores() > 0 && printable(site->machine().processor) == site->machine().processor);
  require(site->read().time.count() >= 0 && site->cpu_of_others().count() >= 0);
  hosting::LibraryLog log;
  require(site->station(0, log)->host_state().loaded_files.empty());
}

}  // namespace

// Whatever comes from another machine, the controller's side keeps the promises of station.hpp and site.hpp.
void station_replies(std::string_view bytes) {
  if (bytes.empty()) return;
  const int question = static_cast<unsigned char>(bytes[0]) % 6;
  is_refused([&] { question == 5 ? ask_site(bytes.substr(1)) : ask_worker(question, bytes.substr(1)); });
}

}  // namespace iriseval::fuzz
