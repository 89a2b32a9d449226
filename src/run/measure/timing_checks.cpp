#include "run/measure/remarks.hpp"

#include "run/measure/timing.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kRetimed{"retimed",
                          "The times were measured again after the scored calls, on the same samples.",
                          "注册时间和比对时间是在取得比对分数之后，用相同样本重新测量的。"};
constexpr Phrase kInterrupted{"timing_interrupted", "The measurement of the {} was interrupted and resumed.",
                              "{}的测量曾中断并续测。"};
constexpr Phrase kBusy{
    "machine_busy",
    "The machine was busy with other work while the {} was measured, so it may be too high. `iriseval run "
    "--retime` measures it again.",
    "测量{}时计算机还在运行其他任务，结果可能偏高。可用 `iriseval run --retime` 重新测量。"};
constexpr Phrase kPaused{
    "timing_paused",
    "The test was paused while the {} was measured, and those calls could not be timed again with the same "
    "results. About {:.0f}% of that time is the pause. `iriseval run --retime` measures it again.",
    "测量{}时检测曾被暂停，相应调用未能以相同结果重新计时，该时间约有 {:.0f}% 为暂停所致。可用 `iriseval run "
    "--retime` 重新测量。"};
constexpr Phrase kQuota{
    "cpu_quota",
    "A CPU quota of this container or job held the library back while the {} was measured. About {:.0f}% of "
    "that time is due to it. Lift the quota, and measure again with `iriseval run --retime`.",
    "测量{}时，本容器或作业的 CPU 配额限制了算法库，该时间约有 {:.0f}% 为配额所致。请取消配额后用 `iriseval "
    "run --retime` 重新测量。"};
constexpr Phrase kClocks{
    "clocks_disagree",
    "For the {}, the clock in the library's process showed {:.3f} s and iriseval's own {:.3f} s. The longer "
    "is reported. "
    "The cause may be work between calls, a changed clock, or load that iriseval could not see.",
    "测量{}时，算法库进程内的时钟为 {:.3f} s，iriseval 的时钟为 {:.3f} s，报告采用较长者。"
    "原因可能是调用间隙的运算、时钟被改动，或 iriseval 无法察觉的其他负载。"};
constexpr Phrase kCheaperWhenTimed{
    "timed_calls_cheaper",
    "Outside the sample for the {}, a call cost {:.1f} times as much processor time as inside it.",
    "在{}的计时样本之外，每次调用的处理器时间是计时样本之内的 {:.1f} 倍。"};

// An untimed call's processor time over a timed call's time; zero if there are too few to tell. A library may
// set itself up in a host's first call, so those are left out.
double cost_when_untimed(const History& history, store::StageId stage, const StageTiming& timing) {
  using Seconds = std::chrono::duration<double>;
  Seconds timed{}, untimed{};
  std::uint64_t timed_calls = 0, untimed_calls = 0;
  for (const store::BatchRecord* batch : timed_batches(history, stage)) {
    if (batch->cold || batch->cut_short) continue;
    timed += batch->host;
    timed_calls += batch->calls;
  }
  for (const store::BatchRecord& batch : history.records.batches) {
    if (batch.stage != stage || batch.pass != store::Pass::parallel || batch.cold || batch.cut_short)
      continue;
    untimed += Seconds(batch.cpu) - kMessageCost;
    untimed_calls += batch.calls;
  }
  if (untimed < Seconds(0.2) || timed_calls == 0 || untimed_calls == 0) return 0;
  const Seconds mean =
      timing.disbelieved ? Seconds(timing.calls.total) / timing.calls.count : timed / timed_calls;
  // A cache serves the timed sample best, and the report already gives the time without it.
  return untimed / untimed_calls /
         std::max<Seconds>({mean, timing.calls.first_sight.value_or(Seconds()), Seconds(1e-12)});
}

void add_findings(const History& history, store::StageId stage, const Text& measure,
                  std::vector<Note>& notes) {
  using Seconds = std::chrono::duration<double>;
  // Two threads of one core can each run at little more than half speed.
  constexpr double kMostInnocentCost = 2;
  const StageTiming timing = timing_of(history, stage);
  if (timing.calls.interrupted) notes.push_back(kInterrupted.note(measure));
  if (timing.calls.machine_busy) notes.push_back(kBusy.note(measure));
  for (const auto& [by, share] : time_lost(history, stage)) {
    if (by != Disturber::load)
      notes.push_back((by == Disturber::pause ? kPaused : kQuota).note(measure, 100 * share));
  }
  if (timing.disbelieved)
    notes.push_back(
        kClocks.note(measure, Seconds(*timing.disbelieved).count(), Seconds(timing.calls.total).count()));
  if (const double cost = cost_when_untimed(history, stage, timing); cost > kMostInnocentCost)
    notes.push_back(kCheaperWhenTimed.note(measure, cost));
}

}  // namespace

std::vector<Note> timing_findings(const History& history) {
  std::vector<Note> notes;
  if (history.timing_round() > 0) notes.push_back(kRetimed.note());
  add_findings(history, store::StageId::extraction, bilingual("enrolment time", "注册时间"), notes);
  add_findings(history, store::StageId::comparison, bilingual("comparison time", "比对时间"), notes);
  return notes;
}

}  // namespace iriseval::run
