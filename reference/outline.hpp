#pragma once

#include "reference/close_up.hpp"
#include "reference/detection.hpp"
#include "reference/eyelids.hpp"
#include "reference/iris_tone.hpp"

namespace iriseval::reference {

// Where the iris lies in a close-up, and what covers it.
struct Outline {
  CloseUp close_up;
  Boundary pupil, iris;
  Eyelids lids;
  IrisTone tone;
  Plane unusable;  // 1 wherever it is doubtful that the close-up shows iris, else 0
};

// Refuses if, on a closer look, the circles are not those of an open eye.
OrRefusal<Outline> outline_iris(ImageView image, const Eye& eye);

// Detection, location and outline in one step.
OrRefusal<Outline> outline_iris(ImageView image);

}  // namespace iriseval::reference
