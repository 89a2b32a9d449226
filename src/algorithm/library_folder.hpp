#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace iriseval::algorithm {

// What no library may see, wherever it lies. Paths are canonical.
struct Secrets {
  std::set<fs::path> files;             // the images, the manifest, the settings
  std::set<fs::path> folders;           // the manifest's, each image's own, the run's
  std::set<fs::path> database_folders;  // of those, the first two kinds
};

// One entry of the library's folder as a host sees it.
struct Shown {
  fs::path path;
  std::optional<fs::path> link_target;  // a link is copied, never followed
};

// The part of a library's folder that belongs to the library: its models and its dependencies.
struct LibraryFolder {
  fs::path folder;
  // The folder serves other ends too (a home, /tmp, /usr/lib), so only the library itself is shown.
  bool library_alone = false;
  std::vector<std::string> files;  // relative and sorted; links too
  std::vector<Shown> shown;        // the same files, whole subfolders as one
  // Hidden only for being pictures, sheets or archives beside a database.
  std::vector<std::string> taken_for_the_labs;
};

// `library` is canonical. With `only`, files that it does not name stay hidden, so that what was added
// to the folder cannot change a run that has begun.
LibraryFolder survey_folder_of(const fs::path& library, const Secrets& secrets,
                               const std::optional<std::set<std::string>>& only = {});

LibraryFolder library_by_itself(const fs::path& library);

}  // namespace iriseval::algorithm
