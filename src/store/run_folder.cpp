#include "store/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "base/open_files.hpp"

namespace iriseval::store {
namespace {

constexpr std::size_t kFilesInAFolder = 1000;

std::string marker_text() { return fmt::format("format {}\n", kFormatVersion); }

void lock(const File& marker, int kind) {
  // A run that was just killed may need a moment to let go.
  for (int attempt = 0; ::flock(marker.descriptor(), kind | LOCK_NB) != 0; ++attempt) {
    if (errno != EWOULDBLOCK) throw_errno(marker.path().native());
    if (attempt == 10) {
      throw InputError("{}: another iriseval is using this folder; wait for it, or give another folder",
                       marker.path().parent_path().string());
    }
    ::usleep(10'000);
  }
}

// The log of this very command may be there already.
void require_unused(const fs::path& folder) {
  const std::set<fs::path> logs = files_being_written();
  for (const fs::directory_entry& entry : fs::directory_iterator(fs::canonical(folder))) {
    const fs::path name = entry.path().filename();
    if (name == "lost+found" || name == run_marker_name || logs.contains(entry.path())) continue;
    throw InputError("{}: the folder holds something other than a run ({}); give a new or empty one",
                     folder.string(), name.string());
  }
}

// It is empty if the run was stopped at its very start.
void check_format(const File& marker) {
  const std::string text = read_file(marker.path());
  if (text.empty() || text == marker_text()) return;
  throw InputError(
      "{}: this iriseval reads run folders of format {} only; use the version that wrote this one",
      marker.path().string(), kFormatVersion);
}

}  // namespace

bool RunFolder::is_run(const fs::path& path) { return fs::is_regular_file(path / run_marker_name); }

RunFolder RunFolder::claim(const fs::path& path) {
  const fs::file_status found = fs::status(path);
  if (fs::exists(found) && !fs::is_directory(found)) {
    throw InputError("{}: this is a file; give a new or empty folder for the run", path.string());
  }
  if (!fs::create_directories(path) && !is_run(path)) require_unused(path);
  File marker(path / run_marker_name, O_RDWR | O_CREAT);
  lock(marker, LOCK_EX);
  check_format(marker);
  fs::permissions(path, fs::perms::owner_all);
  if (const std::string text = marker_text(); marker.size() == 0)
    marker.write_at(0, std::as_bytes(std::span(text)));
  return {path, std::move(marker), found};
}

RunFolder RunFolder::open(const fs::path& path) {
  if (!is_run(path))
    throw InputError("{}: not a run folder; give the --out of `iriseval run`", path.string());
  File marker(path / run_marker_name, O_RDONLY);
  lock(marker, LOCK_SH);
  check_format(marker);
  return {path, std::move(marker), fs::status(path)};
}

fs::path RunFolder::feature_file(ImageId image) const {
  return path_ / fmt::format("features/{:04}/{:07}.fea", index_of(image) / kFilesInAFolder, index_of(image));
}

void RunFolder::make_feature_folders(std::size_t images) const {
  for (std::uint32_t image = 0; image < images; image += kFilesInAFolder) {
    fs::create_directories(feature_file(ImageId{image}).parent_path());
  }
}

void RunFolder::require_space(std::uint64_t bytes) const {
  struct stat stored {};
  ::stat(scores().c_str(), &stored);
  const std::uint64_t needed = bytes - std::min<std::uint64_t>(bytes, stored.st_blocks * 512);
  const std::uint64_t free = fs::space(path_).available;
  if (needed <= free) return;
  throw InputError(
      "{}: too little disk space: the run needs {:.1f} MB and {:.1f} MB are free; make room, or give another "
      "--out",
      path_.string(), static_cast<double>(needed) / 1e6, static_cast<double>(free) / 1e6);
}

void RunFolder::sync() const {
  if (::syncfs(marker_.descriptor()) != 0) throw_errno(path_.native());
}

void RunFolder::discard_unrecorded_work() const {
  fs::remove(scores());
  fs::remove_all(path_ / "features");
}

void RunFolder::abandon() const {
  std::error_code ignored;
  for (const fs::path& file : {journal(), manifest(), corrected_labels(), settings(), library_log()})
    fs::remove(file, ignored);
  // The demo's database may lie here, and only the marker lets the demo go on with it.
  if (std::distance(fs::directory_iterator(path_), fs::directory_iterator()) > 1) return;
  fs::remove(marker_.path(), ignored);
  if (fs::exists(found_)) return fs::permissions(path_, found_.permissions(), ignored);
  fs::remove(path_, ignored);
}

void replace_durably(const fs::path& file, std::string_view bytes) {
  ReplacingFile replacement(file);
  replacement.append(bytes);
  replacement.sync();
  replacement.commit();
  File(file.parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace iriseval::store
