// The reference algorithm through the calls of irisrec.h, on one thread.
// Targets: a 640 x 480 image within 3.5 ms; a comparison within 0.24 microseconds with AVX-512, and 0.6 with
// AVX2 alone.

#include <benchmark/benchmark.h>

#include <vector>

#include "database/synthesis/eye.hpp"
#include "irisrec.h"
#include "reference/iris_code.hpp"

namespace iriseval {
namespace {

struct alignas(64) Feature {
  std::array<std::uint8_t, sizeof(reference::IrisCode)> bytes;
};

bool extract(const images::GreyImage& grey, Feature& feature) {
  const IR_Image image{grey.pixels.data(), grey.width, grey.height};
  IR_EyeRegion region{};
  IR_IrisInfo iris{};
  std::int32_t length = feature.bytes.size();
  return IR_Alg_EyeDetection(&image, &region) == 0 && IR_Alg_Processing(&image, &region, &iris) == 0 &&
         IR_Alg_ExtractFeature(&image, &iris, feature.bytes.data(), &length) == 0;
}

std::vector<images::GreyImage> sample_eyes() {
  std::vector<images::GreyImage> eyes(50);
  for (std::size_t i = 0; i < eyes.size(); ++i) eyes[i] = synthesis::draw_eye(1, i, 0);
  return eyes;
}

void extraction(benchmark::State& state) {
  const std::vector<images::GreyImage> eyes = sample_eyes();
  Feature feature{};
  for (std::size_t i = 0; state.KeepRunning(); ++i) {
    if (!extract(eyes[i % eyes.size()], feature)) state.SkipWithError("an eye was refused");
  }
}
BENCHMARK(extraction)->Unit(benchmark::kMillisecond);

// Row by row, as clause 8 times it: 5000 features no longer fit in the cache.
void comparison(benchmark::State& state) {
  const std::vector<images::GreyImage> eyes = sample_eyes();
  std::vector<Feature> features(state.range(0));
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (i >= eyes.size()) {
      features[i] = features[i % eyes.size()];
    } else if (!extract(eyes[i], features[i])) {
      state.SkipWithError("an eye was refused");
    }
  }
  for (std::size_t row = 0; state.KeepRunningBatch(features.size()); ++row) {
    const auto& a = features[row % features.size()].bytes;
    for (const Feature& b : features) {
      float score = 0;
      IR_Alg_IrisVerifyF(a.data(), a.size(), b.bytes.data(), b.bytes.size(), &score);
      benchmark::DoNotOptimize(score);
    }
  }
}
BENCHMARK(comparison)->Arg(100)->Arg(800)->Arg(5000);

}  // namespace
}  // namespace iriseval

BENCHMARK_MAIN();
