#include "workbench/frame/html.hpp"

#include <cctype>

namespace iriseval::workbench {
namespace {

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", int{letter});
    }
  }
  return markup;
}

}  // namespace

Html::Html(const Text& text) : markup_{escaped(text.en), escaped(text.zh)} {}

Html::Html(std::string_view text) : markup_(verbatim(escaped(text))) {}

Html::Html(Markup markup, std::initializer_list<Html> arguments) {
  std::string_view rest = markup.text;
  for (const Html& argument : arguments) {
    const std::size_t gap = rest.find("{}");
    if (gap == std::string_view::npos) throw std::logic_error("too many arguments for " + std::string(rest));
    markup_ += verbatim(std::string(rest.substr(0, gap)));
    markup_ += argument.markup_;
    rest.remove_prefix(gap + 2);
  }
  if (rest.find("{}") != std::string_view::npos)
    throw std::logic_error("too few arguments for " + std::string(rest));
  markup_ += verbatim(std::string(rest));
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '.' || letter == '_' || letter == '~') {
      encoded += static_cast<char>(letter);
    } else {
      encoded += fmt::format("%{:02X}", letter);
    }
  }
  return encoded;
}

std::string address(std::string_view path, const Parameters& parameters) {
  std::string whole(path);
  for (const auto& [name, value] : parameters) {
    whole += whole.find('?') == std::string::npos ? '?' : '&';
    whole += percent_encoded(name) + '=' + percent_encoded(value);
  }
  return whole;
}

}  // namespace iriseval::workbench
