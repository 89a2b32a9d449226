#include "reference/dark_discs.hpp"

#include <numeric>

namespace iriseval::reference {
namespace {

constexpr float kSmallestDisc = 3;

// The slope of the logarithm of brightness, which exposure does not change.
struct Slopes {
  Plane x, y;    // a unit vector towards the light
  Plane weight;  // from 0 to 1: it saturates, so that a long faint edge outweighs a short strong one
};

// One entry an edge point, so that the loops over them vectorise.
struct Edges {
  std::vector<float> x, y, towards_light_x, towards_light_y, weight;
};

Slopes slopes_of(const Plane& grey, const Plane& reflections, float noise_floor) {
  Slopes slopes{{grey.width, grey.height}, {grey.width, grey.height}, {grey.width, grey.height}};
  for (int y = 1; y + 1 < grey.height; ++y) {
    const float *above = grey[y - 1], *row = grey[y], *below = grey[y + 1], *painted = reflections[y];
    float *unit_x = slopes.x[y], *unit_y = slopes.y[y], *weight = slopes.weight[y];
#pragma omp simd
    for (int x = 1; x < grey.width - 1; ++x) {
      const float dx = row[x + 1] - row[x - 1], dy = below[x] - above[x];
      const float size = length(dx, dy) + 1e-6F;
      unit_x[x] = dx / size;
      unit_y[x] = dy / size;
      // The glow of a ring of lamps would pass for the rim of a pupil.
      const float trusted = size * (1 - 0.9F * painted[x]);
      weight[x] = trusted / (trusted + 0.22F * (row[x] + noise_floor));
    }
  }
  return slopes;
}

Edges edge_points(const Slopes& slopes) {
  Edges points;
  const Plane& weight = slopes.weight;
  for (int y = 1; y + 1 < weight.height; ++y) {
    for (int x = 1; x + 1 < weight.width; ++x) {
      const float here = weight[y][x];
      if (here < 0.24F) continue;
      const Point unit{slopes.x[y][x], slopes.y[y][x]};
      const int dx = static_cast<int>(unit.x * 1.99F), dy = static_cast<int>(unit.y * 1.99F);
      if (here < std::max(weight[y + dy][x + dx], weight[y - dy][x - dx])) continue;
      points.x.push_back(x);
      points.y.push_back(y);
      points.towards_light_x.push_back(unit.x);
      points.towards_light_y.push_back(unit.y);
      points.weight.push_back(here);
    }
  }
  return points;
}

// Among the values of a plane, the nearest; or the first, for a place outside it. It has no branch.
inline int index_or_corner(const Plane& plane, float x, float y) {
  const float margin = std::min(std::min(x, plane.width - 1 - x), std::min(y, plane.height - 1 - y));
  const float index = nearest_index(y) * static_cast<float>(plane.width) + nearest_index(x);
  return static_cast<int>(margin >= 0 ? index : 0.F);
}

void keep_best(std::vector<ScoredCircle>& circles, std::size_t count) {
  std::ranges::stable_sort(circles, std::greater{}, &ScoredCircle::score);
  circles.resize(std::min(circles.size(), count));
}

// The radial symmetry transform: each edge votes for the point one radius into its dark side.
void add_centres(const Edges& edges, const Plane& grey, float noise_floor, float radius,
                 std::vector<ScoredCircle>& found) {
  const float cell = std::max(1.F, radius / 5.F), per_cell = 1 / cell;
  Plane votes(static_cast<int>(grey.width / cell) + 2, static_cast<int>(grey.height / cell) + 2);
  const int count = edges.weight.size();
  std::vector<int> cells(count);
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    cells[i] = index_or_corner(votes, (edges.x[i] - radius * edges.towards_light_x[i]) * per_cell,
                               (edges.y[i] - radius * edges.towards_light_y[i]) * per_cell);
  }
  for (int i = 0; i < count; ++i) votes.values[cells[i]] += edges.weight[i];
  votes[0][0] = 0;
  votes = blurred(votes, 0.8F, 0.8F);
  const float least = 0.35F * greatest(votes);
  for (int y = 1; y + 1 < votes.height; ++y) {
    for (int x = 1; x + 1 < votes.width; ++x) {
      const float here = votes[y][x];
      if (here <= least ||
          here < std::max({votes[y][x - 1], votes[y][x + 1], votes[y - 1][x], votes[y + 1][x]})) {
        continue;
      }
      const Circle circle{x * cell, y * cell, radius};
      const float brightness = grey.nearest({circle.x, circle.y}) + 4 * noise_floor;
      found.push_back({circle, here / (radius * brightness)});
    }
  }
}

// How much of the circle runs along an edge that is dark inside. The top counts less, as the lid
// often hides it.
float edge_support(const Slopes& slopes, Circle circle) {
  constexpr int kCount = 32;
  const auto& units = directions<kCount>();
  std::array<int, kCount> cells;
  for (int i = 0; i < kCount; ++i) {
    cells[i] = index_or_corner(slopes.x, circle.x + circle.radius * units[i].x,
                               circle.y + circle.radius * units[i].y);
  }
  std::array<float, kCount> supports;
#pragma omp simd
  for (int i = 0; i < kCount; ++i) {
    const float along =
        std::max(0.F, slopes.x.values[cells[i]] * units[i].x + slopes.y.values[cells[i]] * units[i].y);
    const float square = along * along;
    supports[i] = (1 + 0.7F * units[i].y) * square * square * square * slopes.weight.values[cells[i]];
  }
  return std::reduce(supports.begin(), supports.end()) / kCount;
}

// What a glare hides of a circle says little against it, and what is painted within it little for it.
float allowance_for_glare(const Plane& reflections, Circle circle) {
  constexpr int kCount = 32;
  float edge = 0, inside = 0;
  for (const Point direction : directions<kCount>()) {
    edge += (1 + 0.7F * direction.y) * reflections.nearest(circle.at(direction, circle.radius)) / kCount;
    inside += reflections.nearest(circle.at(direction, 0.7F * circle.radius)) / kCount;
  }
  return std::min(1.F, 1.35F - 0.7F * inside) / (1 - std::min(0.5F, 0.9F * edge));
}

ScoredCircle climbed(const Slopes& slopes, Circle start) {
  ScoredCircle best{start, edge_support(slopes, start)};
  // The last four moves hold one side of the circle still.
  constexpr std::array<Circle, 7> kMoves{
      {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, -1, 1}, {0, 1, 1}, {1, 0, 1}, {-1, 0, 1}}};
  float step = std::max(0.8F, start.radius / 10);
  for (int round = 0; round < 8 && step > 0.3F; ++round) {
    const float before = best.score;
    for (const Circle move : kMoves) {
      for (const float size : {step, -step}) {
        const Circle tried{best.circle.x + size * move.x, best.circle.y + size * move.y,
                           std::max(kSmallestDisc, best.circle.radius + size * move.radius)};
        const float score = edge_support(slopes, tried);
        if (score > best.score) best = {tried, score};
      }
    }
    if (best.score == before) step /= 2;
  }
  return best;
}

