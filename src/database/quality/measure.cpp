#include "database/quality/measure.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

// R and r are the radii of iris and pupil; P, I and S the median grey levels of pupil, iris and sclera.
namespace iriseval::quality {
namespace {

using images::GreyImage;
using reference::Circle;
using Histogram = std::array<std::uint32_t, 256>;

std::optional<double> median(const Histogram& counts) {
  Histogram up_to{};
  std::partial_sum(counts.begin(), counts.end(), up_to.begin());
  const std::uint32_t total = up_to.back();
  if (total == 0) return std::nullopt;
  const auto level = [&](std::uint32_t rank) {
    return std::ranges::upper_bound(up_to, rank) - up_to.begin();
  };
  return static_cast<double>(level((total - 1) / 2) + level(total / 2)) / 2;
}

double entropy(const GreyImage& image) {
  Histogram counts{};
  for (const std::uint8_t level : image.pixels) ++counts[level];
  double bits = 0;
  for (const std::uint32_t count : counts) {
    const double share = count / static_cast<double>(image.pixels.size());
    if (count > 0) bits += share * std::log2(1 / share);
  }
  return bits;
}

// The top left quarter of a 9 x 9 Laplacian of Gaussian.
constexpr std::array<std::array<int, 5>, 5> kLaplacian = {
    {{0, 1, 1, 2, 2}, {1, 2, 4, 5, 5}, {1, 4, 5, 3, 0}, {2, 5, 3, -12, -24}, {2, 5, 0, -24, -40}}};

int response(const std::uint8_t* corner, int width) {
  int sum = 0;
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 9; ++x)
      sum += kLaplacian[std::min(y, 8 - y)][std::min(x, 8 - x)] * corner[y * width + x];
  }
  return sum;
}

std::optional<double> sharpness(const GreyImage& image) {
  std::int64_t squares = 0;
  std::int64_t places = 0;
  for (int top = 0; top + 9 <= image.height; top += 4) {
    for (int left = 0; left + 9 <= image.width; left += 4, ++places) {
      const std::int64_t value = response(&image.pixels[top * image.width + left], image.width);
      squares += value * value;
    }
  }
  if (places == 0) return std::nullopt;
  const double power = static_cast<double>(squares) / static_cast<double>(places);
  constexpr double kHalfWay = 1'800'000;
  return 100 * power * power / (power * power + kHalfWay * kHalfWay);
}

// The unoccluded pixels of each region.
struct Regions {
  Regions(const GreyImage& image, const reference::Segmentation& eye) {
    const Circle& iris = eye.iris.circle;
    const Circle& hole = eye.pupil.circle;
    const float middle = (iris.radius + hole.radius) / 2;
    const int reach = static_cast<int>(1.2F * iris.radius) + 2;
    for (int y = static_cast<int>(iris.y) - reach; y <= iris.y + reach; ++y) {
      for (int x = static_cast<int>(iris.x) - reach; x <= iris.x + reach; ++x) {
        const float from_iris = reference::length(x - iris.x, y - iris.y);
        const float from_pupil = reference::length(x - hole.x, y - hole.y);
        const bool in_annulus = from_iris <= iris.radius && from_pupil > hole.radius;
        annulus += in_annulus ? 1 : 0;
        // What lies outside the image is as good as hidden.
        if (x < 0 || y < 0 || x >= image.width || y >= image.height) continue;
        if (eye.occluded[y * image.width + x] != 0) continue;
        const std::uint8_t level = image.pixels[y * image.width + x];
        usable += in_annulus ? 1 : 0;
        if (from_pupil <= 0.8F * hole.radius) ++pupil[level];
        if (from_pupil >= 1.1F * hole.radius && from_pupil <= middle) ++inner_iris[level];
        if (from_iris >= middle && from_iris <= 0.9F * iris.radius) ++outer_iris[level];
        if (from_iris >= 1.1F * iris.radius && from_iris <= 1.2F * iris.radius) ++sclera[level];
      }
    }
  }

  Histogram pupil{}, inner_iris{}, outer_iris{}, sclera{};
  double annulus = 0;
  double usable = 0;
};

double iris_sclera_contrast(double pupil, double iris, double sclera) {
  if (pupil >= iris || pupil >= sclera) return 0;
  return 100 * std::abs(sclera - iris) / (sclera + iris - 2 * pupil);
}

double iris_pupil_contrast(double pupil, double iris) {
  const double weber = std::abs(iris - pupil) / (20 + pupil);
  return 100 * weber / (0.75 + weber);
}

double margin_adequacy(const GreyImage& image, Circle iris) {
  // The image's edge lies half a pixel beyond the centres of its outer pixels.
  const double across = std::min(iris.x + 0.5, image.width - 0.5 - iris.x) / iris.radius - 1;
  const double down = std::min(iris.y + 0.5, image.height - 0.5 - iris.y) / iris.radius - 1;
  return 100 * std::clamp(std::min(across / 0.6, down / 0.2), 0.0, 1.0);
}

}  // namespace

Measures measure(const GreyImage& image, const std::optional<reference::Segmentation>& eye) {
  Measures measures;
  const auto set = [&](Metric metric, std::optional<double> value) {
    if (value) measures[index_of(metric)] = std::round(*value * 1000) / 1000;
  };
  set(Metric::grey_scale_use, entropy(image));
  set(Metric::sharpness, sharpness(image));
  if (!eye) return measures;

  const Circle& iris = eye->iris.circle;
  const Circle& hole = eye->pupil.circle;
  set(Metric::iris_radius, iris.radius);
  set(Metric::pupil_dilation, 100.0 * hole.radius / iris.radius);
  set(Metric::concentricity,
      100 * std::max(0.0F, 1 - std::hypot(iris.x - hole.x, iris.y - hole.y) / iris.radius));
  set(Metric::margin_adequacy, margin_adequacy(image, iris));

  const Regions regions(image, *eye);
  if (regions.annulus > 0) set(Metric::usable_iris_area, 100 * regions.usable / regions.annulus);
  const auto pupil = median(regions.pupil);
  const auto inner = median(regions.inner_iris);
  const auto outer = median(regions.outer_iris);
  const auto sclera = median(regions.sclera);
  if (pupil && outer && sclera)
    set(Metric::iris_sclera_contrast, iris_sclera_contrast(*pupil, *outer, *sclera));
  if (pupil && inner) {
    set(Metric::iris_pupil_contrast, iris_pupil_contrast(*pupil, *inner));
    set(Metric::pupil_circularity, pupil_circularity(image, *eye, (*pupil + *inner) / 2));
  }
  return measures;
}

}  // namespace iriseval::quality
