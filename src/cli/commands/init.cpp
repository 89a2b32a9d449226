#include "commands/init.hpp"

#include "cli/command.hpp"

namespace iriseval::cli {

Command init_command() {
  using settings::Form;
  const auto options = std::make_shared<commands::InitOptions>();
  return {
      "init",
      {"Write a commented settings file for the lab to fill in", "生成带说明的设置文件，供实验室填写"},
      {text("FILE", options->file,
            {"The new file (default: settings.toml, lab.toml or job.toml)",
             "要生成的文件（默认：settings.toml、lab.toml 或 job.toml）"}),
       text("--out FILE", options->file, {"The same as FILE", "同 FILE"}).excludes("FILE"),
       choice<Form>("--only", options->form, {{{"lab", "实验室"}, Form::lab}, {{"job", "任务"}, Form::job}},
                    {"Only the lab's standing details, or only one job's",
                     "只含实验室的固定信息，或只含单次任务的信息"})},
      [options](const Invocation& call) {
        call.terminal.print(bilingual("Wrote {0}. Fill it in, and give it as --settings {0}\n",
                                      "已生成 {0}。填写后以 --settings {0} 使用。\n",
                                      commands::init_settings(*options).string()));
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
