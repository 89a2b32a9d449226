#include "reference/detection.hpp"

#include "reference/limbus.hpp"
#include "reference/reflections.hpp"

namespace iriseval::reference {
namespace {

constexpr int kSmallestSide = 24;     // of a plane worth searching
constexpr float kSmallestIris = 24;   // radius
constexpr float kUsualIris = 48;      // a smaller radius is more often a pupil, around a ring of lamps
constexpr float kRegionReach = 1.3F;  // iris radii from the centre

// Scores. A closer look decides on an eye that is less than sure.
constexpr float kLeastEye = 0.15F, kLeastCircles = 0.1F, kSureEye = 0.4F, kClearLimbus = 0.25F;

// Half the widths, after reduction, of the largest reflections to paint over.
constexpr int kGlint = 3, kGlare = 13;

enum class Pupil : std::uint8_t {
  black,   // about the darkest thing in the image
  faint,   // darker only than what lies near it: under a veil of light, or in an iris as dark
  bright,  // a lamp beside the lens lights up the retina
};

// One way to look at an image.
struct Look {
  int reflection;
  Pupil pupil;
  float worth;  // of what it finds, against the first look
};

constexpr std::array<Look, 4> kLooks{{{kGlint, Pupil::black, 1},
                                      {kGlare, Pupil::black, 1},
                                      {kGlint, Pupil::faint, 0.85F},
                                      {kGlint, Pupil::bright, 0.85F}}};

struct ScoredEye {
  Eye eye{};
  float score = 0;
  float limbus = 0;  // the score of that alone

  // A dark iris passes for a pupil, with the lids for a poor limbus, until a pupil shows within it.
  bool may_be_an_iris() const { return limbus < 0.22F; }
};
constexpr float kWorthWithinPupil = 1.7F;

// The image with such a pupil black.
Plane blackened(const Plane& grey, Pupil pupil) {
  if (pupil == Pupil::black) return grey;
  Plane result = pupil == Pupil::bright ? negative(grey) : grey;
  const Plane darkest_nearby = blurred(eroded(result, 6, 6), 2, 2);
  for (std::size_t i = 0; i < result.values.size(); ++i) result.values[i] -= darkest_nearby.values[i];
  const float pedestal = 0.15F * quantile(result, 0.5F);
  for (float& value : result.values) value = std::max(0.F, value + pedestal);
  return result;
}

// Any even patch is black once its surroundings are levelled, and a white disc is a glare.
bool stands_out(float inside, const Plane& grey, Circle disc, Pupil pupil) {
  const float around = median_around(grey, disc, 1.2F * disc.radius + 1);
  if (pupil != Pupil::bright) return 1.05F * inside < around;
  const float white = quantile(grey, 0.998F);
  return inside > 1.15F * around && median_around(grey, disc, 0.3F * disc.radius) <= 0.95F * white;
}

// Within a ring of lamps a pupil has a disc too, but of the same grey as its rim.
bool differs_from_ring(float inside, const Plane& grey, Circle iris) {
  const float ring = median_around(grey, iris, 0.8F * iris.radius),
              outside = median_around(grey, iris, 1.2F * iris.radius);
  return std::abs(ring - inside) > 0.1F * std::abs(outside - ring);
}

// `grey` is `region`, reduced by `factor`.
void search(Plane grey, Region region, int factor, float least_iris, Look look, ScoredEye& best) {
  const Plane reflections =
      fill_reflections(grey, look.reflection, /*glow_reach=*/(look.reflection + 2) / 4, /*halo=*/1);
  const auto in_image = [&](Circle circle) {
    const float to_centre = (factor - 1) / 2.F;
    return Circle{region.x + circle.x * factor + to_centre, region.y + circle.y * factor + to_centre,
                  circle.radius * factor};
  };
  for (const ScoredCircle& pupil : find_dark_discs(blackened(grey, look.pupil), reflections)) {
    float score = look.worth * pupil.score;
    if (score * (best.may_be_an_iris() ? kWorthWithinPupil : 1) <= best.score) break;  // whatever its limbus
    const float inside = median_around(grey, pupil.circle, 0.6F * pupil.circle.radius);
    if (!stands_out(inside, grey, pupil.circle, look.pupil)) continue;
    const ScoredCircle iris = find_limbus(grey, pupil.circle, least_iris / factor);
    const Eye eye{in_image(pupil.circle), in_image(iris.circle)};
    score *=
        std::min(1.F, eye.iris.radius / kUsualIris) * std::min(1.F, std::sqrt(iris.score / kClearLimbus));
    if (eye.iris.radius > 0.85F * kUsualIris && alike(eye.iris, best.eye.pupil) &&
        differs_from_ring(inside, grey, iris.circle))
      score *= kWorthWithinPupil;
    if (score > best.score) best = {eye, score, iris.score};
  }
}

void search_until_sure(ImageView image, Region region, int factor, float least_iris, ScoredEye& best) {
  if (std::min(region.width, region.height) / factor < kSmallestSide) return;
  Plane grey = reduced(image, region, factor);
  level_black(grey, least(grey));
  for (const Look look : kLooks) {
    if (best.score < kSureEye || (look.pupil == Pupil::faint && best.may_be_an_iris()))
      search(grey, region, factor, least_iris, look, best);
  }
}

// The whole factor that brings the region nearest to `side` pixels square.
int reduction_to(float side, Region region) {
  const float mean_side = std::sqrt(static_cast<float>(region.width) * region.height);
  return std::max(1, static_cast<int>(std::lround(mean_side / side)));
}

}  // namespace

OrRefusal<Region> detect_eye(ImageView image) {
  const Region whole = without_padding(image);
  if (std::min(whole.width, whole.height) < kSmallestSide) return Refusal::no_picture;
  int factor = reduction_to(160, whole);
  ScoredEye found;
  search_until_sure(image, whole, factor, kSmallestIris, found);
  // A small iris in a large frame shows only at a finer scale.
  const int finest = std::max(3, reduction_to(1000, whole));
  while (found.score < kSureEye && factor > finest) {
    factor = std::max(finest, factor / 2);
    search_until_sure(image, whole, factor, kSmallestIris, found);
  }
  if (found.score < kLeastEye) return Refusal::no_eye;
  const Circle iris = found.eye.iris;
  const float reach = kRegionReach * iris.radius;
  const auto span = [&](float centre, int first, int size) {
    const int start = std::clamp<float>(centre - reach, first, first + size - 1);
    return std::pair{start,
                     static_cast<int>(std::clamp<float>(centre + reach, start + 1, first + size)) - start};
  };
  const auto [left, width] = span(iris.x, whole.x, whole.width);
  const auto [top, height] = span(iris.y, whole.y, whole.height);
  return Region{left, top, width, height};
}

OrRefusal<Eye> locate_iris(ImageView image, Region region) {
  ScoredEye found;
  search_until_sure(image, region, reduction_to(110, region),
                    std::max(kSmallestIris, 0.25F * std::min(region.width, region.height)), found);
  if (found.score < kLeastCircles) return Refusal::no_circles;
  return found.eye;
}

}  // namespace iriseval::reference
