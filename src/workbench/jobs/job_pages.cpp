#include <algorithm>

#include "commands/db_synth.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/choices.hpp"
#include "workbench/jobs/job_fields.hpp"
#include "workbench/jobs/routes.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::uint32_t kPeopleOfTheDemo = 50;

bool is_new_job(const Visit& visit) { return visit.request.path == "/job/new"; }

Job existing_job(const Visit& visit) {
  const std::string name = visit.required("name");
  if (const std::optional<Job> job = read_job(visit.workspace, name)) return *job;
  throw InputError(bilingual("There is no job {}.", "没有名为 {} 的检测任务。", name));
}

std::string unused_name(const Workspace& workspace, const std::string& wanted) {
  const std::vector<std::string> taken = job_names(workspace);
  std::string name = wanted;
  for (int number = 2; std::ranges::count(taken, name) > 0; ++number)
    name = fmt::format("{}-{}", wanted, number);
  return name;
}

// A job keeps what it has, even if the workspace would not offer it.
std::vector<Choice> with_own(std::vector<Choice> choices, const std::string& own) {
  if (!own.empty() && std::ranges::count(choices, own, &Choice::value) == 0)
    choices.push_back({own, verbatim(own)});
  return choices;
}

bool is_queued(const Workspace& workspace, const std::string& name) try {
  return !name.empty() && read_job(workspace, name).value_or(Job{}).queued > 0;
} catch (const InputError&) {
  return false;  // that job's page says what is wrong with it
}

void require_runnable(const Workspace& workspace, const Stations& stations, const std::string& name,
                      Job job) {
  // A model that is ahead in the queue will have run by then.
  if (is_queued(workspace, job.like)) job.like.clear();
  run_options(workspace, stations, name, job);
}

SettingsForm job_form(const Visit& visit) {
  return {is_new_job(visit) ? settings::Editor::of_text("")
                            : settings::Editor(job_settings(visit.workspace, visit.required("name")))};
}

// What the link that led here has chosen already.
Job proposed_job(const Visit& visit) {
  Job job{.library = visit.value("library"),
          .database = visit.value("database"),
          .station = visit.value("station"),
          .without_shim = !visit.value("without_shim").empty()};
  for (const Choice& database : database_choices(visit.workspace)) {
    if (fs::path(database.value).parent_path().filename() == job.database) job.database = database.value;
  }
  return job;
}

Page job_form_page(const Visit& visit, const Stations& stations) {
  const Workspace& workspace = visit.workspace;
  const bool is_new = is_new_job(visit);
  const Job job = is_new ? proposed_job(visit) : existing_job(visit);
  Page page{Tab::jobs,
            is_new ? bilingual("New job", "新建检测任务") : bilingual("Change the job", "修改检测任务"),
            {},
            {{bilingual("Jobs", "检测任务"), "/"}}};
  if (!is_new)
    page.trail.push_back({verbatim(visit.value("name")), job_address("/job", visit.value("name"))});
  const std::vector<Choice> databases = with_own(database_choices(workspace), job.database);
  if (databases.empty()) {
    page.body = banner(Tone::doubtful, bilingual("A job needs a database, and there is none yet.",
                                                 "尚无测试库，请先建立测试库。")) +
                row(button({bilingual("Add a database", "建立测试库"), "/databases"}, Look::primary));
    return page;
  }
  std::vector<Choice> models = finished_runs(workspace);
  for (const std::string& other : workspace.names(Shelf::jobs)) {
    if (is_queued(workspace, other)) models = with_own(std::move(models), other);
  }
  models.insert(models.begin(), {"", bilingual("No; draw them anew", "不沿用，重新抽样")});

  Form form(visit);
  const SettingsForm settings = job_form(visit);
  const std::string submission = visit.value("submission");
  const Html name = !is_new ? Html()
                            : form.text({"name",
                                         bilingual("Name of the job", "任务名称"),
                                         {},
                                         submission.empty() ? "" : unused_name(workspace, submission),
                                         true});
  const Html test =
      columns(name +
              form.select({"library", bilingual("Library", "算法库"), {}, job.library},
                          with_own(library_choices(workspace), job.library)) +
              form.select({"database", bilingual("Database", "测试库"), {}, job.database}, databases) +
              stations.field(form, job.station) +
              form.select({"like", bilingual("Same samples as", "沿用抽样"),
                           bilingual("For a second vendor: also that job's limits.",
                                     "检测另一家厂商时选用；同时沿用其判定限值。"),
                           job.like},
                          models) +
              form.text({"subjects", bilingual("Only so many people", "仅抽取部分人试测"),
                         bilingual("For a trial. Leave it empty for the test.", "填写人数；正式检测请留空。"),
                         job.subjects ? std::to_string(*job.subjects) : ""})) +
      shim_field(workspace, form, job.without_shim);
  const Html more =
      settings.fields(form, kCodeSettings) +
      form.tick({"keep_going",
                 bilingual("Go on even if most calls crash or hang", "即使多数调用崩溃或超时，也不提前停止"),
                 {},
                 job.keep_going ? "true" : ""});
  const Html cards = job_cards(visit, form, settings, more);
  page.body =
      form.around(section(bilingual("What is tested", "检测内容"), test) + cards +
                  row(submit(bilingual("Queue the job", "加入队列")) +
                      html(R"(<span class="muted">{}</span>)",
                           bilingual("The paperwork and the limits can also be filled in after the run.",
                                     "委托信息、报告信息和判定限值也可在检测结束后填写。"))));
  return page;
}

