#include "run/plan/open_run.hpp"

#include <random>

#include "base/error.hpp"
#include "base/installation.hpp"
#include "database/corrections/labels.hpp"
#include "database/corrections/list_file.hpp"
#include "database/manifest/image_files.hpp"
#include "hosting/system/machine.hpp"
#include "run/plan/earlier_options.hpp"
#include "run/plan/planning.hpp"
#include "run/plan/resumption.hpp"
#include "run/plan/shim.hpp"
#include "run/store/evidence.hpp"

namespace iriseval::run {
namespace {

std::uint64_t fresh_seed() {
  std::random_device system;
  return std::uint64_t{system()} << 32 | system();
}

std::set<std::string> files_of(const Plan& plan) {
  std::set<std::string> names;
  for (const results::FileIdentity& file : plan.files) names.insert(file.name);
  return names;
}

// A run that has `begun` keeps the images that it began with, whatever was excluded or taken back since.
database::Manifest without_excluded(const database::Manifest& manifest, const database::Corrections& list,
                                    const std::optional<database::Manifest>& begun) {
  if (list.empty()) return manifest;
  if (!begun) return database::subset(manifest, database::Labels(manifest, list).kept());
  const database::Labels tested(*begun, {});
  database::Labels labels(manifest, {});
  for (const database::Correction& one : list) {
    if (one.action == database::Action::exclude && !tested.find_image(one.image)) labels.apply(one);
  }
  return database::subset(manifest, labels.kept());
}

void refuse_to_resume(const store::RunFolder& folder, const Changes& changes) {
  refuse_changes(changes,
                 bilingual("{} holds a run that cannot go on, because", "{} 中的检测无法继续，原因是",
                           folder.path().string()),
                 bilingual("Put that back as it was, or give another --out for a new run.",
                           "请恢复原状，或换一个 --out 重新检测。"));
}

// The command is never taken from the journal, because a run's folder may come from anybody.
void require_station_again(const History& history, const RunOptions& options) {
  const Session& last = history.sessions.back();
  if (!last.on_station || !options.algorithm.station.empty() || (history.is_complete() && !options.retime) ||
      last.machine.fingerprint == hosting::this_machine().fingerprint)
    return;
  throw InputError(bilingual(
      "this run was made on a station, and its times are that machine's. Give --on again. To go on with "
      "this machine instead, give --on iriseval-station.",
      "该检测在测试站上进行，所测时间属于该计算机。请再次指定 --on；如要改在本机继续，请指定 --on "
      "iriseval-station。"));
}

[[noreturn]] void refuse_to_retime(const store::RunFolder& folder) {
  throw InputError(
      folder.path().string(),
      bilingual("--retime needs a finished run in this folder; run or resume it without --retime first",
                "--retime 只能用于已完成的检测；请先不带 --retime 完成检测"));
}

}  // namespace

OpenRun::OpenRun(const store::RunFolder& folder, RunOptions options)
    : folder_(folder),
      options_(std::move(options)),
      journal_(store::Journal::create_or_open(folder.journal())),
      log_(folder.library_log()) {
  const History history(journal_.read(), folder.journal());
  if (!history.plan && journal_.was_begun()) folder.discard_unrecorded_work();
  if (!history.plan && fs::exists(folder.scores())) {
    throw InputError(folder.journal().string(),
                     bilingual("the run's journal is lost; restore it from a copy, or give another --out",
                               "检测的运行记录已丢失；请从备份恢复，或换一个 --out"));
  }
  try {
    settle_options(history);
    const hosting::Secrets secrets = read_database(history);
    submission_.emplace(options_.algorithm, secrets,
                        history.plan ? std::optional(files_of(*history.plan)) : std::nullopt,
                        options_.observer);
    const database::Labels labels(manifest_, corrections_);
    require_both_kinds_of_pair(labels.corrected());

    const Plan plan = draft_plan(options_, manifest_, settings_, *submission_);
    if (!history.plan) {
      require_attested_digest(plan, settings_.attested);
      begin(plan, secrets);
    } else if (resume(history, plan)) {
      folder.raise_format();
      journal_.append(session_record(history.sessions.size()));
    }
    // The run's copy has the labels as they were listed, but the control needs the true ones.
    manifest_ = labels.whole();
  } catch (...) {
    if (!history.plan) folder.abandon();
    throw;
  }
}

void OpenRun::settle_options(const History& history) {
  if (history.plan) {
    refuse_to_resume(folder_, take_options(options_, history, Sequel::resume));
    require_station_again(history, options_);
  }
  if (options_.quick && options_.retime)
    throw InputError("--retime", bilingual("a quick run takes no times", "快速试测不计时"));
  settings_ = options_.like ? open_model(*options_.like) : settings::load({});
  if (history.plan) settings_ = stored_settings(folder_);
  settings_ = settings::revise(settings_, options_.settings_files, options_.choices);
  if (!options_.seed) options_.seed = fresh_seed();
  choose_shim(options_.algorithm, settings_);
  options_.algorithm.compare_together = options_.quick;
}

hosting::Secrets OpenRun::read_database(const History& history) {
  const database::Manifest listed = database::read_uncorrected_database(options_.database);
  const auto begun = history.plan ? std::optional(stored_manifest(folder_, history)) : std::nullopt;
  if (begun) corrections_ = database::read_decisions(folder_.corrections());
  corrections_ = database::continued(corrections_, options_.database);
  manifest_ = without_excluded(listed, corrections_, begun);
  database::refuse_file_faults(manifest_);
  std::vector<fs::path> private_paths = options_.settings_files;
  private_paths.insert(private_paths.end(), {folder_.path(), options_.like.value_or(folder_.path())});
  hosting::Secrets secrets = secrets_of(manifest_, private_paths);
  if (options_.subjects)
    manifest_ = trial_database(manifest_, listed, *options_.subjects, options_.seed.value());
  return secrets;
}

settings::Settings OpenRun::open_model(const fs::path& other) {
  const store::RunFolder folder = store::RunFolder::open(other);
  model_.emplace(store::Journal::open(folder.journal()).read(), folder.journal());
  if (!model_->plan)
    throw InputError("--like " + other.string(), bilingual("that run never began", "该检测从未开始"));
  model_manifest_ = stored_manifest(folder, *model_);
  if (fs::exists(folder.corrected_labels())) model_labels_ = read_file(folder.corrected_labels());
  corrections_ = database::read_decisions(folder.corrections());
  refuse_changes(
      take_options(options_, *model_, Sequel::like),
      bilingual("the options differ from those of the run given to --like", "选项与 --like 所指的检测不同"),
      bilingual("Leave them out.", "请省略这些选项。"));
  return settings::for_another_vendor(stored_settings(folder));
}

// What was excluded after the model's run goes to no further library.
void OpenRun::forget_excluded_of_model() {
  const std::vector<ImageId> kept = database::Labels(*model_manifest_, corrections_).kept();
  if (options_.reuse_features && kept.size() < model_manifest_->images.size()) {
    throw InputError(
        "--reuse-features",
        bilingual(
            "images were excluded after that run; give --like in its place, to extract the features again",
            "该次检测之后剔除过图像；请改用 --like，重新提取特征"));
  }
  model_manifest_ = database::subset(*model_manifest_, kept);
  std::vector<store::ImageRecord>& images = model_->records.images;
  for (std::uint32_t image = 0; image < kept.size(); ++image)
    images[image] = {ImageId{image}, images[index_of(kept[image])].sha256};
  images.resize(kept.size());
}

void OpenRun::begin(Plan plan, const hosting::Secrets& secrets) {
  if (options_.retime) refuse_to_retime(folder_);
  if (model_) forget_excluded_of_model();
  const auto refuse_unlike = [](const Changes& changes) {
    refuse_changes(
        changes,
        bilingual("the database is not that of the run given to --like", "测试库与 --like 所指的检测不同"),
        bilingual("Give that run's database.", "请指定该检测所用的测试库。"));
  };
  const bool has_corrected_labels = model_ && database::to_csv(manifest_) == model_labels_;
  if (model_ && !has_corrected_labels) refuse_unlike(changed_manifest(*model_manifest_, manifest_));
  folder_.require_space(disk_bytes_for(manifest_.images.size(), 0));
  const std::vector<std::string> probed =
      add_probe(plan, manifest_, *submission_, options_, settings_.limits, log_);
  if (options_.reuse_features) reused_.emplace(*options_.like, *model_, plan, probed);
  settle_files(plan, *submission_, secrets);
  submission_->show_only(files_of(plan), secrets);
  folder_.require_space(disk_bytes_for(manifest_.images.size(), plan.feature_capacity));
  images_.emplace(manifest_, options_.jobs, model_ ? Digesting::at_once : Digesting::by_cost,
                  options_.observer);
  if (model_) refuse_unlike(changed_images(*model_, manifest_, *images_));
  look_for_two_eyes(plan, *images_, options_);

  Draft draft = folder_.draft();
  draft.write(folder_.manifest().filename(), database::to_csv(manifest_));
  draft.write(folder_.settings().filename(), settings_.toml);
  keep_other_columns(folder_, manifest_, draft);
  draft_corrections(folder_, corrections_, draft);
  if (!model_labels_.empty() && !has_corrected_labels)
    draft.write(folder_.corrected_labels().filename(), model_labels_);
  draft.commit();
  store::Records records = session_record(0);
  records.facts.merge(facts::plan(plan).facts);
  for (std::uint32_t image = 0; image < manifest_.images.size(); ++image)
    records.images.push_back({ImageId{image}});
  journal_.mark_begun();
  journal_.draft(records);
}

// True if there is work to do.
bool OpenRun::resume(const History& history, const Plan& plan) {
  Changes changes = changed_library(*history.plan, plan);
  std::ranges::move(changed_manifest(stored_manifest(folder_, history), manifest_),
                    std::back_inserter(changes));
  if (history.plan->codes != plan.codes) {
    changes.push_back(bilingual("the Table 1 codes in the settings are not those in the feature files",
                                "设置中的表 1 代码与特征文件中的不同"));
  }
  refuse_to_resume(folder_, changes);
  const bool finished = !history.finished.empty();
  if (options_.retime && !finished) refuse_to_retime(folder_);
  images_.emplace(manifest_, options_.jobs, Digesting::at_once, options_.observer);
  refuse_to_resume(folder_, changed_images(history, manifest_, *images_));
  // The feature files that are there already need no more room.
  const bool extracted = history.records.features.size() == manifest_.images.size();
  if (!finished)
    folder_.require_space(
        disk_bytes_for(manifest_.images.size(), extracted ? 0 : history.plan->feature_capacity));

  Draft draft = folder_.draft();
  draft.write(folder_.settings().filename(), settings_.toml);
  keep_other_columns(folder_, manifest_, draft);
  draft_corrections(folder_, corrections_, draft);
  draft.commit();
  const bool damaged = forget_damaged_work(folder_, history, journal_, options_.jobs);
  if (damaged) {
    options_.observer.announce(
        bilingual("Some stored features or scores are missing or damaged; they will be computed again.",
                  "部分已保存的特征或比对分数缺失或损坏，将重新计算。"));
  }
  const bool retried = reconsider_limits(history, submission_->launch.limits, journal_);
  return damaged || retried || options_.retime || !history.is_complete();
}

store::Records OpenRun::session_record(std::uint32_t number) {
  session_ = number;
  return facts::session(
      number, {.started = hosting::utc_now(),
               .arguments = options_.arguments,
               .version = std::string(installation::version()),
               .machine = submission_->site ? submission_->site->machine() : hosting::this_machine(),
               .library = submission_->library,
               .database = fs::absolute(options_.database),
               .database_folder = manifest_.folder,
               .sandboxed = submission_->permissions.sandbox,
               .timeout = submission_->launch.limits.timeout,
               .memory_bytes = submission_->launch.limits.memory_bytes,
               .utc_offset_minutes = hosting::utc_offset_minutes(),
               .on_station = submission_->site != nullptr});
}

}  // namespace iriseval::run
