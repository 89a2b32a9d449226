#include "hosting/probe/probe.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "hosting/station/start_failure.hpp"

namespace iriseval::hosting {
namespace {

constexpr Phrase kFailedCalls{"probe_failures",
                              "In the probe, {} of {} calls failed, the first like this. {}.",
                              "预检中 {1} 次调用有 {0} 次失败，首次为：{2}。"};
constexpr Phrase kFewFeatures{
    "probe_incomplete",
    "The library extracted {} of the probe's {} images, too few to show that it is connected correctly.",
    "预检的 {1} 幅图像中 {0} 幅提取成功，不足以确认算法库接入无误。"};
constexpr Phrase kUnrepeatableFeatures{
    "unrepeatable_features",
    "One image gave different features when extracted twice: the library is random, keeps state between "
    "images, or "
    "leaves bytes of the feature unwritten.",
    "同一幅图像两次提取的特征不同：算法含随机性、在图像之间保留状态，或未写满特征数据。"};
constexpr Phrase kUnrepeatableScores{
    "unrepeatable_scores",
    "{} of {} pairs scored differently when compared again, so another run may give other figures.",
    "{1} 对特征中有 {0} 对再次比对时分数不同，重新检测可能得到不同结果。"};
constexpr Phrase kAsymmetricScores{
    "asymmetric_scores", "{} of {} pairs scored differently in the two orders. Both orders are counted.",
    "{1} 对特征中有 {0} 对交换顺序后分数不同。两种顺序均计入结果。"};
constexpr Phrase kConstantScores{"constant_scores",
                                 "Every pair in the probe got the same score, even a feature with itself. If "
                                 "there is a shim, check the type in which it reads the score.",
                                 "预检中所有比对的分数都相同，特征与自身比对也不例外。如使用了适配层，请核对"
                                 "其读取比对分数所用的数据类型。"};

constexpr std::uint32_t kSecondFill = 0xA5;
constexpr std::size_t kMostFeatures = 6;

struct ProbedPair {
  std::size_t a = 0;
  std::size_t b = 0;
  float score = 0;  // as written, even with an error code
  Outcome outcome;
};

bool breaks_interface(const Outcome& outcome) {
  return outcome.failed() && outcome.cause != Cause::error_code && outcome.cause != Cause::not_finite;
}

bool is_fault(const Outcome& outcome) { return outcome.cause >= Cause::crash; }

class Prober {
 public:
  Prober(const Launch& launch, Station& station) : launch_(launch), station_(station) {}

  ProbeResult probe(std::span<const ImageView> images) {
    std::vector<Extraction> first = extract_each(images, {.guard_input = 1});
    result_.images = images.size();
    for (const Extraction& one : first) result_.features.push_back(one.feature);
    result_.feature_capacity = station_.host_state().feature_capacity;
    if (refuses_all(first, bilingual("image", "图像"))) return finish();
    result_.extracted =
        std::ranges::count_if(first, [](const Extraction& one) { return !one.outcome.failed(); });
    if (result_.extracted == 0) {
      check_success_code(images, first);
      if (passes()) refuse_without_features(first);
    } else {
      check_features(images, first);
    }
    if (result_.extracted < 2)
      result_.findings.push_back(kFewFeatures.note(result_.extracted, images.size()));
    if (passes()) check_scores(first);
    return finish();
  }

 private:
  ProbeResult finish() {
    station_.release();
    if (!failures_.empty()) {
      result_.findings.push_back(kFailedCalls.note(failures_.size(), calls_, describe(failures_.front())));
    }
    result_.loaded_files.assign(loaded_.begin(), loaded_.end());
    return result_;
  }

  bool passes() const { return result_.verdict == ProbeVerdict::passed; }

