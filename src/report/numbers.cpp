#include "report/numbers.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace iriseval::report {

std::string significant(double value, int digits) {
  if (value == 0) return "0";
  const double magnitude = std::floor(std::log10(std::abs(value)));
  if (!std::isfinite(value) || std::abs(magnitude) > 14) return fmt::format("{:.{}g}", value, digits);
  int decimals = std::max(0, digits - 1 - static_cast<int>(magnitude));
  const double scale = std::pow(10, decimals);
  // 247 in 2000 is a tie, though the nearest double is not.
  const double units = std::nearbyint(std::round(value * scale * 1e9) / 1e9);
  if (decimals > 0 && std::abs(units) >= std::pow(10, digits)) --decimals;
  return fmt::format("{:.{}f}", units / scale, decimals);
}

std::string plain(double value) {
  std::string text = significant(value, 12);
  if (text.find('.') == std::string::npos || text.find('e') != std::string::npos) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string percent(double fraction, int digits) {
  std::string text = significant(100 * fraction, digits);
  while (std::abs(fraction) < 1 && text.find("100") == (fraction < 0 ? 1 : 0) && digits < 15) {
    text = significant(100 * fraction, ++digits);
  }
  return text + "%";
}

std::string plain_percent(double fraction) { return plain(100 * fraction) + "%"; }

std::string percent(const results::Interval& interval) {
  return fmt::format("{} – {}", percent(interval.low), percent(interval.high));
}

std::string quantity(double value, results::Unit unit, int digits) {
  if (unit == results::Unit::fraction) return percent(value, digits);
  return significant(value, digits) + (unit == results::Unit::milliseconds ? " ms" : " µs");
}

std::string score_text(double score, bool floats) {
  const bool is_float =
      floats && std::abs(score) <= std::numeric_limits<float>::max() && static_cast<float>(score) == score;
  return is_float ? fmt::format("{}", static_cast<float>(score)) : fmt::format("{}", score);
}

std::string byte_size(std::uint64_t bytes) {
  if (bytes < 100'000) return grouped(bytes) + " B";
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  double size = bytes / 1024.0;
  std::size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
  return fmt::format("{} {}", significant(size), units[unit]);
}

}  // namespace iriseval::report
