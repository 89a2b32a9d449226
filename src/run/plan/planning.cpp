#include "run/plan/planning.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "database/binocular/two_eyes.hpp"
#include "hosting/probe/probe.hpp"
#include "run/plan/probing.hpp"
#include "run/store/feature_file.hpp"

namespace iriseval::run {
namespace {

constexpr Phrase kTwoEyes{
    "two_eyes",
    "{} of {} images drawn at random show both eyes, so their class depends on which eye the library picks. "
    "`iriseval db check --images` lists such frames, and `iriseval db import --both-eyes` splits them.",
    "随机抽查的 {1} 幅图像中有 {0} 幅含两只眼，其所属的类取决于算法库选用哪只眼。可用 `iriseval db check "
    "--images` 列出这类图像，用 `iriseval db import --both-eyes` 分割。"};

bool sets_any(const results::Limits& limits) {
  return limits.fte || limits.eer || limits.far || limits.frr || limits.generalised_frr ||
         !limits.frr_at_far.empty() || limits.enrol_ms || limits.compare_us;
}

void check_connection(const hosting::ProbeResult& probed, const RunOptions& options, bool will_be_judged) {
  using hosting::ProbeVerdict;
  // An int that is read as a double may also come out as 0 every time.
  if (probed.verdict == ProbeVerdict::passed && !(probed.scores_are_constant && will_be_judged)) return;
  if (probed.verdict == ProbeVerdict::wrong_interface) throw InputError(probed.refusal);
  // To refuse images is within a library's rights, so its FTE may be measured; but no verdict may rest on
  // that unasked.
  if (options.keep_going || (probed.verdict == ProbeVerdict::no_features && !will_be_judged))
    return options.observer.announce(probed.refusal);
  throw InputError(
      probed.refusal +
      bilingual("\nIf you are sure that the library is connected correctly, --keep-going lets the run go "
                "ahead, and charges every such call to the library.",
                "\n如确认算法库接入无误，可指定 --keep-going 继续检测，此类调用将全部计为算法库的失败。"));
}

}  // namespace

void require_both_kinds_of_pair(const database::Manifest& manifest) {
  std::set<std::pair<SubjectId, database::Eye>> eyes;
  for (const database::Image& image : manifest.images) eyes.emplace(image.subject, image.eye);
  if (eyes.size() == manifest.images.size()) {
    throw InputError(
        manifest.file.string(),
        bilingual("there is no genuine pair, so no FRR can be measured; at least one eye needs two images",
                  "没有真实人比对，无法测量错误拒绝率；至少须有一只眼有两幅图像"));
  }
  if (eyes.size() == 1) {
    throw InputError(
        manifest.file.string(),
        bilingual(
            "there is no impostor pair, so no FAR can be measured; the images must show at least two eyes",
            "没有冒充者比对，无法测量错误接受率；图像须至少来自两只眼"));
  }
}

database::Manifest trial_database(const database::Manifest& whole, const database::Manifest& listed,
                                  std::uint32_t subjects, std::uint64_t seed) {
  if (subjects > listed.subjects.size()) {
    throw InputError(
        fmt::format("--subjects {}", subjects),
        bilingual("{} has only {} people", "{} 中只有 {} 人", listed.file.string(), listed.subjects.size()));
  }
  std::set<std::string_view> drawn;
  for (std::size_t i = 0;
       const std::uint32_t rank : random_order(listed.subjects.size(), seed, Draw::subjects)) {
    if (rank < subjects) drawn.insert(listed.subjects[i].id);
    ++i;
  }
  std::vector<ImageId> images;
  for (std::uint32_t image = 0; image < whole.images.size(); ++image) {
    if (drawn.contains(whole.subject_of(whole.images[image]).id)) images.push_back(ImageId{image});
  }
  return database::subset(whole, images);
}

Plan draft_plan(const RunOptions& options, const database::Manifest& manifest,
                const settings::Settings& settings, const Submission& submission) {
  const hosting::Permissions& permissions = submission.permissions;
  return {.seed = options.seed.value(),
          .timing_sample = options.quick ? 0 : options.timing_sample.value_or(kStandardSample),
          .subjects = options.subjects,
          .direction = options.direction,
          .sandbox = {options.algorithm.permissions.sandbox,
                      permissions.network,
                      {permissions.paths.begin(), permissions.paths.end()},
                      permissions.environment},
          .codes = settings.codes,
          .manifest_sha256 = hex(sha256(database::to_csv(manifest))),
          .platform = std::string(hosting::platform_of(submission.library).name),
          .emulator = submission.launch.emulator,
          .is_reference = submission.is_reference,
          .library = submission.library.filename(),
          .files = identify_files(submission, options.jobs),
          .given_name = fs::path(options.algorithm.library == kReference ? submission.library.native()
                                                                         : options.algorithm.library)
                            .filename(),
          .python = permissions.python,
          .reused_features = options.reuse_features,
          .shim = permissions.shim.empty() ? std::nullopt : std::optional(identify({}, permissions.shim))};
}

std::vector<std::string> add_probe(Plan& plan, const database::Manifest& manifest,
                                   const Submission& submission, const RunOptions& options,
                                   const results::Limits& limits, hosting::LibraryLog& log) {
  const hosting::ProbeResult probed =
      probe_on_database(submission, manifest, plan.seed, options.jobs, log, options.observer);
  check_connection(probed, options, !submission.is_reference && sets_any(limits));
  plan.feature_capacity = probed.feature_capacity;
  plan.probed_direction = probed.direction;
  plan.probe_findings = submission.findings();
  std::ranges::copy(probed.findings, std::back_inserter(plan.probe_findings));
  plan.loaded = vendors_libraries(submission, probed.loaded_files);
  plan.self_scores = probed.self_scores;
  plan.through_shim = std::ranges::any_of(probed.loaded_files, [&](const std::string& file) {
    // The host names the standard's functions too.
    return file != submission.library && std::ranges::count(submission.launch.command, file) == 0 &&
           is_another_algorithm(file);
  });
  return probed.features;
}

void look_for_two_eyes(Plan& plan, const TestImages& images, const RunOptions& options) {
  // A wide image takes milliseconds, and a camera that saves one such frame saves many.
  constexpr std::size_t kSample = 32;
  const std::vector<std::uint32_t> order = random_order(images.size(), plan.seed, Draw::probe);
  const std::size_t sample = std::min(kSample, order.size());
  std::vector<images::GreyImage> pictures(options.jobs);
  std::atomic<std::size_t> found = 0;
  parallel_for(sample, options.jobs, [&](std::size_t index, unsigned worker) {
    images.load(ImageId{order[index]}, pictures[worker]);
    found += database::holds_two_eyes(pictures[worker]) ? 1 : 0;
  });
  if (found > 0)
    options.observer.announce(plan.probe_findings.emplace_back(kTwoEyes.note(found.load(), sample)).text);
}

void settle_files(Plan& plan, const Submission& submission, const hosting::Secrets& secrets) {
  const fs::path& folder = submission.folder.folder;
  std::erase_if(plan.files, [&](const results::FileIdentity& file) {
    if (file.name == plan.library || std::ranges::count(plan.loaded, file.name) > 0) return false;
    const fs::path path = folder / file.name;
    const bool its_own_output = !submission.permissions.sandbox && !fs::is_symlink(path) &&
                                (!fs::exists(path) || identify(folder, file.name).sha256 != file.sha256);
    return its_own_output || is_another_algorithm(path);
  });
  std::set<std::string> outside;
  if (!plan.python.empty()) outside.insert(fs::canonical(plan.python));
  for (const auto& names : {plan.loaded, linked_files(submission, secrets)}) {
    std::ranges::copy_if(names, std::inserter(outside, outside.end()),
                         [](const fs::path& name) { return name.is_absolute(); });
  }
  for (const std::string& name : outside) plan.files.push_back(identify({}, name));
}

std::uint64_t disk_bytes_for(std::uint64_t images, std::uint32_t feature_capacity) {
  constexpr std::uint64_t kBlock = 4096;
  constexpr std::uint64_t kRecordsOfAnImage = 512;
  constexpr std::uint64_t kReports = 2 << 20;
  const std::uint64_t feature_file =
      (store::kFeatureHeaderBytes + feature_capacity + kBlock - 1) / kBlock * kBlock;
  return images * (images * sizeof(float) + feature_file + kRecordsOfAnImage) + kReports;
}

}  // namespace iriseval::run