  void refuse(const Text& reason, ProbeVerdict verdict = ProbeVerdict::wrong_interface,
              const Text& advice = shim_advice()) {
    const std::string output = station_.host_state().last_output;
    const Text shown = verdict == ProbeVerdict::wrong_interface ? Text{} : advice_on_words(launch_, output);
    result_.verdict = verdict;
    result_.refusal =
        bilingual("{}: {}.", "{}：{}。", launch_.library, reason) + what_it_printed(output) + shown + advice;
  }

  template <typename Calls>
  bool refuses_all(const Calls& calls, const Text& subject) {
    if (!std::ranges::all_of(calls, [](const auto& call) { return breaks_interface(call.outcome); }))
      return false;
    const Outcome& outcome = calls.front().outcome;
    refuse(bilingual("every {} that was tried ended like this. {}", "预检的所有{}均以如下方式失败。{}",
                     subject, describe(outcome)),
           ProbeVerdict::always_faults, advice_on_resources(outcome).value_or(shim_advice()));
    return true;
  }

  void refuse_without_features(const std::vector<Extraction>& calls) {
    refuse(bilingual("no image gave a feature. The first ended like this. {}",
                     "所有图像均未提取出特征。首次失败为：{}", describe(calls.front().outcome)),
           ProbeVerdict::no_features, station_.host_state().last_output.empty() ? shim_advice() : Text{});
  }

  bool refuses_without_scores(const std::vector<ProbedPair>& pairs) {
    if (!std::ranges::all_of(pairs, [](const ProbedPair& pair) { return pair.outcome.failed(); }))
      return false;
    const Outcome& outcome = pairs.front().outcome;
    const Text advice = outcome.cause != Cause::error_code
                            ? bilingual(
                                  "\nThis happens when a score is read as another type than it was written "
                                  "in, such as an int as a double. Check the shim: see sdk/shims/README.md.",
                                  "\n读取比对分数所用的数据类型与写入时不同（如把 int 当作 "
                                  "double）会造成这种情况。请核对适配层，见 sdk/shims/README.zh.md。")
                        : station_.host_state().last_output.empty() ? shim_advice()
                                                                    : Text{};
    refuse(bilingual("no comparison gave a finite score, not even a feature against itself. {}",
                     "所有比对均未给出有效分数，特征与自身比对也不例外。{}", describe(outcome)),
           ProbeVerdict::no_scores, advice);
    return true;
  }

  void count(const Outcome& outcome) {
    ++calls_;
    if (breaks_interface(outcome)) failures_.push_back(outcome);
  }

  void note_loaded_files() {
    for (const std::string& file : station_.host_state().loaded_files) loaded_.insert(file);
  }

  // One call a batch, so that each has a verdict of its own.
  std::vector<Extraction> extract_each(std::span<const ImageView> images,
                                       const protocol::ProbeChecks& probe_checks) {
    station_.set_probe_checks(probe_checks);
    std::vector<Extraction> extractions;
    for (const ImageView& image : images) {
      extractions.push_back(station_.extract_one(image));
      count(extractions.back().outcome);
    }
    note_loaded_files();
    return extractions;
  }

  ProbedPair compare(std::size_t a, std::size_t b) {
    const Comparison one = station_.compare_one(features_[a], features_[b]);
    count(one.outcome);
    return {a, b, one.score, one.outcome};
  }

  // Each feature with itself, then with the next, and so on: one bad feature then spoils few in a row.
  std::vector<ProbedPair> compare_all() {
    station_.set_probe_checks({.guard_input = 1, .ignore_codes = 1});
    std::vector<ProbedPair> pairs;
    const std::size_t size = features_.size();
    const auto timed_out = [](const ProbedPair& pair) { return pair.outcome.cause == Cause::timeout; };
    for (std::size_t offset = 0; offset < size && (offset < 2 || std::ranges::none_of(pairs, timed_out));
         ++offset) {
      for (std::size_t a = 0; a < size; ++a) pairs.push_back(compare(a, (a + offset) % size));
    }
    note_loaded_files();
    return pairs;
  }

