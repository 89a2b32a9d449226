#pragma once

#include <utility>
#include <vector>

#include "database/manifest/manifest.hpp"

// Lists of trials: two names a row, with a label before or after them.
namespace iriseval::scorefiles {

// Images are named by path, name or stem. A label that contradicts the manifest is refused.
std::vector<std::pair<ImageId, ImageId>> read_pairs(const fs::path& file, const database::Manifest& manifest);

}  // namespace iriseval::scorefiles
