#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

// Positions are in pixels, with (0, 0) the centre of the top left pixel. Angles are in radians,
// from the x axis towards the y axis: clockwise on the screen.
namespace iriseval::reference {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

// 8-bit grey, top row first, no padding. Not owned.
struct ImageView {
  const std::uint8_t* pixels;
  int width, height;
};

struct Region {
  int x, y, width, height;
};

struct Point {
  float x, y;
};

inline float length(float x, float y) { return std::sqrt(x * x + y * y); }

struct Circle {
  float x, y, radius;

  Point at(Point direction, float distance) const {
    return {x + distance * direction.x, y + distance * direction.y};
  }
  // Negative inside.
  float distance_to(Point point) const { return length(point.x - x, point.y - y) - radius; }
};

inline bool alike(Circle a, Circle b) {
  return length(a.x - b.x, a.y - b.y) + std::abs(a.radius - b.radius) < 0.25F * a.radius;
}

// A closed curve: a circle whose radius varies with the angle as a short Fourier series.
struct Boundary {
  static constexpr int kHighestHarmonic = 5;

  Circle circle;
  // The cosine and sine amplitudes of harmonics 2 and up, as fractions of the radius.
  std::array<float, 2 * (kHighestHarmonic - 1)> harmonics{};

  float radius_towards(Point direction) const;  // a unit vector
  Point at(Point direction) const { return circle.at(direction, radius_towards(direction)); }
};

// The unit vector at the sum of the angles of two others.
inline Point turned(Point a, Point b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

inline float Boundary::radius_towards(Point direction) const {
  float scale = 1;
  Point multiple = direction;
  for (std::size_t i = 0; i < harmonics.size(); i += 2) {
    multiple = turned(multiple, direction);
    scale += harmonics[i] * multiple.x + harmonics[i + 1] * multiple.y;
  }
  return scale * circle.radius;
}

// `Count` unit vectors evenly spread over a turn, the first along the x axis.
template <int Count>
const std::array<Point, Count>& directions() {
  static const auto table = [] {
    std::array<Point, Count> units{};
    for (int i = 0; i < Count; ++i) {
      // Here and elsewhere in double, because the float forms round differently on older systems.
      const double angle = 2 * std::numbers::pi * i / Count;
      units[i] = {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
    }
    return units;
  }();
  return table;
}

}  // namespace iriseval::reference
