#include "settings/editor.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "base/error.hpp"
#include "settings/pictures.hpp"
#include "settings/reading.hpp"
#include "settings/schema.hpp"
#include "settings/syntax.hpp"
#include "tables/spelling.hpp"

namespace iriseval::settings {

struct Editor::Table : toml::table {
  explicit Table(toml::table keys) : toml::table(std::move(keys)) {}
};

namespace {

struct Key {
  explicit Key(std::string_view whole) {
    for (std::string* part : {&section, &name}) {
      *part = whole.substr(0, whole.find('.'));
      whole.remove_prefix(std::min(part->size() + 1, whole.size()));
    }
    item = whole;
  }
  bool is_by_far() const { return name.ends_with("_at_far"); }
  // What an item of such a list holds beside its FAR.
  const char* far_partner() const { return section == "ranking" ? "weight" : "frr_percent"; }

  std::string section, name, item;
};

// Of a text in two languages, the Chinese.
std::string as_field(const toml::node* node) {
  if (node == nullptr) return "";
  if (const auto* languages = node->as_table())
    return as_field(languages->get(languages->contains("zh") ? "zh" : "en"));
  if (const auto* list = node->as_array()) {
    std::vector<std::string> lines;
    for (const toml::node& item : *list) lines.push_back(as_field(&item));
    return fmt::to_string(fmt::join(lines, "\n"));
  }
  if (const auto* date = node->as_date()) return (std::ostringstream() << *date).str();
  if (const auto* flag = node->as_boolean()) return flag->get() ? "true" : "";
  if (!node->is_number()) return node->value_or(std::string());
  std::array<char, 400> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), node->value_or(0.0), std::chars_format::fixed).ptr};
}

// What is no number stays a text, for the schema to refuse in its own words.
void append_number(toml::array& list, const std::string& typed, const Key& key) {
  std::string word = tables::folded(typed);
  if (word.ends_with('%') && (key.name.ends_with("_percent") || key.is_by_far())) word.pop_back();
  const auto read = [&](auto number) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const bool whole = error == std::errc() && end == word.data() + word.size();
    if (whole) list.push_back(number);
    return whole;
  };
  if (!read(std::int64_t{}) && !read(double{})) list.push_back(word);
}

// Its one item is the value.
toml::array value_from(std::string typed, Holds holds, const Key& key) {
  toml::array value;
  if (holds == Holds::text) value.push_back(typed);
  if (holds == Holds::flag) value.push_back(!typed.empty());
  if (holds == Holds::number && !typed.empty()) append_number(value, typed, key);
  if (holds == Holds::texts || (holds == Holds::numbers && !typed.empty())) {
    toml::array list;
    if (holds == Holds::numbers)
      std::ranges::replace_if(
          typed, [](char c) { return c == ' ' || c == ','; }, '\n');
    std::istringstream lines(typed);
    for (std::string line; std::getline(lines, line);) {
      line = tables::trimmed(line);
      if (!line.empty()) holds == Holds::texts ? list.push_back(line) : append_number(list, line, key);
    }
    value.push_back(std::move(list));
  }
  return value;
}

template <typename Container>
Container& made(toml::table& table, const std::string& name) {
  return *table.emplace<Container>(name).first->second.template as<Container>();
}

void put(toml::table& section, const Key& key, const toml::array& value) {
  if (key.is_by_far()) {
    auto& list = made<toml::array>(section, key.name);
    auto place = std::find_if(list.begin(), list.end(), [&](const toml::node& item) {
      return as_field(item.as_table()->get("far_percent")) == key.item;
    });
    if (place != list.end()) place = list.erase(place);
    if (!value.empty())
      list.insert(place, toml::table{{"far_percent", std::stod(key.item)}, {key.far_partner(), value[0]}});
    return;
  }
  toml::table& holder = key.item.empty() ? section : made<toml::table>(section, key.name);
  const std::string& name = key.item.empty() ? key.name : key.item;
  holder.erase(name);
  if (!value.empty()) holder.insert(name, value[0]);
}

}  // namespace

Editor::Editor(const fs::path& file)
    : file_(file),
      table_(std::make_shared<Table>(fs::exists(file) ? parse(text_of(file), file) : toml::table())) {
  read_table(*table_, file);
}

Editor Editor::of_text(const std::string& toml) {
  Editor editor;
  editor.table_ = std::make_shared<Table>(toml::parse(toml));
  return editor;
}

std::string Editor::get(std::string_view whole_key) const {
  const Key key(whole_key);
  const auto node = (*table_)[key.section][key.name];
  if (key.item.empty()) return as_field(node.node());
  if (!node.is_array()) return as_field(node[key.item].node());
  for (const toml::node& item : *node.as_array()) {
    const toml::node_view entry(item);
    if (as_field(entry["far_percent"].node()) == key.item) return as_field(entry[key.far_partner()].node());
  }
  return "";
}

std::vector<std::string> Editor::items(std::string_view whole_key) const {
  const Key key(whole_key);
  const auto node = (*table_)[key.section][key.name];
  std::vector<std::string> found;
  if (node.is_table()) {
    for (const auto& [name, value] : *node.as_table()) found.emplace_back(name.str());
  } else if (node.is_array()) {
    for (const toml::node& item : *node.as_array())
      found.push_back(as_field(toml::node_view(item)["far_percent"].node()));
  }
  return found;
}

void Editor::set(const std::string& whole_key, Holds holds, const std::string& typed) {
  if (printable(typed) != typed)
    throw InputError(whole_key, bilingual("This holds a character that is no text.", "含有无法显示的字符。"));
  Key key(whole_key);
  toml::array value = value_from(typed, holds, key);
  if (holds == Holds::text) {
    const std::string plain = key.section + "." + key.name;
    const std::string english = key.item.empty() ? get(plain + ".en") : typed;
    const std::string chinese = key.item.empty() ? typed : get(plain);
    value = english.empty() || chinese.empty() ? toml::array{chinese + english}
                                               : toml::array{toml::table{{"zh", chinese}, {"en", english}}};
    key.item.clear();
  }
  Table changed = *table_;
  auto& section = made<toml::table>(changed, key.section);
  put(section, key, value);
  section.is_inline(section.empty());

  std::vector<Problem> problems;
  Section::read(changed, "", problems, read_keys);
  if (!problems.empty()) throw InputError(whole_key, problems.front().cause);
  try {
    toml::table alone{{key.section, toml::table()}};
    if (key.item.empty()) put(made<toml::table>(alone, key.section), key, value);
    take_in_pictures(alone, file_);
  } catch (const InputError& error) {
    throw InputError(whole_key, error.text());
  }
  table_ = std::make_shared<Table>(std::move(changed));
}

std::string Editor::text(std::span<const std::string_view> sections) const {
  if (sections.empty()) return formatted(*table_);
  toml::table some;
  for (const std::string_view name : sections) {
    if (table_->contains(name)) some.insert(name, *table_->get(name));
  }
  // Which lets it be as large as the lab's pictures make it.
  return fmt::format("{}\n{}", kKeptHeading, formatted(some));
}

fs::path Editor::save() const {
  fs::path copy;
  if (fs::exists(file_) && text_of(file_) != Editor(file_).text()) {
    for (int number = 1; copy.empty() || fs::exists(copy); ++number)
      copy = fs::path(file_).replace_extension(fmt::format(".old-{}.toml", number));
    fs::copy_file(file_, copy);
  }
  replace_file(file_, text());
  return copy;
}

}  // namespace iriseval::settings
