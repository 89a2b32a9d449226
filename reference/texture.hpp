#pragma once

#include "reference/unrolling.hpp"

namespace iriseval::reference {

// The pattern of an iris, rid of what the camera and the light have done to it: each scale of detail has the
// same strength in any image. It has half the rows of `iris`, and values of about 1 that fade to 0 where the
// iris is hidden.
OrRefusal<Plane> texture_of(const UnrolledIris& iris);

}  // namespace iriseval::reference
