#include "hosting/sandbox/obstacle.hpp"

#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <limits>

#include "base/installation.hpp"
#include "base/parallel.hpp"
#include "hosting/station/host_process.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::hosting {
namespace {

// The device and the folder that a process has as "/"; empty if that is no mount.
std::string root_mount_in(const fs::path& mountinfo) {
  std::ifstream lines(mountinfo);
  std::string found;
  for (std::string id, parent, device, folder, place; lines >> id >> parent >> device >> folder >> place;
       lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (place == "/") found = device + folder;
  }
  return found;
}

Text remedy_by_sysctl(const std::string& setting, int value) {
  return bilingual(
      "The kernel's setting {0} is 0, which forbids a sandbox. An administrator changes it with:\n"
      "  echo {0}={1} | sudo tee -a /etc/sysctl.d/99-zz-iriseval.conf && sudo sysctl -w {0}={1}",
      "内核参数 {0} 为 0，禁止建立沙箱。请管理员执行：\n"
      "  echo {0}={1} | sudo tee -a /etc/sysctl.d/99-zz-iriseval.conf && sudo sysctl -w {0}={1}",
      setting, value);
}

Text flaw_of_bubblewrap() {
  const std::string version = run_tool({bubblewrap().value(), "--version"}, {}).out;
  int minor = 0;
  if (std::sscanf(version.c_str(), "bubblewrap 0.%d", &minor) != 1) return {};
  const Text remedy = bilingual(" Use iriseval's bundle, which brings its own.",
                                "请改用 iriseval 的离线包，其中自带 bubblewrap。");
  if (minor < 7)
    return bilingual("This system has bubblewrap 0.{}, and 0.7 or later is needed.",
                     "本系统的 bubblewrap 为 0.{} 版，需要 0.7 或更高版本。", minor) +
           remedy;
  constexpr long kOpenAt2 = 437;
  if (minor < 12 || ::syscall(kOpenAt2, -1, nullptr, nullptr, 0) != -1 || errno != ENOSYS) return {};
  return bilingual("This bubblewrap may be built for Linux 5.6 or later, and this kernel is older.",
                   "该 bubblewrap 可能需要 Linux 5.6 或更高版本的内核，而本机内核较旧。") +
         remedy;
}

}  // namespace

std::optional<fs::path> bubblewrap() {
  const fs::path ours = installation::private_file("bwrap");
  return fs::exists(ours) ? ours : find_program("bwrap");
}

std::vector<Text> restrictions_on(uid_t user, const fs::path& root) {
  const auto has = [&](const char* path) {
    std::error_code hidden;
    return fs::exists(root / path, hidden);
  };
  const auto is_set = [&](std::string setting, int value) {
    setting[setting.find('.')] = '/';
    int found = 0;
    return std::ifstream(root / "proc/sys" / setting) >> found && found == value;
  };
  std::vector<Text> causes;
  const std::string our_root = root_mount_in(root / "proc/self/mountinfo");
  const std::string first_root = root_mount_in(root / "proc/1/mountinfo");
  if (our_root.empty() || (!first_root.empty() && our_root != first_root)) {
    causes.push_back(
        bilingual("iriseval is running in a chroot, where Linux allows no sandbox. Run it outside.",
                  "iriseval 运行在 chroot 环境中，Linux 不允许在其中建立沙箱。请在 chroot 之外运行。"));
  }
  if (!has("proc/self/ns/user")) {
    causes.push_back(
        bilingual("This kernel has no user namespaces. Use another kernel or machine; under WSL, use WSL 2.",
                  "本机内核不支持用户命名空间。请更换内核或计算机；使用 WSL 时请改用 WSL 2。"));
  }
  if (const char* setting = "kernel.unprivileged_userns_clone"; user != 0 && is_set(setting, 0))
    causes.push_back(remedy_by_sysctl(setting, 1));
  for (const char* kind : {"user", "mnt", "pid", "net", "ipc", "uts", "cgroup"}) {
    const std::string setting = fmt::format("user.max_{}_namespaces", kind);
    if (is_set(setting, 0)) causes.push_back(remedy_by_sysctl(setting, 10'000));
  }
  if (!causes.empty()) return causes;
  // These do not always forbid a sandbox, so only the likeliest is named.
  if (has(".dockerenv") || has("run/.containerenv") || has("run/systemd/container")) {
    causes.push_back(
        bilingual("iriseval is running in a container, which must allow user namespaces and a new /proc. Run "
                  "it outside, or give Docker:\n  {}",
                  "iriseval 运行在容器中，容器须允许用户命名空间和挂载新的 /proc。请在容器之外运行，或给 "
                  "Docker 加上：\n  {}",
                  "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
                  "systempaths=unconfined"));
  } else if (user != 0 && is_set("kernel.apparmor_restrict_unprivileged_userns", 1)) {
    causes.push_back(bilingual(
        "AppArmor lets only listed programs make a sandbox, as on Ubuntu 24.04. An administrator lists "
        "iriseval with:\n  {}",
        "AppArmor 只允许已登记的程序建立沙箱（如 Ubuntu 24.04）。请管理员执行以下命令登记 iriseval：\n  {}",
        fmt::format(
            "sudo cp '{}' /etc/apparmor.d/iriseval && sudo apparmor_parser -r /etc/apparmor.d/iriseval",
            installation::private_file("iriseval.apparmor").string())));
  } else if (has("sys/kernel/security/kysec") || has("etc/kysec")) {
    causes.push_back(bilingual(
        "Kylin's execution control (KYSEC) may have stopped iriseval's programs. An administrator marks them "
        "as trusted with:\n  {}",
        "iriseval 的程序可能被麒麟系统的执行控制（KYSEC）拦截。请管理员执行以下命令将其标记为可信：\n  {}",
        fmt::format("sudo find '{}' -type f -exec kysec_set -n exectl -v verified {{}} \\;",
                    installation::private_file("keeper").parent_path().string())));
  }
  return causes;
}

std::optional<Text> sandbox_obstacle() {
  if (!bubblewrap())
    return bilingual("bubblewrap is not installed. Install it with: sudo apt install bubblewrap",
                     "尚未安装 bubblewrap。安装命令：sudo apt install bubblewrap");
  // A host loads its library only when asked to, so any file of ours will do.
  const fs::path library = installation::private_file("keeper");
  std::vector<Text> lines;
  try {
    const Launch launch = prepare_launch(library, library_by_itself(library), {}, {}, {});
    LibraryLog log;
    const HostProcess host(launch, usable_cores().front(), log);
    return std::nullopt;
  } catch (const HostDidNotStart& failure) {
    if (const Text flaw = flaw_of_bubblewrap(); flaw != Text{})
      return joined({failure.cause, flaw}, kNewLine);
    lines = {failure.cause};
  } catch (const InputError& error) {
    lines = {error.message()};
  }
  for (Text& cause : restrictions_on(::geteuid())) lines.push_back(std::move(cause));
  return joined(lines, kNewLine);
}

bool forbids_code(const fs::path& path) {
  struct statvfs mount {};
  return ::statvfs(path.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0;
}

}  // namespace iriseval::hosting
