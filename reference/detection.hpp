#pragma once

#include "reference/geometry.hpp"
#include "reference/refusal.hpp"

namespace iriseval::reference {

struct Eye {
  Circle pupil, iris;
};

// The part of the image that holds an iris, if any does.
OrRefusal<Region> detect_eye(ImageView image);

// Pupil and iris to within a pixel or two, in a region like those that detect_eye gives.
OrRefusal<Eye> locate_iris(ImageView image, Region region);

}  // namespace iriseval::reference
