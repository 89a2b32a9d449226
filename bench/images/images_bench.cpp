// The cost of one 640 x 480 image, on one thread, and of decoding any files named on the command line.
// Targets: an 8-bit BMP within three times a plain copy; quality within 15 ms.

#include <benchmark/benchmark.h>

#include <cstring>

#include "database/quality/measure.hpp"
#include "database/synthesis/eye.hpp"
#include "images/decode.hpp"

namespace iriseval {
namespace {

template <typename Work>
void add(const std::string& name, Work work) {
  benchmark::RegisterBenchmark(name.c_str(), [work = std::move(work)](benchmark::State& state) mutable {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  })->Unit(benchmark::kMicrosecond);
}

void add_decoding(const std::string& name, const std::string& bytes) {
  add("decode " + name, [bytes, pixels = images::decode(bytes).pixels]() mutable {
    images::to_grey(images::read_raster(bytes), pixels);
    return pixels.data();
  });
}

void add_all(std::span<char*> files) {
  const images::GreyImage eye = synthesis::draw_eye(1, 0, 0);
  add("plain copy",
      [eye, to = eye.pixels]() mutable { return std::memcpy(to.data(), eye.pixels.data(), to.size()); });
  add_decoding("BMP", images::encode_bmp(eye));
  add_decoding("PNG", images::encode_png(eye));
  for (const char* file : files) add_decoding(file, read_file(file));
  add("quality", [eye] {
    return quality::measure(eye, reference::segment({eye.pixels.data(), eye.width, eye.height}));
  });
  add("draw a new eye", [] { return synthesis::draw_eye(1, 0, 0); });
}

}  // namespace
}  // namespace iriseval

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  iriseval::add_all({argv + 1, argv + argc});
  benchmark::RunSpecifiedBenchmarks();
}
