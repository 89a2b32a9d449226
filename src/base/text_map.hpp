#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace iriseval {

struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};

// Looked up by a string_view without a copy.
template <typename Value>
using TextMap = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

}  // namespace iriseval
