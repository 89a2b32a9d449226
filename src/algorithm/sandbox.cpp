#include "algorithm/sandbox.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"

namespace iriseval::algorithm {
namespace {

constexpr const char* kSystemPaths[] = {"/usr",
                                        "/bin",
                                        "/sbin",
                                        "/lib",
                                        "/lib32",
                                        "/lib64",
                                        "/etc/ld.so.cache",
                                        "/etc/alternatives",
                                        "/etc/localtime",
                                        "/sys/devices/system/cpu"};
constexpr const char* kNetworkPaths[] = {"/etc/hosts", "/etc/resolv.conf", "/etc/nsswitch.conf",
                                         "/etc/ssl/certs"};

// A set of paths keeps what lies under one folder together.
auto under(const fs::path& folder, const std::set<fs::path>& paths) {
  const auto first = paths.lower_bound(folder);
  return std::ranges::subrange(first, std::find_if_not(first, paths.end(), [&](const fs::path& path) {
                                 return lies_within(path, folder);
                               }));
}

// The file system of a sandbox. The map's order mounts each folder before what lies in it.
class View {
 public:
  explicit View(const Secrets& secrets) : secrets_(secrets) {}

  void bind(const fs::path& source, const fs::path& place) {
    const bool device = lies_within(source, "/dev") && !lies_within(source, "/dev/shm");
    mounts_[place] = {device ? "--dev-bind" : "--ro-bind", source, place};
  }

  void link(const fs::path& target, const fs::path& place) { mounts_[place] = {"--symlink", target, place}; }

  void cover(const fs::path& folder) { mounts_[folder] = {"--tmpfs", folder}; }

  // Shows a file or folder that may have secrets in it, and covers those.
  void expose(const fs::path& path) {
    const fs::path source = fs::canonical(path);
    if (secrets_.files.contains(source) || secrets_.folders.contains(source)) {
      throw InputError(
          "{}: this is part of the database or the run, which no library may see; allow something narrower",
          path.string());
    }
    bind(source, path);
    std::set<fs::path> covered;
    const auto newly_visible = [&](const fs::path& secret) {
      const auto after = covered.upper_bound(secret);
      return after == covered.begin() || !lies_within(secret, *std::prev(after));
    };
    for (const fs::path& folder : under(source, secrets_.folders)) {
      if (!newly_visible(folder)) continue;
      covered.insert(folder);
      cover(path / folder.lexically_relative(source));
    }
    for (const fs::path& file : under(source, secrets_.files)) {
      const fs::path place = path / file.lexically_relative(source);
      if (newly_visible(file)) mounts_[place] = {"--ro-bind", "/dev/null", place};
    }
  }

  void append_to(std::vector<std::string>& options) const {
    for (const auto& [place, mount] : mounts_) options.insert(options.end(), mount.begin(), mount.end());
    for (const auto& [place, mount] : mounts_) {
      if (mount[0] == "--tmpfs") options.insert(options.end(), {"--remount-ro", place});
    }
  }

  void add(const fs::path& place, std::vector<std::string> mount) { mounts_[place] = std::move(mount); }

 private:
  const Secrets& secrets_;
  std::map<fs::path, std::vector<std::string>> mounts_;
};

}  // namespace

std::vector<std::string> sandbox_options(const LibraryFolder& library, const std::vector<fs::path>& needed,
                                         const Permissions& permissions, const Secrets& secrets) {
  View view(secrets);
  for (const fs::path path : kSystemPaths) {
    if (path.parent_path() == "/" && fs::is_symlink(path)) {
      view.link(fs::read_symlink(path), path);
    } else if (fs::exists(path)) {
      view.expose(path);
    }
  }
  for (const fs::path path : kNetworkPaths) {
    if (permissions.network && fs::exists(path)) view.expose(path);
  }
  for (const fs::path& path : needed) view.expose(path);
  for (const fs::path& path : permissions.paths) view.expose(path);

  if (!library.library_alone) view.cover(library.folder);
  for (const Shown& entry : library.shown) {
    if (entry.link_target) {
      view.link(*entry.link_target, entry.path);
    } else {
      view.bind(entry.path, entry.path);
    }
  }

  view.add("/proc", {"--proc", "/proc"});
  view.add("/dev", {"--dev", "/dev"});
  for (const char* scratch : {"/tmp", "/dev/shm"}) {
    view.add(scratch, {"--size", std::to_string(kScratchBytes), "--tmpfs", scratch});
  }

  std::vector<std::string> options{"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop",
                                   "ALL"};
  if (permissions.network) options.emplace_back("--share-net");
  view.append_to(options);
  options.insert(options.end(), {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", library.folder,
                                 "--setenv", "HOME", "/tmp", "--setenv", "TMPDIR", "/tmp"});
  return options;
}

}  // namespace iriseval::algorithm
