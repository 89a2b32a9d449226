#include "run/control/control.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "database/rules/census.hpp"
#include "hosting/station/start_failure.hpp"
#include "run/control/control_verdict.hpp"
#include "run/store/evidence.hpp"

namespace iriseval::run {
namespace {

// A small database needs several comparison hosts for its pairs, as an eye serves only once in each.
constexpr std::size_t kHostsAtFirst = 6;
constexpr std::size_t kHostsOnSuspicion = 20;
constexpr std::size_t kPairsOnSuspicion = 900;
constexpr std::size_t kImagesInABatch = 8;

// As many as add 2.4% to the run's calls.
std::size_t pairs_at_first(const History& history, std::size_t stations) {
  using Seconds = std::chrono::duration<double>;
  std::array<Seconds, 2> work{}, waited{};
  for (const store::BatchRecord& batch : history.records.batches) {
    if (batch.round > 0) continue;
    work[index_of(batch.stage)] += batch.wall;
    waited[index_of(batch.stage)] +=
        Seconds(batch.wall) / (batch.pass == store::Pass::parallel ? stations : 1);
  }
  // The two sides are extracted at the same time.
  const double images_waited =
      static_cast<double>(history.records.images.size()) * waited[0] / std::max(work[0], Seconds(1e-9));
  const Seconds an_image = work[0] / history.records.images.size() + Seconds(0.002);  // with reading it
  const double pairs = 0.024 * (images_waited + waited[1] / an_image) / (stations > 1 ? 1 : 2);
  return static_cast<std::size_t>(std::clamp(pairs, 144.0, 2.0 * kPairsOnSuspicion));
}

// Has `call` work through `count` items in a fresh host, and gives it each batch's first and size. A call
// that ends its host is made once more as the first of a fresh one. If it fails there too, `give_up` is told.
void call_in_turn(hosting::Station& station, std::size_t count, std::size_t most, const auto& call,
                  const auto& give_up) {
  bool fresh = true;
  for (std::size_t next = 0; next < count;) {
    const hosting::Attempt attempt = call(next, fresh ? 1 : std::min(most, count - next));
    next += attempt.completed;
    if (fresh && attempt.fault.failed() && attempt.completed == 0) give_up(next++);
    fresh = attempt.fault.failed();
  }
  station.release();
}

class Repeat {
 public:
  Repeat(ControlPlan& plan, const TestImages& images, Stations& stations, Random& random)
      : plan_(plan), images_(images), stations_(stations) {
    // In another order each time, so that noise which follows the order of the calls shows as noise.
    std::size_t calls = plan.sample.pairs.size();
    for (auto& host : plan.comparison_hosts) random.shuffle(host);
    for (auto& host : plan.extraction_hosts) {
      random.shuffle(host);
      calls += host.size();
      for (const ImageId image : host) features_[image];
    }
    progress_.emplace(stations.observer,
                      bilingual("Repeating a sample in new processes", "在新进程中重做抽样（对照试验）"),
                      calls);
  }

  void make(std::size_t repeats_before) {
    extract_all();
    for (const auto& host : plan_.comparison_hosts) compare(host, repeats_before);
  }

 private:
  // A host that fails beside others does its work again alone.
  void extract_all() {
    const auto& hosts = plan_.extraction_hosts;
    std::vector<char> done(hosts.size());
    if (stations_.all.size() > 1) {
      parallel_for(hosts.size(), stations_.all.size(), [&](std::size_t host, unsigned worker) {
        try {
          done[host] = extract(hosts[host], *stations_.all[worker]) ? 1 : 0;
        } catch (const hosting::LibraryDidNotStart&) {
          done[host] = 0;  // a licence may allow only so many copies
        }
      });
    }
    for (std::size_t host = 0; host < hosts.size(); ++host) {
      if (done[host] == 0) extract(hosts[host], *stations_.all.front());
    }
  }

