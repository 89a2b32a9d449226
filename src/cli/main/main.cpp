#include <algorithm>

#include "base/any_error.hpp"
#include "base/installation.hpp"
#include "cli/help.hpp"
#include "cli/usage.hpp"
#include "hosting/system/spawn.hpp"

namespace iriseval::cli {

#define IRISEVAL_COMMAND(make) Command make();
#include "commands.inc"
#undef IRISEVAL_COMMAND

namespace {

// What every command takes.
struct GeneralOptions {
  Language language = language_of_locale();
  bool help = false;
  bool version = false;
};

Command whole_program(GeneralOptions& general) {
  Command program(
      "",
      {"Test bench for iris recognition algorithms under GB/T 41989-2022.",
       "依据 GB/T 41989—2022 的虹膜识别算法检测工具。"},
      {choice<Language>(
           "--lang", general.language, {{{"zh", "中文"}, Language::zh}, {{"en", "英文"}, Language::en}},
           {"The language of all messages (default: the locale's)", "提示信息的语言（默认：随系统语言）"}),
       flag("--help", general.help, {"Print this help", "显示本帮助"}),
       flag("--version", general.version, {"Print the version", "显示版本号"})});
  program.commands.emplace_back("db", Phrase{"Build and check a test database", "建立和检查测试库"});
  const auto add = [&](Command command) {
    (command.words.starts_with("db ") ? program.commands.front() : program)
        .commands.push_back(std::move(command));
  };
#define IRISEVAL_COMMAND(make) add(make());
#include "commands.inc"  // NOLINT(readability-duplicate-include)
#undef IRISEVAL_COMMAND
  std::ranges::sort(program.commands, {}, &Command::words);
  return program;
}

ExitStatus parse_and_run(const std::vector<std::string>& arguments, GeneralOptions& general) {
  const Command program = whole_program(general);
  const Parsed parsed = parse(program, arguments);
  take_options(program, parsed);
  const Invocation invocation{program, arguments, {general.language}};
  if (general.help || general.version) {
    invocation.terminal.print(general.help ? help_page(*parsed.command, program)
                                           : verbatim(fmt::format("iriseval {}\n", installation::version())));
    return ExitStatus::done;
  }
  require_known_words(parsed, invocation);
  take_options(*parsed.command, parsed);
  return parsed.command->action(invocation);
}

ExitStatus run_and_report_errors(const std::vector<std::string>& arguments) {
  GeneralOptions general;
  try {
    return parse_and_run(arguments, general);
  } catch (const std::exception& error) {
    Terminal{general.language}.complain(as_input_error(error).message());
    return users_error(error) ? ExitStatus::bad_input : ExitStatus::our_fault;
  }
}

}  // namespace
}  // namespace iriseval::cli

int main(int argc, char** argv) {
  iriseval::hosting::prepare_to_keep_hosts();
  return static_cast<int>(iriseval::cli::run_and_report_errors({argv + 1, argv + argc}));
}
