#include "report/pdf.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "report/document.hpp"

namespace iriseval::report {
namespace {

constexpr std::string_view install_hint =
    "sudo apt install weasyprint fontconfig fonts-noto-cjk libharfbuzz-bin";

// The standard output of a program on the PATH.
std::string output_of(std::vector<const char*> command, std::string_view input = {}) {
  const std::array streams{memory_file(input), memory_file(""), memory_file("")};
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_adddup2(&actions, streams[number].get(), number);
  }
  command.push_back(nullptr);
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, command[0], &actions, nullptr, const_cast<char**>(command.data()), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw InputError("a PDF needs {}: {}; install it with: {}", command[0],
                     std::generic_category().message(error), install_hint);
  }
  int status = 0;
  if (TEMP_FAILURE_RETRY(::waitpid(child, &status, 0)) < 0) throw_errno(command[0]);
  if (status != 0) throw InputError("{} failed:\n{}", command[0], read_file(path_of(streams[STDERR_FILENO])));
  return read_file(path_of(streams[STDOUT_FILENO]));
}

// The pages' font with just the characters of `page` and a list's bullet, or nothing.
std::string font_subset(const std::string& page, const char* style) {
  const std::string font = fmt::format("Noto Sans CJK SC:style={}", style);
  const std::string file = output_of({"fc-match", "--format=%{file}", font.c_str()});
  const std::string face = output_of({"fc-match", "--format=--face-index=%{index}", font.c_str()});
  if (output_of({"fc-list", font.c_str()}).empty()) return {};
  try {
    return output_of({"hb-subset", "--text-file=-", "--output-file=/dev/stdout", face.c_str(), file.c_str()},
                     page + "•");
  } catch (const InputError&) {
    return {};  // the PDF only takes longer
  }
}

// WeasyPrint takes five seconds to cut the whole font down to a page's characters, so it is given a subset,
// under a name of its own. Users' text cannot hold the quotation mark in front of the font's name.
std::string pdf_of(std::string page) {
  const Descriptor regular = memory_file(font_subset(page, "Regular"));
  const Descriptor bold = memory_file(font_subset(page, "Bold"));
  if (!fs::is_empty(path_of(regular)) && !fs::is_empty(path_of(bold))) {
    constexpr std::string_view name = "\"Noto Sans CJK SC";
    for (auto at = page.find(name); at != std::string::npos; at = page.find(name, at + 1)) {
      page.insert(at + name.size(), " Subset");
    }
    for (const auto& [weight, font] : {std::pair("normal", &regular), std::pair("bold", &bold)}) {
      page += fmt::format(
          "<style>@font-face {{ font-family: {} Subset\"; font-weight: {}; src: url(file://{}) }}</style>",
          name, weight, path_of(*font).string());
    }
  }
  return output_of({"weasyprint", "--encoding", "utf-8", "-", "-"}, page);
}

}  // namespace

std::vector<fs::path> write_pdfs(const fs::path& folder) {
  // Without a font WeasyPrint would print empty boxes, and succeed.
  if (output_of({"fc-list", ":lang=zh-cn", "family"}).empty()) {
    throw InputError("a PDF needs a font with Chinese characters; install one with: {}", install_hint);
  }
  std::vector<fs::path> pdfs(all_languages.size());
  parallel_for(all_languages.size(), core_count(), [&](std::size_t item, unsigned /*worker*/) {
    const Language language = all_languages[item];
    pdfs[item] = folder / file_name("report", language, "pdf");
    replace_file(pdfs[item], pdf_of(read_file(folder / file_name("report", language, "html"))));
  });
  return pdfs;
}

}  // namespace iriseval::report
