#include "documents/review/pictures.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/data_uri.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/sha256.hpp"
#include "images/decode.hpp"

namespace iriseval::review {
namespace {

constexpr int kLongestSide = 1280;

// BMP, since compressing would take longer than all the rest of the page.
std::optional<std::string> picture_of(const fs::path& original, const std::string& overlay) {
  try {
    images::GreyImage image = images::decode_file(original);
    const int width = image.width, height = image.height;
    std::string bmp = images::encode_bmp(reduced_to(std::move(image), kLongestSide));
    if (overlay.empty()) return bmp;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(viewBox="0 0 {0} {1}"><image width="{0}" height="{1}" preserveAspectRatio="none" )"
        R"(xlink:href="{2}"/>{3}</svg>)",
        width, height, data_uri("image/bmp", bmp), overlay);
  } catch (const InputError&) {
    return std::nullopt;  // the database may be gone by now, and a report does not need it
  }
}

}  // namespace

images::GreyImage reduced_to(images::GreyImage image, int longest_side) {
  const int step = (std::max(image.width, image.height) + longest_side - 1) / longest_side;
  if (step == 1) return image;
  images::GreyImage small{(image.width + step - 1) / step, (image.height + step - 1) / step};
  for (int y = 0; y < image.height; y += step) {
    for (int x = 0; x < image.width; x += step) small.pixels.push_back(image.pixels[y * image.width + x]);
  }
  return small;
}

std::string Pictures::want(const std::string& name, const fs::path& original, const std::string& overlay) {
  const std::string copy = hex(sha256(name + overlay)).substr(0, 20) + (overlay.empty() ? ".bmp" : ".svg");
  originals_.emplace(copy, Original{original, overlay});
  return "review/" + copy;
}

void Pictures::write(Draft& draft) const {
  const fs::path copies = "review";
  std::error_code none_yet;
  for (const fs::path& old : fs::directory_iterator(draft.folder() / copies, none_yet)) {
    if ((old.extension() == ".bmp" || old.extension() == ".svg") && !originals_.contains(old.filename()))
      draft.remove(copies / old.filename());
  }
  const std::vector<std::pair<std::string, Original>> wanted(originals_.begin(), originals_.end());
  parallel_for(wanted.size(), core_count(), [&](std::size_t item, unsigned /*worker*/) {
    const auto& [copy, original] = wanted[item];
    if (fs::exists(draft.folder() / copies / copy)) return;
    if (const auto bytes = picture_of(original.file, original.overlay)) draft.write(copies / copy, *bytes);
  });
}

}  // namespace iriseval::review
