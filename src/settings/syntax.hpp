#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

namespace iriseval::settings {

// Reads TOML, and what a Chinese keyboard makes of it: full-width signs and digits, Chinese quotation marks,
// bare keys such as 设备A, and dates such as 2026年12月20日. Comments and proper strings stay as they are, so
// valid TOML keeps its meaning. Throws InputError with the line, and what to type there.
toml::table parse(std::string_view typed, const fs::path& file);

// `text` in quotes, as TOML writes it.
std::string toml_string(std::string_view text);

// What to type in place of `line`, at which the TOML parser stopped after reading `before`.
Text syntax_advice(std::string_view before, std::string_view line);

}  // namespace iriseval::settings
