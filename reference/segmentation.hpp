#pragma once

#include <vector>

#include "reference/geometry.hpp"
#include "reference/refusal.hpp"

namespace iriseval::reference {

// In pixels of the image.
struct Segmentation {
  Boundary pupil, iris;
  // One for each pixel of the image: 1 where a lid, lash or reflection hides the eye, else 0. Shadow
  // and the margins that matching keeps are not counted.
  // It covers pupil, iris and sclera out to 1.25 iris radii; further out it may say 1 for anything.
  std::vector<std::uint8_t> occluded;
};

// What the reference algorithm sees. Thread-safe.
OrRefusal<Segmentation> segment(ImageView image);

}  // namespace iriseval::reference
