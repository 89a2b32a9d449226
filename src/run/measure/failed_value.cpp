#include "run/measure/failed_value.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/shell_word.hpp"
#include "base/wide_loop.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kNoFailedValue{"no_failed_value",
                                "The lab declared that no score of this library means \"could not compare\".",
                                "经实验室确认，该算法库没有表示“无法比对”的分数。"};
constexpr Phrase kFailedValue{
    "failed_value",
    "The lab declared that a score of {} means \"could not compare\". Such comparisons count as failed.",
    "经实验室确认，分数 {} 表示“无法比对”，这些比对计为比对失败。"};

// Self-comparisons that so many different scores beat are no bound on the scores.
constexpr std::size_t kOutermost = 5;
constexpr std::uint64_t kImpostorSample = 1 << 16;
// Of the way from a typical impostor score to the best: what rounding in the library may add.
constexpr double kRounding = 1e-5;
// A real best score is far commoner among genuine pairs. A failure strikes both kinds alike.
constexpr double kMostLeaningToGenuine = 4;

// The lowest and the highest scores are looked at alike: times its end's sign, a score is larger further out.
constexpr std::array<float, 2> kSigns{-1, 1};

struct PairCounts {
  std::uint64_t genuine = 0;
  std::uint64_t impostor = 0;

  std::uint64_t total() const { return genuine + impostor; }
};

// The outermost different scores of one end, times its sign.
struct End {
  std::map<float, PairCounts> scores;
  float floor = -HUGE_VALF;  // nothing below it is among them

  void add(float score, PairCounts counts) {
    PairCounts& held = scores[score];
    held = {held.genuine + counts.genuine, held.impostor + counts.impostor};
    if (scores.size() > kOutermost) scores.erase(scores.begin());
    if (scores.size() == kOutermost) floor = scores.begin()->first;
  }
};

// Of the finite scores.
struct alignas(128) Survey {
  std::array<End, 2> ends;
  PairCounts pairs;
  std::vector<float> genuine;
  std::vector<float> impostor;  // a sample

  void merge(const Survey& more) {
    for (std::size_t end = 0; end < ends.size(); ++end) {
      for (const auto& [score, counts] : more.ends[end].scores) ends[end].add(score, counts);
    }
    pairs.impostor += more.pairs.impostor;
    impostor.insert(impostor.end(), more.impostor.begin(), more.impostor.end());
  }
};

// Copies of one image or feature may rightly get a self-comparison's score, whatever their labels.
bool are_copies(const store::Records& records, ImageId a, ImageId b) {
  return records.features[index_of(a)].sha256 == records.features[index_of(b)].sha256 ||
         records.images[index_of(a)].sha256 == records.images[index_of(b)].sha256;
}

IRISEVAL_WIDE_LOOP bool all_between(std::span<const double> scores, double low, double high) {
  std::uint64_t inside = 0;
#pragma omp simd reduction(+ : inside)
  // NOLINTNEXTLINE(modernize-loop-convert): GCC takes the pragma only with an index
  for (std::size_t i = 0; i < scores.size(); ++i)
    inside += static_cast<std::uint64_t>(scores[i] > low) & static_cast<std::uint64_t>(scores[i] < high);
  return inside == scores.size();
}

// Returns how many of the scores are finite.
std::uint64_t survey_ends(const FinishedRun& run, const metrics::Block& block, PairCounts each,
                          std::array<End, 2>& ends) {
  if (all_between(block.scores, -ends[0].floor, ends[1].floor)) return block.scores.size();
  std::uint64_t finite = 0;
  for (std::size_t i = 0; i < block.scores.size(); ++i) {
    const auto score = static_cast<float>(block.scores[i]);
    if (!std::isfinite(score)) continue;
    ++finite;
    for (std::size_t end = 0; end < kSigns.size(); ++end) {
      if (score * kSigns[end] >= ends[end].floor &&
          !are_copies(run.history().records, run.tested_id(block.firsts[i]), run.tested_id(block.seconds[i])))
        ends[end].add(score * kSigns[end], each);
    }
  }
  return finite;
}

