#pragma once

#include <string>

namespace iriseval {

// A path in a command that the user is to copy.
inline std::string as_shell_word(const std::string& path) {
  if (path.find_first_of(" \t\n\"'\\$`&|;<>()[]{}*?!#~") == std::string::npos) return path;
  std::string word = "'";
  for (const char letter : path) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + '\'';
}

}  // namespace iriseval
