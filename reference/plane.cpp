#include "reference/plane.hpp"

#include <numeric>

#include "reference/folding.hpp"

namespace iriseval::reference {
namespace {

// `fold` makes each row of the result from the rows that lie under the taps of the filter.
template <class Fold>
Plane folded_across(const Plane& plane, int reach, Sides sides, Fold fold) {
  const int width = plane.width;
  Plane result(width, plane.height);
  std::vector<float> padded(width + 2 * reach);
  std::vector<const float*> taps(2 * reach + 1);
  std::iota(taps.begin(), taps.end(), padded.data());
  for (int y = 0; y < plane.height; ++y) {
    const float* row = plane[y];
    std::copy_n(row, width, padded.begin() + reach);
    for (int i = 0; i < reach; ++i) {
      padded[reach - 1 - i] = row[sides == Sides::wrap ? width - 1 - i % width : 0];
      padded[reach + width + i] = row[sides == Sides::wrap ? i % width : width - 1];
    }
    fold(taps, std::span<float>(result[y], width));
  }
  return result;
}

template <class Fold>
Plane folded_down(const Plane& plane, int reach, Fold fold) {
  Plane result(plane.width, plane.height);
  std::vector<const float*> taps(2 * reach + 1);
  for (int y = 0; y < plane.height; ++y) {
    for (int tap = 0; tap <= 2 * reach; ++tap) {
      taps[tap] = plane[std::clamp(y + tap - reach, 0, plane.height - 1)];
    }
    fold(taps, std::span<float>(result[y], plane.width));
  }
  return result;
}

template <class Fold>
Plane folded(const Plane& plane, int reach_x, int reach_y, Fold fold) {
  Plane across = folded_across(plane, reach_x, Sides::repeat, fold);
  if (reach_y == 0) return across;
  return folded_down(across, reach_y, fold);
}

template <class Fold>
float extreme(const Plane& plane, Fold fold) {
  std::vector<const float*> rows(plane.height), columns(plane.width);
  std::vector<float> of_columns(plane.width);
  for (int y = 0; y < plane.height; ++y) rows[y] = plane[y];
  fold(rows, of_columns);
  std::iota(columns.begin(), columns.end(), of_columns.data());
  float result = 0;
  fold(columns, std::span(&result, 1));
  return result;
}

auto weighted_sum(std::span<const float> kernel) {
  return [kernel](Rows rows, std::span<float> out) { fold_sum(rows, kernel, out); };
}

}  // namespace

Plane reduced(ImageView image, Region region, int factor) {
  Plane result(region.width / factor, region.height / factor);
  std::vector<int> columns(static_cast<std::size_t>(result.width) * factor);
  const float scale = 1 / (static_cast<float>(factor) * factor);
  for (int y = 0; y < result.height; ++y) {
    std::ranges::fill(columns, 0);
    for (int line = 0; line < factor; ++line) {
      const std::ptrdiff_t row = region.y + y * factor + line;
      const std::uint8_t* __restrict in = image.pixels + row * image.width + region.x;
      for (std::size_t x = 0; x < columns.size(); ++x) columns[x] += in[x];
    }
    float* out = result[y];
    for (int part = 0; part < factor; ++part) {
      for (int x = 0; x < result.width; ++x) out[x] += columns[x * factor + part] * scale;
    }
  }
  return result;
}

Plane cropped(const Plane& plane, Region region) {
  Plane result(region.width, region.height);
  for (int y = 0; y < region.height; ++y)
    std::copy_n(plane[region.y + y] + region.x, region.width, result[y]);
  return result;
}

Plane resampled(const Plane& plane, Point first, float step, int side) {
  const auto split = [](float place, int size) {
    place = std::clamp(place, 0.F, size - 1.F);
    const int before = std::min(static_cast<int>(place), size - 2);
    return std::pair{before, place - before};
  };
  std::vector<std::pair<int, float>> columns(side);
  for (int x = 0; x < side; ++x) columns[x] = split(first.x + x * step, plane.width);
  Plane result(side, side);
  std::vector<float> row(plane.width);
  for (int y = 0; y < side; ++y) {
    const auto [top, down] = split(first.y + y * step, plane.height);
    fold_sum(std::array{plane[top], plane[top + 1]}, std::array{1 - down, down}, row);
    for (int x = 0; x < side; ++x) {
      const auto [left, across] = columns[x];
      result[y][x] = row[left] + across * (row[left + 1] - row[left]);
    }
  }
  return result;
}

Region without_padding(ImageView image) {
  const auto is_even = [&](int x, int y, std::ptrdiff_t stride, int count) {
    constexpr int kRipple = 2;  // that compression leaves
    const std::uint8_t* first = image.pixels + static_cast<std::ptrdiff_t>(y) * image.width + x;
    for (int i = 1; i < count; ++i) {
      if (std::abs(first[i * stride] - *first) > kRipple) return false;
    }
    return true;
  };
  int left = 0, top = 0, right = image.width, bottom = image.height;
  while (top < bottom && is_even(0, top, 1, image.width)) ++top;
  while (top < bottom && is_even(0, bottom - 1, 1, image.width)) --bottom;
  if (top == bottom) return {};
  while (left < right && is_even(left, top, image.width, bottom - top)) ++left;
  while (left < right && is_even(right - 1, top, image.width, bottom - top)) --right;
  return {left, top, right - left, bottom - top};
}

Plane filtered_across(const Plane& plane, std::span<const float> kernel, Sides sides) {
  return folded_across(plane, kernel.size() / 2, sides, weighted_sum(kernel));
}

Plane filtered_down(const Plane& plane, std::span<const float> kernel) {
  return folded_down(plane, kernel.size() / 2, weighted_sum(kernel));
}

std::vector<float> gaussian(float sigma) {
  const int reach = static_cast<int>(std::ceil(2.4F * sigma));
  std::vector<float> kernel(2 * reach + 1, 1);
  for (int i = 1; i <= reach; ++i) {
    kernel[reach - i] = kernel[reach + i] = std::exp(-i * i / (2.0 * sigma * sigma));
  }
  const float sum = std::accumulate(kernel.begin(), kernel.end(), 0.F);
  for (float& tap : kernel) tap /= sum;
  return kernel;
}

Plane blurred(const Plane& plane, float sigma_x, float sigma_y, Sides sides) {
  return filtered_down(filtered_across(plane, gaussian(sigma_x), sides), gaussian(sigma_y));
}

Plane eroded(const Plane& plane, int reach_x, int reach_y) {
  return folded(plane, reach_x, reach_y, fold_least);
}

Plane dilated(const Plane& plane, int reach_x, int reach_y) {
  return folded(plane, reach_x, reach_y, fold_greatest);
}

Plane opened(const Plane& plane, int reach_x, int reach_y) {
  return dilated(eroded(plane, reach_x, reach_y), reach_x, reach_y);
}

Plane closed(const Plane& plane, int reach_x, int reach_y) {
  return eroded(dilated(plane, reach_x, reach_y), reach_x, reach_y);
}

Plane negative(Plane plane) {
  const float ends = least(plane) + greatest(plane);
  for (float& value : plane.values) value = ends - value;
  return plane;
}

float least(const Plane& plane) { return extreme(plane, fold_least); }

float greatest(const Plane& plane) { return extreme(plane, fold_greatest); }

float quantile(std::span<float> values, float fraction) {
  const auto chosen = values.begin() + std::lround(fraction * (values.size() - 1));
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

float quantile(const Plane& plane, float fraction) {
  std::vector<float> sample;
  const int step_x = 1 + plane.width / 36, step_y = 1 + plane.height / 36;
  for (int y = 0; y < plane.height; y += step_y) {
    for (int x = 0; x < plane.width; x += step_x) sample.push_back(plane[y][x]);
  }
  return quantile(sample, fraction);
}

float quantile_around(const Plane& plane, Circle circle, float distance, float fraction) {
  std::array<float, 32> values;
  std::ranges::transform(directions<32>(), values.begin(),
                         [&](Point direction) { return plane.nearest(circle.at(direction, distance)); });
  return quantile(values, fraction);
}

void level_black(Plane& grey, float black) {
  const float pedestal = 0.25F * (quantile(grey, 0.5F) - black);
  for (float& value : grey.values) value = std::max(value - black + pedestal, 0.F);
}

}  // namespace iriseval::reference
