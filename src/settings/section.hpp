#pragma once

#include <toml++/toml.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "settings/settings.hpp"

namespace iriseval::settings {

struct Problem {
  unsigned line = 0;
  Text cause;
};

// One table of a settings file. Each reading function gives an empty value if the key is absent, and adds a
// problem if the value is wrong. The keys that were asked for are the keys that exist.
class Section {
 public:
  using Reader = std::function<void(Section&)>;

  // Lets `reader` ask for its keys, then adds a problem for each other key in the table.
  static void read(const toml::table& table, std::string name, std::vector<Problem>& problems,
                   const Reader& reader);

  void section(std::string_view key, const Reader& reader);
  void list_of_sections(std::string_view key, const Reader& reader);

  Text text(std::string_view key);
  // A list of texts, or one.
  std::vector<Text> texts(std::string_view key);
  std::string file_name(std::string_view key);
  std::vector<std::string> file_names(std::string_view key);
  // A list of SHA-256 digests; in lower case.
  std::vector<std::string> digests(std::string_view key);
  // `key` is true or false; what is true gets the text of KEY_grounds.
  std::optional<Text> attestation(const std::string& key);
  FailedValues failed_values(std::string_view key);
  bool flag(std::string_view key);
  std::optional<double> number(std::string_view key);
  std::optional<double> positive(std::string_view key);
  // A list of numbers from 0 up, none above the one before.
  std::vector<double> falling_numbers(std::string_view key);
  // As a fraction.
  std::optional<double> percentage(std::string_view key);
  std::optional<unsigned> whole_number(std::string_view key, unsigned most);
  // The position of the value among `words`.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string_view>& words);

  bool has(std::string_view key) const { return table_.contains(key); }
  std::vector<std::string_view> keys() const;
  void complain(const Text& cause);

 private:
  Section(const toml::table& table, std::string name, std::vector<Problem>& problems)
      : table_(table), name_(std::move(name)), problems_(problems) {}

  using Test = std::function<bool(const toml::node&)>;
  const toml::node* find(std::string_view key);
  // Null if the key is absent, or if its value does not pass and is refused as not `expected`.
  const toml::node* find(std::string_view key, const Text& expected, const Test& passes);
  Text text_in(const toml::node& node, std::string_view key);
  std::optional<double> number_between(std::string_view key, double least, double most, const Text& expected);
  void refuse(std::string_view key, const Text& expected);
  std::string full_name(std::string_view key) const;

  const toml::table& table_;
  const std::string name_;
  std::vector<Problem>& problems_;
  std::vector<std::string> known_;
};

}  // namespace iriseval::settings
