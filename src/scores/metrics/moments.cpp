#include "scores/metrics/moments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/wide_loop.hpp"

namespace iriseval::metrics {
namespace {

struct DigitSums {
  std::array<std::int64_t, 3> digits;                   // the highest first
  std::array<std::array<std::int64_t, 3>, 3> products;  // [i][k]: digit i times digit i + k
};

// Scaled scores lie within ±1/2. Adding 1.5 * 2^52 units rounds to whole units, and leaves their number in
// the low bits.
IRISEVAL_WIDE_LOOP DigitSums sum_digits(std::span<const double> scores, double scale) {
  // Apart, since sums in an array do not vectorise.
  std::int64_t as = 0, bs = 0, cs = 0, aa = 0, ab = 0, ac = 0, bb = 0, bc = 0, cc = 0;
  for (const double score : scores) {
    double rest = score * scale;
    const auto take_digit = [&](double unit) {
      const double carrier = 0x1.8p52 * unit, rounded = rest + carrier;
      rest -= rounded - carrier;
      return std::bit_cast<std::int64_t>(rounded) - std::bit_cast<std::int64_t>(carrier);
    };
    const std::int64_t a = take_digit(0x1p-27), b = take_digit(0x1p-54), c = take_digit(0x1p-81);
    as += a;
    bs += b;
    cs += c;
    aa += a * a;
    ab += a * b;
    ac += a * c;
    bb += b * b;
    bc += b * c;
    cc += c * c;
  }
  return {{as, bs, cs}, {{{aa, ab, ac}, {bb, bc}, {cc}}}};
}

// Two digits under the first hold a double's 53 bits, and a piece's products still fit 64.
constexpr int kDigitBits = 27;

// A digit at this place counts units of 2 to this power.
int unit_exponent(std::size_t place) { return kDigitBits * (static_cast<int>(place) - 40); }

// The number with these digits, the highest first. They may be of any size and sign: the carries are made in
// integers, so whatever cancels does so exactly.
long double number_of(std::span<__int128_t> digits) {
  for (std::size_t i = digits.size() - 1; i > 0; --i) {
    digits[i - 1] += digits[i] >> kDigitBits;
    digits[i] &= (1 << kDigitBits) - 1;
  }
  long double number = 0;
  for (const __int128_t digit : digits) number = std::ldexp(number, kDigitBits) + digit;
  return number;
}

}  // namespace

// A higher top place adds only zeros in front, so a score's digits do not depend on when it came.
void Moments::add(std::span<const double> scores, double magnitude) {
  while (magnitude >= std::ldexp(0.5, unit_exponent(top_ + 1))) ++top_;
  const DigitSums sums = sum_digits(scores, std::ldexp(1.0, -unit_exponent(top_ + 1)));
  count_ += scores.size();
  for (std::size_t i = 0; i < 3; ++i) {
    digits_[top_ - i] += sums.digits[i];
    for (std::size_t k = 0; i + k < 3; ++k) products_[top_ - i][k] += sums.products[i][k];
  }
}

void Moments::merge(const Moments& other) {
  count_ += other.count_;
  top_ = std::max(top_, other.top_);
  for (std::size_t place = 0; place < kPlaces; ++place) {
    digits_[place] += other.digits_[place];
    for (std::size_t k = 0; k < 3; ++k) products_[place][k] += other.products_[place][k];
  }
}

Moments::Summary Moments::summary() const {
  const int unit = unit_exponent(top_ - 2);
  const std::array<__int128_t, 3> sums{digits_[top_], digits_[top_ - 1], digits_[top_ - 2]};
  std::array total = sums;
  const double mean = std::ldexp(number_of(total) / count_, unit);

  // The sums of each score's distance from `mean`, and of its square.
  const auto centre = sum_digits({&mean, 1}, std::ldexp(1.0, -unit_exponent(top_ + 1))).digits;
  std::array<__int128_t, 3> distances{};
  std::array<__int128_t, 5> squares{};
  for (std::size_t i = 0; i < 3; ++i) {
    distances[i] = sums[i] - __int128_t{count_} * centre[i];
    for (std::size_t j = 0; j < 3; ++j) {
      const auto [higher, lower] = std::minmax(i, j);
      squares[i + j] +=
          products_[top_ - higher][lower - higher] - centre[i] * sums[j] - centre[j] * distances[i];
    }
  }
  const long double rest = number_of(distances) / count_;
  const long double variance = std::max(0.0L, number_of(squares) / count_ - rest * rest);
  return {mean, std::ldexp(rest, unit), static_cast<double>(std::ldexp(std::sqrt(variance), unit))};
}

}  // namespace iriseval::metrics
