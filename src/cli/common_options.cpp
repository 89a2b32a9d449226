#include "cli/common_options.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "documents/diagnosis/protocol_page.hpp"
#include "documents/report/summary.hpp"

namespace iriseval::cli {
namespace {

std::chrono::nanoseconds timeout_of(const std::string& word) {
  const double seconds = real_number(word);
  if (!(seconds >= 0.001 && seconds <= 1e6))
    throw InputError(bilingual("give seconds, from 0.001 to 1000000", "请给出秒数，范围为 0.001～1000000"));
  return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

void require_variable(const std::string& variable) {
  const std::string name = variable.substr(0, variable.find('='));
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (name.empty() || name == variable || !std::ranges::all_of(name, fits)) {
    throw InputError(
        bilingual("give NAME=VALUE, such as ACME_HOME=/opt/acme", "请写成“名称=值”，如 ACME_HOME=/opt/acme"));
  }
}

}  // namespace

Option folder_argument(fs::path& folder) {
  return text("DIR", folder, {"A folder from `run` or `scores`", "`run` 或 `scores` 生成的文件夹"})
      .required();
}

Option jobs_option(unsigned& jobs) {
  return number("--jobs N", jobs, {1, 4096},
                {"Cores to use (default: all)", "使用的处理器核数（默认：全部）"});
}

Option settings_option(std::vector<fs::path>& files) {
  return text("--settings FILE.toml", files,
              {"The lab's or the job's settings (see `iriseval init`)",
               "实验室或本次任务的设置文件（见 `iriseval init`）"});
}

Option score_option(std::optional<ScoreDirection>& direction) {
  return choice<ScoreDirection>("--score", direction,
                                {{{"similarity", "相似度"}, ScoreDirection::similarity},
                                 {{"distance", "距离"}, ScoreDirection::distance}},
                                {"Whether a better match scores higher or lower (default: worked out)",
                                 "比对分数是相似度还是距离（默认：自动判断）"});
}

Option threshold_option(settings::Choices& choices) {
  return {"--threshold SCORE",
          {"Give the headline FAR and FRR at this score", "以该分数为阈值给出 FAR 和 FRR"},
          [&choices](const std::string& word) { choices.threshold = real_number(word); }};
}

Option failed_value_option(settings::Choices& choices) {
  return text("--failed-value SCORE", choices.failed_values,
              {"The score by which the library says \"could not compare\", such as -1; or none",
               "算法库用来表示“无法比对”的分数，如 -1；没有则写 none"});
}

Option demographics_option(settings::Choices& choices) {
  return flag("--demographics", choices.demographics,
              {"Add error rates by sex, age and ethnicity", "增加按性别、年龄和民族分组的错误率"});
}

Option identification_option(settings::Choices& choices) {
  return flag("--identification", choices.identification,
              {"Add the CMC, and FNIR against FPIR", "增加一对多辨识的 CMC 曲线及 FNIR 与 FPIR"});
}

Option pdf_option(paper::Formats& formats) {
  return flag("--pdf", formats.pdf, {"Also write it as PDF", "同时生成 PDF 文件"});
}

Option docx_option(paper::Formats& formats) {
  return flag("--docx", formats.docx, {"Also write it as a Word file", "同时生成 Word 文件"});
}

Option template_option(paper::Formats& formats) {
  return text("--template FILE.docx", formats.form,
              {"Make the Word files by filling the placeholders of the lab's own form",
               "填写实验室自有表格中的占位符，生成 Word 文件"});
}

Option no_sandbox_option(run::LibraryOptions& library) {
  return flag("--no-sandbox", library.permissions.sandbox,
              {"Run the library with all your rights, where no sandbox can be had",
               "无法使用沙箱时，以您的全部权限运行算法库"},
              false);
}

Option station_option(run::LibraryOptions& library) {
  return {"--on COMMAND",
          {"Call the library on another machine, as with 'ssh lab-pc iriseval-station'",
           "在另一台计算机（测试站）上调用算法库，如 `'ssh lab-pc iriseval-station'`"},
          [&library](const std::string& word) {
            if (word.empty()) throw InputError(bilingual("the command is empty", "命令为空"));
            library.station = word;
          }};
}

std::vector<Option> with_library_options(run::LibraryOptions& library, std::vector<Option> options) {
  options.insert(
      options.end(),
      {Option("--timeout SECONDS",
              {"Longest that one call may take (default: 60)", "单次调用的最长秒数（默认：60）"},
              [&library](const std::string& word) { library.timeout = timeout_of(word); }),
       Option("--memory-limit MiB",
              {"Most memory that the library may use in one host (default: 4096)",
               "算法库在单个进程中可用的内存上限（默认：4096）"},
              [&library](const std::string& word) {
                library.memory_bytes = whole_number(word, 16, 1 << 24) << 20;
              }),
       text("--allow-path PATH", library.permissions.paths,
            {"Let the library read this file, folder or device, such as its licence",
             "允许算法库读取该文件、文件夹或设备，如授权文件"}),
       Option("--env NAME=VALUE",
              {"Set this variable for the library; recorded in the results",
               "为算法库设置环境变量，并记入检测结果"},
              [&library](const std::string& word) {
                require_variable(word);
                library.permissions.environment.push_back(word);
              })
           .repeated(),
       text("--shim FILE", library.permissions.shim,
            {"The lab's shim, through which the library is called; or none (default: that of the settings)",
             "实验室的适配层，算法库经它调用；不用则写 none（默认：设置中指定的）"}),
       station_option(library),
       text("--python PROGRAM", library.permissions.python,
            {"The interpreter for a .py algorithm, such as ENV/bin/python (default: python3)",
             "运行 .py 算法的解释器，如 ENV/bin/python（默认：python3）"}),
       flag("--allow-network", library.permissions.network,
            {"Let the library use the network, as for a licence server",
             "允许算法库使用网络，如连接授权服务器"}),
       no_sandbox_option(library)});
  return options;
}

ExitStatus show_results(const results::Results& results, const fs::path& folder, const Terminal& terminal) {
  Terminal::print(report::summary(results, folder, terminal.language));
  return status_of_check(!results.verdict || results.verdict->pass);
}

ExitStatus show_rebuilt(const commands::Rebuilt& rebuilt, const fs::path& folder, const Terminal& terminal) {
  const ExitStatus status =
      rebuilt.results ? show_results(*rebuilt.results, folder, terminal) : ExitStatus::done;
  if (rebuilt.protocols) Terminal::print(summary(*rebuilt.protocols, folder, terminal.language));
  for (const fs::path& file : rebuilt.documents)
    terminal.print(bilingual("Wrote {}\n", "已生成 {}\n", file.string()));
  return status;
}

}  // namespace iriseval::cli
