#include "results/det_table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/error.hpp"

namespace iriseval::results {
namespace {

template <typename Number>
void put_cell(std::string& rows, Number number) {
  std::array<char, 24> digits{};
  rows.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr).push_back(',');
}

template <typename Number>
bool take_cell(std::string_view& row, Number& number) {
  const auto [end, error] = std::from_chars(row.begin(), row.end(), number);
  row.remove_prefix(std::min<std::size_t>(end + 1 - row.begin(), row.size()));
  return error == std::errc();
}

}  // namespace

void write_det_table(const Accuracy& accuracy, bool synthetic, const fs::path& file) {
  const double accepts_nothing = accuracy.direction == ScoreDirection::distance ? -HUGE_VAL : HUGE_VAL;
  OutputFile table(file);
  std::string rows =
      fmt::format("threshold,far,frr,false_accepts,false_rejects{}\n", synthetic ? ",synthetic" : "");
  for (const auto& [threshold, false_accepts, false_rejects] : accuracy.det) {
    put_cell(rows, threshold.value_or(accepts_nothing));
    put_cell(rows, static_cast<double>(false_accepts) / accuracy.impostor.count);
    put_cell(rows, static_cast<double>(false_rejects) / accuracy.genuine.count);
    put_cell(rows, false_accepts);
    put_cell(rows, false_rejects);
    if (synthetic) put_cell(rows, 1);
    rows.back() = '\n';
    if (rows.size() > 1 << 16) table.append(std::exchange(rows, {}));
  }
  table.append(rows);
  table.commit();
}

std::vector<DetPoint> read_det_table(const fs::path& file, const Accuracy& accuracy) {
  const std::string text = read_file(file);
  const auto damaged = [&](std::size_t line) {
    return InputError(fmt::format("{}:{}", file.string(), line), kNotAsWritten());
  };
  std::vector<DetPoint> corners;
  DetPoint last{.false_accepts = accuracy.impostor.count};
  for (std::size_t end = text.find('\n'); end != std::string::npos && end + 1 < text.size();) {
    const std::size_t start = end + 1;
    end = text.find('\n', start);
    std::string_view row = std::string_view(text).substr(start, end - start);
    double threshold = 0, far = 0, frr = 0;
    DetPoint corner;
    if (!(take_cell(row, threshold) && take_cell(row, far) && take_cell(row, frr) &&
          take_cell(row, corner.false_accepts) && take_cell(row, corner.false_rejects)) ||
        corner.false_accepts > last.false_accepts || corner.false_rejects < last.false_rejects ||
        far != static_cast<double>(corner.false_accepts) / accuracy.impostor.count ||
        frr != static_cast<double>(corner.false_rejects) / accuracy.genuine.count) {
      throw damaged(corners.size() + 2);
    }
    if (std::isfinite(threshold)) corner.threshold = threshold;
    corners.push_back(last = corner);
  }
  const bool has_curve = accuracy.genuine.count > 0 && accuracy.impostor.count > 0;
  if (has_curve && (corners.empty() || last.threshold)) throw damaged(corners.size() + 2);
  return corners;
}

}  // namespace iriseval::results
