#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "reference/geometry.hpp"

namespace iriseval::reference {

// For positions from -0.5 up. Unlike std::lround, this needs no library call in the inner loops.
inline int nearest_index(float position) {
  return static_cast<int>(position + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

// A rectangle of numbers: grey levels, weights or votes.
struct Plane {
  Plane() = default;
  Plane(int columns, int rows, float value = 0)
      : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows, value) {}

  float* operator[](int y) { return values.data() + static_cast<std::ptrdiff_t>(y) * width; }
  const float* operator[](int y) const { return values.data() + static_cast<std::ptrdiff_t>(y) * width; }

  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x <= width - 1 && p.y <= height - 1; }
  // Both repeat the border outwards. `interpolated` needs two rows and two columns.
  float nearest(Point p) const {
    return (
        *this)[std::clamp(nearest_index(p.y), 0, height - 1)][std::clamp(nearest_index(p.x), 0, width - 1)];
  }
  float interpolated(Point p) const {
    const float x = std::min(std::max(p.x, 0.F), width - 1.F);
    const float y = std::min(std::max(p.y, 0.F), height - 1.F);
    const int left = std::min(static_cast<int>(x), width - 2);
    const int top = std::min(static_cast<int>(y), height - 2);
    return between(top * width + left, x - left, y - top);
  }
  // So far across and down from the value with the index `corner`, by less than a pixel.
  float between(int corner, float across, float down) const {
    const float *above = &values[corner], *below = above + width;
    const float upper = above[0] + across * (above[1] - above[0]);
    const float lower = below[0] + across * (below[1] - below[0]);
    return upper + down * (lower - upper);
  }

  int width = 0, height = 0;
  std::vector<float> values;
};

// The means of `factor` by `factor` blocks of a region that lies within the image.
Plane reduced(ImageView image, Region region, int factor);

Plane cropped(const Plane& plane, Region region);

// `side` by `side` points, `step` apart, as Plane::interpolated gives them.
Plane resampled(const Plane& plane, Point first, float step, int side);

// The image less the bands of one grey that cameras and converters put around a picture. Empty if that is
// all.
Region without_padding(ImageView image);

// What a filter sees past the left and right edges. Past the top and bottom, the border repeats.
enum class Sides : std::uint8_t { repeat, wrap };

// Correlation with a kernel of odd length, along the rows or down the columns.
Plane filtered_across(const Plane& plane, std::span<const float> kernel, Sides sides);
Plane filtered_down(const Plane& plane, std::span<const float> kernel);

std::vector<float> gaussian(float sigma);
Plane blurred(const Plane& plane, float sigma_x, float sigma_y, Sides sides = Sides::repeat);

// The least and greatest value within the given reach of each pixel.
Plane eroded(const Plane& plane, int reach_x, int reach_y);
Plane dilated(const Plane& plane, int reach_x, int reach_y);

// Without the bright things, or the dark ones, that are at most twice the reach across.
Plane opened(const Plane& plane, int reach_x, int reach_y);
Plane closed(const Plane& plane, int reach_x, int reach_y);

// Black for white, over the same range.
Plane negative(Plane plane);

float least(const Plane& plane);
float greatest(const Plane& plane);

// Reorders `values`, which must not be empty.
float quantile(std::span<float> values, float fraction);
// Estimated from about a thousand pixels.
float quantile(const Plane& plane, float fraction);

// At `distance` from the centre of `circle`.
float quantile_around(const Plane& plane, Circle circle, float distance, float fraction);
inline float median_around(const Plane& plane, Circle circle, float distance) {
  return quantile_around(plane, circle, distance, 0.5F);
}

// Moves `black` to just above zero, so that haze and a camera's black level change no
// ratio of brightness.
void level_black(Plane& grey, float black);

}  // namespace iriseval::reference
