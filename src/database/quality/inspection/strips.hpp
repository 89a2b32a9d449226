#pragma once

#include <optional>

#include "images/grey_image.hpp"

// Irises unrolled for a person to compare: from the pupil down to the rim, and clockwise from twelve o'clock.
namespace iriseval::inspection {

inline constexpr int kStripWidth = 1024, kStripDepth = 112;

// None if the reference algorithm finds no iris. What lids, lashes and reflections hide is tinted. If `guide`
// shows an iris too, this one is turned to where the two are most alike, which undoes a tilt of the head.
std::optional<images::RgbImage> unrolled_strip(const images::GreyImage& image,
                                               const images::GreyImage* guide = nullptr);

}  // namespace iriseval::inspection
