#include "scores/metrics/moments.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scores/metrics/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway, because the compiler does not find the multiplication of 32-bit numbers in 64-bit lanes.
HWY_BEFORE_NAMESPACE();
namespace iriseval::metrics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Scaled scores lie within ±1/2. Adding 1.5 * 2^52 units rounds to whole units, and leaves their number in
// the low bits.
DigitSums sum_digits(std::span<const double> scores, double scale) {
  const hn::CappedTag<double, 8> doubles;
  const hn::RebindToSigned<decltype(doubles)> longs;
  const hn::CappedTag<std::int32_t, 16> halves;
  auto as = Zero(longs), bs = as, cs = as, aa = as, ab = as, ac = as, bb = as, bc = as, cc = as;
  std::array<double, 8> last{};
  for (std::size_t i = 0; i < scores.size(); i += Lanes(doubles)) {
    const bool whole = i + Lanes(doubles) <= scores.size();
    if (!whole) std::ranges::copy(scores.subspan(i), last.begin());
    auto rest = hn::Mul(LoadU(doubles, whole ? &scores[i] : last.data()), Set(doubles, scale));
    const auto take_digit = [&](double unit, auto& sum) HWY_ATTR {
      const auto carrier = Set(doubles, 0x1.8p52 * unit);
      const auto rounded = hn::Add(rest, carrier);
      rest = hn::Sub(rest, hn::Sub(rounded, carrier));
      sum = hn::Add(sum, hn::Sub(BitCast(longs, rounded), BitCast(longs, carrier)));
      return BitCast(halves, rounded);
    };
    const auto a = take_digit(0x1p-27, as), b = take_digit(0x1p-54, bs), c = take_digit(0x1p-81, cs);
    aa = hn::Add(aa, hn::MulEven(a, a));
    ab = hn::Add(ab, hn::MulEven(a, b));
    ac = hn::Add(ac, hn::MulEven(a, c));
    bb = hn::Add(bb, hn::MulEven(b, b));
    bc = hn::Add(bc, hn::MulEven(b, c));
    cc = hn::Add(cc, hn::MulEven(c, c));
  }
  const auto total = [&](auto sums) HWY_ATTR { return hn::GetLane(SumOfLanes(longs, sums)); };
  return {{total(as), total(bs), total(cs)},
          {{{total(aa), total(ab), total(ac)}, {total(bb), total(bc)}, {total(cc)}}}};
}

}  // namespace iriseval::metrics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace iriseval::metrics {
namespace {

HWY_EXPORT(sum_digits);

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
  const DigitSums sums = HWY_DYNAMIC_DISPATCH(sum_digits)(scores, std::ldexp(1.0, -unit_exponent(top_ + 1)));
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
  const auto centre =
      HWY_DYNAMIC_DISPATCH(sum_digits)({&mean, 1}, std::ldexp(1.0, -unit_exponent(top_ + 1))).digits;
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
#endif
