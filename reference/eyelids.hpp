#pragma once

#include "reference/plane.hpp"

namespace iriseval::reference {

// The margin of a lid, as a parabola.
struct Eyelid {
  Point middle;
  float slope, bend;

  float y_at(float x) const { return middle.y + (x - middle.x) * (slope + bend * (x - middle.x)); }
};

// A lid that is not found lies clear of the close-up.
struct Eyelids {
  Eyelid upper, lower;
};

Eyelids find_eyelids(const Plane& grey, const Plane& hidden, Circle pupil, Circle iris);

}  // namespace iriseval::reference
