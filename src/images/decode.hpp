#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "images/grey_image.hpp"
#include "images/raster.hpp"

// BMP, PNG, JPEG, JPEG 2000, TIFF and PGM, told apart by their content. Everything here is thread-safe and
// prints nothing. The place of an InputError is the path, if the function is given one, and else empty.
namespace iriseval::images {

// These two judge by the first bytes of a file. The second is for a known format that holds pictures but is
// not read, and gives its name and what to do.
bool starts_an_image(std::string_view start);
std::optional<Text> fault_of_foreign_format(std::string_view start);

// Makes every check, so nothing can fail afterwards. A plain BMP or 8-bit PGM is not even copied: the
// result then points into `bytes`.
Raster read_raster(std::string_view bytes);

// The one conversion to grey. `pixels` has room for raster.pixel_count().
void to_grey(const Raster& raster, std::span<std::uint8_t> pixels);

GreyImage decode(std::string_view bytes);

// The bytes of an image file, in `buffer`, which a thread can use again for its next file. What is too
// large to be an image, or is not a regular file, is refused unread.
std::string_view read_image_file(const fs::path& path, std::string& buffer);

GreyImage decode_file(const fs::path& path);

std::string encode_png(const GreyImage& image);
std::string encode_png(const RgbImage& image);
std::string encode_bmp(const GreyImage& image);
// In at most a byte for every `ratio` pixels, if the headers fit into that. A ratio of 1 loses nothing.
std::string encode_jp2(const GreyImage& image, double ratio);

}  // namespace iriseval::images
