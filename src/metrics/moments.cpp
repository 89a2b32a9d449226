#include "metrics/moments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/wide_loop.hpp"

namespace iriseval::metrics {
namespace {

constexpr int digit_bits = 25;

// A digit at this place counts units of 2 to this power, and a digit of a square the square of that.
int unit_exponent(std::size_t place) { return digit_bits * (static_cast<int>(place) - 43); }

// Adding 1.5 * 2^52 units rounds `rest` to whole units, and leaves their number in the low bits.
std::int64_t take_digit(double& rest, double unit) {
  const double carrier = 0x1.8p52 * unit;
  const double rounded = rest + carrier;
  rest -= rounded - carrier;
  return std::bit_cast<std::int64_t>(rounded) - std::bit_cast<std::int64_t>(carrier);
}

// Scaled scores lie within ±1/2. Gives the sums of three digits of the scores, then of two of their squares.
IRISEVAL_WIDE_LOOP std::array<std::int64_t, 5> sum_digits(std::span<const double> scores, double scale) {
  std::int64_t first = 0, second = 0, third = 0, first_of_square = 0, second_of_square = 0;
  for (const double score : scores) {
    double rest = score * scale;
    double square = rest * rest;
    first += take_digit(rest, 0x1p-25);
    second += take_digit(rest, 0x1p-50);
    third += take_digit(rest, 0x1p-75);
    first_of_square += take_digit(square, 0x1p-50);
    second_of_square += take_digit(square, 0x1p-100);
  }
  return {first, second, third, first_of_square, second_of_square};
}

}  // namespace

// A higher top place adds only zeros in front, so a score's digits do not depend on when it came.
void Moments::add(std::span<const double> scores, double magnitude) {
  while (magnitude >= std::ldexp(0.5, unit_exponent(top_ + 1))) ++top_;
  const auto sums = sum_digits(scores, std::ldexp(1.0, -unit_exponent(top_ + 1)));
  for (std::size_t i = 0; i < 3; ++i) digits_[top_ - i] += sums[i];
  for (std::size_t i = 0; i < 2; ++i) square_digits_[top_ - i] += sums[3 + i];
}

void Moments::merge(const Moments& other) {
  top_ = std::max(top_, other.top_);
  for (std::size_t place = 0; place < places; ++place) {
    digits_[place] += other.digits_[place];
    square_digits_[place] += other.square_digits_[place];
  }
}

long double Moments::sum() const {
  long double total = 0;
  for (std::size_t place = top_ - 2; place <= top_; ++place) {
    total += std::ldexp(static_cast<long double>(digits_[place]), unit_exponent(place));
  }
  return total;
}

long double Moments::sum_of_squares() const {
  long double total = 0;
  for (std::size_t place = top_ - 1; place <= top_; ++place) {
    total += std::ldexp(static_cast<long double>(square_digits_[place]), 2 * unit_exponent(place));
  }
  return total;
}

}  // namespace iriseval::metrics
