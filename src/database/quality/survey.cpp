#include "database/quality/survey.hpp"

#include "database/quality/measure.hpp"
#include "images/decode.hpp"
#include "reference/heap.hpp"

namespace iriseval::quality {

Survey survey(const database::Manifest& manifest, const Limits& limits, unsigned jobs,
              const Observer& observer) {
  Survey result{limits, std::vector<ImageQuality>(manifest.images.size())};
  reference::keep_heap_between_images();
  const auto measure_one = [&](std::size_t i, const fs::path& file, unsigned /*worker*/) {
    ImageQuality& image = result.images[i];
    const images::GreyImage grey = images::decode_file(file);
    const auto eye = reference::segment({grey.pixels.data(), grey.width, grey.height});
    if (!eye) image.refusal = eye.refusal();
    image.measures = measure(grey, eye);
    image.unmet = unmet_limits(image.measures, limits);
  };
  result.unreadable = database::for_each_image(manifest, jobs, bilingual("Measuring quality", "测量图像质量"),
                                               measure_one, observer);
  for (const database::ImageFault& fault : result.unreadable)
    result.images[index_of(fault.image)].unreadable = true;
  return result;
}

std::vector<ImageId> images_within_limits(const Survey& survey) {
  std::vector<ImageId> within;
  for (std::uint32_t i = 0; i < survey.images.size(); ++i) {
    if (survey.images[i].meets_limits()) within.push_back(ImageId{i});
  }
  return within;
}

}  // namespace iriseval::quality
