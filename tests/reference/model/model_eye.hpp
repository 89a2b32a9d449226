#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "reference/plane.hpp"
#include "reference/refusal.hpp"

namespace iriseval::reference {

struct Drawing {
  int width, height;
  std::vector<std::uint8_t> pixels;

  ImageView view() const { return {pixels.data(), width, height}; }
  Plane plane() const { return reduced(view(), {0, 0, width, height}, 1); }
};

Drawing drawing_of(int width, int height, const std::function<float(int x, int y)>& grey);

// An eye made of formulas, so that a test knows where everything lies.
struct ModelEye {
  int width = 320, height = 280;
  Circle pupil{160, 140, 36}, iris{160, 140, 96};
  float oval = 0;  // the pupil is this share wider than its radius, and as much lower
  // The middles of the lids, in iris radii from the centre. Each bends by 0.2 radii at the limbus.
  float upper_lid = 0.85F, lower_lid = 0.95F;
  float tilt = 0;  // of lids and texture, clockwise
  int lashes = 0;  // they hang straight down to the centre line, at lash_x
  std::vector<Circle> glints;
  int texture = 1;        // which iris this is; 0 for a blank one
  float contrast = 18;    // of its texture, in grey levels either way
  float pupil_grey = 20;  // the iris has 100
  float gain = 1, haze = 0, noise = 1;
  int noise_seed = 1;

  // In the frame of a CloseUp.
  static ModelEye close_up() { return {256, 256, {128, 128, 36}, {128, 128, 96}}; }

  float lash_x(int lash) const {
    const int pair = lash / 2;
    return iris.x + iris.radius * (0.5F + 0.15F * pair) * (lash % 2 == 0 ? 1 : -1);
  }
  Drawing drawn() const;
};

template <class Value>
Value must(std::optional<Value> result) {
  if (!result) throw std::runtime_error("a stage of the algorithm refused its input");
  return std::move(*result);
}

template <class Value>
Value must(OrRefusal<Value> result) {
  if (!result)
    throw std::runtime_error("refused with code " + std::to_string(static_cast<int>(result.refusal())));
  return std::move(*result);
}

}  // namespace iriseval::reference
