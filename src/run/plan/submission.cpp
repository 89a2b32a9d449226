#include "run/plan/submission.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"
#include "base/installation.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/sha256.hpp"
#include "hosting/sandbox/obstacle.hpp"
#include "hosting/sandbox/python.hpp"
#include "hosting/station/local_station.hpp"
#include "hosting/system/cores.hpp"
#include "run/plan/shim.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kBesideDatabase{
    "database_in_library_folder",
    "The database lies in the library's folder, so the library sees only itself, its dependencies and what "
    "--allow-path grants. If it needs models or other files, give it a folder of its own.",
    "测试库位于算法库所在文件夹中，因此算法库只能看到其自身、依赖库和 --allow-path "
    "开放的内容。如需模型等其他文件，请把算法库放入单独的文件夹。"};
constexpr Phrase kHiddenFolders{
    "folders_hidden_from_library",
    "These subfolders are hidden from the library, because a manifest.csv in them may hold labels: {}. If it "
    "needs one, grant it with --allow-path.",
    "以下子文件夹中有 manifest.csv，可能含有标注，因此对算法库不可见：{}。如算法库需要，请用 --allow-path "
    "开放。"};

bool is_granted(const Submission& submission, const fs::path& file) {
  return std::ranges::any_of(submission.permissions.paths, [&](const fs::path& path) {
    return lies_within(file, fs::weakly_canonical(path));
  });
}

void prepare(Submission& submission, const hosting::Secrets& secrets,
             const std::optional<std::set<std::string>>& only, const Observer& observer = {}) {
  // With a station, a path is one of that machine's, unless it lies in the folder that is sent.
  hosting::Permissions theirs = submission.permissions;
  std::vector<fs::path> ours;
  std::erase_if(theirs.paths, [&](const fs::path& path) {
    const bool here =
        !submission.site || (path.is_absolute() && fs::exists(path) &&
                             lies_within(fs::canonical(path), submission.library.parent_path()));
    if (here) ours.push_back(path);
    return here;
  });
  submission.folder = submission.is_reference
                          ? hosting::library_by_itself(submission.library)
                          : hosting::survey_folder_of(submission.library, secrets, ours, only);
  if (submission.site) {
    submission.launch =
        submission.site->deliver(submission.library, submission.folder, theirs, submission.options.limits());
    return;
  }
  submission.launch = hosting::prepare_launch(submission.library, submission.folder, submission.permissions,
                                              secrets, submission.options.limits(), observer);
  submission.launch.compare_together =
      submission.options.compare_together && hosting::is_python(submission.library);
}

}  // namespace

fs::path library_file(const std::string& library) {
  if (library != kReference && !fs::exists(library))
    throw InputError(library,
                     bilingual("No such file; give the vendor's irisrec.so or irisrec.dll, or `reference`",
                               "文件不存在；请指定被测试方的 irisrec.so 或 irisrec.dll，或 `reference`"));
  return fs::canonical(library == kReference ? installation::reference_library() : fs::path(library));
}

fs::path granted_name(const fs::path& path, const LibraryOptions& options) {
  return options.station.empty() || fs::exists(path) ? absolute_name(path) : path;
}

Submission::Submission(LibraryOptions given, const hosting::Secrets& secrets,
                       const std::optional<std::set<std::string>>& only, const Observer& observer)
    : options(std::move(given)),
      library(library_file(options.library)),
      is_reference(library == fs::weakly_canonical(installation::reference_library())),
      permissions(options.permissions) {
  hosting::platform_of(library);
  permissions.shim = checked_shim(permissions.shim, library);
  if (hosting::is_python(library)) {
    if (!options.station.empty()) {
      throw InputError("--on",
                       bilingual("an algorithm in Python cannot be sent to a station; run iriseval on "
                                 "the machine that has its environment",
                                 "Python 算法不能发送到测试站；请在装有其运行环境的计算机上运行 iriseval"));
    }
    permissions.python = hosting::find_python(permissions.python);
    if (options.permissions.python.empty())
      observer.announce(bilingual("Using {}; --python chooses another.", "使用 {}；可用 --python 另行指定。",
                                  permissions.python.string()));
  } else if (!permissions.python.empty()) {
    throw InputError("--python", bilingual("this is only for an algorithm whose name ends in .py",
                                           "此选项仅适用于以 .py 结尾的算法"));
  }
  for (fs::path& path : permissions.paths) {
    if (options.station.empty() && !fs::exists(path))
      throw InputError("--allow-path " + path.string(),
                       bilingual("no such file or folder", "文件或文件夹不存在"));
    path = granted_name(path, options);
  }
  if (!options.station.empty()) site = remote::connect(options.station, observer);
  if (const auto obstacle = !permissions.sandbox ? std::nullopt
                            : site               ? site->sandbox_obstacle()
                                                 : hosting::sandbox_obstacle()) {
    if (!is_reference && site) {
      throw InputError(bilingual(
          "the station cannot sandbox the library: {}\nWith --no-sandbox the library runs anyway, and "
          "can then read that machine's files and use its network.",
          "测试站无法为算法库建立沙箱：{}\n指定 --no-sandbox 仍可运行，但算法库将能读取该计算机上的文件，"
          "并能访问网络。",
          *obstacle));
    }
    if (!is_reference) {
      throw InputError(
          bilingual("this machine cannot sandbox the library: {}\nAs a last resort, --no-sandbox runs the "
                    "library anyway. It can then read the database and its labels, and use the network.",
                    "本机无法为算法库建立沙箱：{}\n不得已时可指定 --no-sandbox "
                    "继续运行，但算法库将能读取测试库及其标注，并能访问网络。",
                    *obstacle));
    }
    permissions.sandbox = false;
  }
  prepare(*this, secrets, only, observer);
  if (only) return;
  for (const Note& finding : findings()) observer.announce(finding.text);
}

