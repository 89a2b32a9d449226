#include "settings/section.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <limits>
#include <set>
#include <sstream>

#include "base/mapped.hpp"
#include "tables/spelling.hpp"

namespace iriseval::settings {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

// On one line, as it could be typed.
std::string as_toml(const toml::node& node) {
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* table = node.as_table()) {
    std::vector<std::string> entries;
    for (const auto& [key, value] : *table)
      entries.push_back(fmt::format("{} = {}", key.str(), as_toml(value)));
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
  }
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

Text as_typed(const toml::node& node) {
  if (node.is_table()) return bilingual("a section", "一个小节");
  if (node.is_array()) return bilingual("a list", "一个列表");
  return verbatim(as_toml(node));
}

// Moves the decimal point, since a division would round twice: 0.07% must equal 7 errors in 10,000.
double fraction_of(double percent) {
  std::array<char, 400> digits{};
  auto* end = std::to_chars(digits.begin(), digits.end(), percent, std::chars_format::fixed).ptr;
  return tables::number_in(std::string(digits.begin(), end) + "e-2").value_or(0);
}

// Of a list's items, or of a value that stands alone.
bool all_pass(const toml::node& node, const auto& passes) {
  return node.is_array() ? std::ranges::all_of(*node.as_array(), passes) : passes(node);
}

}  // namespace

void Section::read(const toml::table& table, std::string name, std::vector<Problem>& problems,
                   const Reader& reader) {
  Section section(table, std::move(name), problems);
  reader(section);
  for (const auto& [key, value] : table) {
    if (std::ranges::find(section.known_, key.str()) != section.known_.end()) continue;
    const std::string known = fmt::format("{}", fmt::join(section.known_, ", "));
    problems.push_back(
        {key.source().begin.line,
         section.name_.empty()
             ? bilingual("{} is not a setting; the sections are: {}", "没有 {} 这一设置项；可用的小节有：{}",
                         key.str(), known)
             : bilingual("{} is not a setting; {} takes: {}", "没有 {} 这一设置项；{} 中可填写：{}",
                         section.full_name(key), section.name_, known)});
  }
}

void Section::section(std::string_view key, const Reader& reader) {
  const Text expected =
      bilingual("a section, [{}], or keys in {{ }}", "小节 [{}]，或写在 {{ }} 中的设置项", full_name(key));
  if (const auto* node = find(key, expected, &toml::node::is_table))
    read(*node->as_table(), full_name(key), problems_, reader);
}

void Section::list_of_sections(std::string_view key, const Reader& reader) {
  const auto* list =
      find(key, bilingual("a list like [{{ ... }}, {{ ... }}]", "形如 [{{ ... }}, {{ ... }}] 的列表"),
           [](const toml::node& node) {
             return node.is_array() && all_pass(node, std::mem_fn(&toml::node::is_table));
           });
  if (list == nullptr) return;
  for (const toml::node& item : *list->as_array()) read(*item.as_table(), full_name(key), problems_, reader);
}

Text Section::text_in(const toml::node& node, std::string_view key) {
  if (const auto* words = node.as_string()) return verbatim(words->get());
  if (node.is_date()) return as_typed(node);
  const Text expected = bilingual("text in quotes", "加引号的文字");
  if (!node.is_table()) {
    refuse(key, expected);
    return {};
  }
  read(*node.as_table(), full_name(key), problems_, [&](Section& languages) {
    for (const char* language : {"zh", "en"}) languages.find(language, expected, &toml::node::is_string);
  });
  const auto zh = node.at_path("zh").value<std::string>(), en = node.at_path("en").value<std::string>();
  return {en.value_or(zh.value_or("")), zh.value_or(en.value_or(""))};
}

Text Section::text(std::string_view key) {
  const toml::node* node = find(key);
  return node != nullptr ? text_in(*node, key) : Text{};
}

std::vector<Text> Section::texts(std::string_view key) {
  const toml::array* list = table_[key].as_array();
  std::vector<Text> texts = list != nullptr && find(key) != nullptr
                                ? mapped(*list, [&](const toml::node& item) { return text_in(item, key); })
                                : std::vector{text(key)};
  std::erase(texts, Text{});
  return texts;
}

std::string Section::file_name(std::string_view key) {
  find(key, bilingual("a file's name in quotes", "加引号的文件名"), &toml::node::is_string);
  return table_[key].value_or("");
}

std::vector<std::string> Section::file_names(std::string_view key) {
  std::vector<std::string> names;
  const auto take = [&](const toml::node& item) {
    names.emplace_back(item.value_or(""));
    return item.is_string();
  };
  find(key, bilingual(R"(a list of files, like ["cma.png"])", R"(形如 ["cma.png"] 的文件名列表)"),
       [&](const toml::node& node) { return node.is_array() && all_pass(node, take); });
  std::erase(names, "");
  return names;
}

std::vector<std::string> Section::digests(std::string_view key) {
  std::vector<std::string> digests;
  const auto take = [&](const toml::node& item) {
    const std::string& digest = digests.emplace_back(tables::folded(item.value_or(std::string_view())));
    return digest.size() == 64 && digest.find_first_not_of("0123456789abcdef") == std::string::npos;
  };
  find(key,
       bilingual("a list of SHA-256 digests in quotes, as `iriseval probe` prints them",
                 "加引号的 SHA-256 杂凑值的列表（`iriseval probe` 会给出）"),
       [&](const toml::node& node) { return all_pass(node, take); });
  return digests;
}

