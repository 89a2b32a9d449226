// One libFuzzer program for all targets: iriseval_fuzz --NAME [libFuzzer's options] [CORPUS... | INPUT...]

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/files.hpp"
#include "fuzz/targets.hpp"

namespace iriseval::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*take)(std::string_view bytes);
};

constexpr Target kTargets[] = {{"--corrections", corrections},
                               {"--feature_file", feature_file},
                               {"--host_replies", host_replies},
                               {"--image", image},
                               {"--journal", journal},
                               {"--library_header", library_header},
                               {"--manifest", manifest},
                               {"--results_folder", results_folder},
                               {"--resumed_run", resumed_run},
                               {"--score_file", score_file},
                               {"--station_replies", station_replies},
                               {"--word_form", word_form},
                               {"--workbench_request", workbench_request},
                               {"--workbook", workbook}};

const Target* chosen_target = nullptr;

}  // namespace

void require(bool holds) {
  if (!holds) std::abort();
}

HeldFile::HeldFile(std::string_view bytes) : descriptor_(memory_file(bytes)) {}

fs::path HeldFile::path() const { return path_of(descriptor_); }

}  // namespace iriseval::fuzz

// libFuzzer passes over arguments that begin with two dashes. Without a target, this lists them.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  namespace fuzz = iriseval::fuzz;
  const std::string_view name = *argc > 1 ? (*argv)[1] : "";
  fuzz::chosen_target = std::ranges::find(fuzz::kTargets, name, &fuzz::Target::name);
  if (fuzz::chosen_target != std::end(fuzz::kTargets)) return 0;
  for (const fuzz::Target& target : fuzz::kTargets) fmt::print("{}\n", target.name.substr(2));
  std::exit(name.empty() ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  iriseval::fuzz::chosen_target->take({reinterpret_cast<const char*>(data), size});
  return 0;
}
