#include "scores/files/image_name.hpp"

#include "base/mapped.hpp"
#include "database/manifest/vocabulary.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {

ImageName name_of(const database::Manifest& manifest, const database::Image& image, bool has_eyes) {
  const std::string& person = manifest.subject_of(image).id;
  return {person, has_eyes ? fmt::format("{}-{}", person, database::word_for(image.eye)) : person,
          image.path};
}

std::vector<ImageName> names_of(const database::Manifest& manifest, bool has_eyes) {
  return mapped(manifest.images, [&](const auto& image) { return name_of(manifest, image, has_eyes); });
}

bool looks_like_a_file(std::string_view name) {
  constexpr std::string_view kExtensions =
      "png bmp jpg jpeg jp2 tif tiff pgm gif raw wav npy npz mat bin dat txt";
  const std::size_t dot = name.rfind('.');
  return dot != std::string_view::npos && tables::is_among(tables::folded(name.substr(dot + 1)), kExtensions);
}

}  // namespace iriseval::scorefiles
