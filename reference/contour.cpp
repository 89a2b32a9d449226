#include "reference/contour.hpp"

#include <optional>

namespace iriseval::reference {
namespace {

constexpr int kSpokeCount = 128;
constexpr int kTermCount = 1 + 2 * Boundary::kHighestHarmonic;
using Terms = std::array<float, kTermCount>;  // a constant, then cosine and sine of each harmonic

struct EdgeKind {
  int reach;                              // pixels searched on either side of the starting circle
  float blur_along, blur_around;          // in pixels and in spokes
  float half_weight;                      // the relative step in brightness that counts half
  float clear_step;                       // likewise, for telling an edge from none
  float first_tolerance, last_tolerance;  // pixels between an edge and the curve it may pull
  float centre_stiffness, shape_stiffness;
  float top_discount;           // lids and lashes make false edges at the top
  std::optional<float> inside;  // the grey within the curve, if it is even
};

Terms terms_towards(Point direction) {
  Terms terms{1};
  Point multiple{1, 0};
  for (int i = 1; i < kTermCount; i += 2) {
    multiple = turned(multiple, direction);
    terms[i] = multiple.x;
    terms[i + 1] = multiple.y;
  }
  return terms;
}

// Weighted least squares for the Fourier series of the distance from the starting circle.
class SeriesFit {
 public:
  explicit SeriesFit(const EdgeKind& kind) {
    matrix_[0][0] = 0.01F;
    for (int i = 1; i < kTermCount; ++i) {
      const int harmonic = (i + 1) / 2;
      const float bend = (harmonic * harmonic - 1) / 3.F;
      matrix_[i][i] = harmonic == 1 ? kind.centre_stiffness : kind.shape_stiffness * bend * bend;
    }
  }

  void add(const Terms& terms, float distance, float weight) {
    for (int i = 0; i < kTermCount; ++i) {
      for (int j = 0; j < kTermCount; ++j) matrix_[i][j] += weight * terms[i] * terms[j];
      sums_[i] += weight * terms[i] * distance;
    }
  }

  // The matrix is positive definite, so elimination needs no pivoting.
  Terms solve() {
    for (int i = 0; i < kTermCount; ++i) {
      for (int row = 0; row < kTermCount; ++row) {
        if (row == i) continue;
        const float share = matrix_[row][i] / matrix_[i][i];
        for (int j = 0; j < kTermCount; ++j) matrix_[row][j] -= share * matrix_[i][j];
        sums_[row] -= share * sums_[i];
      }
    }
    for (int i = 0; i < kTermCount; ++i) sums_[i] /= matrix_[i][i];
    return sums_;
  }

