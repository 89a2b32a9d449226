#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace iriseval::workbench {

// Only a literal of ours can be markup. Each {} in it takes the next argument, and stands between tags or
// within an attribute's quotes.
struct Markup {
  consteval Markup(const char* literal) : text(literal) {}
  std::string_view text;
};

// A piece of a page in both languages. Whatever it is made from stays text.
class Html {
 public:
  Html() = default;
  Html(const Text& text);
  Html(const Phrase& phrase) : Html(phrase()) {}
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  template <std::integral Number>
  Html(Number number) : Html(std::to_string(number)) {}
  Html(Markup markup, std::initializer_list<Html> arguments);

  const std::string& in(Language language) const { return markup_.in(language); }
  bool empty() const { return markup_.en.empty() && markup_.zh.empty(); }
  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html html, const Html& more) { return std::move(html += more); }

 private:
  Text markup_;
};

template <typename... Args>
Html html(Markup markup, const Args&... args) {
  return {markup, {Html(args)...}};
}

using Parameters = std::vector<std::pair<std::string, std::string>>;

// All but letters, digits and -._~ as %NN.
std::string percent_encoded(std::string_view text);

// The address of one of our pages.
std::string address(std::string_view path, const Parameters& parameters = {});

}  // namespace iriseval::workbench
