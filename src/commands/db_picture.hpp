#pragma once

#include <optional>

#include "base/files.hpp"

// Pictures of a database's images, as PNG files that any browser shows.
namespace iriseval::commands {

// The grey pixels that a library is given, reduced if a side is longer than that.
std::string picture_of_image(const fs::path& image, int longest_side);

// The unrolled iris, turned to match that of `guide`. None if no iris is found.
std::optional<std::string> picture_of_iris(const fs::path& image, const std::optional<fs::path>& guide);

}  // namespace iriseval::commands
