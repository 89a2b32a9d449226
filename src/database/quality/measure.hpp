#pragma once

#include "database/quality/metrics.hpp"
#include "images/grey_image.hpp"
#include "reference/segmentation.hpp"

namespace iriseval::quality {

// Without an eye, only grey scale use and sharpness have a value. Values are rounded to three decimals, so
// that what is shown is what is held against the limits.
Measures measure(const images::GreyImage& image, const std::optional<reference::Segmentation>& eye);

// From 64 radii to where the image rises through `edge_level`. The segmentation's curve is smoothed, and
// would make every pupil look round, so it stands in only where the edge is hidden.
double pupil_circularity(const images::GreyImage& image, const reference::Segmentation& eye,
                         double edge_level);

}  // namespace iriseval::quality
