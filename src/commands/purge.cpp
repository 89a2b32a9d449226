#include "commands/purge.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "base/installation.hpp"
#include "commands/verification/published.hpp"
#include "database/import/import.hpp"
#include "documents/report/digest_list.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/revision.hpp"
#include "hosting/system/machine.hpp"
#include "results/results.hpp"
#include "run/store/purged.hpp"
#include "scores/files/kept_inputs.hpp"
#include "tables/spelling.hpp"

namespace iriseval::commands {
namespace {

struct PrivateData {
  Phrase what;
  std::array<std::string_view, 6> names;
};

// All that iriseval writes into a run's folder besides what is_kept() takes.
constexpr auto kPrivateData = std::to_array<PrivateData>({
    {{"Features", "特征文件"}, {"features"}},
    {{"Scores of single comparisons", "逐对比对分数"}, {"scores.f32", "export"}},
    {{"Subjects' ids and details, and images' paths", "采集对象的编号和信息、图像路径"},
     {"manifest.csv", "labels.csv", "columns.csv", "corrections.csv", "record.xlsx", "edited/record.*"}},
    {{"Review pages, with copies of images", "复核页及其中的图像副本"},
     {"review", "review.zh.html", "review.en.html"}},
    {{"Journal of the run, and the library's output", "运行记录和算法库的输出"},
     {"journal.sqlite", "journal.sqlite-journal", "journal.sqlite-wal", "journal.sqlite-shm", "library.log"}},
    {{"Image or features saved for a replay", "为重放保存的图像或特征"}, {"replay.call"}},
    {{"The demo's synthetic database", "演示所用的合成测试库"}, {"database"}},
});

// The same for a folder of `scores`.
constexpr auto kPrivateDataOfScores = std::to_array<PrivateData>({
    {{"Score files or embeddings as they were given, with their labels", "输入的分数文件或特征向量及其标注"},
     {"inputs"}},
    {{"Scores of single comparisons", "逐对比对分数"}, {"export"}},
    {{"Raw record, and lists of pairs", "原始记录和图像对清单"},
     {"record.xlsx", "edited/record.*", "review"}},
});

bool is_kept(std::string_view name) {
  return report::is_part_of_report(name) || name == report::kIssuedList || name == report::kSuperseded ||
         name == "settings.toml" || name == "edited" || name.starts_with("protocols");
}

// `name` may end in *.
std::vector<std::string> names_matching(const fs::path& folder, const fs::path& name) {
  if (!name.native().ends_with('*')) return {name};
  std::vector<std::string> names;
  if (!fs::is_directory(fs::symlink_status(folder / name.parent_path()))) return names;
  for (const fs::path& entry : fs::directory_iterator(folder / name.parent_path())) {
    if (::fnmatch(name.filename().c_str(), entry.filename().c_str(), 0) == 0)
      names.push_back(name.parent_path() / entry.filename());
  }
  return names;
}

bool is_purge_record(std::string_view name) { return name.starts_with("purge."); }

// Deleting a link would leave its data, and a database that the lab put here is not ours.
bool is_ours_to_delete(const fs::path& path) {
  const fs::file_status status = fs::symlink_status(path);
  if (!fs::exists(status) || fs::is_symlink(status)) return false;
  return path.filename() != "database" || fs::exists(path / database::kSyntheticLabelName);
}

std::vector<std::string> others_in(const fs::path& folder,
                                   const std::vector<assurance::Destruction::Item>& going) {
  std::set<std::string> others;
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.filename();
    if (!is_kept(name) && !is_purge_record(name) && name != kPurgedList && name != kRunMarkerName &&
        !name.starts_with(".iriseval-"))
      others.insert(name);
  }
  for (const auto& item : going) {
    for (const std::string& name : item.names) others.erase(name);
  }
  return {others.begin(), others.end()};
}

// A run that is unfinished or damaged must be destroyed on time too.
void check_reports(const fs::path& folder, assurance::Destruction& destruction) {
  try {
    destruction.digest = results::read_results(folder).run.value_or(results::RunRecord()).digest;
    Verification verification;
    if (is_scores_folder(folder)) {
      check_published_scores(verification, folder, core_count());
    } else {
      check_published(verification, run::FinishedRun::to_amend(store::RunFolder::open(folder)), core_count());
    }
    destruction.reports_checked = verification.failed.empty();
  } catch (const InputError&) {
    destruction.reports_checked = false;
  }
}

Text what_will_go(const fs::path& folder, const std::vector<assurance::Destruction::Item>& going,
                  const Purged& purged) {
  Text text = bilingual("To be deleted from {}, for good:", "将从 {} 中永久删除：", folder.string());
  for (const auto& item : going) text += verbatim("\n  ") + describe(item);
  if (purged.is_draft)
    text += bilingual("\nThe report is still a draft, and cannot be issued afterwards.",
                      "\n报告仍为草稿，销毁后将无法签发。");
  if (!purged.destruction.reports_checked) {
    text += bilingual(
        "\nThe record will say that no reports could be confirmed from the raw record; `iriseval verify` "
        "tells why.",
        "\n销毁记录将注明报告未能由原始记录确认；原因可用 `iriseval verify` 查看。");
  }
  return text;
}

FolderKind kind_to_purge(const fs::path& folder) {
  if (is_scores_folder(folder)) return {.readers = Readers::anyone, .durable = true};
  return {.signs = {kRunMarkerName}, .durable = true};
}

// From here on, other commands refuse the folder.
void begin_purge(const fs::path& folder, const assurance::Destruction& destruction) {
  const auto write_record = [&](Draft draft) {
    draft.write(store::kPurgeRecordName, to_json_text(destruction));
    draft.commit();
  };
  if (is_scores_folder(folder)) return write_record(OutputFolder(folder, kind_to_purge(folder)).draft());
  const store::RunFolder files = store::RunFolder::claim_existing(folder);
  files.raise_format();
  write_record(files.draft());
}

void finish_purge(const PurgeOptions& options, const assurance::Destruction& destruction) {
  const fs::path& folder = options.folder;
  const OutputFolder claim(folder, kind_to_purge(folder));
  for (const auto& item : private_data_in(folder)) {
    for (const std::string& name : item.names) fs::remove_all(folder / name);
  }
  // What was listed before stays listed as it was, so that repeating this hides no change.
  report::DigestList kept = fs::exists(folder / kPurgedList) ? report::read_digest_list(folder / kPurgedList)
                                                             : report::digests_in(folder, is_kept);
  Draft draft = claim.draft();
  paper::write_document(
      record_of(destruction, results::read_paperwork(folder).value_or(results::Paperwork())), options.formats,
      draft);
  kept.merge(
      report::digests_in(folder, [](std::string_view name) { return name == store::kPurgeRecordName; }));
  for (const auto& [name, digest] :
       report::digests_in(draft.file(kPurgedList).parent_path(), is_purge_record)) {
    if (kept.emplace(name, digest).first->second != digest) fs::remove(draft.file(name));
  }
  draft.write(kPurgedList, report::to_text(kept));
  draft.commit();
}

}  // namespace

