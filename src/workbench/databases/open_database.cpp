#include "workbench/databases/open_database.hpp"

#include <set>

#include "base/file_names.hpp"
#include "commands/db_effect.hpp"
#include "database/corrections/list_file.hpp"

namespace iriseval::workbench {

OpenDatabase::OpenDatabase(const Workspace& where, const std::string& database, bool pool)
    : workspace(where),
      name(database),
      folder(where.find(Shelf::databases, database)),
      is_pool(fs::exists(folder / "pool.csv") && (pool || !fs::exists(folder / "manifest.csv"))),
      manifest(folder / (is_pool ? "pool.csv" : "manifest.csv")) {
  read();
}

OpenDatabase OpenDatabase::of(const Visit& visit) {
  if (!visit.has("run"))
    return {visit.workspace, visit.value(visit.has("database") ? "database" : "name"),
            visit.value("list") == "pool"};
  OpenDatabase open(visit.workspace);
  open.is_run = true;
  open.name = visit.value("run");
  open.folder = visit.workspace.find(Shelf::runs, open.name);
  const fs::path journal = visit.workspace.confined(open.folder / "journal.sqlite");
  if (!fs::exists(journal) || !fs::exists(open.folder / "results.json"))
    throw InputError(
        bilingual("There is nothing to review: this run is not finished, or its data was purged.",
                  "没有可复核的内容：本次检测尚未完成，或其数据已销毁。"));
  open.manifest = commands::database_of_run(open.folder);
  if (!fs::exists(visit.workspace.confined(open.manifest)))
    throw InputError(bilingual("The run's database is no longer at {}. Put it back there to review the run.",
                               "本次检测的测试库已不在 {}。请将其放回原处后再复核。",
                               open.manifest.string()));
  open.read();
  return open;
}

void OpenDatabase::read() {
  const fs::path list = database::corrections_file(manifest);
  const fs::path file = fs::is_directory(manifest) ? manifest / "manifest.csv" : manifest;
  for (const fs::path& one : {file, list}) workspace.confined(one);
  state = workspace.cached<commands::DatabaseState>({manifest, file, list}, [&] {
    if (!fs::exists(file) && file != manifest) require_allowed_tree(workspace, manifest);
    return commands::DatabaseState(manifest);
  });
}

std::string OpenDatabase::to(std::string_view path, const Parameters& more) const {
  Parameters all{{is_run ? "run" : "database", name}};
  if (is_pool) all.emplace_back("list", "pool");
  std::ranges::copy_if(more, std::back_inserter(all), [](const auto& one) { return !one.second.empty(); });
  return address(path, all);
}

std::string OpenDatabase::home(std::string_view path) const {
  if (is_run) return address("/job", {{"name", name}});
  return is_pool ? address(path, {{"name", name}, {"list", "pool"}}) : address(path, {{"name", name}});
}

Page OpenDatabase::page(Text title, Html body) const {
  const Link top = is_run ? Link{bilingual("Jobs", "检测任务"), "/"}
                          : Link{bilingual("Databases", "测试库"), "/databases"};
  return {is_run ? Tab::jobs : Tab::databases,
          std::move(title),
          std::move(body),
          {top, {is_pool ? bilingual("{} (pool)", "{}（候选库）", name) : verbatim(name), home()}}};
}

fs::path OpenDatabase::audit_folder() const {
  return workspace.confined(folder / (is_pool ? "pool.audit" : "audit"));
}

fs::path OpenDatabase::findings_file() const {
  return workspace.confined(is_run ? folder / review::kFindingsOfRun : audit_folder() / kAuditFileName);
}

fs::path OpenDatabase::quality_file() const {
  return workspace.confined((fs::is_directory(manifest) ? manifest : manifest.parent_path()) / "quality.csv");
}

std::shared_ptr<const commands::QualityTable> OpenDatabase::quality() const {
  const fs::path file = quality_file();
  return workspace.cached<commands::QualityTable>({file}, [&] {
    return fs::exists(file) ? commands::read_quality_table(file) : commands::QualityTable();
  });
}

void require_allowed_tree(const Workspace& workspace, const fs::path& folder, const std::string& field) {
  std::vector<fs::path> waiting{workspace.confined(folder, field)};
  std::set<fs::path> met{waiting.front()};
  while (!waiting.empty()) {
    const fs::path next = std::move(waiting.back());
    waiting.pop_back();
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(next, fs::directory_options::skip_permission_denied)) {
      if (!entry.is_symlink()) continue;
      const fs::path real = workspace.confined(entry, field);
      if (fs::is_directory(real) && met.insert(real).second) waiting.push_back(real);
    }
  }
}

}  // namespace iriseval::workbench
