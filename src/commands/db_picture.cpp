#include "commands/db_picture.hpp"

#include "database/quality/inspection/strips.hpp"
#include "documents/review/pictures.hpp"
#include "images/decode.hpp"

namespace iriseval::commands {

std::string picture_of_image(const fs::path& image, int longest_side) {
  return images::encode_png(review::reduced_to(images::decode_file(image), longest_side));
}

std::optional<std::string> picture_of_iris(const fs::path& image, const std::optional<fs::path>& guide) {
  const auto guiding = guide ? std::optional(images::decode_file(*guide)) : std::nullopt;
  const auto strip = inspection::unrolled_strip(images::decode_file(image), guiding ? &*guiding : nullptr);
  return strip ? std::optional(images::encode_png(*strip)) : std::nullopt;
}

}  // namespace iriseval::commands
