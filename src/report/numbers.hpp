#pragma once

#include <cstdint>
#include <string>

#include "results/rate.hpp"
#include "results/verdict.hpp"

// How numbers are printed. Rounding is half to even (GB/T 8170), and there are no exponents.
namespace iriseval::report {

// To `digits` significant digits, but every digit before the point.
std::string significant(double value, int digits = 3);

// A number that was chosen, not measured: no zeros are added at its end.
std::string plain(double value);

// Only 0 reads "0%", and only 1 reads "100%".
std::string percent(double fraction, int digits = 3);
std::string plain_percent(double fraction);
std::string percent(const results::Interval& interval);

std::string quantity(double value, results::Unit unit, int digits = 3);

// The shortest text that gives the same score back. A library's scores are `floats`, and so is a threshold
// for them; a score file's are doubles, whatever their value.
std::string score_text(double score, bool floats = true);

std::string byte_size(std::uint64_t bytes);

}  // namespace iriseval::report