// 1 if the disc is evenly as dark as anything in the image; 0 if no darker than its surroundings.
float darkness(const Plane& grey, Circle circle, float black) {
  std::vector<float> inside, outside;
  inside.reserve(72);
  outside.reserve(24);
  for (const Point direction : directions<24>()) {
    for (const float part : {0.25F, 0.6F, 0.75F}) {
      inside.push_back(grey.nearest(circle.at(direction, part * circle.radius)));
    }
    outside.push_back(grey.nearest(circle.at(direction, 1.2F * circle.radius + 1)));
  }
  const float around = quantile(outside, 0.4F), within = quantile(inside, 0.55F);
  const float darkest = std::min(black, quantile(inside, 0.05F));
  return around > within ? (around - within) / (around - darkest) : 0;
}

}  // namespace

std::vector<ScoredCircle> find_dark_discs(const Plane& grey, const Plane& reflections) {
  const Plane smooth = blurred(grey, 0.8F, 0.8F);
  const float noise_floor = 0.1F * quantile(smooth, 0.5F) + 1;
  const Slopes slopes = slopes_of(smooth, reflections, noise_floor);
  const Edges edges = edge_points(slopes);

  std::vector<ScoredCircle> centres;
  const float largest = 0.4F * std::min(grey.width, grey.height);
  for (int band = 0;; ++band) {
    const float radius = 3.5F * std::pow(1.22, band);
    if (radius > largest) break;

    std::vector<ScoredCircle> found;
    add_centres(edges, smooth, noise_floor, radius, found);
    keep_best(found, 3);
    centres.insert(centres.end(), found.begin(), found.end());
  }
  keep_best(centres, 14);

  const float black = quantile(smooth, 0.005F);
  for (ScoredCircle& disc : centres) {
    disc = climbed(slopes, disc.circle);
    // A few pixels are round by chance.
    const float size = std::min(1.F, disc.circle.radius / (2 * kSmallestDisc));
    disc.score *= allowance_for_glare(reflections, disc.circle) *
                  std::sqrt(size * darkness(smooth, disc.circle, black));
  }
  keep_best(centres, centres.size());
  std::vector<ScoredCircle> discs;
  for (const ScoredCircle& disc : centres) {
    const auto repeats = [&](const ScoredCircle& kept) { return alike(kept.circle, disc.circle); };
    if (discs.size() < 4 && std::ranges::none_of(discs, repeats)) discs.push_back(disc);
  }
  return discs;
}

}  // namespace iriseval::reference
