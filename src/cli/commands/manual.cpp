#include <map>

#include "base/installation.hpp"
#include "cli/help.hpp"

namespace iriseval::cli {
namespace {

// One line of text that roff takes literally.
std::string roff(std::string_view text) {
  const std::map<char, std::string> escapes{
      {'\\', "\\e"}, {'-', "\\-"}, {'`', "\\(ga"}, {'\n', "\n.br\n\\&"}};
  std::string line = "\\&";
  for (const char letter : text)
    line += escapes.contains(letter) ? escapes.at(letter) : std::string(1, letter);
  return line;
}

Text roff(const Text& text) { return {roff(text.en), roff(text.zh)}; }

Text manual_options(const Command& command) {
  Text text;
  for (const Option& option : command.options)
    text +=
        verbatim(".TP\n\\fB" + roff(usage_of(option)) + "\\fR\n") + roff(description_of(option)) + kNewLine();
  return text;
}

Text manual_commands(const Command& group) {
  Text text;
  for (const Command& command : group.commands) {
    text += verbatim(".SS " + roff(command.full_name()) + '\n') +
            roff(command.help + kNewLine() + synopsis(command)) + kNewLine() + manual_options(command) +
            manual_commands(command);
  }
  return text;
}

constexpr Phrase kManualPage{R"(.TH IRISEVAL 1 "" "iriseval {}"
.SH NAME
iriseval \- {}
.SH SYNOPSIS
{}
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
.IP 0
Done.
.IP 1
A check that was asked for failed.
.IP 2
Bad input or usage.
.IP 3
A fault in iriseval.
.SH SEE ALSO
The guides and reference pages in
.I share/doc/iriseval
and the vendor's kit in
.IR share/iriseval/sdk ,
both under the installation's prefix.
)",
                             R"(.TH IRISEVAL 1 "" "iriseval {}" "用户命令"
.SH 名称
iriseval \- {}
.SH 用法
{}
.SH 选项
{}.SH 命令
{}.SH 退出状态
.IP 0
已完成。
.IP 1
所要求的检查未通过。
.IP 2
输入或用法有误。
.IP 3
iriseval 自身的故障。
.SH 参见
安装位置下的使用指南和参考文档
.I share/doc/iriseval
以及供被测试方使用的开发包
.IR share/iriseval/sdk 。
)"};

}  // namespace

Command manual_command() {
  return {
      "manual", {"Print the man page", "输出 man 手册页"}, {}, [](const Invocation& call) {
        const Command& program = call.program;
        call.terminal.print(kManualPage(installation::version(), roff(program.help), roff(synopsis(program)),
                                        manual_options(program), manual_commands(program)));
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
