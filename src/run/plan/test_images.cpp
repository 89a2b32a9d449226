#include "run/plan/test_images.hpp"

#include <atomic>
#include <chrono>

#include "base/file_stamp.hpp"
#include "database/rules/pictures.hpp"
#include "images/decode.hpp"

namespace iriseval::run {
namespace {

constexpr std::chrono::duration<double, std::nano> kHashingAByte(0.5);
// A new run is on record only once its digests are, so this bounds what an interruption can lose.
constexpr std::uint64_t kMostPostponedBytes = std::uint64_t{4} << 30;

}  // namespace

TestImages::TestImages(const database::Manifest& manifest, unsigned jobs, Digesting digesting,
                       const Observer& observer)
    : manifest_(manifest), checked_(manifest.images.size()) {
  std::vector<std::string> buffers(jobs);
  std::atomic<std::uint64_t> postponed_bytes = 0;
  const auto postpones = [&](std::size_t bytes, std::chrono::nanoseconds check_took) {
    if (digesting != Digesting::by_cost) return digesting == Digesting::when_asked;
    return check_took < bytes * kHashingAByte && (postponed_bytes += bytes) <= kMostPostponedBytes;
  };
  const auto check = [&](std::size_t index, const fs::path& path, unsigned worker) {
    const auto start = std::chrono::steady_clock::now();
    const std::string_view bytes = images::read_image_file(path, buffers[worker]);
    checked_[index].pixel_count = images::read_raster(bytes).pixel_count();
    checked_[index].fingerprint = fingerprint_of(bytes);
    if (!postpones(bytes.size(), std::chrono::steady_clock::now() - start))
      checked_[index].digest = sha256(bytes);
  };
  database::refuse_unreadable(
      database::for_each_image(manifest, jobs, bilingual("Checking images", "检查图像"), check, observer),
      manifest);
}

std::string_view TestImages::read_again(ImageId image) const {
  thread_local std::string buffer;
  const fs::path path = manifest_.full_path(manifest_.image(image));
  const std::string_view bytes = images::read_image_file(path, buffer);
  if (fingerprint_of(bytes) != checked_[index_of(image)].fingerprint) refuse_changed(path);
  return bytes;
}

Digest TestImages::digest(ImageId image) const {
  const Checked& checked = checked_[index_of(image)];
  const std::scoped_lock lock(checked.digest_mutex);
  if (!checked.digest) checked.digest = sha256(read_again(image));
  return *checked.digest;
}

void TestImages::load(ImageId image, images::GreyImage& picture) const {
  const images::Raster raster = images::read_raster(read_again(image));
  picture.width = raster.width();
  picture.height = raster.height();
  picture.pixels.resize(raster.pixel_count());
  images::to_grey(raster, picture.pixels);
}

std::vector<hosting::ImageView> views_of(std::span<const images::GreyImage> pictures) {
  std::vector<hosting::ImageView> views;
  views.reserve(pictures.size());
  for (const images::GreyImage& picture : pictures)
    views.push_back({picture.pixels, picture.width, picture.height});
  return views;
}

}  // namespace iriseval::run
