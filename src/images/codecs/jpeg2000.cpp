#include <bit>

#include <openjpeg.h>

#include "images/codecs/codecs.hpp"

namespace iriseval::images {
namespace {

auto open_stream(MemoryFile& file) {
  auto stream = owned(opj_stream_create(1 << 16, OPJ_TRUE), opj_stream_destroy);
  if (!stream) throw std::bad_alloc();
  opj_stream_set_user_data(stream.get(), &file, nullptr);
  opj_stream_set_user_data_length(stream.get(), file.bytes.size());
  opj_stream_set_read_function(stream.get(), [](void* to, OPJ_SIZE_T wanted, void* from) {
    const std::size_t count = static_cast<MemoryFile*>(from)->read(to, wanted);
    return count > 0 ? count : static_cast<OPJ_SIZE_T>(-1);
  });
  opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void* from) {
    static_cast<MemoryFile*>(from)->position += count;
    return count;
  });
  opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void* from) -> OPJ_BOOL {
    static_cast<MemoryFile*>(from)->position = position;
    return OPJ_TRUE;
  });
  return stream;
}

void copy_components(const opj_image_t& image, Raster& raster) {
  if (image.color_space == OPJ_CLRSPC_CMYK)
    refuse_kind("JPEG 2000", bilingual("CMYK colour", "色彩模式为 CMYK"));
  const bool luma_first = image.color_space == OPJ_CLRSPC_SYCC || image.color_space == OPJ_CLRSPC_EYCC;
  raster.channels = image.numcomps >= 3 && !luma_first ? 3 : 1;
  const unsigned bits = image.comps[0].prec;
  if (bits < 1 || bits > 16) refuse_kind("JPEG 2000", bilingual("{} bits a sample", "位深为 {} 位", bits));
  std::uint16_t* words = raster.allocate_words((1U << bits) - 1);
  for (int channel = 0; channel < raster.channels; ++channel) {
    const opj_image_comp_t& component = image.comps[channel];
    if (component.data == nullptr)
      refuse_damaged("JPEG 2000", bilingual("it holds no pixels", "其中没有像素"));
    if (component.prec != bits || std::cmp_not_equal(component.w, raster.columns) ||
        std::cmp_not_equal(component.h, raster.rows)) {
      refuse_kind("JPEG 2000", bilingual("colours of unequal size or depth", "各颜色分量的尺寸或位深不同"));
    }
    const int offset = component.sgnd != 0 ? 1 << (bits - 1) : 0;
    for (std::size_t i = 0; i < raster.pixel_count(); ++i) {
      words[i * raster.channels + channel] = std::clamp<int>(component.data[i] + offset, 0, raster.white);
    }
  }
}

}  // namespace

Raster read_jpeg2000(std::string_view bytes) {
  MemoryFile file{bytes};
  const auto stream = open_stream(file);
  const bool bare = bytes.starts_with(kJpeg2000CodestreamMark);
  const auto codec = owned(opj_create_decompress(bare ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
  if (!codec) throw std::bad_alloc();
  std::string complaint;
  opj_set_error_handler(
      codec.get(),
      [](const char* message, void* kept) {
        auto& first = *static_cast<std::string*>(kept);
        if (first.empty()) first.assign(message, std::strcspn(message, "\n"));
      },
      &complaint);
  const auto check = [&](bool done) {
    if (!done || !complaint.empty())
      refuse_undecodable("JPEG 2000", complaint.empty() ? "no picture" : complaint);
  };

  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  check(opj_setup_decoder(codec.get(), &parameters) && opj_decoder_set_strict_mode(codec.get(), OPJ_TRUE));
  opj_image_t* header = nullptr;
  const bool has_header = opj_read_header(stream.get(), codec.get(), &header);
  const auto image = owned(header, opj_image_destroy);
  check(has_header);
  Raster raster(image->comps[0].w, image->comps[0].h, 1);
  if (image->numcomps > 4)
    refuse_kind("JPEG 2000", bilingual("{} components", "有 {} 个分量", image->numcomps));
  // Even in strict mode OpenJPEG takes a file that is cut between two tiles. Coded data cannot hold the
  // end marker.
  const std::size_t end = bytes.rfind("\xFF\xD9");
  if (end == std::string_view::npos || end < bytes.rfind(std::string_view("\xFF\x90\x00\x0A", 4))) {
    refuse_truncated("JPEG 2000");
  }
  check(opj_decode(codec.get(), stream.get(), image.get()) && opj_end_decompress(codec.get(), stream.get()));
  copy_components(*image, raster);
  return raster;
}

void write_jpeg2000(int width, int height, const std::uint8_t* grey, double ratio, const char* file) {
  opj_image_cmptparm_t component{};
  component.dx = component.dy = 1;
  component.w = width;
  component.h = height;
  component.prec = 8;
  const auto image = owned(opj_image_create(1, &component, OPJ_CLRSPC_GRAY), opj_image_destroy);
  const auto codec = owned(opj_create_compress(OPJ_CODEC_JP2), opj_destroy_codec);
  if (!image || !codec) throw std::bad_alloc();
  image->x1 = width;
  image->y1 = height;
  std::copy_n(grey, static_cast<std::size_t>(width) * height, image->comps[0].data);

  opj_cparameters_t parameters;
  opj_set_default_encoder_parameters(&parameters);
  parameters.tcp_numlayers = 1;
  parameters.cp_disto_alloc = 1;
  parameters.tcp_rates[0] = ratio > 1 ? ratio : 0;
  parameters.irreversible = ratio > 1 ? 1 : 0;
  // Each resolution halves the sides.
  parameters.numresolution =
      std::min<int>(parameters.numresolution, std::bit_width<unsigned>(std::min(width, height)));

  const auto stream = owned(opj_stream_create_file_stream(file, 1 << 16, OPJ_FALSE), opj_stream_destroy);
  if (!stream || !opj_setup_encoder(codec.get(), &parameters, image.get()) ||
      !opj_start_compress(codec.get(), image.get(), stream.get()) || !opj_encode(codec.get(), stream.get()) ||
      !opj_end_compress(codec.get(), stream.get())) {
    throw InputError(bilingual("cannot be compressed with JPEG 2000 at {}:1; give a smaller ratio",
                               "无法按 {}:1 进行 JPEG 2000 压缩；请减小压缩比", ratio));
  }
}

}  // namespace iriseval::images
