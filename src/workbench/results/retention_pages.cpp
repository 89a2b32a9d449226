#include "commands/archive.hpp"
#include "commands/purge.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

constexpr Phrase kArchiveWarning{
    "An archive holds biometric data and is not encrypted. Destroying the run's data does not reach it.",
    "归档文件含有生物特征数据，且未加密；销毁检测数据时不会删除归档文件。"};

Page verification_page(const Visit& visit, const commands::Verification& verification) {
  std::vector<std::vector<Html>> rows;
  const auto add = [&](const std::vector<Text>& lines, Tone tone, const Text& word) {
    for (const Text& line : lines) rows.push_back({badge(tone, word), line});
  };
  add(verification.failed, Tone::bad, bilingual("Differs", "不一致"));
  add(verification.passed, Tone::good, bilingual("Agrees", "一致"));
  add(verification.skipped, Tone::doubtful, bilingual("Not checked", "未核验"));
  add(verification.purged, Tone::plain, bilingual("Destroyed", "已销毁"));
  const bool sound = verification.failed.empty();
  Html content = banner(sound ? Tone::good : Tone::bad,
                        sound ? bilingual("All that was checked agrees.", "所核验的内容全部一致。")
                              : bilingual("The record does not verify.", "原始记录未通过核验。")) +
                 table({bilingual("Outcome", "核验结果"), bilingual("What", "内容")}, rows);
  if (sound && !verification.digest.empty()) {
    std::vector<std::pair<Text, Html>> digests{
        {bilingual("Digest", "杂凑值"), html("<code>{}</code>", verification.digest)}};
    if (!verification.earlier_digest.empty())
      digests.emplace_back(bilingual("As 0.1.1 printed it", "0.1.1 给出的杂凑值"),
                           html("<code>{}</code>", verification.earlier_digest));
    content += facts(digests) +
               html("<small>{}</small>", bilingual("Compare it with the digest on the signed report.",
                                                   "请与已签字报告上的杂凑值核对。"));
  }
  return page_of_job(visit, bilingual("Verification", "核验结果"),
                     html(R"(<section class="card">{}</section>)", content));
}

Page verify_job(const Visit& visit) {
  commands::VerifyOptions options;
  // The library and the images that an archive names may be anywhere.
  options.folder_alone = visit.has("archive");
  options.folder = options.folder_alone ? visit.workspace.find(Shelf::archives, visit.value("archive"))
                                        : run_within_reach(visit.workspace, visit.required("name"));
  return verification_page(visit, commands::verify(options, visit.observer));
}

Response archive_job(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  const std::string name = visit.required("name");
  const fs::path file = workspace.vacant(Shelf::archives, next_archive(workspace, name));
  const commands::Archived archived =
      commands::archive({workspace.find(Shelf::runs, name), file}, visit.observer);
  if (!archived.verification.failed.empty()) return verification_page(visit, archived.verification);
  return Redirect{job_address("/job", name),
                  joined({bilingual("Archived as {}.", "已归档为 {}。", workspace.short_name(file)),
                          archived.verification.purged.empty() ? kArchiveWarning() : Text{}},
                         kNextSentence)};
}

Download save_archive(const Visit& visit) {
  return {visit.workspace.find(Shelf::archives, visit.value("name")), visit.value("name")};
}

Page purge_page(const Visit& visit) {
  const std::string name = visit.required("name");
  const fs::path run = visit.workspace.find(Shelf::runs, name);
  std::vector<Html> going;
  for (const auto& item : commands::private_data_in(run)) going.emplace_back(assurance::describe(item));
  Html content =
      paragraph(bilingual("These are deleted for good. The reports stay, and the database is not touched.",
                          "以下内容将被永久删除。报告予以保留，测试库不受影响。")) +
      list(going);
  if (const auto paperwork = results::read_paperwork(run); paperwork && paperwork->draft)
    content += banner(Tone::bad, bilingual("The report is still a draft, and can never be issued afterwards.",
                                           "报告尚为草稿；销毁数据后将无法签发。"));
  if (!archives_of(visit.workspace, name).empty()) content += banner(Tone::doubtful, kArchiveWarning);
  Form form(visit);
  content += form.text({"by", bilingual("Who destroys the data", "销毁人"), {}, {}, true});
  content += form.tick({"yes", bilingual("I know that this cannot be undone", "我已知悉此操作不可撤销")});
  return page_of_job(visit, bilingual("Destroy the data", "销毁数据"),
                     form.around(html(R"(<section class="card">{}{}</section>)", content,
                                      submit(bilingual("Destroy", "销毁"), Look::danger))));
}

Redirect purge_job(const Visit& visit) {
  const std::string name = visit.required("name");
  const std::string by = visit.required("by");
  if (visit.value("yes").empty())
    throw InputError("yes", bilingual("Tick this to go on.", "请勾选此项以确认。"));
  Observer observer = visit.observer;
  observer.on_notice = {};  // the page has listed what goes
  const commands::Purged purged = commands::purge({.folder = visit.workspace.find(Shelf::runs, name),
                                                   .by = by,
                                                   .confirmed = true,
                                                   .formats = {.html = true, .pdf = true}},
                                                  observer);
  return {job_address("/job", name), joined({bilingual("The data is destroyed; print the record and sign it.",
                                                       "数据已销毁，请打印销毁记录并签字。"),
                                             commands::describe_left(purged)},
                                            kNewLine)};
}

}  // namespace

Routes retention_routes() {
  return {{"/job/verify", {}, {verify_job, {"Verifying a run", "核验原始记录"}}, "/job"},
          {"/job/archive", {}, {archive_job, {"Archiving a run", "归档"}}, "/job"},
          {"/archive", {save_archive}},
          {"/job/purge", {purge_page}, {purge_job, {"Destroying a run's data", "销毁数据"}}}};
}

}  // namespace iriseval::workbench
