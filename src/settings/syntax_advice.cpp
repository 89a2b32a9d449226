#include <re2/re2.h>

#include "settings/syntax.hpp"
#include "tables/spelling.hpp"

namespace iriseval::settings {
namespace {

bool is_toml(std::string_view text) {
  try {
    static_cast<void>(toml::parse(text));
    return true;
  } catch (const toml::parse_error&) {
    return false;
  }
}

Text type_this(const std::string& key, const std::string& value) {
  return bilingual("Type instead:\n    {} = {}", "请改为：\n    {} = {}", key, value);
}

Text value_advice(const std::string& key, std::string value) {
  static const RE2 remark(R"(\s+#.*)");
  static const RE2 date_form(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))");
  static const RE2 quotes(R"(^["'“”‘’]|["'“”‘’]$)");
  if (is_toml("key = " + value)) return type_this(key, value);
  RE2::Replace(&value, remark, "");
  if (value.empty() || value.starts_with('#')) {
    return bilingual("The value is missing. Type it after the =, or put # at the start of the line.",
                     "等号后没有填写内容。请补填，或在行首加 # 停用该行。");
  }
  if (value.starts_with('[') || value.starts_with('{')) {
    return bilingual(
        "Close every bracket, put a comma between items and text in quotes, as in [-1, \"none\"] or "
        "{{ zh = \"…\", en = \"…\" }}.",
        "括号须成对，各项之间加逗号，文字加引号，如 [-1, \"none\"] 或 {{ zh = \"…\", en = \"…\" }}。");
  }
  const std::string word = tables::folded(value);
  if (word == "true" || word == "是") return type_this(key, "true");
  if (word == "false" || word == "否") return type_this(key, "false");
  if (int year = 0, month = 0, day = 0; RE2::FullMatch(value, date_form, &year, &month, &day)) {
    const std::string date = fmt::format("{:04}-{:02}-{:02}", year, month, day);
    return is_toml("key = " + date)
               ? type_this(key, date)
               : bilingual("There is no such date. Type year, month and day, as in 2026-12-20.",
                           "没有这个日期。请按年、月、日填写，如 2026-12-20。");
  }
  static const RE2 number_with_unit(R"((-?\d+(?:\.\d+)?) *%)");
  if (std::string number; key.ends_with("_percent") && RE2::FullMatch(value, number_with_unit, &number))
    return type_this(key, number);
  const bool may_be_number = std::string_view("0123456789.-").find(value[0]) != std::string_view::npos;
  RE2::GlobalReplace(&value, quotes, "");
  if (!may_be_number) return type_this(key, toml_string(value));
  return bilingual("A number has a decimal point and no unit, as in 0.5. If this is text, type:\n    {} = {}",
                   "数字不带单位，小数点用“.”，如 0.5。如果这是文字，请改为：\n    {} = {}", key,
                   toml_string(value));
}

}  // namespace

Text syntax_advice(std::string_view before, std::string_view line) {
  static const RE2 setting(R"(([^=]*[^=\s])\s*=\s*(.*))");
  static const RE2 setting_with_colon(R"(([\w.]+)\s*[:：]\s*(.*))");
  if (!is_toml(before)) {
    return bilingual(
        "A list or text that starts on an earlier line is not closed. Put a comma between its items, and end "
        "it with ] or its closing quotes.",
        "前面某行开始的列表或文字没有结束。请在各项之间加逗号，并在末尾补上 ] 或引号。");
  }
  const std::string text(tables::trimmed(line));
  if (is_toml(line)) {
    return bilingual("This is given earlier in the file too. Keep one, and delete the other.",
                     "文件前面已有同名的小节或设置项。请只保留一处。");
  }
  if (text.starts_with('[') || text.starts_with("【")) {
    return bilingual("A section's name stands alone on its line, in brackets, as in [lab].",
                     "小节名须写在方括号中，单独占一行，如 [lab]。");
  }
  std::string key, value;
  if (text.starts_with('#') || is_toml(text)) {
    return bilingual("The line holds an invisible character. Delete the line, and type it again.",
                     "该行含有不可见的字符。请删除该行后重新输入。");
  }
  if (!RE2::FullMatch(text, setting, &key, &value) &&
      !RE2::FullMatch(text, setting_with_colon, &key, &value)) {
    return bilingual(
        "A setting reads key = \"text\" or key = 0.5. If this line is a remark, put # at its start.",
        "设置项应写成 key = \"文字\" 或 key = 0.5。如果该行是说明文字，请在行首加 #。");
  }
  if (!is_toml(key + " = 0")) {
    std::erase(key, '"');
    key = toml_string(key);
  }
  return value_advice(key, value);
}

}  // namespace iriseval::settings