std::optional<Text> Section::attestation(const std::string& key) {
  const toml::node_view given = table_[key];
  const bool has_words = given.is_string() || given.is_table() || given.is_date();
  find(key,
       bilingual(
           "true or false, without quotes. If the lab vouches for it, write these two lines in its place:\n"
           "    {0} = true\n    {0}_grounds = {1}\n  If not, write:\n    {0} = false",
           "true 或 false（不加引号）。实验室确认符合的，请将该行改为以下两行：\n"
           "    {0} = true\n    {0}_grounds = {1}\n  否则改为：\n    {0} = false",
           key, has_words ? as_toml(*given.node()) : "\"\""),
       &toml::node::is_boolean);
  const Text grounds = text(key + "_grounds");
  return given.value_or(false) ? std::optional(grounds) : std::nullopt;
}

FailedValues Section::failed_values(std::string_view key) {
  FailedValues failed;
  std::set<float> values;
  const auto take = [&](const toml::node& item) {
    if (item.value_or(std::string_view()) == FailedValues::kNone) return failed.no_others = true;
    const auto value = static_cast<float>(item.is_integer() ? static_cast<double>(item.as_integer()->get())
                                                            : item.value_or(HUGE_VAL));
    if (std::isfinite(value)) values.insert(value);
    return item.is_number() && std::isfinite(value);
  };
  find(key,
       bilingual("a score such as -1, \"none\", or a list of those",
                 "一个分数（如 -1）、\"none\"，或由它们组成的列表"),
       [&](const toml::node& node) { return all_pass(node, take); });
  failed.values.assign(values.begin(), values.end());
  return failed;
}

bool Section::flag(std::string_view key) {
  find(key, bilingual("true or false, without quotes", "true 或 false（不加引号）"), &toml::node::is_boolean);
  return table_[key].value_or(false);
}

std::optional<double> Section::number(std::string_view key) {
  return number_between(key, -kLargest, kLargest, bilingual("a number, without quotes", "数字（不加引号）"));
}

std::optional<double> Section::positive(std::string_view key) {
  return number_between(key, std::numeric_limits<double>::min(), kLargest,
                        bilingual("a number above 0, without quotes", "大于 0 的数字（不加引号）"));
}

std::vector<double> Section::falling_numbers(std::string_view key) {
  std::vector<double> numbers;
  const auto take = [&](const toml::node& item) {
    const double most = numbers.empty() ? 1e9 : numbers.back();
    numbers.push_back(item.is_number() ? item.value_or(-1.0) : -1);
    return numbers.back() >= 0 && numbers.back() <= most;
  };
  find(key,
       bilingual("a list of numbers from high to low, like [100, 80, 60]",
                 "从高到低排列的数字列表，如 [100, 80, 60]"),
       [&](const toml::node& node) { return node.is_array() && all_pass(node, take); });
  return numbers;
}

std::optional<double> Section::percentage(std::string_view key) {
  const auto percent = number_between(
      key, 0, 100, bilingual("a number from 0 to 100, without quotes or %", "0～100 的数字（不加引号和 %）"));
  return percent ? std::optional(fraction_of(*percent)) : std::nullopt;
}

std::optional<unsigned> Section::whole_number(std::string_view key, unsigned most) {
  const auto* number =
      find(key, bilingual("a whole number from 0 to {}", "0～{} 的整数", most),
           [&](const toml::node& node) { return node.is_integer() && node.value_or(UINT_MAX) <= most; });
  return number != nullptr ? number->value<unsigned>() : std::nullopt;
}

std::optional<std::size_t> Section::choice(std::string_view key, const std::vector<std::string_view>& words) {
  const auto found = std::ranges::find(words, table_[key].value_or(std::string_view()));
  find(key,
       bilingual("\"{0}\"", "\"{1}\"", fmt::format("{}", fmt::join(words, "\" or \"")),
                 fmt::format("{}", fmt::join(words, "\" 或 \""))),
       [&](const toml::node& /*node*/) { return found != words.end(); });
  return found != words.end() ? std::optional<std::size_t>(found - words.begin()) : std::nullopt;
}

std::vector<std::string_view> Section::keys() const {
  return mapped(table_, [](const auto& entry) { return entry.first.str(); });
}

void Section::complain(const Text& cause) {
  problems_.push_back({table_.source().begin.line, verbatim(name_ + " ") + cause});
}

const toml::node* Section::find(std::string_view key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.emplace_back(key);
  return table_.get(key);
}

const toml::node* Section::find(std::string_view key, const Text& expected, const Test& passes) {
  const toml::node* node = find(key);
  if (node == nullptr || passes(*node)) return node;
  refuse(key, expected);
  return nullptr;
}

std::optional<double> Section::number_between(std::string_view key, double least, double most,
                                              const Text& expected) {
  const auto value = table_[key].is_number() ? table_[key].value<double>() : std::nullopt;
  const bool within = value && *value >= least && *value <= most;
  return find(key, expected, [&](const toml::node& /*node*/) { return within; }) != nullptr ? value
                                                                                            : std::nullopt;
}

void Section::refuse(std::string_view key, const Text& expected) {
  const toml::node& node = *table_.get(key);
  problems_.push_back({node.source().begin.line, bilingual("{} is {}, but must be {}", "{} 现为 {}，应为 {}",
                                                           full_name(key), as_typed(node), expected)});
}

std::string Section::full_name(std::string_view key) const {
  return name_.empty() ? std::string(key) : fmt::format("{}.{}", name_, key);
}

}  // namespace iriseval::settings
