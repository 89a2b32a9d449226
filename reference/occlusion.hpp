#pragma once

#include "reference/eyelids.hpp"
#include "reference/iris_tone.hpp"

// Each of these sets `hidden` to 1 where it finds the eye covered, and leaves the rest.
namespace iriseval::reference {

void hide(const Plane& marks, Plane& hidden);

void hide_eyelids(const Eyelids& lids, Plane& hidden);

// What is too dark or too bright to be this iris: thick lashes, shadow and glare.
void hide_outliers(const Plane& grey, const IrisTone& tone, const Eyelid& upper, Plane& hidden);

// Thin dark lines that hang from the upper lid.
void hide_lashes(const Plane& grey, const IrisTone& tone, const Eyelid& upper, Plane& hidden);

}  // namespace iriseval::reference
