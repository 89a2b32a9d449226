#pragma once

#include <toml++/toml.h>

#include "settings/settings.hpp"

// The steps of load(), for the other readers in this folder.
namespace iriseval::settings {

// The first line of a folder's settings.toml; those of 0.1.1 lack it.
inline constexpr std::string_view kKeptHeading = "# iriseval settings, format 2";

// In UTF-8.
std::string text_of(const fs::path& path);

// Throws InputError with the line of every unknown key and wrong value.
Settings read_table(const toml::table& table, const fs::path& path);

std::string formatted(toml::table table);

}  // namespace iriseval::settings
