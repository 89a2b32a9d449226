#include "settings/section.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <sstream>

#include "database/spelling.hpp"
#include "database/vocabulary.hpp"

namespace iriseval::settings {
namespace {

constexpr double largest = std::numeric_limits<double>::max();

std::string as_typed(const toml::node& node) {
  if (node.is_table()) return "a section";
  if (node.is_array()) return "a list";
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  std::ostringstream text;
  text << toml::node_view(node);
  return text.str();
}

// Moves the decimal point, since a division would round twice: 0.07% must equal 7 errors in 10,000.
double fraction_of(double percent) {
  std::array<char, 400> digits{};
  auto* end = std::to_chars(digits.begin(), digits.end(), percent, std::chars_format::fixed).ptr;
  const std::string shifted = std::string(digits.begin(), end) + "e-2";
  double fraction = 0;
  std::from_chars(shifted.data(), shifted.data() + shifted.size(), fraction);
  return fraction;
}

}  // namespace

void Section::read(const toml::table& table, std::string name, std::vector<Problem>& problems,
                   const Reader& reader) {
  Section section(table, std::move(name), problems);
  reader(section);
  for (const auto& [key, value] : table) {
    if (std::ranges::find(section.known_, key.str()) != section.known_.end()) continue;
    problems.push_back({key.source().begin.line,
                        fmt::format("{} is not a setting; {}: {}", section.full_name(key),
                                    section.name_.empty() ? "the sections are" : section.name_ + " takes",
                                    fmt::join(section.known_, ", "))});
  }
}

void Section::section(std::string_view key, const Reader& reader) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_table()) return refuse(key, fmt::format("a section, [{}], or keys in {{ }}", full_name(key)));
  read(*node->as_table(), full_name(key), problems_, reader);
}

void Section::list_of_sections(std::string_view key, const Reader& reader) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  const toml::array* list = node->as_array();
  if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
    return refuse(key, "a list like [{ ... }, { ... }]");
  }
  for (const toml::node& item : *list) read(*item.as_table(), full_name(key), problems_, reader);
}

void Section::text(std::string_view key, Text& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (const auto* words = node->as_string()) {
    target = {words->get(), words->get()};
  } else if (node->is_date()) {
    target = {as_typed(*node), as_typed(*node)};
  } else if (node->is_table()) {
    read(*node->as_table(), full_name(key), problems_, [&](Section& languages) {
      const auto in = [&](std::string_view language) {
        const toml::node* wording = languages.find(language);
        if (wording != nullptr && !wording->is_string()) languages.refuse(language, "text in quotes");
        return wording == nullptr ? std::nullopt : wording->value<std::string>();
      };
      const auto zh = in("zh");
      const auto en = in("en");
      target = {en.value_or(zh.value_or("")), zh.value_or(en.value_or(""))};
    });
  } else {
    refuse(key, "text in quotes");
  }
}

void Section::attestation(std::string_view key, std::optional<Text>& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (const auto* vouched = node->as_boolean()) {
    target = vouched->get() ? std::optional(Text{}) : std::nullopt;
    return;
  }
  Text grounds;
  text(key, grounds);
  const auto denies = [](const std::string& words) {
    return database::meaning_of<bool>(words) == false || database::is_placeholder(words);
  };
  const bool vouches =
      !denies(grounds.en) && !denies(grounds.zh) && !database::trimmed(grounds.en + grounds.zh).empty();
  target = vouches ? std::optional(grounds) : std::nullopt;
}

void Section::flag(std::string_view key, bool& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_boolean()) return refuse(key, "true or false, without quotes");
  target = node->as_boolean()->get();
}

void Section::number(std::string_view key, std::optional<double>& target) {
  if (const auto value = number_between(key, -largest, largest, "a number, without quotes")) target = value;
}

void Section::positive(std::string_view key, std::optional<double>& target) {
  if (const auto value = number_between(key, std::numeric_limits<double>::min(), largest,
                                        "a number above 0, without quotes")) {
    target = value;
  }
}

void Section::percentage(std::string_view key, std::optional<double>& fraction) {
  if (const auto percent = number_between(key, 0, 100, "a number from 0 to 100, without quotes or %")) {
    fraction = fraction_of(*percent);
  }
}

std::optional<unsigned> Section::whole_number(std::string_view key, unsigned most) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto value = node->value_exact<std::int64_t>();
  if (value && *value >= 0 && *value <= most) return static_cast<unsigned>(*value);
  refuse(key, fmt::format("a whole number from 0 to {}", most));
  return std::nullopt;
}

std::optional<std::size_t> Section::choice(std::string_view key, const std::vector<std::string_view>& words) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto found = std::ranges::find(words, node->value_or(std::string_view()));
  if (found != words.end()) return found - words.begin();
  refuse(key, fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
  return std::nullopt;
}

std::vector<std::string_view> Section::keys() const {
  std::vector<std::string_view> keys;
  for (const auto& [key, value] : table_) keys.push_back(key.str());
  return keys;
}

void Section::complain(std::string_view cause) {
  problems_.push_back({table_.source().begin.line, fmt::format("{} {}", name_, cause)});
}

const toml::node* Section::find(std::string_view key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.push_back(key);
  return table_.get(key);
}

std::optional<double> Section::number_between(std::string_view key, double least, double most,
                                              std::string_view expected) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto value = node->is_number() ? node->value<double>() : std::nullopt;
  if (value && *value >= least && *value <= most) return value;
  refuse(key, expected);
  return std::nullopt;
}

void Section::refuse(std::string_view key, std::string_view expected) {
  const toml::node& node = *table_.get(key);
  problems_.push_back({node.source().begin.line,
                       fmt::format("{} is {}, but must be {}", full_name(key), as_typed(node), expected)});
}

std::string Section::full_name(std::string_view key) const {
  return name_.empty() ? std::string(key) : fmt::format("{}.{}", name_, key);
}

}  // namespace iriseval::settings
