#include "commands/probe.hpp"

#include <random>
#include <sstream>

#include "base/listing.hpp"
#include "cli/common_options.hpp"

namespace iriseval::cli {
namespace {

// `probe` has no folder of its own for a long list.
Text few_lines(const std::string& text, Language language) {
  std::istringstream stream(text);
  std::vector<Text> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(verbatim(line));
  std::error_code none;
  return show_few(
      lines, fs::temp_directory_path(none) / fmt::format("iriseval-probe-{:08x}.txt", std::random_device()()),
      language);
}

ExitStatus show_probe(const run::ProbeReport& report, bool synthetic, const Terminal& terminal) {
  const hosting::ProbeResult& result = report.result;
  const bool passed = result.verdict == hosting::ProbeVerdict::passed;
  std::string digests;
  for (const auto& library : report.libraries)
    digests += fmt::format("{}  {}  SHA-256 {}\n", library.name, report.platform, library.sha256);
  terminal.print(
      bilingual("The library's files:\n{}", "算法库文件：\n{}", few_lines(digests, terminal.language)));
  if (passed) {
    terminal.print(commands::describe_pass(report));
    if (!report.output.empty())
      terminal.print(
          bilingual("It printed:\n{}", "算法库的输出：\n{}", few_lines(report.output, terminal.language)));
  } else {
    terminal.complain(result.refusal);
  }
  if (synthetic && commands::may_refuse_synthetic_eyes(report)) {
    terminal.print(bilingual("If it refuses synthetic eyes, give real ones with --database.\n",
                             "如算法不接受合成图像，请用 --database 提供真实图像。\n"));
  }
  return status_of_check(passed);
}

}  // namespace

Command probe_command() {
  const auto options = std::make_shared<commands::ProbeOptions>();
  return {
      "probe",
      {"Check in seconds that a library keeps to irisrec.h", "预检：用几秒钟检查算法库是否符合 irisrec.h"},
      with_library_options(options->algorithm,
                           {text("LIB", options->algorithm.library,
                                 {"An irisrec.so or irisrec.dll, or `reference`",
                                  "算法库 irisrec.so 或 irisrec.dll；`reference` 为参考算法"})
                                .required(),
                            text("--database MANIFEST", options->database,
                                 {"Take the images from here (default: synthetic eyes)",
                                  "从该测试库中取图像（默认：合成图像）"}),
                            settings_option(options->settings_files)}),
      [options](const Invocation& call) {
        return show_probe(commands::probe(*options, call.terminal.observer()), !options->database,
                          call.terminal);
      }};
}

}  // namespace iriseval::cli
