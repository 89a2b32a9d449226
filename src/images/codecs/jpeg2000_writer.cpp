#include <openjpeg.h>

#include <bit>

#include "images/codecs/codecs.hpp"

namespace iriseval::images {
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
