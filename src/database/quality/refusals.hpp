#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/text.hpp"

// Only the folders that run the reference see its headers.
namespace iriseval::reference {
enum class Refusal : std::uint8_t;
}

namespace iriseval::quality {

// Why the reference algorithm gives no feature of an image.
Note note_on(reference::Refusal refusal);

// What a return code of its library stands for, if for a refusal.
std::optional<reference::Refusal> refusal_of_code(std::int32_t code);

// An indented line for each reason, with its count of images.
std::vector<Text> refusal_lines(const std::map<reference::Refusal, std::size_t>& counts);

}  // namespace iriseval::quality
