#include "scores/audit/specimens.hpp"

#include "reference/encoding.hpp"
#include "reference/heap.hpp"

namespace iriseval::audit {
namespace {

// Curvature along the iris over 2 angles, against that over 8.
float fineness_of(const reference::UnrolledIris& iris) {
  constexpr int kNear = 2;
  constexpr int kFar = 8;
  float near = 0;
  float far = 1;
  for (int y = 4; y < 24; ++y) {
    const float* grey = iris.grey[y];
    for (int x = kFar; x < iris.grey.width - kFar; ++x) {
      if (std::min({iris.visible[y][x - kFar], iris.visible[y][x], iris.visible[y][x + kFar]}) < 0.9F)
        continue;
      near += std::abs(2 * grey[x] - grey[x - kNear] - grey[x + kNear]);
      far += std::abs(2 * grey[x] - grey[x - kFar] - grey[x + kFar]);
    }
  }
  return near / far;
}

Sight look_at(const images::GreyImage& image, Specimen& specimen, reference::IrisCode& code) {
  const reference::ImageView view{image.pixels.data(), image.width, image.height};
  const auto refused = [&](reference::Refusal refusal) {
    specimen.refusal = refusal;
    if (refusal > reference::Refusal::no_eye) return Sight::refused;
    return is_blank(image) ? Sight::blank : Sight::no_eye;
  };
  const auto outline = reference::outline_iris(view);
  if (!outline) return refused(outline.refusal());
  const reference::UnrolledIris unrolled = reference::unroll(*outline);
  const auto encoded = reference::encode(unrolled);
  if (!encoded) return refused(encoded.refusal());
  code = *encoded;
  const reference::Circle& pupil = outline->pupil.circle;
  specimen.iris = outline->close_up.to_image({pupil.x, pupil.y, outline->iris.circle.radius});
  specimen.frame = Sketch(image);
  specimen.close_up = Sketch(outline->close_up);
  specimen.fineness = fineness_of(unrolled);
  return Sight::iris;
}

}  // namespace

Specimens take_specimens(const database::Manifest& manifest, unsigned jobs, const Observer& observer) {
  Specimens specimens;
  specimens.images.resize(manifest.images.size());
  specimens.codes.resize(manifest.images.size());
  reference::keep_heap_between_images();
  specimens.check = database::check_pictures(
      manifest, jobs, observer, [&](std::size_t index, const images::GreyImage& image) {
        Specimen& specimen = specimens.images[index];
        specimen.pixels = image.pixels.size();
        specimen.sight = look_at(image, specimen, specimens.codes[index]);
      });
  return specimens;
}

}  // namespace iriseval::audit
