#include "hosting/sandbox/launch.hpp"

#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "hosting/sandbox/obstacle.hpp"
#include "hosting/sandbox/one_core.hpp"
#include "hosting/sandbox/python.hpp"

namespace iriseval::hosting {
namespace {

// The loader splits a search path at : and ; and replaces names that begin with $, and has no way to quote
// them.
fs::path name_for_the_loader(const fs::path& folder, const Permissions& permissions) {
  if (folder.native().find_first_of(":;$") == std::string::npos) return folder;
  return permissions.sandbox ? kFolderLink : "/proc/self/cwd";
}

std::vector<std::string> environment_of(const fs::path& folder, const fs::path& library,
                                        const Permissions& permissions) {
  std::map<std::string, std::string> values;
  if (permissions.sandbox) {
    values = {{"HOME", "/tmp"}, {"TMPDIR", "/tmp"}, {"USER", "iriseval"}, {"LOGNAME", "iriseval"}};
  } else if (const char* inherited = std::getenv("LD_LIBRARY_PATH")) {
    values["LD_LIBRARY_PATH"] = inherited;
  }
  for (const char* name : kThreadVariables) values[name] = "1";
  // Every host must give the same features.
  if (!permissions.python.empty()) values["PYTHONHASHSEED"] = "0";
  for (const std::string& variable : permissions.environment) {
    const std::size_t sign = variable.find('=');
    values[variable.substr(0, sign)] = variable.substr(sign + 1);
  }
  values["IRISEVAL_SHIM"] = permissions.shim;
  values["IRISEVAL_LIBRARY"] = permissions.shim.empty() ? fs::path() : "." / library.filename();
  // A shim's vendor first, so that what the vendor's libraries call irisrec.so is theirs.
  std::string& search = values["LD_LIBRARY_PATH"];
  search = fmt::format("{0}/vendor:{0}:{0}/lib:{0}/lib64{1}{2}", folder.string(), search.empty() ? "" : ":",
                       search);

  std::vector<std::string> variables;
  variables.reserve(values.size());
  for (const auto& [name, value] : values) variables.push_back(fmt::format("{}={}", name, value));
  return variables;
}

}  // namespace

Launch prepare_launch(const fs::path& library, const LibraryFolder& folder, const Permissions& permissions,
                      const Secrets& secrets, const Limits& limits, const Observer& observer) {
  const Platform& platform = platform_of(library);
  const Runtime runtime =
      is_python(library) ? python_runtime(permissions.python) : runtime_for(platform, observer);
  for (const fs::path& code : {library, permissions.shim}) {
    if (is_python(code) || runtime.emulator == "QEMU" || !forbids_code(code)) continue;
    throw InputError(
        code,
        bilingual(
            "this disk is mounted with noexec, so no library can be loaded from it. Copy the folder to "
            "another disk, such as that of your home folder.",
            "该磁盘以 noexec 方式挂载，无法从中加载算法库。请把所在文件夹复制到其他磁盘，如用户主目录下。"));
  }
  const fs::path plain_name = name_for_the_loader(folder.folder, permissions);
  Launch launch{.library = library,
                .folder = folder.folder,
                .sight = folder.sight,
                .command = runtime.command,
                .environment = environment_of(plain_name, library, permissions),
                .system_call_filter = system_call_filter(),
                .emulator = runtime.emulator,
                .limits = limits};
  // The name of the library itself is not split, but a $ is replaced there too.
  const bool has_dollar = folder.folder.native().find('$') != std::string::npos;
  launch.command.push_back(platform.windows || is_python(library) ? library.filename()
                           : has_dollar                           ? plain_name / library.filename()
                                                                  : library);
  if (permissions.sandbox) {
    SandboxLayout layout = lay_out_sandbox(folder, runtime.needed, permissions, secrets);
    launch.sandbox_options = std::move(layout.options);
    launch.sandbox_files = std::move(layout.files);
    launch.scratch_folders = std::move(layout.scratch_folders);
  }
  for (const std::string& name : folder.files) {
    const fs::path file = folder.folder / name;
    // Without a sandbox the library may write to its folder itself.
    if (!fs::is_symlink(file) && (permissions.sandbox || file == library))
      launch.watched.push_back({file, stamp_of(file)});
  }
  if (!permissions.shim.empty()) launch.watched.push_back({permissions.shim, stamp_of(permissions.shim)});
  return launch;
}

std::vector<std::string> plain_command(const Launch& launch, const fs::path& saved_call) {
  std::vector<std::string> command{"/usr/bin/env", "-C", launch.folder};
  command.insert(command.end(), launch.environment.begin(), launch.environment.end());
  command.insert(command.end(), launch.command.begin(), launch.command.end());
  command.push_back(saved_call);
  return command;
}

}  // namespace iriseval::hosting
