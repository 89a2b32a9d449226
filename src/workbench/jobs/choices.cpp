#include "workbench/jobs/choices.hpp"

#include <algorithm>

#include "run/store/purged.hpp"
#include "settings/editor.hpp"

namespace iriseval::workbench {
namespace {

constexpr int kDeepestLibrary = 3;
constexpr std::size_t kMostEntriesSearched = 5000;
constexpr std::size_t kMostLibraries = 30;

}  // namespace

std::vector<fs::path> libraries_in(const fs::path& folder) {
  std::vector<fs::path> found;
  std::vector<fs::path> level{folder};
  std::size_t searched = 0;
  for (int depth = 0; depth <= kDeepestLibrary; ++depth) {
    for (const fs::path& parent : std::exchange(level, {})) {
      std::error_code ignored;
      for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
        if (++searched > kMostEntriesSearched) break;
        std::string extension = entry.path().extension();
        std::ranges::transform(extension, extension.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        if (entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
          level.push_back(entry);
        } else if (extension == ".so" || extension == ".dll" || extension == ".py") {
          found.push_back(entry);
        }
      }
    }
  }
  std::ranges::sort(found, {}, [](const fs::path& path) {
    return std::tuple(!path.stem().string().ends_with("irisrec"), std::distance(path.begin(), path.end()),
                      path);
  });
  found.resize(std::min(found.size(), kMostLibraries));
  return found;
}

std::vector<Choice> library_choices(const Workspace& workspace, const std::string& submission) {
  std::vector<Choice> choices;
  for (const std::string& name :
       submission.empty() ? workspace.names(Shelf::submissions) : std::vector{submission}) {
    const fs::path folder = workspace.find(Shelf::submissions, name);
    for (const fs::path& library : libraries_in(folder))
      choices.push_back({workspace.short_name(library), verbatim(name / library.lexically_relative(folder))});
  }
  if (submission.empty())
    choices.push_back(
        {std::string(run::kReference), bilingual("iriseval's reference algorithm", "iriseval 参考算法")});
  return choices;
}

std::vector<Choice> database_choices(const Workspace& workspace) {
  std::vector<Choice> choices;
  for (const std::string& name : workspace.names(Shelf::databases)) {
    const fs::path folder = workspace.find(Shelf::databases, name);
    if (fs::exists(folder / "manifest.csv")) {
      choices.push_back({workspace.short_name(folder / "manifest.csv"), verbatim(name)});
    } else if (fs::exists(folder / "pool.csv")) {
      choices.push_back(
          {workspace.short_name(folder / "pool.csv"), bilingual("{} (all images)", "{}（全部图像）", name)});
    }
  }
  return choices;
}

std::vector<Choice> finished_runs(const Workspace& workspace) {
  std::vector<Choice> choices;
  for (const std::string& name : workspace.names(Shelf::runs)) {
    const fs::path folder = workspace.place(Shelf::runs, name);
    if (fs::exists(folder / "results.json") && !store::is_purged(folder))
      choices.push_back({name, verbatim(name)});
  }
  return choices;
}

Html shim_field(const Workspace& workspace, Form& form, bool without_shim) {
  if (settings::Editor(workspace.lab_settings()).get("shim.files").empty()) return {};
  return form.tick(
      {"without_shim", bilingual("Without the lab's shim", "不经实验室的适配层"),
       bilingual("For a library that was written to irisrec.h.", "适用于按 irisrec.h 编写的算法库。"),
       without_shim ? "true" : ""});
}

Job job_from(const Visit& visit) {
  return {.library = visit.required("library"),
          .database = visit.value("database"),
          .station = visit.value("station"),
          .without_shim = !visit.value("without_shim").empty()};
}

}  // namespace iriseval::workbench
