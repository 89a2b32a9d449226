#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/parallel.hpp"
#include "hosting/remote/station/system.hpp"
#include "hosting/sandbox/obstacle.hpp"
#include "hosting/system/cores.hpp"
#include "hosting/system/machine.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::remote::system {
namespace {

constexpr std::string_view kFolderPrefix = "iriseval-station.tmp-";

// Readable once one of them has come.
const Descriptor& ending_signals() {
  static const Descriptor descriptor = [] {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, signal);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    return Descriptor(::signalfd(-1, &signals, SFD_CLOEXEC));
  }();
  return descriptor;
}

// None if the folder is not ours, or its station lives.
Descriptor lock(const fs::path& folder) {
  Descriptor held(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  const bool ours = ::fstat(held.get(), &status) == 0 && status.st_uid == ::geteuid();
  return ours && ::flock(held.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(held) : Descriptor();
}

class LinuxPremises final : public Premises {
 public:
  LinuxPremises() {
    const fs::path parent = fs::canonical(fs::temp_directory_path());
    if (hosting::forbids_code(parent)) {
      throw InputError(
          parent, bilingual("this folder is mounted with noexec, so no library can be loaded from it. Name "
                            "another, as in --on 'ssh lab-pc env TMPDIR=/home/lab iriseval-station'.",
                            "该文件夹以 noexec 方式挂载，无法从中加载算法库。请另行指定，如 --on 'ssh lab-pc "
                            "env TMPDIR=/home/lab iriseval-station'。"));
    }
    std::error_code ignored;
    for (const fs::path& other : fs::directory_iterator(parent, ignored)) {
      // A folder is locked before anything is put into it.
      if (other.filename().native().starts_with(kFolderPrefix) && fs::exists(other / "library", ignored) &&
          lock(other))
        fs::remove_all(other, ignored);
    }
    std::string name = parent / fmt::format("{}XXXXXX", kFolderPrefix);
    if (::mkdtemp(name.data()) == nullptr) throw_errno(parent.string());
    folder_ = name;
    lock_ = lock(folder_);
  }
  LinuxPremises(const LinuxPremises&) = delete;
  LinuxPremises& operator=(const LinuxPremises&) = delete;

  ~LinuxPremises() override {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  const fs::path& folder() const override { return folder_; }
  hosting::Gauge& gauge() override { return *gauge_; }

  Introduction introduce() override { return {machine_, cores_, folder_, hosting::sandbox_obstacle()}; }

  hosting::Launch prepare(const Setup& setup) override {
    const fs::path library = folder_ / setup.library;
    hosting::Permissions permissions{
        .sandbox = setup.sandbox, .network = setup.network, .environment = setup.environment};
    if (!setup.shim.empty()) permissions.shim = folder_ / setup.shim;
    for (const std::string& path : setup.paths) {
      if (!fs::exists(path))
        throw InputError("--allow-path " + path, bilingual("no such file or folder", "文件或文件夹不存在"));
      permissions.paths.push_back(absolute_name(path));
    }
    std::set<std::string> files;
    for (const std::string& name : setup.files)
      files.insert((folder_ / name).lexically_relative(library.parent_path()));
    // The controller has left out all that is to be hidden.
    hosting::LibraryFolder shown = hosting::survey_folder_of(library, {}, {library.parent_path()}, files);
    shown.sight = setup.sight;
    return hosting::prepare_launch(library, shown, permissions, {}, setup.limits);
  }

 private:
  results::Machine machine_ = hosting::this_machine();
  std::vector<int> cores_ = hosting::cores_for_hosts();
  std::unique_ptr<hosting::Gauge> gauge_ = hosting::gauge_of_this_machine(cores_.front());
  KeptToCores aside_{hosting::cores_to_watch_from(cores_)};
  fs::path folder_;
  Descriptor lock_;
};

}  // namespace

std::optional<int> serve_own_option(std::string_view /*option*/) { return std::nullopt; }

bool take_standard_streams() {
  if (::isatty(STDIN_FILENO) != 0) return false;
  ending_signals();
  std::signal(SIGPIPE, SIG_IGN);
  hosting::prepare_to_keep_hosts();
  // Fewer turns for a batch of images; it holds only for a pipe.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) ::fcntl(stream, F_SETPIPE_SZ, 1 << 20);
  return true;
}

bool read_input(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN}, {ending_signals().get(), POLLIN}}};
    TEMP_FAILURE_RETRY(::poll(sources.data(), sources.size(), -1));
    const auto count = sources[1].revents != 0 ? 0 : ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

void write_output(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(::write(STDOUT_FILENO, bytes.data(), bytes.size()));
    if (count < 0) {
      ::kill(::getpid(), SIGHUP);
      return;
    }
    bytes = bytes.subspan(count);
  }
}

std::unique_ptr<Premises> open_premises() { return std::make_unique<LinuxPremises>(); }

}  // namespace iriseval::remote::system
