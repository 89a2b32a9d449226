#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "database/manifest/manifest.hpp"
#include "database/synthesis/anatomy.hpp"

namespace iriseval::synthesis {

inline constexpr int kPictureWidth = 640;
inline constexpr int kPictureHeight = 480;
inline constexpr std::uint32_t kImagesPerEye = 5;

struct Camera {
  std::string_view maker;
  std::string_view device;
  float magnification;
  float gain;
  float black_level;
  float vignetting;
  float blur;                  // in pixels, when in focus
  float noise;                 // in grey levels
  std::array<Point, 2> lamps;  // where the cornea mirrors them, in iris radii from the pupil's centre
};

inline constexpr std::array<Camera, 2> kCameras = {{
    {"Synthetic maker A",
     "Synthetic camera A",
     1.06F,
     1.08F,
     2,
     0.22F,
     0.7F,
     2,
     {{{-0.14F, 0.06F}, {0.14F, 0.06F}}}},
    {"Synthetic maker B",
     "Synthetic camera B",
     0.94F,
     0.85F,
     10,
     0.4F,
     1,
     3,
     {{{0.03F, -0.16F}, {0.03F, -0.06F}}}},
}};

// What a manifest says of a picture. Eyes are numbered as EyeId is.
struct ImageLabels {
  constexpr ImageLabels(std::uint32_t eye, std::uint32_t image)
      : camera(kCameras[(eye + image) % 2]),
        is_probe(image % kImagesPerEye >= 3),
        with_glasses(is_probe && index_of(owner_of(database::EyeId{eye})) % 4 == 1) {}

  // Of a frame with both eyes: from one camera, and without glasses.
  explicit constexpr ImageLabels(std::uint32_t image)
      : camera(kCameras[0]), is_probe(image % kImagesPerEye >= 3), with_glasses(false) {}

  const Camera& camera;
  bool is_probe;
  bool with_glasses;
};

// How one picture differs from the others of its eye.
struct Capture {
  Capture(const Anatomy& anatomy, const ImageLabels& labels, float carelessness, Random& random);

  Point centre;  // of the iris, in pixels
  float radius;  // of the iris, in pixels
  float dilation;
  float tilt;       // of the head, in radians
  Point twist;      // of the iris's middle against its edges, in radians; it varies around the pupil
  float bulge;      // how unevenly the iris stretches
  float gaze;       // how far the iris is from the middle of the opening, in iris radii
  float upper_lid;  // in iris radii
  float lower_lid;
  float blur_across;
  float blur_down;
  float exposure;
  float side_light;
};

// From 0 to 1. Enrolment is supervised, so only probes go above a half. The values are spread evenly, so
// that even a small database has its share of bad pictures.
float carelessness_of(std::uint64_t seed, std::uint32_t eye, std::uint32_t image);

// Paints over all of `plane` what the camera looks at: skin, eyeball, iris, hair and reflections.
void draw_scene(const Anatomy& anatomy, const ImageLabels& labels, const Capture& capture, Random& random,
                Plane& plane);

}  // namespace iriseval::synthesis
