#pragma once

#include "reference/plane.hpp"

namespace iriseval::reference {

// The iris at one fixed size, so that no later stage depends on the camera's resolution.
struct CloseUp {
  static constexpr int kSide = 256;
  static constexpr float kIrisRadius = 96;

  // `iris` must have its centre in the image, and be no larger than the image.
  CloseUp(ImageView image, Circle iris);

  Point from_image(Point p) const { return {(p.x - origin.x) / scale, (p.y - origin.y) / scale}; }
  Circle from_image(Circle c) const {
    const Point centre = from_image(Point{c.x, c.y});
    return {centre.x, centre.y, c.radius / scale};
  }
  Circle to_image(Circle c) const {
    return {origin.x + c.x * scale, origin.y + c.y * scale, c.radius * scale};
  }

  float scale;  // pixels of the image to one of ours
  // Of the sensor, or detail as fine: the standard deviation of a mean over one of our pixels.
  float noise = 0;
  Point origin;  // our first pixel, in the image
  Plane grey;
  Plane glints;  // 1 where a small reflection is painted over, else 0
  Plane hidden;  // 1 under a glare or outside the image, else 0
};

}  // namespace iriseval::reference
