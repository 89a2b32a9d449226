#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "database/import/layout.hpp"

// A manifest holds paths and ids, and so do run folders and review pages. An identity number in those cannot
// be left out, as a column of a sheet can.
namespace iriseval::database {

bool holds_identity_number(std::string_view text);

// Throws InputError if the images below `folder` are named by identity numbers.
void refuse_identity_numbers(const fs::path& folder, const std::vector<std::string>& paths,
                             const std::vector<Placement>& placements);

// What to do about subject ids that are identity numbers.
Text identity_number_advice();

}  // namespace iriseval::database
