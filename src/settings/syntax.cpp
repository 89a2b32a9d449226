#include "settings/syntax.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "tables/spelling.hpp"

namespace iriseval::settings {
namespace {

constexpr int kDeepest = 8;  // settings need three levels
constexpr int kMostParts = 10'000;
constexpr std::size_t kLongestShownLine = 1000;  // the advice parses parts of it, unguarded

// The position of the last character of the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string three(3, quote);
  const bool multi_line = text.substr(at).starts_with(three);
  for (at += multi_line ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (!multi_line && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (multi_line && text.substr(at).starts_with(three)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

// With ASCII in place of full-width forms, which lie 0xFEE0 above it, and of wide and no-break spaces.
std::string narrowed(std::string_view text) {
  static const RE2 character(R"(([！-～])|([\x{3000}\x{A0}])|(\C))");
  std::string narrow;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string wide, blank, other; RE2::Consume(&rest, character, &wide, &blank, &other);) {
    if (!wide.empty()) other = static_cast<char>(((wide[1] & 3) << 6 | (wide[2] & 0x3F)) + 0x20);
    narrow += blank.empty() ? other : " ";
  }
  return narrow;
}

// Takes the next word, text in Chinese quotation marks or sign from `rest`, and gives it in TOML's spelling.
std::string take_token(re2::StringPiece& rest) {
  static const RE2 quoted_form(R"(“((?:[^“”\n]|“[^“”\n]*”)*)”|‘([^‘’\n]*)’|＂([^＂\n]*)＂|「([^」\n]*)」)");
  static const RE2 word(R"(([^\s\x{3000}\x{A0}"'#＃=＝,，.\[\]［］{}｛｝“”‘’＂]+))");
  static const RE2 key_end(R"([ \t\x{3000}\x{A0}]*[=＝])");
  static const RE2 bare_key(R"([\w-]+)");
  static const RE2 date(R"((\p{Nd}{4}) ?年 ?(\p{Nd}{1,2}) ?月 ?(\p{Nd}{1,2}) ?日)");
  static const RE2 sign_form(R"((?s)(＃[^\n]*|.|\C))");
  std::string token, single, wide, corner;
  if (RE2::Consume(&rest, quoted_form, &token, &single, &wide, &corner))
    return toml_string(token + single + wide + corner);
  if (std::string month, day; RE2::Consume(&rest, date, &token, &month, &day))
    return fmt::format("{}-{:0>2}-{:0>2}", narrowed(token), narrowed(month), narrowed(day));
  if (!RE2::Consume(&rest, word, &token)) {
    RE2::Consume(&rest, sign_form, &token);
    return token == "＂" ? token : narrowed(token);
  }
  // A device's name must stay as the manifest has it.
  if (re2::StringPiece after = rest; RE2::Consume(&after, key_end))
    return RE2::FullMatch(token, bare_key) ? token : toml_string(token);
  std::string narrow = narrowed(token);

  // Text that lacks its quotes is suggested to the user as it was typed.
  static const RE2 plain_value(R"([\w.+%-]+)");
  return RE2::FullMatch(narrow, plain_value) ? narrow : token;
}

// Every line keeps its number.
std::string as_standard_toml(std::string_view typed) {
  static const RE2 chinese_heading(R"([\[［]([\w -]*\p{Han}[\p{Han}\w -]*)[\]］])");
  std::string text;
  for (re2::StringPiece rest(typed.data(), typed.size()); !rest.empty();) {
    const std::string_view ahead(rest.data(), rest.size());
    if (std::string name;
        (text.empty() || text.back() == '\n') && RE2::Consume(&rest, chinese_heading, &name)) {
      text += "[" + toml_string(name) + "]";
    } else if (ahead[0] == '#' || ahead[0] == '"' || ahead[0] == '\'') {
      const auto kept = ahead.substr(0, ahead[0] == '#' ? ahead.find('\n') : end_of_string(ahead, 0) + 1);
      text += kept;
      rest.remove_prefix(kept.size());
    } else {
      text += take_token(rest);
    }
  }
  return text;
}

// Without its line end. Lines count from 1.
std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1; --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  text = text.substr(0, text.find('\n'));
  return text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0));
}

// toml++ recurses once for each part of a dotted key, and sets no limit, so this must come before it.
void require_shallow(std::string_view text, const fs::path& file) {
  int brackets = 0;
  int dots = 0;  // in this key or number
  int parts = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char sign = text[at];
    if (sign == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (sign == '"' || sign == '\'') at = end_of_string(text, at);
    if (sign == '[' || sign == '{') ++brackets;
    if (sign == ']' || sign == '}') --brackets;
    if (sign == '.') ++dots;
    if (sign == '=' || sign == ',' || sign == '\n') dots = 0;
    if (sign == '=' || sign == '.' || sign == '[' || sign == '{') ++parts;
    if (brackets <= kDeepest && dots <= kDeepest && parts <= kMostParts) continue;
    throw InputError(
        fmt::format("{}:{}", file.string(), std::ranges::count(text.substr(0, at), '\n') + 1),
        parts > kMostParts
            ? bilingual("has too many keys to be a settings file; `iriseval init` writes one",
                        "设置项过多，不是设置文件；可用 `iriseval init` 生成设置文件")
            : bilingual("too many dots or brackets for a setting; put text in quotes, as in key = \"text\"",
                        "点号或括号的层数过多；文字须加引号，如 key = \"文字\""));
  }
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < 0x20 ? fmt::format("\\u{:04X}", int{letter})
                                                        : std::string(1, letter);
  }
  return quoted + '"';
}

toml::table parse(std::string_view typed, const fs::path& file) {
  const std::string text = as_standard_toml(typed);
  require_shallow(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    const std::string_view line = line_of(text, number);
    const std::string place = fmt::format("{}:{}", file.string(), number);
    if (line.size() > kLongestShownLine) {
      throw InputError(place,
                       bilingual("this long line cannot be read; `iriseval init` writes a settings file",
                                 "无法识别该行，且该行过长；可用 `iriseval init` 生成设置文件"));
    }
    throw InputError(place, bilingual("this line cannot be read:\n    {}\n  {}",
                                      "无法识别该行：\n    {}\n  {}", tables::trimmed(line_of(typed, number)),
                                      syntax_advice({text.data(), line.data()}, line)));
  }
}

}  // namespace iriseval::settings
