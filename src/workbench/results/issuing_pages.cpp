#include <algorithm>

#include "base/sha256.hpp"
#include "commands/issuable.hpp"
#include "commands/issue.hpp"
#include "commands/temporary_folder.hpp"
#include "documents/report/numbers.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "hosting/system/machine.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/job_fields.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/papers.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

constexpr Setting plain(Setting setting) {
  setting.control = Control::line;
  return setting;
}

constexpr std::array kForIssue{plain(kLabName),  plain(kLabAddress), plain(kClientName),
                               plain(kItemName), kReceived,          kReportNumber,
                               kIssued};
constexpr std::array kForScoreFiles{
    Setting{"report.tested", Control::line, {"Date of the test", "检测日期"}, kDateHelp}};
constexpr std::array kForRevision{
    Setting{"report.revision_reason", Control::paragraph, {"Reason for the revision", "修订原因"}}};

// What the run's folder keeps is the truth, whoever changed it last.
SettingsForm kept_form(const Visit& visit) {
  const fs::path file =
      visit.workspace.confined(visit.workspace.find(Shelf::runs, visit.required("name")) / "settings.toml");
  return {settings::Editor::of_text(settings::load_kept(file).toml)};
}

// Settings files for one command.
class Overlays {
 public:
  void add(const std::string& text) {
    write_new_file(files.emplace_back(folder_.path() / fmt::format("{}.toml", files.size())), text);
  }
  std::vector<fs::path> files;

 private:
  commands::TemporaryFolder folder_;
};

Page details_page(const Visit& visit) {
  SettingsForm settings = kept_form(visit);
  const auto results = results_in(visit.workspace, visit.workspace.find(Shelf::runs, visit.value("name")));
  Form form(visit);
  Html fields =
      results->paperwork.draft
          ? Html()
          : banner(Tone::doubtful,
                   bilingual("This report is issued. A change makes a draft of its next revision; the issued "
                             "files are kept.",
                             "本报告已签发。改动后将成为修订稿，须重新签发；已签发的文件予以保留。"));
  fields += job_cards(visit, form, settings);
  if (fs::exists(visit.workspace.lab_settings())) {
    fields += form.tick({"from_lab",
                         bilingual("Also take the lab's details and attestations as they are now",
                                   "同时采用实验室当前的信息和声明"),
                         {},
                         settings.editor().get("lab.name").empty() ? "true" : ""});
  }
  return page_of_job(
      visit, bilingual("Details and limits", "报告信息和判定限值"),
      form.around(fields + row(submit(bilingual("Save and rebuild the report", "保存并更新报告")))));
}

Redirect save_details(const Visit& visit) {
  const std::string name = visit.required("name");
  SettingsForm settings = kept_form(visit);
  settings.take(visit, {kItemSettings, kReportSettings, kLimitSettings, kScoreSettings});
  // Without a key of its own, the section would not replace the kept one.
  if (settings.editor().get("limits.rule").empty() && !settings.editor().get("limits.source").empty())
    settings.editor().set("limits.rule", settings::Holds::text, "simple");
  Overlays overlays;
  overlays.add(settings.editor().text(std::to_array<std::string_view>(
      {"client", "item", "database", "report", "annex", "limits", "measurement"})));
  if (!visit.value("from_lab").empty()) {
    overlays.add(settings::Editor::of_text(settings::load(visit.workspace.lab_settings_if_any()).toml)
                     .text(std::to_array<std::string_view>({"lab", "attestations"})));
  }
  commands::rebuild_report({.folder = run_within_reach(visit.workspace, name), .settings = overlays.files},
                           visit.observer);
  return {job_address("/job", name), bilingual("Saved. The report is up to date.", "已保存，报告已更新。")};
}

// Whoever issues must have seen the very figures that are issued.
std::string seal_of_results(const fs::path& run) { return hex(sha256_of_file(run / "results.json")); }

Page issue_page(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  const fs::path run = workspace.find(Shelf::runs, visit.required("name"));
  const auto results = results_in(workspace, run);
  SettingsForm settings = kept_form(visit);
  const Html seals = settings.seal() + hidden("figures", seal_of_results(run));

  settings::Editor& proposed = settings.editor();
  const settings::Editor lab(workspace.confined(workspace.lab_settings()));
  for (const std::string key : {"lab.name", "lab.address"}) {
    if (proposed.get(key).empty()) proposed.set(key, settings::Holds::text, lab.get(key));
  }
  const bool revises = results->paperwork.draft && results->paperwork.revision > 0;
  if (revises || proposed.get("report.issued").empty())
    proposed.set("report.issued", settings::Holds::text,
                 report::local_time(hosting::utc_now(), hosting::utc_offset_minutes()).substr(0, 10));

  Form form(visit);
  Html fields = settings.fields(form, kForIssue, true);
  if (!results->run) fields += settings.fields(form, kForScoreFiles, true);
  if (revises) fields += settings.fields(form, kForRevision);
  fields += word_form_field(form);
  const report::Banner conclusion = report::conclusion_of(*results);
  const Html content =
      banner(Tone::plain, html("<strong>{}</strong> {}", conclusion.title, conclusion.text)) + seals +
      fields +
      paragraph(bilingual(
          "Issuing takes away the mark of a draft and fixes the report's files. Any later change makes a "
          "revision.",
          "签发后，报告不再标有草稿字样，其文件即被固定；此后的任何改动均须以修订的方式重新签发。")) +
      row(submit(bilingual("Issue", "签发")) + button({bilingual("Read the report", "查看报告"),
                                                       job_address("/job/report", visit.value("name"))}));
  return page_of_job(visit, bilingual("Issue the report", "签发报告"),
                     form.around(html(R"(<section class="card">{}</section>)", content)));
}

Redirect issue_report(const Visit& visit) {
  const std::string name = visit.required("name");
  const fs::path run = run_within_reach(visit.workspace, name);
  if (visit.value("figures") != seal_of_results(run)) {
    throw InputError(bilingual(
        "The report has changed since you opened this page, so it was not issued. Read it again first.",
        "您打开本页后报告已有变动，因此未予签发。请先重新审阅报告。"));
  }
  SettingsForm settings = kept_form(visit);
  settings.take(visit, {kForIssue, kForScoreFiles, kForRevision});
  Overlays overlays;
  overlays.add(settings.editor().text(std::to_array<std::string_view>({"lab", "client", "item", "report"})));
  try {
    commands::issue({.folder = run, .settings = overlays.files, .formats = formats_from(visit)},
                    visit.observer);
  } catch (const commands::Unissuable& refusal) {
    std::vector<InputError> obstacles;
    obstacles.reserve(refusal.obstacles.size());
    for (const Note& obstacle : refusal.obstacles) obstacles.emplace_back(obstacle.id, obstacle.text);
    throw Mistakes(std::move(obstacles));
  }
  return {job_address("/job", name), bilingual("The report is issued.", "报告已签发。")};
}

}  // namespace

Routes issuing_routes() {
  return {{"/job/details", {details_page}, {save_details, {"Rebuilding a report", "更新报告"}}},
          {"/job/issue", {issue_page}, {issue_report, {"Issuing a report", "签发报告"}}}};
}

}  // namespace iriseval::workbench
