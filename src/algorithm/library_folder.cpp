#include "algorithm/library_folder.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "base/open_files.hpp"

namespace iriseval::algorithm {
namespace {

constexpr std::size_t kMaxEntries = 200'000;
constexpr std::size_t kMaxShown = 2000;  // each is a mount, and bubblewrap takes 9000 arguments

// Beside a database, files like these are the lab's even if the manifest does not name them.
bool looks_like_the_labs(const fs::path& file) {
  static const std::set<std::string> kinds{"7z",  "csv", "fea", "ods",  "rar", "tar",
                                           "tgz", "tsv", "xls", "xlsx", "zip"};
  std::string name = file.filename();
  for (char& c : name) c = c == '~' ? '.' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  // Every extension counts, as in manifest.csv.bak and images.tar.gz.
  std::istringstream extensions(name.substr(std::min(name.find('.'), name.size())));
  for (std::string extension; std::getline(extensions, extension, '.');) {
    if (names_picture(extension) || kinds.contains(extension)) return true;
  }
  return false;
}

bool serves_other_ends(const fs::path& folder) {
  const passwd* user = ::getpwuid(::getuid());
  for (const char* place : std::initializer_list<const char*>{
           std::getenv("HOME"), user != nullptr ? user->pw_dir : nullptr, std::getenv("TMPDIR"), "/root",
           "/home", "/tmp", "/var/tmp", "/dev/shm", "/opt", "/mnt", "/media", "/usr/lib", "/usr/lib64",
           "/usr/local/lib"}) {
    std::error_code unreadable;
    if (place != nullptr && *place != '\0' && lies_within(fs::weakly_canonical(place, unreadable), folder))
      return true;
  }
  return folder.parent_path() == "/home" ||
         (folder.parent_path() == "/usr/lib" && fs::exists(folder / "libc.so.6"));
}

class FolderSurvey {
 public:
  FolderSurvey(const fs::path& library, const Secrets& secrets,
               const std::optional<std::set<std::string>>& only)
      : library_(library), secrets_(secrets), only_(only), result_{.folder = library.parent_path()} {}

  LibraryFolder take() {
    // Entry by entry where that is cheap, so that what the lab puts here later stays out of sight.
    if (walk(result_.folder) && result_.shown.size() > 100) result_.shown = {{result_.folder}};
    if (result_.shown.size() > kMaxShown) refuse_crowded();
    std::ranges::sort(result_.files);
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse_crowded() const {
    throw InputError(
        "{}: too many other files lie here; put the library and its models in a folder of their own",
        result_.folder.string());
  }

  // Also other runs and other databases, and the history of a vendor's checkout.
  bool hides_folder(const fs::path& folder) const {
    return secrets_.folders.contains(folder) || folder.filename() == ".git" ||
           ::access(folder.c_str(), R_OK | X_OK) != 0 || fs::exists(folder / "manifest.csv");
  }

  bool hides_file(const fs::path& file, const std::string& name) {
    if (file == library_) return false;
    if (only_) return !only_->contains(name) || secrets_.files.contains(file);
    // A log would count as a changed model when the run resumes.
    if (secrets_.files.contains(file) || file.extension() == ".log" || being_written_.contains(file))
      return true;
    if (!holds_database_ || !looks_like_the_labs(file)) return false;
    result_.taken_for_the_labs.push_back(name);
    return true;
  }

  // True if all of the folder is shown.
  bool walk(const fs::path& folder) {
    bool whole = true;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (++entries_ > kMaxEntries + secrets_.files.size()) refuse_crowded();
      const fs::path& path = entry.path();
      const std::string name = path.lexically_relative(result_.folder);
      if (!entry.is_symlink() && entry.is_directory()) {
        const std::size_t before = result_.shown.size();
        if (hides_folder(path) || !walk(path)) {
          whole = false;
        } else {
          result_.shown.resize(before);
          result_.shown.push_back({path});
        }
      } else if (hides_file(path, name) ||
                 (!entry.is_symlink() && (!entry.is_regular_file() || ::access(path.c_str(), R_OK) != 0))) {
        whole = false;
      } else {
        result_.files.push_back(name);
        result_.shown.push_back(
            {path, entry.is_symlink() ? std::optional(fs::read_symlink(path)) : std::nullopt});
      }
    }
    return whole;
  }

  const fs::path& library_;
  const Secrets& secrets_;
  const std::optional<std::set<std::string>>& only_;
  LibraryFolder result_;
  std::size_t entries_ = 0;
  const std::set<fs::path> being_written_ = only_ ? std::set<fs::path>() : files_being_written();
  const bool holds_database_ = std::ranges::any_of(
      secrets_.database_folders, [&](const fs::path& folder) { return lies_within(folder, result_.folder); });
};

}  // namespace

LibraryFolder survey_folder_of(const fs::path& library, const Secrets& secrets,
                               const std::optional<std::set<std::string>>& only) {
  if (serves_other_ends(library.parent_path())) return library_by_itself(library);
  return FolderSurvey(library, secrets, only).take();
}

LibraryFolder library_by_itself(const fs::path& library) {
  return {.folder = library.parent_path(),
          .library_alone = true,
          .files = {library.filename()},
          .shown = {{library}}};
}

}  // namespace iriseval::algorithm
