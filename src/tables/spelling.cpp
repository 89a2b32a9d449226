#include "tables/spelling.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "tables/encoding.hpp"

namespace iriseval::tables {
namespace {

const utf8proc_uint8_t* as_units(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool continues_character(char c) { return (c & 0xC0) == 0x80; }

// The length in bytes of the first character if it shows nothing, else 0.
std::size_t blank_length(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return is_ascii_space(text[0]) ? 1 : 0;
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(as_units(text), std::ssize(text), &character);
  if (length < 0) return 0;
  const auto category = utf8proc_category(character);
  const bool blank = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                     category == UTF8PROC_CATEGORY_ZP || category == UTF8PROC_CATEGORY_CF;
  return blank ? length : 0;
}

std::string normalised(std::string_view text, int options) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map(as_units(text), std::ssize(text), &result,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return length < 0 ? std::string(text) : std::string(result, result + length);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = blank_length(text);
    if (length == 0) break;
    text.remove_prefix(length);
  }
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && continues_character(text[last])) --last;
    if (blank_length(text.substr(last)) == 0) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string composed(std::string_view text) { return normalised(text, UTF8PROC_STABLE); }

std::string folded(std::string_view text, std::string_view signs) {
  std::string key = normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::erase_if(key, [&](char c) { return is_ascii_space(c) || signs.find(c) != std::string_view::npos; });
  for (char& c : key) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return key;
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::string in_quotes(std::string_view text) {
  std::size_t end = 200;
  if (text.size() <= end) return fmt::format("\"{}\"", text);
  while (end > 0 && continues_character(text[end])) --end;
  return fmt::format("\"{}...\"", text.substr(0, end));
}

}  // namespace iriseval::tables
