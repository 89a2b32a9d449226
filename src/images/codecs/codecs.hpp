#pragma once

#include <algorithm>
#include <csetjmp>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "images/formats.hpp"

namespace iriseval::images {

Raster read_png(std::string_view bytes);
Raster read_jpeg(std::string_view bytes);
Raster read_jpeg2000(std::string_view bytes);
Raster read_tiff(std::string_view bytes);
std::string write_png(int width, int height, int channels, const std::uint8_t* samples);
void write_jpeg2000(int width, int height, const std::uint8_t* grey, double ratio, const char* file);

// A library's own words are English, and stand in that text only.
[[noreturn]] inline void refuse_undecodable(std::string_view format, std::string_view library_says) {
  refuse_damaged(format, bilingual("{0}", "图像数据无法解码", library_says));
}

template <typename Handle, typename Result>
std::unique_ptr<Handle, Result (*)(Handle*)> owned(Handle* handle, Result (*release)(Handle*)) {
  return {handle, release};
}

// Whether `calls` ran to their end. A C library leaves them by longjmp to `way_out`, so they may hold nothing
// that has a destructor.
template <typename Calls>
bool completes(std::jmp_buf& way_out, const Calls& calls) {
  if (setjmp(way_out) != 0) return false;
  calls();
  return true;
}

// A file in memory, for the libraries that read through callbacks.
struct MemoryFile {
  std::size_t read(void* to, std::size_t wanted) {
    const std::size_t count =
        position < bytes.size() ? bytes.copy(static_cast<char*>(to), wanted, position) : 0;
    ran_out = ran_out || count < wanted;
    position += count;
    return count;
  }

  std::string_view bytes;
  std::uint64_t position = 0;
  bool ran_out = false;
};

}  // namespace iriseval::images
