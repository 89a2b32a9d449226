#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "images/decode.hpp"
#include "images/grey_image.hpp"

namespace iriseval::images {
namespace {

// ITU-R BT.601. The weights add up to 65536, so a grey stored as colour keeps its value.
std::uint8_t luma(unsigned red, unsigned green, unsigned blue) {
  return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
}

// Cameras put 10, 12 or 14 bits into a 16-bit file without saying so.
unsigned white_in_use(const Raster& raster) {
  if (raster.white != 0xFFFF || raster.fills_words) return raster.white;
  // A dark 8-bit picture that was widened to 16 bits is no such case.
  const auto all_multiples_of = [&](unsigned step) {
    return std::ranges::all_of(raster.words, [step](unsigned sample) { return sample % step == 0; });
  };
  if (all_multiples_of(257) || all_multiples_of(256)) return 0xFFFF;
  const int bits = std::bit_width(std::ranges::max(raster.words));
  return (1U << std::max(8, bits + bits % 2)) - 1;
}

// Dropping low bits undoes both ways to widen 8 bits: a shift, and scaling to the full range.
std::vector<std::uint8_t> byte_levels(unsigned white) {
  const bool drop_bits = white >= 255 && std::has_single_bit(white + 1);
  std::vector<std::uint8_t> levels(white + 1);
  for (unsigned sample = 0; sample <= white; ++sample) {
    levels[sample] = drop_bits ? sample >> (std::bit_width(white) - 8) : (sample * 255 + white / 2) / white;
  }
  return levels;
}

void words_to_grey(const Raster& raster, std::span<std::uint8_t> pixels) {
  const std::vector<std::uint8_t> levels = byte_levels(white_in_use(raster));
  const std::uint16_t* sample = raster.words.data();
  for (std::uint8_t& pixel : pixels) {
    pixel = raster.channels == 1 ? levels[*sample]
                                 : luma(levels[sample[0]], levels[sample[1]], levels[sample[2]]);
    sample += raster.channels;
  }
}

void single_bytes_to_grey(const Raster& raster, std::span<std::uint8_t> pixels) {
  std::array<std::uint8_t, 256> levels{};
  bool unchanged = true;
  for (std::size_t i = 0; i < raster.palette.size(); ++i) {
    const std::uint32_t colour = raster.palette[i];
    levels[i] = luma(colour >> 16, colour >> 8 & 255, colour & 255);
    unchanged = unchanged && levels[i] == i;
  }
  const std::size_t columns = raster.columns;
  for (int y = 0; y < raster.rows; ++y) {
    const std::uint8_t* from = raster.top_row + y * raster.row_step;
    std::uint8_t* to = pixels.data() + y * columns;
    if (unchanged) {
      std::memcpy(to, from, columns);
    } else {
      std::transform(from, from + columns, to, [&](std::uint8_t index) { return levels[index]; });
    }
  }
}

void colour_bytes_to_grey(const Raster& raster, std::span<std::uint8_t> pixels) {
  const int red = raster.blue_first ? 2 : 0;
  const int step = raster.channels;
  const std::size_t columns = raster.columns;
  for (int y = 0; y < raster.rows; ++y) {
    const std::uint8_t* from = raster.top_row + y * raster.row_step;
    for (std::uint8_t& pixel : pixels.subspan(y * columns, columns)) {
      pixel = luma(from[red], from[1], from[2 - red]);
      from += step;
    }
  }
}

void turn_upright(const Raster& raster, std::span<std::uint8_t> pixels) {
  const std::vector<std::uint8_t> stored(pixels.begin(), pixels.end());
  const int turn = raster.orientation;
  const bool last_column_first = turn == 2 || turn == 3 || turn == 7 || turn == 8;
  const bool last_row_first = turn == 3 || turn == 4 || turn == 6 || turn == 7;
  auto pixel = pixels.begin();
  for (int y = 0; y < raster.height(); ++y) {
    for (int x = 0; x < raster.width(); ++x) {
      int column = raster.is_transposed() ? y : x;
      int row = raster.is_transposed() ? x : y;
      if (last_column_first) column = raster.columns - 1 - column;
      if (last_row_first) row = raster.rows - 1 - row;
      *pixel++ = stored[row * raster.columns + column];
    }
  }
}

}  // namespace

void to_grey(const Raster& raster, std::span<std::uint8_t> pixels) {
  pixels = pixels.first(raster.pixel_count());
  if (!raster.words.empty()) {
    words_to_grey(raster, pixels);
  } else if (raster.channels == 1) {
    single_bytes_to_grey(raster, pixels);
  } else {
    colour_bytes_to_grey(raster, pixels);
  }
  if (raster.orientation != 1) turn_upright(raster, pixels);
}

GreyImage cropped(const GreyImage& image, int left, int top, int width, int height) {
  GreyImage part{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
  for (int y = 0; y < height; ++y)
    std::copy_n(image.pixels.begin() + (top + y) * image.width + left, width,
                part.pixels.begin() + y * width);
  return part;
}

}  // namespace iriseval::images
