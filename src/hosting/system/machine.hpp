#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "results/run_record.hpp"

namespace iriseval::hosting {

results::Machine this_machine();

// On ARM64, Linux gives the numbers of the maker and the model in place of a name.
std::string processor_in(const fs::path& cpuinfo);

// Clause 6. What the machine does not reveal is unknown.
std::vector<results::PlatformCheck> check_platform(const results::Machine& machine);

// ISO 8601.
std::string utc_now();

// Of local time, now.
std::int32_t utc_offset_minutes();

}  // namespace iriseval::hosting