  // A library whose success code is 1 seems to fail on everything, and yet writes features.
  void check_success_code(std::span<const ImageView> images, std::vector<Extraction>& first) {
    const auto positive = [](const Extraction& one) {
      return one.outcome.cause == Cause::error_code && one.outcome.code > 0;
    };
    if (!std::ranges::all_of(first, positive)) return;
    const std::vector<Extraction> pressed =
        extract_each(images, {.ignore_codes = 1, .feature_fill = kSecondFill});
    std::set<std::string> features;
    for (const Extraction& one : pressed) {
      if (one.outcome.failed() && !one.feature.empty()) features.insert(one.feature);
    }
    if (features.size() < 2) return;
    refuse(bilingual(
        "{} returns {} on every image, although the library goes on to write features; 0 must mean success",
        "{} 对每幅图像都返回 {}，但算法库仍写出了特征；成功时必须返回 0", name_of(first[0].outcome.step),
        first[0].outcome.code));
  }

  void check_features(std::span<const ImageView> images, const std::vector<Extraction>& first) {
    bool repeatable = true;
    bool writes = false;
    for (std::size_t i = first.size(); i-- > 0;) {
      if (first[i].outcome.failed()) continue;
      const Extraction again =
          extract_each(images.subspan(i, 1), {.guard_input = 1, .feature_fill = kSecondFill})[0];
      repeatable = repeatable && (is_fault(again.outcome) || again.feature == first[i].feature);
      writes = writes ||
               again.feature != std::string(result_.feature_capacity, static_cast<char>(kSecondFill)) ||
               again.feature == first[i].feature;
    }
    if (!writes)
      refuse(bilingual("IR_Alg_ExtractFeature returns success but writes neither the feature nor its length",
                       "IR_Alg_ExtractFeature 返回成功，但既未写入特征，也未写入其长度"));
    if (!repeatable) result_.findings.push_back(kUnrepeatableFeatures.note());
  }

  void check_scores(const std::vector<Extraction>& extractions) {
    for (const Extraction& one : extractions) {
      if (!one.outcome.failed() && features_.size() < kMostFeatures) features_.push_back(one.feature);
    }
    std::vector<ProbedPair> pairs = compare_all();
    if (refuses_all(pairs, bilingual("pair", "比对")) || refuses_what_scores_mean(pairs) ||
        refuses_without_scores(pairs))
      return;
    std::erase_if(pairs, [](const ProbedPair& pair) { return pair.outcome.failed(); });
    for (const ProbedPair& pair : pairs) {
      if (pair.a == pair.b) result_.self_scores.push_back(pair.score);
    }
    find_direction(pairs);
    check_symmetry(pairs);
    check_repeatability(pairs);
    if (launch_.compare_together) check_scores_together(pairs);
  }

  bool refuses_what_scores_mean(const std::vector<ProbedPair>& pairs) {
    std::set<float> scores;
    bool integers = true;
    bool self_succeeds = false;
    bool self_is_positive = true;
    for (const ProbedPair& pair : pairs) {
      if (pair.a == pair.b) {
        self_succeeds = self_succeeds || !pair.outcome.failed();
        self_is_positive = self_is_positive && pair.outcome.cause == Cause::error_code &&
                           pair.outcome.code > 0 && std::isfinite(pair.score);
      }
      if (!std::isfinite(pair.score)) continue;
      scores.insert(pair.score);
      integers = integers && !std::isnormal(pair.score);
    }
    if (scores.size() < 2) return false;
    if (!self_succeeds && self_is_positive) {
      refuse(bilingual(
          "IR_Alg_IrisVerifyF sets the score but returns {} for a feature against itself; 0 must mean "
          "success, whether or not the eyes match",
          "IR_Alg_IrisVerifyF 给出了分数，但特征与自身比对时返回 {}；无论是否匹配，成功时都必须返回 0",
          pairs[0].outcome.code));
    } else if (integers) {
      refuse(bilingual("IR_Alg_IrisVerifyF writes an integer where irisrec.h has a float",
                       "IR_Alg_IrisVerifyF 写入的是整数，而 irisrec.h 规定为 float"));
    }
    return !passes();
  }

