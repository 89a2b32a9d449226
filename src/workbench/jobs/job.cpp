#include "workbench/jobs/job.hpp"

#include <algorithm>

#include "base/installation.hpp"
#include "results/json.hpp"
#include "run/plan/shim.hpp"
#include "run/store/history.hpp"
#include "workbench/frame/manifests.hpp"

namespace iriseval::workbench {

IRISEVAL_JSON(Job, library, database, station, like, subjects, without_shim, keep_going, retime, queued,
              failure, notices)

namespace {

fs::path job_file(const Workspace& workspace, const std::string& name) {
  return workspace.confined(workspace.place(Shelf::jobs, name) / "job.json");
}

// As the run's journal has it; none if there is no journal.
std::optional<Job> as_last_started(const Workspace& workspace, const fs::path& run) {
  const fs::path journal = run / "journal.sqlite";
  if (!fs::exists(journal)) return std::nullopt;
  const run::Session session = run::last_session(journal);
  return Job{.library = session.library == installation::reference_library()
                            ? std::string(run::kReference)
                            : workspace.short_name(session.library),
             .database = workspace.short_name(session.database)};
}

}  // namespace

std::optional<Job> read_job(const Workspace& workspace, const std::string& name) {
  const fs::path file = job_file(workspace, name);
  if (!fs::exists(file)) return as_last_started(workspace, workspace.place(Shelf::runs, name));
  try {
    return Json::parse(read_file(file)).get<Job>();
  } catch (const Json::exception&) {
    throw InputError(file, bilingual("the file is damaged; delete it, and fill in the job again",
                                     "文件已损坏；请将其删除后重新填写检测任务"));
  }
}

void write_job(const Workspace& workspace, const std::string& name, const Job& job) {
  replace_file(job_file(workspace, name),
               Json(job).dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

std::vector<std::string> job_names(const Workspace& workspace) {
  std::vector<std::string> names;
  std::ranges::set_union(workspace.names(Shelf::jobs), workspace.names(Shelf::runs),
                         std::back_inserter(names));
  return names;
}

run::LibraryOptions library_options(const Workspace& workspace, const Stations& stations, const Job& job,
                                    std::vector<std::string>* typed) {
  run::LibraryOptions options;
  options.library =
      job.library == run::kReference ? job.library : workspace.existing(job.library, "library").string();
  std::vector<std::string> words = stations.apply(job.station, options);
  if (job.without_shim) {
    options.permissions.shim = run::kNoShim;
    words.insert(words.end(), {"--shim", std::string(run::kNoShim)});
  }
  if (typed != nullptr) typed->insert(typed->end(), words.begin(), words.end());
  return options;
}

commands::RunOptions run_options(const Workspace& workspace, const Stations& stations,
                                 const std::string& name, const Job& job) {
  commands::RunOptions options{.out = workspace.place(Shelf::runs, name, "name")};
  run::RunOptions& test = options.test;
  test.database = workspace.existing(job.database, "database");
  open_manifest(workspace, test.database);
  // For the journal: the command that would have done the same.
  std::vector<std::string>& typed = test.arguments;
  typed = {"run",
           "--algorithm",
           job.library,
           "--database",
           job.database,
           "--out",
           workspace.short_name(options.out)};
  test.algorithm = library_options(workspace, stations, job, &typed);
  if ((test.subjects = job.subjects))
    typed.insert(typed.end(), {"--subjects", std::to_string(*job.subjects)});
  if ((test.keep_going = job.keep_going)) typed.emplace_back("--keep-going");
  if ((test.retime = job.retime)) typed.emplace_back("--retime");
  // Its folder then has the settings, perhaps corrected since.
  if (fs::exists(options.out / "results.json")) return options;
  // Once it has begun, the lab's file may have changed for later jobs in ways that this one cannot follow.
  if (!fs::exists(options.out / "journal.sqlite")) {
    test.settings_files = workspace.lab_settings_if_any();
    if (!job.like.empty()) {
      test.like = run_within_reach(workspace, job.like, "like");
      typed.insert(typed.end(), {"--like", workspace.short_name(*test.like)});
    }
  }
  if (const fs::path own = job_settings(workspace, name); fs::exists(own)) test.settings_files.push_back(own);
  for (const fs::path& file : test.settings_files)
    typed.insert(typed.end(), {"--settings", workspace.short_name(file)});
  return options;
}

fs::path run_within_reach(const Workspace& workspace, const std::string& name, const std::string& field) {
  fs::path folder = workspace.find(Shelf::runs, name, field);
  if (const std::optional<Job> job = as_last_started(workspace, folder)) {
    for (const std::string& used : {job->library, job->database}) {
      if (fs::exists(workspace.root() / used)) workspace.confined(used, field);
    }
    if (fs::exists(workspace.root() / job->database)) open_manifest(workspace, job->database);
  }
  return folder;
}

}  // namespace iriseval::workbench
