#include "settings/option_sets.hpp"

#include "base/error.hpp"
#include "settings/reading.hpp"
#include "settings/syntax.hpp"

namespace iriseval::settings {

std::vector<OptionSet> read_option_sets(const fs::path& file) {
  std::vector<OptionSet> sets;
  if (!fs::exists(file)) return sets;
  const auto place_of = [&](const toml::node& node) {
    return fmt::format("{}:{}", file.string(), node.source().begin.line);
  };
  for (const auto& [name, section] : parse(text_of(file), file)) {
    if (!section.is_table()) {
      throw InputError(place_of(section),
                       bilingual("{} must stand under a name in brackets, such as [windows]",
                                 "{} 须写在方括号中的名称（如 [windows]）之下", name.str()));
    }
    OptionSet& set = sets.emplace_back(OptionSet{std::string(name.str()), {}});
    for (const auto& [key, given] : *section.as_table()) {
      for (const toml::node& value : given.is_array() ? *given.as_array() : toml::array{given}) {
        if (value.is_boolean() && !value.as_boolean()->get()) continue;
        const std::string text =
            value.is_number() ? fmt::to_string(value.value_or(0.0)) : value.value_or(std::string());
        set.options.push_back({fmt::format("--{}", key.str()), text, place_of(given)});
        if (text.empty() && !value.is_boolean())
          throw InputError(place_of(given), bilingual("{} has no value", "{} 没有取值", key.str()));
      }
    }
  }
  return sets;
}

}  // namespace iriseval::settings