Redirect queue_job(const Visit& visit, Queue& queue, const Stations& stations) {
  const Workspace& workspace = visit.workspace;
  const std::string name = visit.value("name");
  std::vector<InputError> mistakes;
  const auto check = [&](const auto& step) {
    try {
      step();
    } catch (const InputError& error) {
      mistakes.push_back(error);
    }
  };
  Job job = job_from(visit);
  job.like = visit.value("like");
  job.keep_going = !visit.value("keep_going").empty();
  check([&] { job.subjects = visit.whole_number("subjects", 1); });
  check([&] {
    if (is_new_job(visit)) {
      for (const Shelf shelf : {Shelf::jobs, Shelf::runs}) workspace.vacant(shelf, name);
    } else if (existing_job(visit).queued > 0) {
      throw InputError(bilingual("Stop the job before you change it.", "请先停止该任务，再作修改。"));
    }
    visit.required("database");
    require_runnable(workspace, stations, name, job);
  });
  SettingsForm settings = job_form(visit);
  settings.take(visit, {kItemSettings, kReportSettings, kLimitSettings, kScoreSettings, kCodeSettings},
                std::move(mistakes));
  if (is_new_job(visit)) {
    replace_file(job_settings(workspace, name), settings.editor().text());
  } else {
    settings.editor().save();
  }
  queue.add(name, job);
  return {job_address("/job", name), {}};
}

Redirect start_job(const Visit& visit, Queue& queue, const Stations& stations) {
  const std::string name = visit.value("name");
  Job job = existing_job(visit);
  job.retime = fs::exists(visit.workspace.place(Shelf::runs, name) / "results.json");
  require_runnable(visit.workspace, stations, name, job);
  queue.add(name, job);
  return {job_address("/job", name), {}};
}

Redirect remove_job(const Visit& visit, const Queue& queue) {
  const std::string name = visit.value("name");
  const auto running = queue.running();
  if (existing_job(visit).queued > 0 || (running && running->name == name) ||
      fs::exists(visit.workspace.place(Shelf::runs, name)))
    throw InputError(bilingual("Only a job that has not begun, and is not in the queue, can be removed.",
                               "只能删除尚未开始且不在队列中的任务。"));
  fs::remove_all(visit.workspace.find(Shelf::jobs, name));
  return {"/", bilingual("The job {} is removed.", "已删除任务 {}。", name)};
}

Redirect start_demo(const Visit& visit, Queue& queue) {
  const Workspace& workspace = visit.workspace;
  commands::DbSynthOptions drawing{.out = workspace.place(Shelf::databases, "demo")};
  drawing.plan.subjects = kPeopleOfTheDemo;
  const fs::path manifest = commands::draw_database(drawing, visit.observer).manifest;
  const std::string name = unused_name(workspace, "demo");
  queue.add(name, {.library = std::string(run::kReference), .database = workspace.short_name(manifest)});
  return {job_address("/job", name), {}};
}

}  // namespace

Routes job_routes(Queue& queue, const Stations& stations) {
  const Handler show{[&](const Visit& visit) { return job_form_page(visit, stations); }};
  const Handler take{[&](const Visit& visit) { return queue_job(visit, queue, stations); }};
  const auto stop = [&](const Visit& visit) {
    queue.stop(visit.required("name"));
    return Redirect{job_address("/job", visit.value("name")), {}};
  };
  return {{"/job/new", show, take},
          {"/job/edit", show, take},
          {"/job/start", {}, {[&](const Visit& visit) { return start_job(visit, queue, stations); }}, "/job"},
          {"/job/stop", {}, {stop}, "/job"},
          {"/job/remove", {}, {[&](const Visit& visit) { return remove_job(visit, queue); }}, "/job"},
          {"/demo",
           {},
           {[&](const Visit& visit) { return start_demo(visit, queue); },
            {"Drawing the demo's eyes", "生成演示用的合成图像"}},
           "/"}};
}

}  // namespace iriseval::workbench
