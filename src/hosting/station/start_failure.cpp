#include "hosting/station/start_failure.hpp"

#include <algorithm>
#include <cctype>

#include "hosting/station/host_system.hpp"
#include "hosting/system/gauge.hpp"

namespace iriseval::hosting {
namespace {

struct Symptom {
  std::vector<std::string_view> words;  // any of them, in lower case
  Phrase advice;
  bool may_be_hidden = false;  // by the sandbox
};

// The first that fits counts.
const std::vector<Symptom>& symptoms() {
  static const std::vector<Symptom> table{
      {{"version `glibc_", "version `glibcxx_", "version `cxxabi_"},
       {"",
        "It was built for a newer C or C++ library (glibc, libstdc++) than this machine has. Ask the vendor "
        "for a build for this system, or use a newer system.",
        "算法库所需的 C 或 C++ "
        "运行库（glibc、libstdc++）版本高于本机。请被测试方提供适用于本系统的版本，或换用较新的系统。"}},
      {{"wrong elf class", "invalid elf header", "file too short"},
       {"", "The file named above is damaged, or built for another processor. Ask the vendor for it again.",
        "上述文件已损坏，或是为其他处理器编译的。请被测试方重新提供。"}},
      {{"failed to map segment"},
       {"",
        "The system does not let the file named above run. Either its disk is mounted with noexec, or an "
        "execution control such as Kylin's does not trust it; see docs/systems.md.",
        "系统不允许运行上述文件：其所在磁盘以 noexec 方式挂载，或被麒麟等系统的执行控制拦截，见 "
        "docs/systems.zh.md。"}},
      {{"cannot open shared object file", "error_mod_not_found", "import_dll"},
       {"",
        "A shared library that it depends on is missing. Put the one named above beside it, or install the "
        "system's package of it.",
        "缺少所依赖的动态链接库。请把上述依赖库放在算法库旁，或安装相应的系统软件包。"},
       true},
      {{"undefined symbol", "' not found (required by"},
       {"",
        "It uses a symbol that none of its dependencies has: one is of another version, or was left out when "
        "it was linked. Ask the vendor for the libraries that it was built with.",
        "算法库用到的符号在各依赖库中均不存在：依赖库版本不符，或链接时有遗漏。请被测试方提供编译时所用的依赖"
        "库。"}},
      {{"no module named"},
       {"",
        "A Python module is missing. Install it into the environment of --python, or into the folder "
        "`packages` beside the library; see "
        "sdk/shims/python/README.md.",
        "缺少 Python 模块。请将其安装到 --python 所指的环境，或算法库旁的 `packages` 文件夹，见 "
        "sdk/shims/python/README.zh.md。"},
       true},
      {{"read-only file system"},
       {"",
        "It tried to write where the sandbox is read-only. It can write to $TMPDIR and in its own folder, "
        "but not to large files there, in subfolders with many files, or in what --allow-path grants. If the "
        "folder itself has 100 entries or more, move some into a subfolder.",
        "算法库试图写入沙箱中的只读位置。它可以写入 $TMPDIR "
        "和自身所在文件夹，但其中的大文件、文件很多的子文件夹以及 --allow-path "
        "开放的路径是只读的。若该文件夹本身有 100 项或更多，请把一部分移入子文件夹。"}},
      {{"licence", "license", "dongle", "授权", "许可", "加密狗"},
       {"",
        "It seems to lack its licence. Grant a licence file or dongle with --allow-path, a licence server "
        "with --allow-network, or a variable with --env.",
        "算法库可能未取得授权。授权文件或加密狗用 --allow-path 开放，授权服务器用 --allow-network "
        "开放，环境变量用 --env 设置。"}},
      {{"network is unreachable", "connection refused", "name resolution"},
       {"", "It tried to reach a server. The sandbox has a network only with --allow-network.",
        "算法库试图连接服务器。只有指定 --allow-network，沙箱中才能访问网络。"}},
      {{"environment variable", "keyerror", "环境变量"},
       {"", "It may need an environment variable. Set that with --env NAME=VALUE.",
        "算法库可能需要某个环境变量。请用 --env 名称=值 设置。"}},
      {{"no such file", "not found", "cannot open", "can't open", "could not open", "failed to open",
        "does not exist", "找不到", "不存在"},
       {"", "It did not find a file that it needs. Check that the vendor's delivery is complete.",
        "算法库未找到所需的文件。请检查送测的文件是否齐全。"},
       true}};
  return table;
}

Text what_it_sees(const Launch& launch) {
  if (launch.sandbox_options.empty()) return {};
  if (launch.sight == Sight::itself) {
    return bilingual(
        "\nThe library is in {}, which also holds other files, so only the library itself is visible. Put it "
        "and what it needs in a folder of their own.",
        "\n算法库位于 "
        "{}，该文件夹还存放其他文件，因此沙箱中只有算法库本身可见。请把算法库及其所需文件放入单独的文件夹。",
        launch.folder);
  }
  if (launch.sight == Sight::code) {
    return bilingual(
        "\nThe database is in the library's folder, so its models and other data files are hidden. Put it "
        "and what it needs in a folder of their own, or grant those files with --allow-path.",
        "\n测试库位于算法库所在文件夹中，因此模型等数据文件对算法库不可见。请把算法库及其所需文件放入单独的文"
        "件夹"
        "，或用 --allow-path 开放这些文件。");
  }
  return bilingual(
      "\nIt sees only the system's libraries and {}, where no link leads outside. Put what it needs there, "
      "or grant it with --allow-path.",
      "\n算法库只能看到系统库和 {}，其中指向外部的链接无效。请把所需文件放入该文件夹，或用 --allow-path "
      "开放。",
      launch.folder);
}

Text likely_cause(const Launch& launch, const Outcome& outcome, const std::string& words) {
  if (const auto advice = advice_on_resources(outcome)) return *advice;
  if (outcome.step == Step::load && outcome.cause == Cause::error_code &&
      outcome.code == protocol::kLacksFunctions) {
    return bilingual("\nAll seven functions of irisrec.h must be exported, with C linkage.",
                     "\n须以 C 链接方式导出 irisrec.h 的全部七个函数。") +
           shim_advice();
  }
  if (outcome.cause == Cause::crash && outcome.code == kIllegalInstructionSignal) {
    return bilingual(
        "\nIt uses instructions that this processor lacks. Ask the vendor for a build for this machine.",
        "\n算法库使用了本机处理器不支持的指令。请被测试方提供适用于本机的版本。");
  }
  if (outcome.step == Step::feature_length) return shim_advice();
  if (Text advice = advice_on_words(launch, words); advice != Text{}) return advice;
  if (outcome.step == Step::load)
    return bilingual("\nGive the vendor this message, and ask for a build for this system.",
                     "\n请把以上信息转给被测试方，并请其提供适用于本系统的版本。");
  // 1 is the usual other code for success, and wrong arguments usually crash.
  const bool other_interface =
      outcome.cause == Cause::crash || (outcome.cause == Cause::error_code && outcome.code == 1);
  Text advice = other_interface
                    ? shim_advice()
                    : bilingual("\nAsk the vendor what this means.", "\n请向被测试方询问其含义。");
  if (launch.sandbox_options.empty() || (other_interface && launch.sight == Sight::folder)) return advice;
  if (launch.sight == Sight::folder && !words.empty()) return advice;
  advice += what_it_sees(launch);
  if (std::ranges::count(launch.scratch_folders, launch.folder) == 0) {
    advice += bilingual(
        "\nIts folder is read-only, so it cannot write a log there. A folder of its own with fewer than 100 "
        "entries is writable.",
        "\n算法库所在文件夹是只读的，无法在其中写日志。少于 100 项的单独文件夹才可写入。");
  }
  return advice;
}

}  // namespace

Text shim_advice() {
  return bilingual(
      "\nIf it was built to other argument lists or another success code, such as GA/T 1486's, connect it "
      "through a shim: see sdk/shims/README.md.",
      "\n若算法库采用其他参数表或其他表示成功的返回值（如 GA/T 1486），请通过适配层接入，见 "
      "sdk/shims/README.zh.md。");
}

Text what_it_printed(const std::string& output) {
  return output.empty() ? Text{} : bilingual("\nIt printed:\n{}", "\n算法库的输出：\n{}", output);
}

Text advice_on_limit(Cause cause) {
  if (cause == Cause::timeout)
    return bilingual("\nIf it is only slow, give a longer --timeout.",
                     "\n若只是运行较慢，请加大 --timeout。");
  if (cause != Cause::memory) return {};
  return bilingual("\nIf it needs more, give a larger --memory-limit.",
                   "\n若确需更多内存，请加大 --memory-limit。");
}

std::optional<Text> advice_on_resources(const Outcome& outcome) {
  if (is_limit(outcome.cause)) return advice_on_limit(outcome.cause);
  if (outcome.cause != Cause::crash || outcome.code != kKillSignal) return std::nullopt;
  const Text cause = bilingual("\nMost likely the system ended it for want of memory. ",
                               "\n很可能是内存不足，算法库被系统终止。");
  if (const auto limit = gauge_of_this_machine(0)->memory().limit) {
    return cause + bilingual(
                       "This container or job may use {} MiB in all (its cgroup's limit). Have that raised, "
                       "or give a smaller --jobs.",
                       "本容器或作业总共只能使用 {} MiB 内存（cgroup 的限制）。请调高该限制，或减小 --jobs。",
                       *limit >> 20);
  }
  return cause + bilingual("Close other programs, give a smaller --jobs, or use a machine with more memory.",
                           "请关闭其他程序、减小 --jobs，或换用内存更大的计算机。");
}

Text advice_on_words(const Launch& launch, std::string words) {
  // The folder's name is no symptom.
  for (std::size_t at = 0; (at = words.find(launch.folder, at)) != std::string::npos;)
    words.erase(at, launch.folder.size());
  for (char& c : words) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto is_said = [&](std::string_view word) { return words.find(word) != std::string::npos; };
  for (const Symptom& symptom : symptoms()) {
    if (std::ranges::any_of(symptom.words, is_said))
      return verbatim("\n") + symptom.advice() + (symptom.may_be_hidden ? what_it_sees(launch) : Text{});
  }
  return {};
}

Text why_not_started(const Launch& launch, const Outcome& outcome, const std::string& reason,
                     const std::string& output) {
  Text what = describe(outcome);
  if (!reason.empty()) {
    what = outcome.code == protocol::kLacksFunctions
               ? bilingual("it cannot be loaded: it does not export {}", "无法加载：算法库未导出 {}", reason)
               : bilingual("it cannot be loaded. The system's loader says \"{}\"",
                           "无法加载。系统加载器给出的原因为“{}”", reason);
  }
  return bilingual("{}: {}.", "{}：{}。", launch.library, what) + what_it_printed(output) +
         likely_cause(launch, outcome, reason + output);
}

}  // namespace iriseval::hosting
