#include "database/rules/pictures.hpp"

#include <algorithm>
#include <mutex>

#include "base/fingerprint.hpp"
#include "base/mapped.hpp"
#include "base/parallel.hpp"
#include "database/binocular/two_eyes.hpp"
#include "images/decode.hpp"

namespace iriseval::database {
namespace {

struct PictureBuffers {
  std::string file;
  images::GreyImage grey;

  const images::GreyImage& read(const fs::path& path) {
    const images::Raster raster = images::read_raster(images::read_image_file(path, file));
    grey.width = raster.width();
    grey.height = raster.height();
    grey.pixels.resize(raster.pixel_count());
    images::to_grey(raster, grey.pixels);
    return grey;
  }
};

using PixelDigest = std::pair<int, Fingerprint>;  // the width, and the pixels

PixelDigest pixel_digest(const images::GreyImage& grey) {
  return {grey.width,
          fingerprint_of({reinterpret_cast<const char*>(grey.pixels.data()), grey.pixels.size()})};
}

}  // namespace

std::vector<ImageFault> for_each_image(const Manifest& manifest, unsigned jobs, const Text& label,
                                       const ImageWork& work, const Observer& observer) {
  std::mutex mutex;
  std::vector<ImageFault> faults;
  Progress progress(observer, label, manifest.images.size());
  parallel_for(manifest.images.size(), jobs, [&](std::size_t image, unsigned worker) {
    const fs::path file = manifest.full_path(manifest.images[image]);
    try {
      work(image, file, worker);
    } catch (const InputError& error) {
      const bool has_place = !error.place().empty();
      const std::scoped_lock lock(mutex);
      faults.push_back({.image = static_cast<ImageId>(image),
                        .text = (has_place ? error : InputError(file.string(), error.text())).message()});
    }
    progress.advance();
  });
  std::ranges::sort(faults, {}, &ImageFault::image);
  return faults;
}

std::vector<Text> fault_lines(const std::vector<ImageFault>& faults, const Manifest& manifest) {
  return mapped(faults, [&](const ImageFault& fault) {
    return bilingual("{}: {}", "{}：{}", manifest.place_of(manifest.image(fault.image)), fault.text);
  });
}

void refuse_unreadable(const std::vector<ImageFault>& faults, const Manifest& manifest) {
  if (faults.empty()) return;
  throw InputError(
      bilingual("{} of the images cannot be read; mend them or take them out of the manifest:\n{}",
                "有 {} 幅图像无法读取，请修复或将其从清单中删去：\n{}", grouped(faults.size()),
                joined(first_few(fault_lines(faults, manifest)), kNewLine)));
}

PictureCheck check_pictures(const Manifest& manifest, unsigned jobs, const Observer& observer,
                            const PictureWork& more) {
  std::vector<std::pair<PixelDigest, ImageId>> read(manifest.images.size());
  std::vector<PictureBuffers> buffers(jobs);
  std::vector<std::uint8_t> has_two_eyes(manifest.images.size());
  const auto take = [&](std::size_t image, const fs::path& file, unsigned worker) {
    const images::GreyImage& grey = buffers[worker].read(file);
    read[image] = {pixel_digest(grey), static_cast<ImageId>(image)};
    has_two_eyes[image] = holds_two_eyes(grey) ? 1 : 0;
    if (more && has_two_eyes[image] == 0) more(image, grey);
  };
  PictureCheck check{
      for_each_image(manifest, jobs, bilingual("Checking images", "检查图像"), take, observer)};
  for (std::size_t image = 0; image < has_two_eyes.size(); ++image) {
    if (has_two_eyes[image] != 0) check.two_eyes.push_back(static_cast<ImageId>(image));
  }
  std::erase_if(read, [](const auto& image) { return image.first == PixelDigest{}; });
  std::ranges::sort(read);
  for (std::size_t at = 1, first = 0; at < read.size(); ++at) {
    if (read[at].first != read[first].first) first = at;
    if (at == first + 1) check.duplicates.push_back({read[first].second});
    if (at > first) check.duplicates.back().push_back(read[at].second);
  }
  std::ranges::sort(check.duplicates);
  return check;
}

}  // namespace iriseval::database
