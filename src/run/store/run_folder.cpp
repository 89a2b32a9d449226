#include "run/store/run_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "run/store/purged.hpp"

namespace iriseval::store {
namespace {

constexpr std::size_t kFilesInAFolder = 1000;

constexpr std::string_view kFormat = "format 2\n";
constexpr std::string_view kFirstFormat = "format 1\n";

std::unique_ptr<OutputFolder> claim_for_a_run(const fs::path& path) {
  return std::make_unique<OutputFolder>(path, FolderKind{.signs = {kRunMarkerName}, .durable = true});
}

void require_run(const fs::path& path) {
  if (RunFolder::is_run(path)) return;
  throw InputError(path.string(), bilingual("not a run folder; give the --out of `iriseval run`",
                                            "不是检测文件夹；请给出 `iriseval run` 的 --out 文件夹"));
}

}  // namespace

void refuse_if_purged(const fs::path& folder) {
  if (!is_purged(folder)) return;
  throw InputError(
      folder,
      bilingual("this test's data was purged, and only its reports remain; to test again, give a new --out",
                "该检测的数据已销毁，只保留报告；如需重新检测，请用 --out 另给文件夹"));
}

// Readers write nothing, so it is the marker's lock that keeps them and a writer apart.
RunFolder::RunFolder(fs::path path, std::unique_ptr<OutputFolder> claim, int marker_flags)
    : path_(std::move(path)),
      claim_(std::move(claim)),
      marker_(open_locked(path_ / kRunMarkerName, marker_flags, Readers::owner, path_)) {
  refuse_if_purged(path_);
  // It is empty if the run was stopped at its very start.
  const std::string format = marker_.read_all();
  if (format.empty() || format == kFormat || format == kFirstFormat) return;
  throw InputError(
      marker_.path().string(),
      bilingual(
          "this iriseval reads run folders of formats 1 and 2 only; use the version that wrote this one",
          "本版本的 iriseval 只能读取格式 1 和 2 的检测文件夹；请使用生成该文件夹的版本"));
}

bool RunFolder::is_run(const fs::path& path) { return fs::is_regular_file(path / kRunMarkerName); }

RunFolder RunFolder::claim(const fs::path& path) {
  RunFolder folder(path, claim_for_a_run(path), O_RDWR | O_CREAT);
  if (folder.marker_.size() == 0) folder.raise_format();
  return folder;
}

RunFolder RunFolder::claim_existing(const fs::path& path) {
  require_run(path);
  return {path, claim_for_a_run(path), O_RDWR};
}

RunFolder RunFolder::open(const fs::path& path) {
  require_run(path);
  RunFolder folder(path, nullptr, O_RDONLY);
  if (has_unfinished_commit(path)) {
    throw InputError(
        path.string(),
        bilingual("a command was stopped while it wrote here; repeat it, or run `iriseval report` "
                  "on this folder",
                  "上一条命令在写入该文件夹时被中断；请重新执行该命令，或对该文件夹执行 `iriseval report`"));
  }
  return folder;
}

Draft RunFolder::draft() const {
  if (!claim_) throw std::logic_error("a run folder that was opened for reading cannot be changed");
  return claim_->draft();
}

void RunFolder::raise_format() const {
  if (marker_.read_all() == kFormat) return;
  marker_.write_at(0, std::as_bytes(std::span(kFormat)));
  marker_.sync();
}

fs::path RunFolder::feature_file(ImageId image) const {
  return path_ / fmt::format("features/{:04}/{:07}.fea", index_of(image) / kFilesInAFolder, index_of(image));
}

void RunFolder::make_feature_folders(std::size_t images) const {
  for (std::uint32_t image = 0; image < images; image += kFilesInAFolder) {
    make_folders(feature_file(ImageId{image}).parent_path());
  }
}

void RunFolder::require_space(std::uint64_t bytes) const {
  struct stat stored {};
  ::stat(scores().c_str(), &stored);
  const std::uint64_t needed = bytes - std::min<std::uint64_t>(bytes, stored.st_blocks * 512);
  const std::uint64_t free = fs::space(path_).available;
  if (needed <= free) return;
  throw InputError(path_.string(),
                   bilingual("too little disk space: the run needs {:.1f} MB and {:.1f} MB are free; make "
                             "room, or give another --out",
                             "磁盘空间不足：检测需要 {:.1f} MB，现仅剩 {:.1f} MB；请腾出空间，或换一个 --out",
                             static_cast<double>(needed) / 1e6, static_cast<double>(free) / 1e6));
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
  for (const fs::path& file :
       {journal(), manifest(), corrected_labels(), other_columns(), corrections(), settings(), library_log()})
    fs::remove(file, ignored);
  // Only the marker lets the demo go on with its database.
  if (!fs::exists(demo_database(), ignored)) fs::remove(marker_.path(), ignored);
}

}  // namespace iriseval::store
