#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "images/raster.hpp"

// The readers behind read_raster(). Each refuses a file that lacks any of its pixels.
namespace iriseval::images {

Raster read_bmp(std::string_view bytes);
Raster read_pgm(std::string_view bytes);

// The compressed formats need a dozen shared libraries, so they live in a module (images/codecs) that is
// loaded when the first such image is met.
struct Codecs {
  Raster (*read_png)(std::string_view bytes);
  Raster (*read_jpeg)(std::string_view bytes);
  Raster (*read_jpeg2000)(std::string_view bytes);
  Raster (*read_tiff)(std::string_view bytes);
  std::string (*write_png)(int width, int height, int channels, const std::uint8_t* samples);
  void (*write_jpeg2000)(int width, int height, const std::uint8_t* grey, double ratio, const char* file);
};

inline constexpr std::string_view kJpeg2000CodestreamMark = "\xFF\x4F\xFF\x51";

}  // namespace iriseval::images