Survey survey_of(const FinishedRun& run, const metrics::Trials& trials, unsigned jobs) {
  const std::uint64_t stride = run.scores().layout().cells() / kImpostorSample + 1;
  std::vector<Survey> parts(jobs);
  metrics::read_all(trials.impostors, jobs, [&](const metrics::Block& block, unsigned worker) {
    if (block.scores.empty()) return;
    Survey& part = parts[worker];
    part.pairs.impostor += survey_ends(run, block, {.impostor = 1}, part.ends);
    // Where the sample starts follows from the images, so that it does not depend on the threads.
    for (std::size_t i = (index_of(block.firsts[0]) + index_of(block.seconds[0])) % stride;
         i < block.scores.size(); i += stride) {
      if (std::isfinite(block.scores[i])) part.impostor.push_back(static_cast<float>(block.scores[i]));
    }
  });
  Survey whole;
  for (const Survey& part : parts) whole.merge(part);
  whole.pairs.genuine = survey_ends(run, trials.genuine, {.genuine = 1}, whole.ends);
  std::ranges::copy_if(trials.genuine.scores, std::back_inserter(whole.genuine),
                       [](double score) { return std::isfinite(score); });
  return whole;
}

// Of the scores times `sign` that lie below `bound`.
std::optional<double> median(const std::vector<float>& scores, float sign = 1, float bound = HUGE_VALF) {
  std::vector<float> below;
  for (const float score : scores) {
    if (score * sign < bound) below.push_back(score * sign);
  }
  if (below.empty()) return std::nullopt;
  const auto middle = below.begin() + static_cast<std::ptrdiff_t>(below.size() / 2);
  std::ranges::nth_element(below, middle);
  return *middle;
}

// A feature that cannot be compared gets the failed value against itself too.
std::vector<float> self_scores_of(const FinishedRun& run, float sign, float suspect) {
  std::vector<float> selves;
  for (const float score : run.history().plan->self_scores) {
    if (std::ranges::count(run.settings().failed_values.values, score) == 0) selves.push_back(score * sign);
  }
  if (2 * static_cast<std::size_t>(std::ranges::count(selves, suspect)) <= selves.size())
    std::erase(selves, suspect);
  std::ranges::sort(selves);
  return selves;
}

// `score` is one of the end's, and not its innermost.
bool looks_like_failure(const FinishedRun& run, const Survey& survey, std::size_t end, float score) {
  const std::map<float, PairCounts>& outermost = survey.ends[end].scores;
  const PairCounts counts = outermost.at(score);
  if (counts.total() < 2) return false;
  const float sign = kSigns[end];
  const auto genuine = median(survey.genuine, sign, score);
  const auto impostor = median(survey.impostor, sign, score);
  // At the worst end it is rejected at every useful threshold, as a failed comparison is.
  if (!genuine || !impostor || *genuine <= *impostor) return false;

  const auto& [next, next_counts] = *std::prev(outermost.find(score));
  const bool strikes_both =
      counts.impostor >= 2 && kMostLeaningToGenuine * counts.impostor * survey.pairs.genuine >=
                                  static_cast<double>(counts.genuine) * survey.pairs.impostor;
  // By its sign, or by more than all the rest spans. It is all there is to go by without self-comparisons.
  const double span = double{next} + survey.ends[1 - end].scores.rbegin()->first;
  const bool alone_negative = sign < 0 && next <= 0 && score > kRounding * span;
  const bool stands_apart = span > 0 && (alone_negative || score - next > span);

  const std::vector<float> selves = self_scores_of(run, sign, score);
  if (!selves.empty() && selves.front() > *impostor) {
    const double best = selves.back();
    const double spread = best - selves.front();
    const double rounding = kRounding * (best - *impostor);
    if (score < selves.front()) return false;
    const bool is_bound = outermost.size() < kOutermost || outermost.begin()->first <= best + rounding;
    // Where self-scores vary, the probe's few need not include the best, and one pair has two orders.
    const bool is_far = score - best > spread && (spread <= rounding || counts.total() > 2 || stands_apart);
    const bool piles_up = strikes_both && counts.total() > 2 * next_counts.total();
    if (is_bound && score - best > rounding && (is_far || piles_up)) return true;
  }
  return strikes_both && stands_apart;
}