  // False if an image ended its host twice.
  bool extract(const std::vector<ImageId>& images, hosting::Station& station) {
    bool sound = true;
    std::vector<images::GreyImage> pictures(kImagesInABatch);
    const auto call = [&](std::size_t first, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) images_.load(images[first + i], pictures[i]);
      hosting::Extracted extracted = station.extract(views_of(std::span(pictures).first(count)));
      for (hosting::Extraction& image : extracted.images)
        features_.at(images[first++]) = std::move(image.feature);
      progress_->advance(extracted.images.size());
      return extracted.attempt;
    };
    call_in_turn(station, images.size(), kImagesInABatch, call,
                 [&](std::size_t /*image*/) { sound = false; });
    return sound;
  }

  // Alone on the timed core, because these calls are timed too.
  void compare(const std::vector<std::size_t>& host, std::size_t repeats_before) {
    std::vector<ControlPair*> pairs;
    std::vector<hosting::FeaturePair> features;
    for (const std::size_t index : host) {
      ControlPair& pair = plan_.sample.pairs[index];
      const bool extracted = !features_.at(pair.a).empty() && !features_.at(pair.b).empty();
      if (!extracted) pair.repeats.clear();
      if (!extracted || pair.repeats.size() < repeats_before) continue;
      pairs.push_back(&pair);
      features.push_back({features_.at(pair.a), features_.at(pair.b)});
    }
    hosting::Station& station = *stations_.all.front();
    const auto call = [&](std::size_t first, std::size_t count) {
      const hosting::Compared compared = station.compare_apart(std::span(features).subspan(first, count));
      for (std::size_t i = 0; i < compared.scores.size(); ++i) {
        ControlPair& pair = *pairs[first + i];
        pair.repeats.push_back(compared.scores[i]);
        if (repeats_before == 0 && first + i > pairs.size() / 4) pair.time = compared.times[i];
      }
      return compared.attempt;
    };
    call_in_turn(station, pairs.size(), protocol::kMaxImages, call,
                 [&](std::size_t pair) { pairs[pair]->repeats.push_back(NAN); });
    progress_->advance(host.size());
  }

  ControlPlan& plan_;
  const TestImages& images_;
  Stations& stations_;
  std::map<ImageId, std::string> features_;  // empty where the image failed
  std::optional<Progress> progress_;
};

}  // namespace

std::vector<ControlSample> run_control(const History& history, const store::RunFolder& folder,
                                       const database::Manifest& manifest, const TestImages& images,
                                       Stations& stations) {
  const store::ScoreFile scores = stored_scores(folder, history);

  // From the journal, since a library could return the score that stands for a crash.
  std::set<std::uint64_t> crashing_cells;
  for (const store::FaultRecord& fault : history.records.faults) {
    if (fault.stage == store::StageId::comparison && fault.round == 0 && fault.blame == store::Blame::charged)
      crashing_cells.insert(fault.position);
  }
  Random random(history.plan->seed, index_of(Draw::control));

  ControlPlan plan = draw_control(scores, crashing_cells, manifest,
                                  pairs_at_first(history, stations.all.size()), kHostsAtFirst, random);
  Repeat(plan, images, stations, random).make(0);
  std::vector samples{plan.sample};
  if (!raises_suspicion(samples)) return samples;

  stations.observer.announce(bilingual(
      "The run's scores seem better than those of a repeat in new processes, so more pairs are repeated.",
      "检测中的分数似乎优于在新进程中重做的分数，因此将重做更多比对。"));
  do {
    plan = draw_control(scores, crashing_cells, manifest,
                        std::max(kPairsOnSuspicion, samples.front().pairs.size()), kHostsOnSuspicion, random);
    samples.emplace_back();
    for (std::size_t repeats = 0; repeats < kMostRepeats; ++repeats) {
      Repeat(plan, images, stations, random).make(repeats);
      samples.back() = plan.sample;
      if (shows_gain(samples) || (repeats > 0 && !raises_suspicion(samples))) break;
    }
  } while (samples.size() < 3 && shows_gain(samples));
  return samples;
}

}  // namespace iriseval::run
