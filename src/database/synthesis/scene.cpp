#include "base/wide_loop.hpp"
#include "database/synthesis/capture.hpp"

namespace iriseval::synthesis {
namespace {

constexpr float kPupilLevel = 16;
constexpr float kHairLevel = 22;
constexpr float kLampLevel = 900;  // far past white, so that a reflection spreads when out of focus

// The rows of the lids' edges in each column. Past the corners the upper edge lies below the lower one.
struct Lids {
  Lids(const Anatomy& anatomy, const Capture& capture)
      : middle(capture.centre.real() + capture.radius * (capture.gaze + 0.1F * anatomy.towards_nose)),
        half_width(anatomy.half_width * capture.radius) {
    for (int x = 0; x < kPictureWidth; ++x) {
      const float place = (x - middle) / half_width;
      const float nasal = std::clamp(place * anatomy.towards_nose, -1.0F, 1.0F);
      const float arch = 1 - place * place;
      const float level = capture.centre.imag() + (x - middle) * capture.tilt +
                          capture.radius * (0.22F + 0.12F * nasal) * place * place;
      upper[x] = level - capture.radius * capture.upper_lid * arch * (1 - 0.18F * nasal * nasal * nasal);
      lower[x] =
          level + capture.radius * capture.lower_lid * arch * (1 - (0.3F + 0.25F * nasal) * nasal * nasal);
      shade[x] = ease(1.6F * (1.15F - std::abs(place)));
    }
  }

  Point on(const std::array<float, kPictureWidth>& edge, float place) const {
    const float x = std::clamp(middle + place * half_width, 0.0F, kPictureWidth - 1.0F);
    return {x, edge[static_cast<int>(x)]};
  }

  float middle;
  float half_width;
  std::array<float, kPictureWidth> upper{};
  std::array<float, kPictureWidth> lower{};
  std::array<float, kPictureWidth> shade{};  // how strong the lids' folds are
};

// 1 at the centre, and 0 from `width` away.
float bump(float distance, float width) {
  const float fall = std::max(0.0F, 1 - distance * distance * (1 / (width * width)));
  return fall * fall;
}

IRISEVAL_WIDE_LOOP void draw_skin(const Anatomy& anatomy, const Capture& capture, const Lids& lids,
                                  Plane& plane) {
  const Point corner = Point(anatomy.skin.width(), anatomy.skin.height()) / 2.0F - capture.centre;
  const int left = std::clamp<int>(corner.real(), 0, anatomy.skin.width() - kPictureWidth);
  const int top = std::clamp<int>(corner.imag(), 0, anatomy.skin.height() - kPictureHeight);
  const float per_pixel = 1 / capture.radius;
  const float crease = anatomy.crease + anatomy.upper_lid - capture.upper_lid;
  const float level = anatomy.skin_level;
  for (int y = 0; y < kPictureHeight; ++y) {
    float* __restrict levels = plane.row(y);
    const float* skin = anatomy.skin.row(top + y) + left;
    for (int x = 0; x < kPictureWidth; ++x) {
      const float above = (lids.upper[x] - y) * per_pixel;
      const float below = (y - lids.lower[x]) * per_pixel;
      const float folds = -0.5F * bump(above, 0.11F) - 0.16F * bump(above - crease, 0.06F) -
                          0.13F * bump(above - 0.15F, 0.7F) + 0.1F * bump(below - 0.05F, 0.07F) -
                          0.12F * bump(below - 0.5F, 0.35F);
      levels[x] = level * skin[x] * (1 + lids.shade[x] * folds);
    }
  }
}

// The iris is a sheet between two circles that are not quite concentric.
class Eyeball {
 public:
  Eyeball(const Anatomy& anatomy, const Capture& capture)
      : anatomy_(anatomy),
        capture_(capture),
        pupil_(capture.centre + capture.radius * anatomy.pupil_offset),
        upright_(std::polar(1.0F, -capture.tilt)) {}

  Point pupil() const { return pupil_; }

  float level_at(Point pixel, float sclera) const {
    const auto length = [](Point p) { return std::sqrt(p.real() * p.real() + p.imag() * p.imag()); };
    const float to_limbus = capture_.radius - length(pixel - capture_.centre);
    if (to_limbus < -kLimbusWidth / 2) return sclera;
    const float from_centre = length(pixel - pupil_);
    const float from_pupil = from_centre - capture_.dilation * capture_.radius;
    if (from_pupil < -1) return kPupilLevel;

    const float depth = from_pupil / (from_pupil + to_limbus);
    const float slack = depth * (1 - depth);
    const float reach = mix(Anatomy::kTexturePupil, 1, depth + capture_.bulge * slack) * kTextureRadius;
    const Point direction = (pixel - pupil_) * upright_ / from_centre;
    const float twist = 4 * slack * (direction * direction * capture_.twist).real();
    const Point place = direction * Point(1, twist) * reach;
    const float texture = anatomy_.texture.at(kTextureRadius + place.real(), kTextureRadius + place.imag());
    const float iris =
        anatomy_.iris_level * texture * (1 - 0.25F * bump(depth, 0.1F) - 0.14F * bump(depth - 1, 0.3F));
    return mix(sclera, mix(kPupilLevel, iris, ease((from_pupil + 1) / 2)),
               ease(to_limbus / kLimbusWidth + 0.5F));
  }