bool is_scores_folder(const fs::path& folder) {
  return !store::RunFolder::is_run(folder) && (scorefiles::keeps_inputs(folder) || store::is_purged(folder));
}

std::vector<assurance::Destruction::Item> private_data_in(const fs::path& folder) {
  std::vector<assurance::Destruction::Item> items;
  using Table = std::span<const PrivateData>;
  for (const PrivateData& data :
       is_scores_folder(folder) ? Table(kPrivateDataOfScores) : Table(kPrivateData)) {
    assurance::Destruction::Item item{.what = data.what()};
    const auto count = [&](const fs::directory_entry& entry) {
      if (!fs::is_regular_file(entry.symlink_status())) return;
      ++item.files;
      item.bytes += entry.file_size();
    };
    for (const std::string_view pattern : data.names) {
      for (const std::string& name : names_matching(folder, pattern)) {
        if (name.empty() || !is_ours_to_delete(folder / name)) continue;
        item.names.emplace_back(name);
        count(fs::directory_entry(folder / name));
        if (fs::is_directory(folder / name))
          std::ranges::for_each(fs::recursive_directory_iterator(folder / name), count);
      }
    }
    if (!item.names.empty()) items.push_back(std::move(item));
  }
  return items;
}

Text describe_left(const Purged& purged) {
  std::vector<Text> left;
  std::ranges::transform(purged.left, std::back_inserter(left), verbatim);
  if (left.empty()) return {};
  return bilingual("Not iriseval's own, and so left alone; look yourself for private data in: {}\n",
                   "以下内容不是 iriseval 生成的，不予删除；请自行检查其中有无个人数据：{}\n",
                   joined(first_few(left), kComma));
}

Purged purge(const PurgeOptions& options, const Observer& observer) {
  const fs::path& folder = options.folder;
  if (options.confirmed && tables::trimmed(options.by).empty())
    throw InputError("--by", bilingual("give the name of who destroys the data", "请给出销毁人的姓名"));
  if (options.formats.needs_fonts()) paper::require_fonts();
  const bool begun = store::is_purged(folder);
  if (!begun && !is_scores_folder(folder) && !has_unfinished_commit(folder))
    store::RunFolder::open(folder);  // refuses all but an idle run

  const auto going = private_data_in(folder);
  const auto paperwork = results::read_paperwork(folder);
  Purged purged{.left = others_in(folder, going),
                .is_draft = paperwork && paperwork->draft,
                .was_done_before = going.empty() && fs::exists(folder / kPurgedList)};
  assurance::Destruction& destruction = purged.destruction;
  if (begun) {
    destruction = assurance::read_destruction(folder / store::kPurgeRecordName);
  } else {
    destruction = {.by = options.by,
                   .time = report::local_time(hosting::utc_now(), hosting::utc_offset_minutes()),
                   .version = std::string(installation::version()),
                   .items = going,
                   .others_left = purged.left.size()};
    check_reports(folder, destruction);
  }
  if (!purged.was_done_before) observer.announce(what_will_go(folder, going, purged));
  observer.throw_if_cancelled();
  if (!options.confirmed) return purged;
  if (!begun) begin_purge(folder, destruction);
  finish_purge(options, destruction);
  return purged;
}

}  // namespace iriseval::commands
