#include "workbench/frame/visit.hpp"

#include <algorithm>
#include <charconv>

#include "tables/spelling.hpp"

namespace iriseval::workbench {

std::vector<std::string> Visit::values(std::string_view name) const {
  std::vector<std::string> found;
  const auto [first, end] = (request.form.contains(name) ? request.form : request.query).equal_range(name);
  for (auto entry = first; entry != end; ++entry) {
    std::string text(tables::trimmed(entry->second));
    std::erase(text, '\r');
    if (!text.empty()) found.push_back(std::move(text));
  }
  return found;
}

std::string Visit::value(std::string_view name) const {
  const std::vector<std::string> all = values(name);
  return all.empty() ? "" : all.back();
}

std::string Visit::required(const std::string& name) const {
  std::string text = value(name);
  if (text.empty()) throw InputError(name, bilingual("This is needed.", "此项必填。"));
  return text;
}

std::optional<std::uint32_t> Visit::whole_number(const std::string& name, std::uint32_t least) const {
  const std::string text = tables::folded(value(name));
  if (text.empty()) return std::nullopt;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= least) return number;
  throw InputError(name, bilingual("Give a whole number, {} or more.", "请填写不小于 {} 的整数。", least));
}

std::string Visit::here(const Parameters& changes) const {
  Parameters all(request.query.begin(), request.query.end());
  for (const auto& [name, value] : changes) {
    std::erase_if(all, [&](const auto& parameter) { return parameter.first == name; });
    if (!value.empty()) all.emplace_back(name, value);
  }
  return address(request.path, all);
}

}  // namespace iriseval::workbench
