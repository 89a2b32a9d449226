#include <algorithm>
#include <complex>

#include "database/quality/measure.hpp"

namespace iriseval::quality {
namespace {

using reference::Point;

constexpr int kRayCount = 64;
constexpr int kHighestHarmonic = 16;
using Radii = std::array<float, kRayCount>;

// Interpolated; nothing where the eye is hidden.
std::optional<float> level_at(const images::GreyImage& image, const reference::Segmentation& eye,
                              Point place) {
  if (place.x < 0 || place.y < 0 || place.x >= image.width - 1 || place.y >= image.height - 1)
    return std::nullopt;
  const int left = static_cast<int>(place.x);
  const int top = static_cast<int>(place.y);
  const std::size_t at = top * image.width + left;
  if (eye.occluded[at] != 0) return std::nullopt;
  const auto across = [&](std::size_t i) {
    return std::lerp(static_cast<float>(image.pixels[i]), static_cast<float>(image.pixels[i + 1]),
                     place.x - left);
  };
  return std::lerp(across(at), across(at + image.width), place.y - top);
}

// On each ray, the rise that is nearest to the segmentation's curve, within a fifth of the radius.
Radii edge_radii(const images::GreyImage& image, const reference::Segmentation& eye, reference::Circle from,
                 float edge_level) {
  constexpr float kStep = 0.5F;
  Radii radii{};
  for (int ray = 0; ray < kRayCount; ++ray) {
    const Point direction = reference::directions<kRayCount>()[ray];
    const Point on_curve = eye.pupil.at(direction);
    const float expected = reference::length(on_curve.x - from.x, on_curve.y - from.y);
    radii[ray] = expected;
    for (int tried = 0; tried * kStep < 0.4F * expected; ++tried) {
      const int steps = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
      const float radius = expected + kStep * steps;
      const auto inside = level_at(image, eye, from.at(direction, radius));
      const auto outside = level_at(image, eye, from.at(direction, radius + kStep));
      if (!inside || !outside) break;
      if (*inside < edge_level && *outside >= edge_level) {
        radii[ray] = radius + kStep * (edge_level - *inside) / (*outside - *inside);
        break;
      }
    }
  }
  return radii;
}

std::complex<double> fourier_coefficient(const Radii& radii, int harmonic) {
  std::complex<double> sum;
  for (int ray = 0; ray < kRayCount; ++ray) {
    const Point turn = reference::directions<kRayCount>()[ray * harmonic % kRayCount];
    sum += std::complex<double>(radii[ray] * turn.x, -radii[ray] * turn.y);
  }
  return sum;
}

}  // namespace

double pupil_circularity(const images::GreyImage& image, const reference::Segmentation& eye,
                         double edge_level) {
  // The first harmonic shows how far the rays start from the edge's own centre.
  reference::Circle centre = eye.pupil.circle;
  const auto offset = fourier_coefficient(edge_radii(image, eye, centre, edge_level), 1) * (2.0 / kRayCount);
  centre.x += offset.real();
  centre.y -= offset.imag();

  const Radii radii = edge_radii(image, eye, centre, edge_level);
  double power = 0;
  for (int k = 1; k <= kHighestHarmonic; ++k) power += std::norm(fourier_coefficient(radii, k));
  return std::max(0.0, 100 - power / kRayCount);
}

}  // namespace iriseval::quality
