#include "cli/common_options.hpp"
#include "workbench/jobs/job_process.hpp"
#include "workbench/workbench.hpp"

namespace iriseval::cli {
namespace {

struct ServeOptions {
  workbench::Options workbench;
  std::uint16_t port = 0;
  std::optional<std::string> job;
};

void take_station_option(run::LibraryOptions& library, const settings::OptionSet::Option& given) {
  std::vector<Text> known;
  for (const Option& option : with_library_options(library, {})) {
    if (option.name == given.name && option.is_flag() == given.value.empty()) return option.take(given.value);
    known.push_back(verbatim(option.name.substr(2) + (option.is_flag() ? " = true" : "")));
  }
  throw InputError(bilingual("{} cannot be set so; a station takes: {}", "不能这样设置 {}；测试站可设置：{}",
                             given.name.substr(2), joined(known, kComma)));
}

ExitStatus run_one_job(const ServeOptions& options) {
  const workbench::Workspace workspace(options.workbench.workspace, options.workbench.folders);
  fs::current_path(workspace.root());
  return status_of_check(
      workbench::run_job(workspace, {workspace, take_station_option}, options.job.value()));
}

void serve(const ServeOptions& options, const Terminal& terminal) {
  std::optional<workbench::Workbench> bench;
  // Before any thread starts. A second Ctrl-C does not wait for the work that is going on.
  const DeferredInterrupts interrupts;
  // Relative paths in stations.toml start at the workspace.
  fs::current_path(bench.emplace(options.workbench).workspace().root());
  Terminal::print(bench->listen(options.port) + "\n");
  terminal.print(
      bilingual("Open this address in a browser, and give it to nobody else. Ctrl-C stops the workbench.\n",
                "请在浏览器中打开以上地址，切勿告知他人。按 Ctrl-C 可关闭工作台。\n"));
  DeferredInterrupts::await();
}

}  // namespace

Command serve_command() {
  const auto options = std::make_shared<ServeOptions>();
  return {"serve",
          {"Do the lab's whole job in a browser", "启动工作台，在浏览器中完成全部检测工作"},
          {text("WORKSPACE", options->workbench.workspace,
                {"The folder for databases, submissions and runs; it is made if it is missing",
                 "工作区：存放测试库、送检算法和检测结果的文件夹；不存在则新建"})
               .required(),
           text("--folder DIR", options->workbench.folders,
                {"Let the workbench read this folder too, such as that of the captures",
                 "允许工作台另外读取该文件夹，如采集图像所在的文件夹"}),
           number("--port N", options->port, {0, 65535},
                  {"Listen on this port of 127.0.0.1 (default: any free one)",
                   "在 127.0.0.1 的该端口上提供服务（默认：任一空闲端口）"}),
           text("--job NAME", options->job,
                {"Only run this job; the workbench itself starts each job so",
                 "只执行该任务；供工作台启动任务时自用"})},
          [options](const Invocation& call) {
            if (options->job) return run_one_job(*options);
            options->workbench.language = call.terminal.language;
            options->workbench.take_option = take_station_option;
            serve(*options, call.terminal);
            return ExitStatus::done;
          }};
}

}  // namespace iriseval::cli
