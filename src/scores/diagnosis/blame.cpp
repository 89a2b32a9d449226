#include "scores/diagnosis/blame.hpp"

#include <algorithm>

namespace iriseval::diagnosis {

Blame find_blame(const LabelledScores& scores, results::Threshold threshold) {
  const database::Manifest& manifest = scores.manifest;
  const Accepts accepts(scores.standard.direction, threshold);
  std::vector<std::vector<std::uint64_t>> accepted(scores.jobs,
                                                   std::vector<std::uint64_t>(manifest.images.size()));
  const std::span strongest = scores.strongest_impostors.scores;
  const metrics::HeldTrials held({scores.strongest_impostors});
  const metrics::TrialSource& impostors =
      strongest.empty() || accepts(strongest.back()) ? scores.trials.impostors : held;
  metrics::read_all(impostors, scores.jobs, [&](const metrics::Block& block, unsigned worker) {
    for (std::size_t i = 0; i < block.scores.size(); ++i) {
      if (!accepts(block.scores[i])) continue;
      ++accepted[worker][index_of(block.firsts[i])];
      ++accepted[worker][index_of(block.seconds[i])];
    }
  });

  Blame blame;
  std::vector<std::optional<Errors>> eyes(manifest.eye_ids());
  const auto of_eye = [&](ImageId image) -> Errors& {
    std::optional<Errors>& errors = eyes[index_of(eye_id(manifest.image(image)))];
    return errors ? *errors : errors.emplace();
  };
  for (std::uint32_t image = 0; image < manifest.images.size(); ++image) {
    std::uint64_t count = 0;
    for (const auto& counts : accepted) count += counts[image];
    blame.images.push_back({ImageId{image}, {.false_accepts = count}});
    of_eye(ImageId{image}).false_accepts += count;
    blame.all.false_accepts += count;
  }
  blame.all.false_accepts /= 2;

  const metrics::Block& genuine = scores.trials.genuine;
  for (std::size_t i = 0; i < genuine.scores.size(); ++i) {
    for (Errors* errors :
         {&blame.all, &of_eye(genuine.firsts[i]), &blame.images[index_of(genuine.firsts[i])].errors,
          &blame.images[index_of(genuine.seconds[i])].errors}) {
      ++errors->genuine;
      errors->false_rejects += accepts(genuine.scores[i]) ? 0 : 1;
    }
  }
  for (std::uint32_t eye = 0; eye < eyes.size(); ++eye) {
    if (const auto& errors = eyes[eye]) blame.eyes.push_back({database::EyeId{eye}, *errors});
  }
  const auto total = [](const auto& ranked) { return ranked.errors.total(); };
  std::ranges::stable_sort(blame.images, std::greater(), total);
  std::ranges::stable_sort(blame.eyes, std::greater(), total);
  return blame;
}

}  // namespace iriseval::diagnosis
