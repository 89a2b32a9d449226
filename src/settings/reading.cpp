#include "settings/reading.hpp"

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "settings/schema.hpp"
#include "settings/syntax.hpp"
#include "tables/encoding.hpp"
#include "tables/problems.hpp"

namespace iriseval::settings {
namespace {

constexpr std::uintmax_t kLargestFile = 1 << 20;

// A folder's settings also hold the lab's pictures.
constexpr std::uintmax_t kLargestKept = 10 << 20;

}  // namespace

std::string text_of(const fs::path& path) {
  if (fs::is_regular_file(path) && fs::file_size(path) > kLargestFile &&
      (fs::file_size(path) > kLargestKept || !read_file(path).starts_with(kKeptHeading))) {
    throw InputError(path.string(),
                     bilingual("is over 1 MiB, so it is no settings file; `iriseval init` writes one",
                               "文件超过 1 MiB，不是设置文件；可用 `iriseval init` 生成设置文件"));
  }
  return tables::at_place(path, [&] { return tables::to_utf8(read_file(path)); });
}

Settings read_table(const toml::table& table, const fs::path& path) {
  Settings settings;
  std::vector<Problem> problems;
  Section::read(table, "", problems, [&](Section& file) { settings = read_keys(file); });
  if (problems.empty()) return settings;

  std::ranges::stable_sort(problems, {}, &Problem::line);
  const std::vector<Text> lines = mapped(problems, [&](const Problem& problem) {
    return bilingual("{}:{}: {}", "{}:{}：{}", path.string(), problem.line, problem.cause);
  });
  throw InputError(joined(lines, kNewLine));
}

std::string formatted(toml::table table) {
  // toml++ 3.3 leaves a key such as O'Neil without its quotes. Only devices have names that users choose.
  std::string devices;
  if (const toml::table* codes = table["codes"]["devices"].as_table(); codes != nullptr && !codes->empty()) {
    devices = "\n[codes.devices]\n";
    for (const auto& [name, code] : *codes)
      devices += fmt::format("{} = {}\n", toml_string(name), code.value_or(0));
    table["codes"].as_table()->is_inline(false);
    table["codes"].as_table()->erase("devices");
  }
  std::ostringstream text;
  text << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings) << '\n' << devices;
  return text.str();
}

}  // namespace iriseval::settings
