#include "workbench/frame/chooser.hpp"

#include <algorithm>

#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::size_t kMostListed = 500;

// The folder of what the field holds so far; empty for the list of all.
fs::path folder_to_list(const Visit& visit) {
  try {
    const fs::path path = visit.path("in");
    fs::path folder = fs::is_directory(path) ? path : path.parent_path();
    return visit.workspace.allows(folder) ? folder : fs::path();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

Page chooser(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  const bool wants_file = visit.value("kind") == "file";
  const fs::path folder = folder_to_list(visit);
  const auto way_to = [&](const fs::path& path, const Text& label) {
    return html(R"(<li class="folder">{}</li>)",
                link({label, address("/choose", {{"kind", visit.value("kind")}, {"in", path}})}));
  };

  std::vector<fs::path> folders = folder.empty() ? workspace.roots() : std::vector<fs::path>();
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    std::error_code ignored;
    if (entry.path().filename().string().starts_with('.') ||
        (entry.is_symlink(ignored) && !workspace.allows(entry)))
      continue;
    (entry.is_directory(ignored) ? folders : files).push_back(entry);
  }
  const std::size_t count = folders.size() + files.size();
  for (auto* paths : {&folders, &files}) {
    if (!folder.empty()) std::ranges::sort(*paths, {}, &fs::path::native);
    paths->resize(std::min(paths->size(), kMostListed));
  }

  Html entries = folder.empty()
                     ? Html()
                     : way_to(folder != folder.parent_path() && workspace.allows(folder.parent_path())
                                  ? folder.parent_path()
                                  : "",
                              bilingual("Up one level", "返回上一级"));
  for (const fs::path& path : folders)
    entries += way_to(path, verbatim(folder.empty() ? path : path.filename()));
  for (const fs::path& path : files) {
    entries += wants_file ? html(R"(<li><button data-path="{}">{}</button></li>)", workspace.short_name(path),
                                 path.filename().string())
                          : html(R"(<li class="muted"><span>{}</span></li>)", path.filename().string());
  }
  const Text remark =
      folder.empty() ? bilingual("The workspace, and the folders that were named with --folder at the start.",
                                 "工作区，以及启动时用 --folder 指定的文件夹。")
      : unreadable   ? InputError(folder, words_for(unreadable)).message()
      : count > folders.size() + files.size()
          ? bilingual("{}: only the first of {} entries are listed; type the others.",
                      "{}：共 {} 项，只列出前面的部分；其余请直接输入。", folder.string(), grouped(count))
          : verbatim(folder);
  const Html take = wants_file || folder.empty()
                        ? Html()
                        : html(R"(<button class="button primary" data-path="{}">{}</button>)",
                               workspace.short_name(folder), bilingual("Choose this folder", "选择此文件夹"));
  return {.title = wants_file ? bilingual("Choose a file", "选择文件")
                              : bilingual("Choose a folder", "选择文件夹"),
          .body = html(R"(<p class="muted">{}</p><ul class="entries">{}</ul>{})", remark, entries,
                       row(take + html(R"(<button class="button" data-close>{}</button>)",
                                       bilingual("Cancel", "取消"))))};
}

}  // namespace iriseval::workbench
