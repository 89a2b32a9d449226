#include "images/decode.hpp"

#include <array>

#include <fcntl.h>
#include <sys/stat.h>

#include "base/module.hpp"
#include "images/formats.hpp"
#include "tables/problems.hpp"

namespace iriseval::images {
namespace {

// The largest image with four 16-bit samples a pixel, and room for what else a file holds.
constexpr std::uint64_t kMaxFileSize = 9 * kMaxPixels;

const Codecs& codecs() {
  static const auto& loaded = load_module<Codecs>("codecs.so", "iriseval_codecs");
  return loaded;
}

// By the first bytes of a file; null if it is of no format that we read.
auto reader_for(std::string_view start) -> Raster (*)(std::string_view) {
  using namespace std::string_view_literals;
  const auto begins = [&](auto... marks) { return (start.starts_with(marks) || ...); };
  if (begins("BM"sv)) return read_bmp;
  if (begins("P2"sv, "P3"sv, "P5"sv, "P6"sv)) return read_pgm;
  if (begins("\x89PNG"sv)) return codecs().read_png;
  if (begins("\xFF\xD8"sv)) return codecs().read_jpeg;
  if (begins("\0\0\0\x0CjP  "sv, kJpeg2000CodestreamMark)) return codecs().read_jpeg2000;
  return begins("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv) ? codecs().read_tiff : nullptr;
}

}  // namespace

bool starts_an_image(std::string_view start) { return reader_for(start) != nullptr; }

std::optional<Text> fault_of_foreign_format(std::string_view start) {
  using namespace std::string_view_literals;
  struct Signature {
    std::size_t at;
    std::string_view mark;
    Phrase name;
  };
  static constexpr Phrase kNist{"an ANSI/NIST-ITL record", " ANSI/NIST-ITL 记录"};
  static constexpr std::array<Signature, 8> kSignatures{{
      {0, "IIR\0"sv, {"an ISO/IEC 19794-6 iris record", " ISO/IEC 19794-6 虹膜图像记录"}},
      {0, "1.001:", kNist},
      {0, "1.01:", kNist},
      {128, "DICM", {"a DICOM file", " DICOM 文件"}},
      {0, "\xFF\xA0\xFF", {"a WSQ image", " WSQ 图像"}},
      {0, "GIF8", {"a GIF image", " GIF 图像"}},
      {8, "WEBPVP8", {"a WebP image", " WebP 图像"}},
      {4, "ftyp", {"a HEIF or AVIF image, or a video", " HEIF、AVIF 图像或视频"}},
  }};
  for (const auto& [at, mark, name] : kSignatures) {
    if (start.size() < at || !start.substr(at).starts_with(mark)) continue;
    return bilingual("this is {}, which cannot be read; export its picture as PNG or BMP",
                     "这是{}，无法读取；请将其中的图像导出为 PNG 或 BMP", name());
  }
  return std::nullopt;
}

Raster read_raster(std::string_view bytes) {
  if (const auto read = reader_for(bytes)) return read(bytes);
  if (auto fault = fault_of_foreign_format(bytes)) throw InputError(std::move(*fault));
  if (bytes.empty())
    throw InputError(
        bilingual("the file is empty; copy it again from its source", "文件是空的；请从来源重新复制"));
  throw InputError(bilingual("the file is not a BMP, PNG, JPEG, JPEG 2000, TIFF or PGM image",
                             "该文件不是 BMP、PNG、JPEG、JPEG 2000、TIFF 或 PGM 图像"));
}

GreyImage decode(std::string_view bytes) {
  const Raster raster = read_raster(bytes);
  GreyImage image{raster.width(), raster.height(), std::vector<std::uint8_t>(raster.pixel_count())};
  to_grey(raster, image.pixels);
  return image;
}

std::string_view read_image_file(const fs::path& path, std::string& buffer) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const File file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (::fstat(file.descriptor(), &status) != 0) throw_errno(path.native());
  if (!S_ISREG(status.st_mode))
    throw InputError(path.string(),
                     bilingual("not a regular file; give an image file", "不是普通文件；请给出图像文件"));
  const std::uint64_t size = status.st_size;
  if (size > kMaxFileSize) {
    throw InputError(path.string(), bilingual("{0} MB is too large for an image; the limit is {1} megapixels",
                                              "文件有 {0} MB，对图像而言过大；上限为 {2} 万像素",
                                              size / 1'000'000, kMaxPixels / 1'000'000, kMaxPixels / 10'000));
  }
  if (buffer.size() < size) buffer.resize(size);
  file.read_at(0, std::as_writable_bytes(std::span(buffer).first(size)));
  return {buffer.data(), size};
}

GreyImage decode_file(const fs::path& path) {
  std::string buffer;
  return tables::at_place(path, [&] { return decode(read_image_file(path, buffer)); });
}

std::string encode_png(const GreyImage& image) {
  return codecs().write_png(image.width, image.height, 1, image.pixels.data());
}

std::string encode_jp2(const GreyImage& image, double ratio) {
  const Descriptor file = memory_file({});
  codecs().write_jpeg2000(image.width, image.height, image.pixels.data(), ratio, path_of(file).c_str());
  return read_file(path_of(file));
}

std::string encode_png(const RgbImage& image) {
  return codecs().write_png(image.width, image.height, 3, image.pixels.data());
}

}  // namespace iriseval::images
