#include "workbench/results/standing.hpp"

#include <algorithm>

#include "base/any_error.hpp"
#include "commands/db_effect.hpp"
#include "run/store/purged.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/routes.hpp"

namespace iriseval::workbench {
namespace {

struct StageRow {
  Stage stage;
  Tone tone;
  Phrase state;
  Phrase step;
  std::string_view path;  // of the step
  bool posts = false;
};

constexpr auto kStages = std::to_array<StageRow>({
    {Stage::stopped, Tone::plain, {"Stopped", "已停止"}, {"Resume", "继续检测"}, "/job/start", true},
    {Stage::queued, Tone::busy, {"In the queue", "排队中"}, {"Stop", "停止"}, "/job/stop", true},
    {Stage::running, Tone::busy, {"Running", "检测中"}, {"Stop", "停止"}, "/job/stop", true},
    {Stage::failed, Tone::bad, {"Could not finish", "未能完成"}, {"Change the job", "修改任务"}, "/job/edit"},
    {Stage::unreadable, Tone::bad, {"Cannot be read", "无法读取"}, {"Verify", "核验"}, "/job/verify", true},
    {Stage::invalid, Tone::bad, {"Invalid", "结果无效"}, {"Read the report", "查看报告"}, "/job/report"},
    {Stage::out_of_date,
     Tone::doubtful,
     {"Out of date", "报告待更新"},
     {"Rebuild the report", "更新报告"},
     "/job/rebuild",
     true},
    {Stage::to_review,
     Tone::doubtful,
     {"Labels in doubt", "标注待复核"},
     {"Review the labels", "复核标注"},
     "/review"},
    {Stage::draft, Tone::doubtful, {"Draft", "报告待签发"}, {"Issue the report", "签发报告"}, "/job/issue"},
    {Stage::issued, Tone::good, {"Issued", "已签发"}, {"Archive", "归档"}, "/job/archive", true},
    {Stage::archived, Tone::good, {"Issued and archived", "已签发并归档"}, {}, {}},
    {Stage::purged, Tone::plain, {"Data destroyed", "数据已销毁"}, {}, {}},
});

const StageRow& row_for(Stage stage) { return *std::ranges::find(kStages, stage, &StageRow::stage); }

std::string archive_name(const std::string& run, int number) {
  return number == 1 ? run + ".zip" : fmt::format("{}~{}.zip", run, number);
}

Stage stage_of_report(const Workspace& workspace, const std::string& name, const results::Results& results) {
  const fs::path run = workspace.place(Shelf::runs, name);
  if (results.run && workspace.allows(commands::database_of_run(run)) && commands::is_out_of_date(run))
    return Stage::out_of_date;
  if (!results.valid()) return Stage::invalid;
  if (results.paperwork.draft) return results.open_suspicions > 0 ? Stage::to_review : Stage::draft;
  const auto is_current = [&](const std::string& archive) {
    return fs::last_write_time(workspace.place(Shelf::archives, archive)) >=
           fs::last_write_time(run / "results.json");
  };
  return std::ranges::any_of(archives_of(workspace, name), is_current) ? Stage::archived : Stage::issued;
}

}  // namespace

JobStanding::JobStanding(const Workspace& workspace, const Queue& queue, std::string its_name)
    : name(std::move(its_name)), running(queue.running()) {
  const fs::path run = workspace.place(Shelf::runs, name);
  if (running && running->name != name) running.reset();
  try {
    job = read_job(workspace, name);
    if (running || (job && job->queued > 0)) {
      stage = running ? Stage::running : Stage::queued;
      return;
    }
    if (job) trouble = job->failure;
    if (fs::exists(run / "results.json")) results = results_in(workspace, run);
    stage = store::is_purged(run) ? Stage::purged
            : results             ? stage_of_report(workspace, name, *results)
            : trouble != Text{}   ? Stage::failed
                                  : Stage::stopped;
  } catch (const std::exception& error) {
    stage = Stage::unreadable;
    trouble = as_input_error(error).message();
  }
}

Html JobStanding::state() const {
  const StageRow& found = row_for(stage);
  return badge(found.tone, running && running->stopping ? bilingual("Stopping", "正在停止") : found.state());
}

Html JobStanding::next_step() const {
  const StageRow& found = row_for(stage);
  if (found.path.empty()) return {};
  const std::string to = address(found.path, {{stage == Stage::to_review ? "run" : "name", name}});
  const Look look = found.tone == Tone::busy ? Look::plain : Look::primary;
  return found.posts ? action(to, found.step(), look) : button({found.step(), to}, look);
}

std::shared_ptr<const results::Results> results_in(const Workspace& workspace, const fs::path& run) {
  return workspace.cached<results::Results>(
      {workspace.confined(run / "results.json"), workspace.confined(run / "det.csv")},
      [&] { return results::read_results(run); });
}

std::vector<std::string> archives_of(const Workspace& workspace, const std::string& run) {
  std::vector<std::string> names = workspace.names(Shelf::archives);
  std::erase_if(names, [&](const std::string& name) {
    return name !=
           archive_name(run, name.starts_with(run + "~") ? std::atoi(name.c_str() + run.size() + 1) : 1);
  });
  return names;
}

std::string next_archive(const Workspace& workspace, const std::string& run) {
  int number = 1;
  while (fs::exists(workspace.place(Shelf::archives, archive_name(run, number)))) ++number;
  return archive_name(run, number);
}

Page page_of_job(const Visit& visit, const Text& title, const Html& body) {
  const std::string name = visit.value("name");
  return {Tab::jobs,
          title,
          body,
          {{bilingual("Jobs", "检测任务"), "/"}, {verbatim(name), job_address("/job", name)}}};
}

}  // namespace iriseval::workbench
