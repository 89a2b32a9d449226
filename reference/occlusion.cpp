#include "reference/occlusion.hpp"

namespace iriseval::reference {
namespace {

constexpr float kPupilRim = 3;  // pixels over which the pupil's edge is blurred

void hide_around(const Plane& marks, int halo, Plane& hidden) { hide(dilated(marks, halo, halo), hidden); }

}  // namespace

void hide(const Plane& marks, Plane& hidden) {
  for (std::size_t i = 0; i < marks.values.size(); ++i)
    hidden.values[i] = std::max(hidden.values[i], marks.values[i]);
}

void hide_eyelids(const Eyelids& lids, Plane& hidden) {
  const float upper_margin = 4.F, lower_margin = 3.F;
  for (int y = 0; y < hidden.height; ++y) {
    float* row = hidden[y];
    for (int x = 0; x < hidden.width; ++x) {
      const float clearance =
          std::min(y - lids.upper.y_at(x) - upper_margin, lids.lower.y_at(x) - lower_margin - y);
      row[x] = clearance < 0 ? 1 : row[x];
    }
  }
}

void hide_outliers(const Plane& grey, const IrisTone& tone, const Eyelid& upper, Plane& hidden) {
  Plane outliers(grey.width, grey.height);
  std::vector<float> depths(grey.width), expected(grey.width);
  for (int y = 0; y < grey.height; ++y) {
    const Circle iris = tone.iris;
    const float half_chord =
        std::sqrt(std::max(0.F, iris.radius * iris.radius - (y - iris.y) * (y - iris.y)));
    const int first = std::max(0.F, std::ceil(iris.x - half_chord));
    const int last = std::min<float>(grey.width, std::ceil(iris.x + half_chord));
    const float *actual = grey[y], *known = hidden[y];
    float* marks = outliers[y];
#pragma omp simd
    for (int x = first; x < last; ++x) {
      const Point place{static_cast<float>(x), static_cast<float>(y)};
      const float from_pupil = tone.pupil.distance_to(place);
      depths[x] = from_pupil < kPupilRim ? 0 : from_pupil / (from_pupil + std::abs(iris.distance_to(place)));
    }
    for (int x = first; x < last; ++x) expected[x] = tone.at(depths[x], x);

#pragma omp simd
    for (int x = first; x < last; ++x) {
      const float deviations = (actual[x] - expected[x]) / (expected[x] * tone.spread);
      // Close under the upper lid a dark patch is a lash; further down it may be a crypt.
      const float below_lid = std::min(1.F, (y - upper.y_at(x)) / 70);
      const float excess = std::max(-deviations - (2.4F + 4 * below_lid * below_lid), deviations - 5);
      marks[x] = std::min(std::min(excess, depths[x]), 1 - known[x]) > 0 ? 1 : 0;
    }
  }
  hide_around(outliers, 1, hidden);
}

void hide_lashes(const Plane& grey, const IrisTone& tone, const Eyelid& upper, Plane& hidden) {
  const int half_width = 4;
  const Plane smooth = blurred(grey, 0.5F, 1.5F);
  const Plane lashless = closed(smooth, half_width, 0);
  const float least_depth = 1.2F * tone.spread;
  // A line starts at the lid with full credit. It earns more where it is dark and spends it where
  // it is faint, so it crosses short gaps, and dark lines elsewhere in the iris are left alone.
  const float full_credit = 3.F, root_depth = 30.F;
  const float rim = tone.pupil.radius + kPupilRim;
  std::vector<float> above(grey.width), credit(grey.width);
  Plane lashes(grey.width, grey.height);
  for (int y = 0; y < grey.height; ++y) {
    const float *actual = smooth[y], *clear = lashless[y];
    float* marks = lashes[y];
#pragma omp simd
    for (int x = 1; x < grey.width - 1; ++x) {
      const Point place{static_cast<float>(x), static_cast<float>(y)};
      const float earned = (clear[x] - actual[x]) / (least_depth * (clear[x] + 1)) - 1;
      const float left = above[x - 1], middle = above[x], right = above[x + 1];
      const float inherited = std::max(std::max(left, middle), right);
      const float carried = inherited > 0 ? std::min(full_credit, inherited + earned) : 0;
      const float now = place.y < upper.y_at(place.x) + root_depth ? full_credit : carried;
      const float across = place.x - tone.pupil.x, down = place.y - tone.pupil.y;
      const float off_pupil = across * across + down * down - rim * rim;
      credit[x] = now;
      marks[x] = std::min(std::min(now, earned), off_pupil) > 0 ? 1 : 0;
    }
    std::swap(above, credit);
  }

  hide_around(lashes, 1, hidden);
}

}  // namespace iriseval::reference