 private:
  static constexpr float kLimbusWidth = 11;
  static constexpr float kTextureRadius = Anatomy::kTextureSize / 2.0F;

  const Anatomy& anatomy_;
  const Capture& capture_;
  Point pupil_;
  Point upright_;
};

void draw_opening(const Anatomy& anatomy, const Eyeball& eyeball, const Lids& lids, Plane& plane) {
  const int top = std::max(0, static_cast<int>(std::ranges::min(lids.upper)) - 1);
  const int bottom = std::min(kPictureHeight - 1, static_cast<int>(std::ranges::max(lids.lower)) + 1);
  for (int y = top; y <= bottom; ++y) {
    float* levels = plane.row(y);
    for (int x = 0; x < kPictureWidth; ++x) {
      const float under_lid = y - lids.upper[x];
      const float over_lid = lids.lower[x] - y;
      const float inside = std::min(under_lid, over_lid);
      if (inside < -1) continue;
      const float place = (x - lids.middle) / lids.half_width;
      const float sclera = anatomy.sclera_level * (1.04F - 0.36F * place * place);
      const float shadow = 1 - 0.3F * bump(under_lid, 26) - 0.15F * bump(over_lid, 6);
      levels[x] = mix(levels[x], shadow * eyeball.level_at(Point(x, y), sclera), ease((inside + 1) / 3));
    }
  }
}

void draw_hair(const Anatomy& anatomy, const Capture& capture, const Lids& lids, Random& random,
               Plane& plane) {
  for (const Hair& lash : anatomy.lashes) {
    const float length = lash.length * capture.radius;
    const float lean = lash.lean + random.uniform(-0.15, 0.15);
    const Point root = lids.on(lids.upper, lash.place) - Point(0, random.uniform(0, 5));
    plane.stroke(root, root + length * Point(0.25F * lean, 0.4F),
                 root + length * Point(lean, anatomy.lash_droop + lash.length), 1, kHairLevel, 0.5F);
    if (lash.length > 0.22F) continue;
    const Point low = lids.on(lids.lower, lash.place) + Point(0, 0.11F * capture.radius);
    plane.stroke(low, low + length * Point(0, 0.5F), low + length * Point(lean, 1), 0.6F, kHairLevel, 0.3F);
  }
  for (const Hair& hair : anatomy.lashes) {
    const float height =
        anatomy.upper_lid + anatomy.brow + hair.lean - 0.9F * hair.place - 0.35F * hair.place * hair.place;
    const Point root =
        capture.centre + capture.radius * Point(2.9F * hair.place, -height) * Point(1, capture.tilt);
    const Point sweep = capture.radius * (0.2F + hair.length) * Point(-anatomy.towards_nose, -0.45F);
    plane.stroke(root, root + Point(sweep.real() / 3, sweep.imag()), root + sweep, 0.9F, kHairLevel, 0.35F);
  }
}

void draw_reflections(const ImageLabels& labels, const Capture& capture, Point pupil, const Lids& lids,
                      Random& random, Plane& plane) {
  for (const Point lamp : labels.camera.lamps) {
    const Point spot = pupil + capture.radius * (lamp + 0.4F * capture.gaze);
    plane.dab(spot, 0.032F * capture.radius, 2, kLampLevel, 1);
  }
  for (int glint = 0; glint < 4; ++glint) {  // on the tear film
    const Point spot = lids.on(lids.lower, random.uniform(-0.8, 0.8));
    plane.dab(spot, random.uniform(0.5, 1.6), 2, 320, 0.7F);
  }
  if (!labels.with_glasses) return;
  const float angle = random.uniform(0, 2 * std::numbers::pi);
  const Point glare = capture.centre + std::polar<float>(capture.radius * random.uniform(0.8, 1.9), angle);
  plane.dab(glare, 50, 100, 255, 0.3F);
  plane.dab(glare, random.uniform(9, 20), 8, kLampLevel / 2, 1);
}

}  // namespace

void draw_scene(const Anatomy& anatomy, const ImageLabels& labels, const Capture& capture, Random& random,
                Plane& plane) {
  const Lids lids(anatomy, capture);
  const Eyeball eyeball(anatomy, capture);
  draw_skin(anatomy, capture, lids, plane);
  draw_opening(anatomy, eyeball, lids, plane);
  draw_hair(anatomy, capture, lids, random, plane);
  draw_reflections(labels, capture, eyeball.pupil(), lids, random, plane);
}

}  // namespace iriseval::synthesis
