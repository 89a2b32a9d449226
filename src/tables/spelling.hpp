#pragma once

#include <optional>
#include <string>
#include <string_view>

// Differences of spelling that a person looking at a spreadsheet does not see or mean.
namespace iriseval::tables {

// Without white space or invisible characters at either end.
std::string_view trimmed(std::string_view text);

// With accents composed (NFC): one spelling of the very same text.
std::string composed(std::string_view text);

// For comparing only: in lower case and plain widths (NFKC), without spaces or invisible characters.
// The `signs` are left out too.
std::string folded(std::string_view text, std::string_view signs = {});

bool has_control_character(std::string_view text);

bool is_digits(std::string_view text);
// If the whole of `text` is one.
std::optional<double> number_in(std::string_view text);

// Whether `word` is one of the `words`, which spaces part.
bool is_among(std::string_view word, std::string_view words);

// In quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace iriseval::tables