 private:
  std::array<Terms, kTermCount> matrix_{};
  Terms sums_{};
};

struct Crossing {
  float distance;  // from the starting circle
  float weight;    // in the fit, from 0 to 1
  float clarity;   // 1 for any step well above the texture, however soft
};
using Crossings = std::array<std::vector<Crossing>, kSpokeCount>;

// On each spoke, the places where the image brightens outwards most steeply.
Crossings crossings_near(const Plane& grey, const Plane& hidden, Circle start, const EdgeKind& kind) {
  const int count = 2 * kind.reach + 1;
  const auto place = [&](int spoke, int i) {
    return start.at(directions<kSpokeCount>()[spoke], std::max(0.F, start.radius + i - kind.reach));
  };
  Plane rings(kSpokeCount, count);
  for (int i = 0; i < count; ++i) {
    for (int spoke = 0; spoke < kSpokeCount; ++spoke) {
      rings[i][spoke] = grey.interpolated(place(spoke, i));
    }
  }
  // The near side of a thin bright ring, such as lamps leave in a pupil, is not its edge.
  if (kind.inside) rings = opened(rings, 0, 2);
  rings = blurred(rings, kind.blur_around, kind.blur_along, Sides::wrap);
  Crossings crossings;
  for (int spoke = 0; spoke < kSpokeCount; ++spoke) {
    const auto rise = [&](int i) { return rings[i + 1][spoke] - rings[i - 1][spoke]; };
    for (int i = 2; i + 2 < count; ++i) {
      const float before = rise(i - 1), here = rise(i), after = rise(i + 1);
      if (here <= 0 || here <= before || here < after) continue;
      if (hidden.nearest(place(spoke, i - 1)) + hidden.nearest(place(spoke, i + 1)) > 0) continue;
      const float peak = i + (after - before) / (2 * ((here - before) + (here - after)));
      const float step = here / (rings[i][spoke] + 1);
      float weight = step * step / (step * step + kind.half_weight * kind.half_weight);
      weight *= 1 + kind.top_discount * std::min(0.F, directions<kSpokeCount>()[spoke].y);
      if (kind.inside) {
        const float before_edge = rings[std::max(0, i - 4)][spoke];
        const float raised = std::max(0.F, before_edge - *kind.inside) / here;
        weight /= 1 + raised * raised;
      }
      crossings[spoke].push_back(
          {peak - kind.reach, weight, step * step / (step * step + kind.clear_step * kind.clear_step)});
    }
  }
  return crossings;
}

// Fits again and again, each time heeding only edges nearer to the last curve.
Contour traced(const Plane& grey, const Plane& hidden, Circle start, const EdgeKind& kind) {
  const Crossings crossings = crossings_near(grey, hidden, start, kind);
  constexpr int kRounds = 6;
  Terms series{};
  float support = 0;
  for (int round = 0; round < kRounds; ++round) {
    const float tolerance = std::lerp(kind.first_tolerance, kind.last_tolerance, round / (kRounds - 1.F));
    SeriesFit fit(kind);
    support = 0;
    for (int spoke = 0; spoke < kSpokeCount; ++spoke) {
      const Terms terms = terms_towards(directions<kSpokeCount>()[spoke]);
      float expected = 0;
      for (int i = 0; i < kTermCount; ++i) expected += series[i] * terms[i];
      Crossing best{};
      for (const Crossing& crossing : crossings[spoke]) {
        const float miss = (crossing.distance - expected) / tolerance;
        const float nearness = std::max(0.F, 1 - miss * miss);
        const float weight = crossing.weight * nearness * nearness;
        if (weight > best.weight) best = {crossing.distance, weight, crossing.clarity * nearness};
      }
      support += best.clarity / kSpokeCount;
      if (best.weight > 0) fit.add(terms, best.distance, best.weight);
    }
    series = fit.solve();
  }
  Boundary boundary{{start.x + series[1], start.y + series[2], std::max(1.F, start.radius + series[0])}};
  for (int i = 3; i < kTermCount; ++i) {
    boundary.harmonics[i - 3] = series[i] / boundary.circle.radius;
  }
  return {boundary, support};
}

}  // namespace

Contour trace_pupil(const Plane& grey, const Plane& hidden, Circle start) {
  std::vector<float> within;
  for (const Point direction : directions<24>()) {
    within.push_back(grey.nearest(start.at(direction, 0.7F * start.radius)));
  }
  return traced(grey, hidden, start,
                {.reach = 12,
                 .blur_along = 1.F,
                 .blur_around = 0.8F,
                 .half_weight = 0.3F,
                 .clear_step = 0.06F,
                 .first_tolerance = 10.F,
                 .last_tolerance = 2.F,
                 .centre_stiffness = 0.1F,
                 .shape_stiffness = 5.F,
                 .top_discount = 0.9F,
                 .inside = quantile(within, 0.3F)});
}

Contour trace_limbus(const Plane& grey, const Plane& hidden, Circle start) {
  return traced(grey, hidden, start,
                {.reach = 16,
                 .blur_along = 4.5F,
                 .blur_around = 1.5F,
                 .half_weight = 0.022F,
                 .clear_step = 0.012F,
                 .first_tolerance = 12.F,
                 .last_tolerance = 5.F,
                 .centre_stiffness = 3.F,
                 .shape_stiffness = 4.F,
                 .top_discount = 0.9F});
}

}  // namespace iriseval::reference
