#include "run/store/finished_run.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "database/corrections/labels.hpp"
#include "database/corrections/list_file.hpp"
#include "database/manifest/other_columns.hpp"
#include "database/manifest/provenance.hpp"
#include "run/measure/run_summary.hpp"
#include "run/plan/shim.hpp"
#include "run/store/evidence.hpp"
#include "run/store/journal.hpp"

namespace iriseval::run {
namespace {

History complete_history(const store::RunFolder& folder) {
  if (fs::exists(folder.journal())) {
    History history(store::Journal::open(folder.journal()).read(), folder.journal());
    if (history.plan && history.is_complete()) return history;
  }
  throw InputError(folder.path().string(),
                   bilingual("the run is not finished; the same `iriseval run` command goes on with it",
                             "检测尚未完成；再次执行同一条 `iriseval run` 命令即可继续"));
}

// The rows of `corrected`, in the order of `original` and with its paths.
database::Manifest aligned_with(const database::Manifest& original, const database::Manifest& corrected) {
  std::unordered_map<std::string, ImageId> rows;
  for (std::uint32_t row = 0; row < corrected.images.size(); ++row) {
    // By the path as written, or by where it leads if the corrected manifest lies elsewhere.
    rows.emplace(corrected.images[row].path, ImageId{row});
    rows.emplace(corrected.full_path(corrected.images[row]).lexically_normal(), ImageId{row});
  }
  std::vector<ImageId> order;
  for (const database::Image& image : original.images) {
    auto found = rows.find(original.full_path(image).lexically_normal());
    if (found == rows.end()) found = rows.find(image.path);
    if (found == rows.end()) {
      throw InputError(
          corrected.file.string(),
          bilingual(
              "the run's image {} has no row; keep every row, and exclude an image with `iriseval db correct "
              "--exclude`",
              "缺少本次检测所用图像 {} 的记录；请保留每一行，剔除图像请用 `iriseval db correct --exclude`",
              image.path));
    }
    order.push_back(found->second);
  }
  database::Manifest aligned = database::subset(corrected, order);
  for (std::size_t image = 0; image < order.size(); ++image)
    aligned.images[image].path = original.images[image].path;
  aligned.folder = original.folder;
  aligned.alteration = original.alteration;
  aligned.synthetic = aligned.synthetic || original.synthetic;
  return aligned;
}

// Another database may have been given the same name since.
bool is_database_of(const database::Manifest& run, const fs::path& database) {
  const database::Labels there(database::read_uncorrected_database(database), {});
  const std::size_t shared = std::ranges::count_if(
      run.images, [&](const database::Image& image) { return there.find_image(image.path).has_value(); });
  return 2 * shared > run.images.size();
}

}  // namespace

FinishedRun::FinishedRun(store::RunFolder folder)
    : folder_(std::move(folder)),
      history_(complete_history(folder_)),
      original_(stored_manifest(folder_, history_)),
      corrections_(database::read_decisions(folder_.corrections())),
      settings_(stored_settings(folder_)),
      scores_(stored_scores(folder_, history_)) {
  scores_.count_as_failed(settings_.failed_values.values);
  if (fs::exists(folder_.corrected_labels())) {
    corrected_ = aligned_with(original_, database::read_manifest(folder_.corrected_labels()));
    corrected_text_ = read_file(folder_.corrected_labels());
  }
  apply_corrections();
}

void FinishedRun::apply_corrections() {
  const database::Labels labels(corrected_.value_or(original_), corrections_);
  applied_ = labels.applied();
  tested_ = labels.whole();
  kept_ = labels.kept();
  manifest_ = database::subset(tested_, kept_);
  scores_.show_only(kept_);
}

FinishedRun::FinishedRun(const fs::path& folder) : FinishedRun(to_amend(store::RunFolder::open(folder))) {
  follow_database();
}

FinishedRun FinishedRun::to_amend(store::RunFolder folder) {
  FinishedRun run(std::move(folder));
  if (damaged_scores(run.folder_, run.history_, core_count()).empty()) return run;
  throw InputError(
      run.folder_.scores().string(),
      bilingual("these are not the scores that the run wrote; restore the file from a copy, or repeat the "
                "`iriseval run` command",
                "比对分数与检测时写入的不一致；请从备份恢复该文件，或再次执行 `iriseval run` 命令"));
}

store::ScoreFile FinishedRun::tested_scores() const {
  store::ScoreFile scores = stored_scores(folder_, history_);
  scores.count_as_failed(settings_.failed_values.values);
  return scores;
}

std::optional<results::CorrectionCounts> FinishedRun::correction_counts(
    const std::set<std::string>& dismissed) const {
  using database::Action;
  const database::Labels given(original_, {});
  database::Corrections bearing = applied_;
  results::CorrectionCounts counts{
      .relabelled_images = database::count_relabelled(database::subset(original_, kept_), manifest_),
      .merged_ids = static_cast<std::uint64_t>(
          std::ranges::count(applied_, Action::merge, &database::Correction::action)),
      .excluded_after_run = tested_.images.size() - kept_.size(),
      .dismissed_suspicions = dismissed.size()};
  for (const database::Correction& one : database::in_force(corrections_)) {
    const bool never_tested = one.action == Action::exclude && !given.find_image(one.image);
    if (never_tested) ++counts.excluded_before_run;
    if (never_tested || (one.action == Action::dismiss && dismissed.contains(one.suspicion)))
      bearing.push_back(one);
  }
  if (bearing.empty() && !corrected_) return std::nullopt;
  counts.sha256 = hex(sha256(database::digest_text(bearing)));
  return counts;
}

std::optional<ScoreDirection> FinishedRun::given_direction() const {
  return history_.corrected_direction ? history_.corrected_direction : history_.plan->direction;
}

std::vector<FailedImage> FinishedRun::failed_images() const {
  std::vector<FailedImage> failed;
  for (std::uint32_t image = 0; image < kept_.size(); ++image) {
    const hosting::Outcome& outcome = history_.records.features[index_of(kept_[image])].outcome;
    if (outcome.failed()) failed.push_back({ImageId{image}, outcome});
  }
  return failed;
}

settings::Attestations FinishedRun::attested() const {
  const Plan& plan = *history_.plan;
  settings::Attestations attested = settings_.attested;
  if (!is_shim_attested(plan, attested)) attested.shim.reset();
  return attested;
}

std::string FinishedRun::record_digest() const {
  return run::record_digest(history_, applied_.empty()
                                          ? corrected_text_
                                          : corrected_text_.value_or("") + database::digest_text(applied_));
}

results::RunRecord FinishedRun::record() const {
  results::RunRecord record = summarise(history_);
  if (const std::uint64_t count = scores_.counted_as_failed(); count > 0) {
    record.failures.push_back(
        {name_of(hosting::Step::verify),
         {"failed_value", bilingual("a score that means \"could not compare\"", "返回表示“无法比对”的分数")},
         count});
  }
  std::vector<Digest> images;
  images.reserve(kept_.size());
  for (const ImageId image : kept_) images.push_back(history_.records.images[index_of(image)].sha256);
  record.database_sha256 = database::database_digest(images);
  record.digest = report_digest(record_digest(), settings_);
  return record;
}

void FinishedRun::adopt_settings(settings::Settings settings) {
  if (settings.codes != history_.plan->codes) {
    throw InputError(
        bilingual("the Table 1 codes in the settings are not those in the run's feature files; they cannot "
                  "be changed afterwards",
                  "设置中的表1代码与本次检测的特征文件不一致；这些代码在检测开始后不能更改"));
  }
  settings_ = std::move(settings);
  scores_.count_as_failed(settings_.failed_values.values);
}

void FinishedRun::adopt_labels(const database::Manifest& corrected) {
  corrected_ = database::with_ids_of(original_, aligned_with(original_, corrected));
  database::take_other_columns(original_, *corrected_);
  corrected_text_ = database::to_csv(*corrected_);
  if (corrected_text_ == database::to_csv(original_)) {
    corrected_.reset();
    corrected_text_.reset();
  }
  apply_corrections();
}

bool FinishedRun::follow_database() {
  if (!fs::exists(database::corrections_file(database())) ||
      (fs::is_regular_file(database()) && !is_database_of(original_, database())))
    return false;
  const std::size_t known = corrections_.size();
  corrections_ = database::continued(corrections_, database());
  if (corrections_.size() == known) return false;
  apply_corrections();
  return true;
}

void FinishedRun::adopt_corrections_of(const fs::path& database) {
  if (!is_database_of(original_, database)) {
    throw InputError(database, bilingual("this is not the run's database: it lacks most of the run's images",
                                         "这不是本次检测所用的测试库：其中缺少本次检测的大部分图像"));
  }
  corrections_ = database::read_decisions(database::corrections_file(database));
  apply_corrections();
}

void FinishedRun::adopt_direction(ScoreDirection direction) {
  adopted_facts_ = facts::corrected_direction(direction);
  for (const auto& [name, value] : adopted_facts_.facts) history_.records.facts[name] = value;
  history_.corrected_direction = direction;
}

void FinishedRun::commit_adopted(Draft& draft) const {
  draft.write(folder_.settings().filename(), settings_.toml);
  if (corrected_text_) {
    draft.write(folder_.corrected_labels().filename(), *corrected_text_);
  } else {
    draft.remove(folder_.corrected_labels().filename());
  }
  keep_other_columns(folder_, tested_, draft);
  draft_corrections(folder_, corrections_, draft);
  if (!adopted_facts_.empty()) store::Journal::open(folder_.journal()).append(adopted_facts_);
  draft.commit();
}

}  // namespace iriseval::run
