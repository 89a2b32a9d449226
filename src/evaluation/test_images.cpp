#include "evaluation/test_images.hpp"

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "images/decode.hpp"

namespace iriseval::evaluation {

TestImages::TestImages(const database::Manifest& manifest, unsigned jobs, Digesting digesting)
    : manifest_(manifest), checked_(manifest.images.size()) {
  std::vector<std::string> buffers(jobs);
  std::vector<std::string> problems(checked_.size());
  {
    Progress progress("Checking images", checked_.size());
    parallel_for(checked_.size(), jobs, [&](std::size_t index, unsigned worker) {
      const database::Image& image = manifest.images[index];
      const fs::path path = manifest.full_path(image);
      try {
        checked_[index].stamp = stamp_of(path);
        const std::string_view bytes = images::read_image_file(path, buffers[worker]);
        checked_[index].pixel_count = images::read_raster(bytes).pixel_count();
        if (digesting == Digesting::at_once) checked_[index].digest = sha256(bytes);
      } catch (const InputError& error) {
        const bool names_file = std::string_view(error.what()).starts_with(path.native());
        problems[index] = fmt::format("{}: {}{}", manifest.place_of(image),
                                      names_file ? "" : path.string() + ": ", error.what());
      }
      progress.advance();
    });
  }
  std::erase(problems, "");
  if (problems.empty()) return;
  throw InputError("{} of the images cannot be read; mend them or take them out of the manifest:\n{}",
                   problems.size(), fmt::join(first_few(problems), "\n"));
}

Digest TestImages::digest(ImageId image) const {
  const Checked& checked = checked_[index_of(image)];
  const std::scoped_lock lock(checked.digest_mutex);
  if (checked.digest) return *checked.digest;
  const fs::path path = manifest_.full_path(manifest_.image(image));
  const Digest digest = sha256_of_file(path);
  if (stamp_of(path) != checked.stamp) refuse_changed(path);
  return checked.digest.emplace(digest);
}

void TestImages::load(ImageId image, images::GreyImage& picture) const {
  thread_local std::string buffer;
  const fs::path path = manifest_.full_path(manifest_.image(image));
  const std::string_view bytes = images::read_image_file(path, buffer);
  if (stamp_of(path) != checked_[index_of(image)].stamp && sha256(bytes) != digest(image))
    refuse_changed(path);
  const images::Raster raster = images::read_raster(bytes);
  picture.width = raster.width();
  picture.height = raster.height();
  picture.pixels.resize(raster.pixel_count());
  images::to_grey(raster, picture.pixels);
}

std::vector<algorithm::ImageView> views_of(std::span<const images::GreyImage> pictures) {
  std::vector<algorithm::ImageView> views;
  views.reserve(pictures.size());
  for (const images::GreyImage& picture : pictures)
    views.push_back({picture.pixels, picture.width, picture.height});
  return views;
}

}  // namespace iriseval::evaluation
