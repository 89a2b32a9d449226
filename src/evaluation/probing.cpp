#include "evaluation/probing.hpp"

#include "algorithm/start_failure.hpp"
#include "evaluation/cores.hpp"
#include "evaluation/history.hpp"
#include "evaluation/submission.hpp"
#include "evaluation/test_images.hpp"
#include "images/decode.hpp"
#include "synthesis/eye.hpp"

namespace iriseval::evaluation {

std::vector<images::GreyImage> probe_pictures(const database::Manifest& manifest, std::uint64_t seed) {
  std::vector<images::GreyImage> pictures;
  for (const auto image : random_order(manifest.images.size(), seed, Draw::probe)) {
    if (pictures.size() == algorithm::kProbeImages) break;
    pictures.push_back(images::decode_file(manifest.full_path(manifest.images[image])));
  }
  return pictures;
}

ProbeReport probe_library(const LibraryOptions& options, const std::optional<fs::path>& database) {
  algorithm::Secrets secrets;
  std::vector<images::GreyImage> pictures;
  if (database) {
    const database::Manifest manifest = database::open_database(*database);
    secrets = secrets_of(manifest, {});
    pictures = probe_pictures(manifest, 0);
  } else {
    for (std::uint32_t eye = 0; eye < algorithm::kProbeImages; ++eye)
      pictures.push_back(synthesis::draw_eye(1, eye, 0));
  }
  const Submission submission(options, secrets);
  ProbeReport report{.platform = std::string(algorithm::platform_of(submission.library).name),
                     .libraries = {identify(submission.folder.folder, submission.library.filename())},
                     .images = pictures.size()};
  try {
    algorithm::LibraryLog log;
    report.result = algorithm::probe(submission.launch, cores_for_hosts().front(), log, views_of(pictures));
  } catch (const algorithm::LibraryDidNotStart& failure) {
    report.result.refusal = failure.what();
  }
  for (const std::string& name : vendors_libraries(submission, report.result.loaded_files)) {
    report.libraries.push_back(identify(submission.folder.folder, name));
  }
  return report;
}

}  // namespace iriseval::evaluation
