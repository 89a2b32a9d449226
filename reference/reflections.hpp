#pragma once

#include "reference/plane.hpp"

namespace iriseval::reference {

// Paints over the bright spots that are at most 2 * `reach` pixels across, their glow out to `glow_reach`,
// and `halo` pixels around both, with the grey of their surroundings. Returns 1 where it painted and 0
// elsewhere.
Plane fill_reflections(Plane& grey, int reach, int glow_reach, int halo);

// 1 on and around the white patches, too large to paint over, that glasses throw on an iris; else 0.
// `iris` must lie within the plane.
Plane find_glare(const Plane& grey, Circle iris);

}  // namespace iriseval::reference