std::vector<Note> Submission::findings() const {
  if (!permissions.sandbox) return {};
  if (folder.sight == hosting::Sight::code) return {kBesideDatabase.note()};
  if (folder.taken_for_databases.empty()) return {};
  std::vector<Text> names;
  std::ranges::transform(folder.taken_for_databases, std::back_inserter(names), verbatim);
  return {kHiddenFolders.note(joined(first_few(names), kComma))};
}

void Submission::show_only(const std::set<std::string>& files, const hosting::Secrets& secrets) {
  prepare(*this, secrets, files);
}

std::unique_ptr<hosting::Station> Submission::one_station(hosting::LibraryLog& log,
                                                          const Observer& observer) const {
  if (site) return site->station(0, log);
  return std::make_unique<hosting::LocalStation>(launch, hosting::cores_for_hosts().front(), log,
                                                 observer.stop);
}

results::FileIdentity identify(const fs::path& folder, const std::string& name) {
  const fs::path file = folder / name;
  if (fs::is_symlink(file)) return {name, 0, hex(sha256(fs::read_symlink(file).native()))};
  return {name, fs::file_size(file), hex(sha256_of_file(file))};
}

std::vector<results::FileIdentity> identify_files(const Submission& submission, unsigned jobs) {
  std::vector<results::FileIdentity> files(submission.folder.files.size());
  parallel_for(files.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    files[index] = identify(submission.folder.folder, submission.folder.files[index]);
  });
  return files;
}

std::vector<std::string> vendors_libraries(const Submission& submission,
                                           const std::vector<std::string>& mapped) {
  std::vector<std::string> names;
  for (const fs::path file : mapped) {
    const std::string relative = file.lexically_relative(submission.folder.folder);
    const bool in_folder = std::ranges::binary_search(submission.folder.files, relative);
    if (file != submission.library && (in_folder || is_granted(submission, file)) &&
        hosting::is_machine_code(file)) {
      names.push_back(in_folder ? relative : file.string());
    }
  }
  return names;
}

std::vector<std::string> linked_files(const Submission& submission, const hosting::Secrets& secrets) {
  if (submission.site) return {};
  std::set<std::string> files;
  const auto add = [&](const fs::path& file) {
    if (fs::is_regular_file(file) && !secrets.files.contains(file)) files.insert(file);
  };
  for (const std::string& name : submission.folder.files) {
    std::error_code dangling;
    const fs::path link = submission.folder.folder / name;
    const fs::path target = fs::is_symlink(link) ? fs::canonical(link, dangling) : fs::path();
    if (target.empty() || lies_within(target, submission.folder.folder) ||
        !(is_granted(submission, target) || !submission.permissions.sandbox))
      continue;
    add(target);
    if (!fs::is_directory(target) || lies_within(submission.folder.folder, target)) continue;
    for (const auto& entry :
         fs::recursive_directory_iterator(target, fs::directory_options::skip_permission_denied))
      add(entry.path());
  }
  return {files.begin(), files.end()};
}

bool is_another_algorithm(const fs::path& file) {
  return !fs::is_symlink(file) && hosting::is_machine_code(file) &&
         read_file(file).find("IR_Alg_IrisVerifyF") != std::string::npos;
}

hosting::Secrets secrets_of(const database::Manifest& manifest, const std::vector<fs::path>& others) {
  hosting::Secrets secrets;
  const auto add = [&](const fs::path& path) {
    // A pipe has no place to hide.
    if (fs::is_directory(path) || fs::is_regular_file(path)) {
      (fs::is_directory(path) ? secrets.folders : secrets.files).insert(fs::canonical(path));
    }
  };
  add(manifest.file);
  add(manifest.folder);

  std::unordered_map<std::string, fs::path> real_folders;
  for (const database::Image& image : manifest.images) {
    const fs::path path = manifest.full_path(image);
    const auto [folder, is_new] = real_folders.try_emplace(path.parent_path());
    if (is_new) secrets.folders.insert(folder->second = fs::weakly_canonical(folder->first));
    const bool is_link = fs::is_symlink(path);
    const fs::path file = is_link ? fs::weakly_canonical(path) : folder->second / path.filename();
    if (is_link) secrets.folders.insert(file.parent_path());
    secrets.files.insert(secrets.files.end(), file);  // a manifest is often in order
  }
  secrets.database_folders = secrets.folders;
  std::ranges::for_each(others, add);
  return secrets;
}

}  // namespace iriseval::run
