#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"

namespace iriseval::database {

// Tells the user to give a --pattern, and names one that fits these paths, with how it reads one of them.
Text pattern_advice(const std::vector<std::string>& paths);

struct PatternOffer {
  std::string pattern;
  Text example;  // how it reads one of the paths
};

// The likeliest first. Which is right, only the user knows: a folder above the people's may name a maker, a
// session, or a set with people of its own.
std::vector<PatternOffer> offered_patterns(const std::vector<std::string>& paths);

}  // namespace iriseval::database