  // Nothing is more like a feature than the feature itself.
  void find_direction(const std::vector<ProbedPair>& pairs) {
    std::size_t higher = 0;
    std::size_t lower = 0;
    for (const ProbedPair& self : pairs) {
      for (const ProbedPair& other : pairs) {
        if (self.a != self.b || other.a != self.a || features_[other.a] == features_[other.b]) continue;
        higher += self.score > other.score ? 1 : 0;
        lower += self.score < other.score ? 1 : 0;
      }
    }
    if (higher > 0 && lower == 0) result_.direction = ScoreDirection::similarity;
    if (lower > 0 && higher == 0) result_.direction = ScoreDirection::distance;
    const auto differs = [&](const ProbedPair& pair) { return pair.score != pairs[0].score; };
    result_.scores_are_constant = pairs.size() > 1 && std::ranges::none_of(pairs, differs);
    if (!result_.scores_are_constant) return;
    result_.findings.push_back(kConstantScores.note());
    result_.refusal = bilingual("{}: {}", "{}：{}", launch_.library, kConstantScores());
  }

  void check_symmetry(const std::vector<ProbedPair>& pairs) {
    std::size_t both_ways = 0;
    std::size_t unequal = 0;
    for (const ProbedPair& one : pairs) {
      for (const ProbedPair& other : pairs) {
        if (one.a >= one.b || other.a != one.b || other.b != one.a) continue;
        ++both_ways;
        unequal += one.score != other.score ? 1 : 0;
      }
    }
    if (unequal > 0) result_.findings.push_back(kAsymmetricScores.note(unequal, both_ways));
  }

  // In the opposite order, which shows a score that depends on the calls before it.
  void check_repeatability(const std::vector<ProbedPair>& pairs) {
    const auto changed = std::count_if(pairs.rbegin(), pairs.rend(), [&](const ProbedPair& pair) {
      const ProbedPair again = compare(pair.a, pair.b);
      return !is_fault(again.outcome) && again.score != pair.score;
    });
    if (changed > 0) result_.findings.push_back(kUnrepeatableScores.note(changed, pairs.size()));
  }

  // A vectorised sum rounds otherwise, so they need agree only to a thousandth of the scores' range.
  void check_scores_together(const std::vector<ProbedPair>& pairs) {
    const auto size = static_cast<std::uint32_t>(features_.size());
    station_.set_probe_checks({});
    const Compared together =
        station_.compare({.rows = {0, features_}, .columns = {size, features_}, .count = size * size});
    const auto [lowest, highest] = std::ranges::minmax(pairs, {}, &ProbedPair::score);
    const auto agrees = [&, tolerance = 1e-3 * (highest.score - lowest.score)](const ProbedPair& pair) {
      return std::abs(together.scores[pair.a * size + pair.b] - pair.score) <=
             tolerance + 1e-6 * std::abs(pair.score);
    };
    const bool repeatable = std::ranges::count(result_.findings, kUnrepeatableScores.id, &Note::id) == 0;
    const bool all_scored = pairs.size() == size * size;
    if (!together.attempt.fault.failed() && !(all_scored && together.last_error_code != 0) &&
        (!repeatable || std::ranges::all_of(pairs, agrees)))
      return;
    refuse(bilingual("compare_all does not give the scores that compare gives",
                     "compare_all 未给出与 compare 相同的比对分数"),
           ProbeVerdict::wrong_interface, {});
  }

  const Launch& launch_;
  Station& station_;
  ProbeResult result_;
  std::vector<std::string> features_;
  std::set<std::string> loaded_;
  std::vector<Outcome> failures_;
  std::size_t calls_ = 0;
};

}  // namespace

ProbeResult probe(const Launch& launch, Station& station, std::span<const ImageView> images) {
  return Prober(launch, station).probe(images);
}

}  // namespace iriseval::hosting