[[noreturn]] void ask_about(const FinishedRun& run, float score, std::uint64_t count) {
  std::string command = "iriseval report " + as_shell_word(run.folder());
  for (const float value : run.settings().failed_values.values)
    command += fmt::format(" --failed-value {}", value);
  throw InputError(
      run.folder().string(),
      bilingual(
          "{0} comparisons have the score {1}, which lies beyond what a perfect match should get. The "
          "library "
          "may mean \"could not compare\" by it, yet it would count as the best match. The scores are kept, "
          "but there are no figures until you say which it is; ask the vendor.\n"
          "If it means \"could not compare\":\n    {2} --failed-value {1}\n"
          "If it is a real score:\n    {2} --failed-value none",
          "有 {0} 次比对的分数为 "
          "{1}，超出了完全匹配应得的分数。算法库可能以此表示“无法比对”，但它会被当作最佳匹配。"
          "比对分数已保存，确认其含义之前不给出检测结果；请向被测试方核实。\n"
          "如表示“无法比对”，请执行：\n    {2} --failed-value {1}\n"
          "如是正常的分数，请执行：\n    {2} --failed-value none",
          grouped(count), score, command));
}

}  // namespace

bool may_hold_failed_value(const Plan& plan, const results::Accuracy& accuracy) {
  if (plan.self_scores.empty()) return true;
  const auto [least, most] = std::ranges::minmax(plan.self_scores);
  const auto all = [&](const auto& holds) { return holds(accuracy.genuine) && holds(accuracy.impostor); };
  // Every score lies on one side of all the self-scores, and no impostor's is one of them.
  return !(all([bound = least](const auto& kind) { return kind.highest.value_or(bound) <= bound; }) &&
           accuracy.impostor.highest != least) &&
         !(all([bound = most](const auto& kind) { return kind.lowest.value_or(bound) >= bound; }) &&
           accuracy.impostor.lowest != most);
}

void require_failed_value_settled(const FinishedRun& run, const metrics::Trials& trials, unsigned jobs) {
  if (run.settings().failed_values.no_others) return;
  const Survey survey = survey_of(run, trials, jobs);
  for (std::size_t end = 0; end < kSigns.size(); ++end) {
    const std::map<float, PairCounts>& outermost = survey.ends[end].scores;
    for (const auto& [score, counts] : outermost) {
      if (score != outermost.begin()->first && looks_like_failure(run, survey, end, score))
        ask_about(run, score * kSigns[end], counts.total());
    }
  }
}

std::optional<ScoreDirection> direction_by_medians(const FinishedRun& run, const metrics::Trials& trials,
                                                   unsigned jobs) {
  const Survey survey = survey_of(run, trials, jobs);
  const auto genuine = median(survey.genuine);
  const auto impostor = median(survey.impostor);
  if (!genuine || !impostor || genuine == impostor) return std::nullopt;
  return genuine > impostor ? ScoreDirection::similarity : ScoreDirection::distance;
}

void add_failed_values(const settings::FailedValues& failed, results::Results& results) {
  if (!failed.given()) return;
  results.failed_values = failed.values;
  const Text values{fmt::format("{}", fmt::join(failed.values, " or ")),
                    fmt::format("{}", fmt::join(failed.values, " 或 "))};
  results.findings.push_back(failed.values.empty() ? kNoFailedValue.note() : kFailedValue.note(values));
}

}  // namespace iriseval::run
