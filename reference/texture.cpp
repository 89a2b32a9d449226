#include "reference/texture.hpp"

#include <numeric>

namespace iriseval::reference {
namespace {

constexpr int kColumns = UnrolledIris::kColumns, kRows = UnrolledIris::kRows / 2;

// A band is the difference of two neighbouring blurs around the iris, whose widths these are, in cells.
constexpr std::array kBlurs{0.7F, 1.7F, 3.6F, 8.F};
using BandWeights = std::array<float, 3>;

// A smaller relative departure is the rounding of an even grey.
constexpr float kFaintest = 0.002F;

float sum_of(const Plane& plane) { return std::reduce(plane.values.begin(), plane.values.end()); }

template <class Operation>
Plane combined(Plane a, const Plane& b, Operation operation) {
  std::ranges::transform(a.values, b.values, a.values.begin(), operation);
  return a;
}

Plane sizes_where(const Plane& visible, const Plane& plane) {
  return combined(plane, visible, [](float value, float seen) { return seen * std::abs(value); });
}

Plane halved(const Plane& plane) {
  Plane rows(kColumns, kRows);
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kColumns; ++x) rows[y][x] = (plane[2 * y][x] + plane[2 * y + 1][x]) / 2;
  }
  return rows;
}

// Relative departures from the local mean, and zero where the iris is hidden, so that neither the lighting
// nor the edge of a lid counts as texture.
Plane contrast_of(const UnrolledIris& iris, const Plane& shown) {
  const auto local = [](const Plane& plane) { return blurred(plane, 8.F, 2.F, Sides::wrap); };
  const Plane sum = local(shown), weight = local(iris.visible);
  Plane contrast(shown.width, shown.height);
  for (std::size_t i = 0; i < shown.values.size(); ++i) {
    const float mean = (sum.values[i] + 1e-3F) / (weight.values[i] + 1e-3F);
    contrast.values[i] = iris.visible.values[i] * (iris.grey.values[i] - mean) / (mean + 1);
  }
  return contrast;
}

// A drawn disc has boundaries, but its code would be that of every other.
bool is_blank(const Plane& contrast, float cells_seen) {
  const auto is_texture = [](float departure) { return std::abs(departure) > kFaintest; };
  return std::ranges::count_if(contrast.values, is_texture) < cells_seen / 3;
}

// From 0 to 1 either way: how far the pattern nearby is one of slanting stripes. The furrows of an iris run
// outwards or around, and a lash crosses both.
Plane slant_of(const Plane& pattern) {
  const Plane around = filtered_across(pattern, std::array{-1.F, 0.F, 1.F}, Sides::wrap);
  const Plane outwards = filtered_down(pattern, std::array{-0.7F, 0.F, 0.7F});
  const auto nearby = [&](auto operation) {
    return blurred(combined(around, outwards, operation), 4, 1.3F, Sides::wrap);
  };
  return combined(nearby([](float a, float b) { return 2 * a * b; }),
                  nearby([](float a, float b) { return a * a + b * b + 0.05F; }), std::divides{});
}

class BandMixer {
 public:
  BandMixer(const UnrolledIris& iris, float mean_grey)
      : visible_(halved(iris.visible)), visible_nearby_(nearby(visible_)), cells_seen_(sum_of(visible_)) {
    for (int y = 0; y < kRows; ++y) noise_[y] = iris.noise[2 * y] / mean_grey;
  }

  void add_bands(const Plane& plane, BandWeights weights) {
    const auto around = [&](float sigma) { return filtered_across(plane, gaussian(sigma), Sides::wrap); };
    Plane finer = around(kBlurs[0]);
    for (std::size_t band = 0; band < weights.size(); ++band) {
      Plane coarser = around(kBlurs[band + 1]);
      add(combined(std::move(finer), coarser, std::minus{}), weights[band], 0.7F / std::sqrt(kBlurs[band]));
      finer = std::move(coarser);
    }
  }

  Plane mixture() && {
    const float scale = cells_seen_ / (sum_of(sizes_where(visible_, sum_)) + 1e-6F);
    for (float& value : sum_.values) value *= scale;
    const Plane slant = slant_of(sum_);
    // Near lashes and lids lie more of them, too faint to have been found.
    const Plane clear = blurred(visible_, 6, 0.6F, Sides::wrap);
    for (int y = 0; y < kRows; ++y) {
      const float depth = y / (kRows - 1.F), worth = 1 - 0.15F * depth * depth;
#pragma omp simd
      for (int x = 0; x < kColumns; ++x) {
        const float value = sum_[y][x], seen = visible_[y][x];
        const float trust =
            std::min(std::max(2 * (clear[y][x] - 0.45F), 0.F), seen) / (1 + 3 * slant[y][x] * slant[y][x]);
        sum_[y][x] = worth * trust * value / std::sqrt(1 + 0.1F * value * value);
      }
    }
    return std::move(sum_);
  }

 private:
  static Plane nearby(const Plane& plane) { return blurred(plane, 5.F, 1.F, Sides::wrap); }

  // `noise_gain` is the factor by which the band scales white noise.
  void add(const Plane& band, float weight, float noise_gain) {
    const Plane sizes = sizes_where(visible_, band), sizes_nearby = nearby(sizes);
    const float usual = sum_of(sizes) / cells_seen_ + 1e-7F;

    for (int y = 0; y < kRows; ++y) {
      const float noisiness = noise_gain * noise_[y] / usual;
      const float gain = weight / (usual * (1 + noisiness * noisiness));
      for (int x = 0; x < kColumns; ++x) {
        // What is far stronger than is usual in this iris is more often a lash or a lid than texture.
        const float strength = sizes_nearby[y][x] / ((visible_nearby_[y][x] + 0.01F) * usual);
        sum_[y][x] += gain * band[y][x] / (0.2F + strength * (0.8F + 0.25F * strength));
      }
    }
  }

  Plane visible_, visible_nearby_;
  float cells_seen_;
  std::array<float, kRows> noise_{};  // relative to the iris's grey
  Plane sum_{kColumns, kRows};
};

}  // namespace

OrRefusal<Plane> texture_of(const UnrolledIris& iris) {
  const float cells_seen = sum_of(iris.visible);
  if (cells_seen < 0.02F * iris.visible.values.size()) return Refusal::covered;
  const Plane shown = combined(iris.grey, iris.visible, std::multiplies{});
  const Plane contrast = contrast_of(iris, shown);
  if (is_blank(contrast, cells_seen)) return Refusal::no_texture;
  const auto outwards = [&](float sigma) { return halved(filtered_down(contrast, gaussian(sigma))); };
  const Plane streaks = outwards(1.7F);
  BandMixer mixer(iris, sum_of(shown) / cells_seen + 1);
  // Two kinds of detail: what runs outwards, and what changes with the depth too.
  mixer.add_bands(streaks, {1.15F, 0.8F, 0.25F});
  mixer.add_bands(combined(outwards(0.45F), streaks, std::minus{}), {1.3F, 0.6F, 0.3F});
  return std::move(mixer).mixture();
}

}  // namespace iriseval::reference
