#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace iriseval {

// Tells contents apart many times as fast as a digest does. It is no proof against forgery, and is never
// stored.
using Fingerprint = std::array<std::uint64_t, 2>;

Fingerprint fingerprint_of(std::string_view bytes);

}  // namespace iriseval
