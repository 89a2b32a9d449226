#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

// What keeps a machine from sandboxing a library, or from loading one.
namespace iriseval::hosting {

// The installation's own, or else the system's.
std::optional<fs::path> bubblewrap();

// Tries to make a sandbox. If that fails: what the system said, and each cause with its remedy.
std::optional<Text> sandbox_obstacle();

// Those causes, as the files below `root` show them for that user.
std::vector<Text> restrictions_on(uid_t user, const fs::path& root = "/");

// Whether it lies on a file system that is mounted with noexec.
bool forbids_code(const fs::path& path);

}  // namespace iriseval::hosting
