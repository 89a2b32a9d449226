#include "settings/settings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "settings/pictures.hpp"
#include "settings/reading.hpp"
#include "settings/syntax.hpp"
#include "tables/spelling.hpp"

namespace iriseval::settings {
namespace {

// Sections are joined key by key. Below them only the devices are: any other value is replaced whole, as is
// a section written `= {}`.
void lay_over(toml::table& base, const toml::table& layer, bool join_tables) {
  for (const auto& [key, value] : layer) {
    toml::table* below = base.get_as<toml::table>(key);
    const toml::table* above = value.as_table();
    if (below != nullptr && above != nullptr && join_tables && !(above->empty() && above->is_inline())) {
      lay_over(*below, *above, key == "codes");
    } else {
      base.insert_or_assign(key, value);
    }
  }
}

toml::table read_files(std::span<const fs::path> files) {
  toml::table all;
  for (const fs::path& path : files) {
    toml::table file = parse(text_of(path), path);
    read_table(file, path);  // while each value still knows its line
    take_in_pictures(file, path);
    if (toml::array* shims = file["shim"]["files"].as_array()) {
      for (toml::node& node : *shims) {
        std::string& name = node.as_string()->get();
        std::ranges::replace(name, '\\', '/');
        if (!name.empty()) name = absolute_name(path.parent_path() / name);
      }
    }
    lay_over(all, file, true);
  }
  return all;
}

Settings settings_from(const toml::table& table) {
  Settings settings = read_table(table, "settings");
  settings.toml = fmt::format("{}\n{}", kKeptHeading, formatted(table));
  return settings;
}

// 0.1.1 took any text for an attestation, unless it was blank or one of the words for "no" or "unknown".
void upgrade_attestations(toml::table& attestations) {
  const auto denies = [](const std::string& words) {
    return tables::is_among(tables::folded(words, "_-*.:"), "no n false 0 否") ||
           tables::is_among(tables::folded(words),
                            "n/a nan null none unknown ? - -- / — 无 未知 不详 "
                            "#n/a #ref! #value! #name? #div/0! #num! #null!");
  };
  for (const std::string key : {"devices", "image_quality", "shim"}) {
    const toml::node_view given = attestations[key];
    if (!given.is_string() && !given.is_table() && !given.is_date()) continue;
    const std::string en = given["en"].value_or(given["zh"].value_or(given.value_or(std::string())));
    const std::string zh = given["zh"].value_or(en);
    const bool vouches = given.is_date() || (!denies(en) && !denies(zh) && !tables::trimmed(en + zh).empty());
    attestations.insert_or_assign(key + "_grounds", *given.node());
    attestations.insert_or_assign(key, vouches);
  }
}

toml::array failed_values_from(const std::vector<std::string>& typed) {
  toml::array values;
  for (const std::string& word : typed) {
    const double value = tables::number_in(word).value_or(NAN);
    if (word == FailedValues::kNone) {
      values.push_back(word);
    } else if (std::isfinite(static_cast<float>(value))) {
      values.push_back(value);
    } else {
      throw InputError("--failed-value", bilingual("{} is no score; give a number such as -1, or none",
                                                   "{} 不是分数；请给出一个数（如 -1）或 none", word));
    }
  }
  return values;
}

}  // namespace

std::uint8_t Codes::device(std::string_view name) const {
  auto found = devices.find(name);
  if (found == devices.end()) {
    found = std::ranges::find_if(
        devices, [&](const auto& entry) { return tables::folded(entry.first) == tables::folded(name); });
  }
  return found == devices.end() ? kUnknown : found->second;
}

Settings load_kept(const fs::path& file) {
  const std::string text = text_of(file);
  toml::table table = parse(text, file);
  auto* attestations = table.get_as<toml::table>("attestations");
  if (attestations != nullptr && text.find(kKeptHeading) == std::string::npos)
    upgrade_attestations(*attestations);
  read_table(table, file);  // while each value still knows its line
  return settings_from(table);
}

Settings load(std::span<const fs::path> files) { return settings_from(read_files(files)); }

Settings revise(const Settings& kept, std::span<const fs::path> files, const Choices& choices) {
  toml::table all = toml::parse(kept.toml);
  const toml::table given = read_files(files);
  if (given.contains("attestations")) all.erase("attestations");
  const toml::table earlier = all;
  // A job's form has these two headings even where nothing is filled in, and must not undo a fail.
  for (const char* section : {"limits", "measurement"}) {
    const auto* keys = given.get_as<toml::table>(section);
    // Nor must naming the source of the limits.
    if (keys != nullptr && keys->size() > (keys->contains("source") ? 1 : 0)) all.erase(section);
  }
  lay_over(all, given, true);
  const auto choose = [&](const char* section, const char* key, const auto& value) {
    if (value) lay_over(all, toml::table{{section, toml::table{{key, *value}}}}, true);
  };
  if (!all["measurement"]["failed_value"])
    choose("measurement", "failed_value", earlier["measurement"]["failed_value"].node());
  if (!choices.failed_values.empty())
    choose("measurement", "failed_value", std::optional(failed_values_from(choices.failed_values)));
  if (!std::isfinite(choices.threshold.value_or(0)))
    throw InputError("--threshold", bilingual("must be a finite number", "须为有限的数"));
  choose("measurement", "threshold", choices.threshold);
  choose("annex", "demographics", choices.demographics);
  choose("annex", "identification", choices.identification);
  return settings_from(all);
}

Settings for_another_vendor(const Settings& kept) {
  toml::table all = toml::parse(kept.toml);
  for (const char* section : {"client", "item", "report", "measurement"}) all.erase(section);
  if (auto* codes = all.get_as<toml::table>("codes")) {
    codes->erase("algorithm_version");
    codes->erase("owner");
  }
  if (auto* attestations = all.get_as<toml::table>("attestations");
      attestations != nullptr && kept.attested.shim_sha256.empty()) {
    attestations->erase("shim");
    attestations->erase("shim_grounds");
  }
  return settings_from(all);
}

}  // namespace iriseval::settings
