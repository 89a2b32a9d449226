#include "workbench/frame/workspace.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::size_t kLongestName = 200;
constexpr std::size_t kMostMemos = 1000;

// A name that is not UTF-8, as from a zip file made on Windows, stands in a page as printable() gives it.
std::string with_stray_bytes(std::string name) {
  for (std::size_t at = name.find("\\x"); at != std::string::npos && at + 4 <= name.size();
       at = name.find("\\x", at + 1)) {
    unsigned char byte = 0;
    const char* end = name.data() + at + 4;
    if (std::from_chars(end - 2, end, byte, 16).ptr == end && byte != 0)
      name.replace(at, 4, 1, static_cast<char>(byte));
  }
  return name;
}

std::string_view folder_of(Shelf shelf) {
  constexpr std::array<std::string_view, 6> kNames{"databases", "submissions", "jobs",
                                                   "runs",      "comparisons", "archives"};
  return kNames.at(static_cast<std::size_t>(shelf));
}

}  // namespace

Workspace::Workspace(const fs::path& root, const std::vector<fs::path>& folders) {
  const auto add = [&](const fs::path& folder) {
    if (!fs::is_directory(folder))
      throw InputError(folder.string(), bilingual("there is no such folder", "该文件夹不存在"));
    roots_.push_back(fs::canonical(folder));
  };
  std::ranges::for_each(folders, add);
  make_folders(root);
  add(root);
  std::ranges::rotate(roots_, roots_.end() - 1);
}

std::vector<fs::path> Workspace::lab_settings_if_any() const {
  return fs::exists(lab_settings()) ? std::vector{lab_settings()} : std::vector<fs::path>();
}

std::vector<std::string> Workspace::names(Shelf shelf) const {
  std::vector<std::string> found;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(root() / folder_of(shelf), none)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && (shelf == Shelf::archives || entry.is_directory(none)) && allows(entry))
      found.push_back(name);
  }
  std::ranges::sort(found);
  return found;
}

fs::path Workspace::place(Shelf shelf, const std::string& name, const std::string& field) const {
  if (name.empty()) throw InputError(field, bilingual("This is needed.", "此项必填。"));
  if (name.starts_with('.') || name.size() > kLongestName ||
      name.find_first_of("/\n\t") != std::string::npos) {
    throw InputError(field, bilingual("The name becomes a folder's, so keep it short, without a slash, and "
                                      "without a dot at its start.",
                                      "名称将用作文件夹名：不宜过长，不能含“/”，也不能以“.”开头。"));
  }
  return confined(root() / folder_of(shelf) / name, field);
}

fs::path Workspace::find(Shelf shelf, const std::string& name, const std::string& field) const {
  fs::path path = place(shelf, name, field);
  if (fs::exists(path)) return path;
  throw InputError(field,
                   bilingual("The workspace has no {}/{}.", "工作区中没有 {}/{}。", folder_of(shelf), name));
}

fs::path Workspace::vacant(Shelf shelf, const std::string& name, const std::string& field) const {
  fs::path path = place(shelf, name, field);
  if (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path)))
    throw InputError(field,
                     bilingual("\"{}\" is taken; give another name.", "“{}”已存在，请换一个名称。", name));
  make_folders(path.parent_path());
  return path;
}

bool Workspace::allows(const fs::path& path) const {
  std::error_code failed;
  const fs::path real = fs::weakly_canonical(root() / path, failed);
  // What follows a missing folder is only tidied, and may then name a link.
  if (failed || real != fs::weakly_canonical(real, failed) || fs::is_symlink(real, failed)) return false;
  return std::ranges::any_of(roots_, [&](const fs::path& folder) { return lies_within(real, folder); });
}

fs::path Workspace::confined(const fs::path& path, const std::string& field) const {
  if (allows(path)) return absolute_name(fs::weakly_canonical(root() / path));
  throw InputError(
      field,
      bilingual(
          "{} lies outside the folders that the workbench may read. Copy it into the workspace, or "
          "start `iriseval serve` with --folder for it.",
          "{} 不在工作台可读取的文件夹之内。请将其复制到工作区，或在启动 `iriseval serve` 时用 --folder "
          "指定其所在文件夹。",
          path.string()));
}

fs::path Workspace::existing(const std::string& name, const std::string& field) const {
  for (const std::string& spelling : {name, with_stray_bytes(name)}) {
    fs::path found = confined(spelling, field);
    if (fs::exists(found)) return found;
  }
  throw InputError(field, bilingual("There is no file or folder {}.", "文件或文件夹 {} 不存在。", name));
}

std::string Workspace::short_name(const fs::path& path) const {
  return printable((lies_within(path, root()) ? path.lexically_relative(root()) : path).native());
}

std::shared_ptr<const void> Workspace::remembered(
    std::type_index type, const std::vector<fs::path>& files,
    const std::function<std::shared_ptr<const void>()>& make) const {
  // Taken first, so that a file which changes meanwhile is read again next time.
  std::vector<FileStamp> stamps;
  stamps.reserve(files.size());
  for (const fs::path& file : files) stamps.push_back(fs::exists(file) ? stamp_of(file) : FileStamp{});
  const auto is_ours = [&](const Memo& memo) { return memo.type == type && memo.files == files; };
  std::unique_lock lock(mutex_);
  if (const auto memo = std::ranges::find_if(memos_, is_ours);
      memo != memos_.end() && memo->stamps == stamps) {
    memos_.splice(memos_.begin(), memos_, memo);
    return memo->value;
  }
  lock.unlock();
  auto value = make();
  lock.lock();
  memos_.remove_if(is_ours);
  memos_.push_front({type, files, std::move(stamps), value});
  if (memos_.size() > kMostMemos) memos_.pop_back();
  return value;
}

}  // namespace iriseval::workbench
