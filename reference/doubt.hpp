#pragma once

#include "reference/close_up.hpp"
#include "reference/contour.hpp"
#include "reference/refusal.hpp"

namespace iriseval::reference {

// Why two contours are not those of an open eye, if they are not. It weighs only shapes and ratios of
// contrasts, which no camera's tone curve or sharpening changes much, and no one sign decides alone.
std::optional<Refusal> doubt_about(const CloseUp& close_up, const Plane& hidden, const Contour& pupil,
                                   const Contour& iris);

}  // namespace iriseval::reference
