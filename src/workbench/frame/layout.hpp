#pragma once

#include <optional>
#include <string>

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

struct Surroundings {
  Language language = Language::en;
  std::string address;        // at which the page can be fetched again
  std::vector<Text> notices;  // above the page
  std::optional<Link> work;   // heavy work that is going on
};

// The whole document.
std::string lay_out(const Page& page, const Surroundings& around);

// The style sheets as one, the scripts as one, and the chooser of files.
Routes frame_routes();

}  // namespace iriseval::workbench
