#include "reference/reflections.hpp"

namespace iriseval::reference {

Plane fill_reflections(Plane& grey, int reach, int glow_reach, int halo) {
  const Plane background = opened(grey, reach, reach);
  const float white = greatest(grey);
  // A sharp camera's texture rises far too, but everywhere.
  const Region middle{grey.width / 4, grey.height / 4, grey.width / 2, grey.height / 2};
  const float usual_rise =
      quantile(cropped(grey, middle), 0.6F) - quantile(cropped(background, middle), 0.6F);
  const float least_rise = std::max(0.2F * white, 3.F * usual_rise);
  Plane spots(grey.width, grey.height), glow = spots;
  for (std::size_t i = 0; i < grey.values.size(); ++i) {
    const float rise = grey.values[i] - background.values[i];
    const float needed = std::max(0.5F * (white - background.values[i]), least_rise);
    spots.values[i] = rise > needed ? 1 : 0;
    glow.values[i] = rise > 0.25F * needed ? 1 : 0;
  }
  // Left around a painted spot, its glow would make a dark disc of it.
  spots = dilated(spots, glow_reach, glow_reach);
  for (std::size_t i = 0; i < grey.values.size(); ++i) spots.values[i] *= glow.values[i];
  spots = dilated(spots, halo, halo);
  for (std::size_t i = 0; i < grey.values.size(); ++i) {
    grey.values[i] += spots.values[i] * (background.values[i] - grey.values[i]);
  }
  return spots;
}

Plane find_glare(const Plane& grey, Circle iris) {
  constexpr int kCell = 4, kHalo = 7;
  Plane cells(grey.width / kCell, grey.height / kCell);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) cells[y][x] = grey[kCell * y + kCell / 2][kCell * x + kCell / 2];
  }
  // A lamp's glint is too small to count, and a white lid too large.
  const Plane patches = opened(cells, 1, 1), background = opened(cells, 11, 11);
  const float white = greatest(cells);
  Plane glare(grey.width, grey.height);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const int centre_x = kCell * x + kCell / 2, centre_y = kCell * y + kCell / 2;
      const float under = background[y][x];
      const bool is_white = white - patches[y][x] < 0.1F * (white - under) && under < 0.9F * white;
      // The sclera may be as white.
      if (!is_white || iris.distance_to({1.F * centre_x, 1.F * centre_y}) >= -kHalo) continue;
      for (int row = centre_y - kHalo; row <= centre_y + kHalo; ++row)
        std::fill_n(glare[row] + centre_x - kHalo, 2 * kHalo + 1, 1);
    }
  }
  return glare;
}

}  // namespace iriseval::reference
