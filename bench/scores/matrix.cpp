// Times the analysis of a run at the standard's full size: 10,000 images and 100 million scores. The scores
// lie in memory and are copied out tile by tile, as they would be from the file cache.

#include <fmt/format.h>

#include <chrono>
#include <numeric>

#include "base/parallel.hpp"
#include "support/person_effects.hpp"

int main() {
  using namespace iriseval;  // NOLINT(google-build-using-namespace)
  database::Manifest manifest = test::PersonEffects{.people = 1000, .images_an_eye = 5}.manifest();
  std::vector<ImageId> images;
  for (std::uint32_t index = 0; index < manifest.images.size(); ++index) {
    database::Image& image = manifest.images[index];
    image.maker = std::to_string(index % 2);
    image.eyewear = index % 3 == 0 ? database::Eyewear::clear : database::Eyewear::none;
    image.role = index % 5 < 3 ? database::Role::enrol : database::Role::probe;
    images.push_back(ImageId{index});
  }
  Random(1).shuffle(images);
  std::mt19937 engine(1);
  std::normal_distribution<float> noise;
  const test::HeldMatrix scores(images, 512, [&](ImageId a, ImageId b) {
    return noise(engine) + (index_of(a) / 5 == index_of(b) / 5 ? 4.0F : 0.0F);
  });

  const auto time = [](const char* name, auto work) {
    std::chrono::duration<double> best = std::chrono::hours(1);
    for (int round = 0; round < 3; ++round) {
      const auto start = std::chrono::steady_clock::now();
      work();
      best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
    }
    fmt::print("{:<30} {:.3f} s\n", name, best.count());
  };
  const unsigned jobs = core_count();
  time("default analysis", [&] { analysis::measure_run(scores, manifest, {.jobs = jobs}); });
  time("with identification",
       [&] { analysis::measure_run(scores, manifest, {.jobs = jobs, .identification = true}); });
}
