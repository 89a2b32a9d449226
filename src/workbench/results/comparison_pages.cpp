#include "commands/compare.hpp"
#include "commands/temporary_folder.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/choices.hpp"
#include "workbench/jobs/job_fields.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/papers.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

constexpr Phrase kComparisons{"Comparisons", "对比报告"};

constexpr std::string_view kOwnSettings = "settings.toml";

constexpr std::array kOfAComparison{Setting{"client.name", Control::line, kClientName.label}, kReportNumber,
                                    kIssued};

constexpr auto kRankingSettings = std::to_array<Setting>({
    {"ranking.fte", Control::number, {"Failure to enrol", "注册失败率"}},
    {"ranking.eer", Control::number, {"EER", "等错误率 EER"}},
    {"ranking.enrol_ms", Control::number, {"Time to enrol", "注册时间"}},
    {"ranking.compare_us", Control::number, {"Time to compare", "比对时间"}},
    {"ranking.generalised_frr_at_far",
     Control::by_far,
     {"Generalised FRR at FAR {}%", "FAR {}% 时的广义错误拒绝率"}},
    {"ranking.frr_at_far", Control::by_far, {"FRR at FAR {}%", "FAR {}% 时的 FRR"}},
    {"ranking.points",
     Control::numbers,
     {"Points for rank 1, 2, …", "第1、2……名的得分"},
     {"Such as 100 80 60. Without them, the ranks themselves count.",
      "如 100 80 60；不填则按名次加权平均。"}},
});

// The start is the comparison that is being changed, or else the lab's standing rule for a ranking.
SettingsForm comparison_form(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  std::vector<fs::path> files = workspace.lab_settings_if_any();
  if (visit.has("from")) {
    const fs::path own =
        workspace.confined(workspace.find(Shelf::comparisons, visit.value("from")) / kOwnSettings);
    if (fs::exists(own)) files.push_back(own);
  }
  return {settings::Editor::of_text(settings::load(files).toml)};
}

std::shared_ptr<const results::Comparison> comparison_in(const Workspace& workspace,
                                                         const std::string& name) {
  const fs::path folder = workspace.find(Shelf::comparisons, name);
  return workspace.cached<results::Comparison>({workspace.confined(folder / "comparison.json")},
                                               [&] { return results::read_comparison(folder); });
}

// A comparison that has been signed is never replaced.
std::string draft_being_changed(const Visit& visit) {
  const std::string name = visit.value("from");
  return !name.empty() && comparison_in(visit.workspace, name)->is_draft() ? name : "";
}

bool is_overtaken(const Workspace& workspace, const results::Comparison& comparison) {
  return std::ranges::any_of(comparison.runs, [&](const results::ComparedRun& entry) {
    const fs::path run = workspace.root() / "runs" / entry.name;
    if (!entry.results.run || !workspace.allows(run) || !fs::exists(run / "results.json")) return false;
    const auto now = results_in(workspace, run);
    return now->run && now->run->digest != entry.results.run->digest;
  });
}

std::vector<Html> row_of_comparison(const Workspace& workspace, const std::string& name) {
  const Html title = link({verbatim(name), job_address("/comparison", name)});
  try {
    const auto comparison = comparison_in(workspace, name);
    std::vector<Text> entries;
    std::ranges::transform(comparison->runs, std::back_inserter(entries), &results::ComparedRun::title);
    return {title, joined(entries, kComma),
            is_overtaken(workspace, *comparison)
                ? badge(Tone::doubtful, bilingual("A run has changed", "所含检测已有变动"))
                : Html()};
  } catch (const InputError& error) {
    return {title, error.message(), badge(Tone::bad, bilingual("Cannot be read", "无法读取"))};
  }
}

Page comparisons_page(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  std::vector<std::vector<Html>> rows;
  for (const std::string& name : workspace.names(Shelf::comparisons))
    rows.push_back(row_of_comparison(workspace, name));
  const Html known =
      rows.empty() || visit.has("from")
          ? Html()
          : html(R"(<section class="card">{}</section>)",
                 table({bilingual("Name", "名称"), bilingual("Algorithms", "参与对比的算法"), {}}, rows));
  const std::vector<Choice> runs = finished_runs(workspace);
  if (runs.size() < 2) {
    return {
        Tab::comparisons, kComparisons(),
        known +
            banner(Tone::plain,
                   bilingual(
                       "Once two jobs have run on the same database, they can be compared and ranked here.",
                       "有两项任务在同一测试库上完成检测后，即可在此对比和排名。"))};
  }
  Form form(visit);
  const SettingsForm settings = comparison_form(visit);
  std::vector<std::string> ticked;
  if (visit.has("from"))
    std::ranges::transform(comparison_in(workspace, visit.value("from"))->runs, std::back_inserter(ticked),
                           &results::ComparedRun::name);
  const Html fields =
      settings.seal() +
      columns(form.ticks({"runs", bilingual("Jobs to compare", "参与对比的任务"),
                          bilingual("Two or more on one database. Differences are against the first.",
                                    "至少两项，须为同一测试库；差值以第一项为基准。")},
                         runs, ticked) +
              form.text({"name",
                         bilingual("Name of the comparison", "对比名称"),
                         {},
                         draft_being_changed(visit),
                         true})) +
      settings.fields(form, kOfAComparison) +
      html("<small>{}</small>", bilingual("It is a draft unless it has a number and a date of issue.",
                                          "未填写报告编号和签发日期的对比报告为草稿。"));
  const Html weights = folded(bilingual("Weights for an overall score", "综合得分的权重"),
                              html(R"(<p class="muted">{}</p>)",
                                   bilingual("Optional. Without weights, each measure is ranked by itself.",
                                             "可不填；不填则只给出各项的名次。")) +
                                  settings.fields(form, kRankingSettings));
  return {Tab::comparisons, kComparisons(),
          known + form.around(section(draft_being_changed(visit).empty()
                                          ? bilingual("A new comparison", "新建对比")
                                          : bilingual("Change the comparison", "修改对比"),
                                      fields) +
                              weights + row(submit(bilingual("Compare", "开始对比"))))};
}

Redirect compare_jobs(const Visit& visit) {
  const Workspace& workspace = visit.workspace;
  commands::CompareOptions options{.formats = {.pdf = true, .docx = true}};
  for (const std::string& run : visit.values("runs"))
    options.folders.push_back(run_within_reach(workspace, run, "runs"));
  if (options.folders.size() < 2)
    throw InputError("runs", bilingual("Tick two or more.", "请至少勾选两项。"));
  const std::string name = visit.required("name");
  options.out = name == draft_being_changed(visit) ? workspace.find(Shelf::comparisons, name)
                                                   : workspace.vacant(Shelf::comparisons, name);
  SettingsForm settings = comparison_form(visit);
  settings.take(visit, {kOfAComparison, kRankingSettings});
  const commands::TemporaryFolder temporary;
  write_new_file(options.settings.emplace_back(temporary.path() / kOwnSettings),
                 settings.editor().text(
                     std::to_array<std::string_view>({"lab", "client", "report", "limits", "ranking"})));
  commands::compare(options, visit.observer);
  replace_file(*options.out / kOwnSettings,
               settings.editor().text(std::to_array<std::string_view>({"client", "report", "ranking"})));
  return {job_address("/comparison", name), {}};
}

Page comparison_page(const Visit& visit) {
  const std::string name = visit.required("name");
  const auto comparison = comparison_in(visit.workspace, name);
  const Link change{comparison->is_draft()
                        ? bilingual("Change it, or give its number and date", "修改，或填写编号和日期")
                        : bilingual("Compare them anew", "重新对比"),
                    address("/comparisons", {{"from", name}})};
  const Html warning =
      is_overtaken(visit.workspace, *comparison)
          ? banner(Tone::doubtful,
                   bilingual(
                       "A run's labels, limits or times have changed since this was made. Compare them anew.",
                       "本对比生成后，所含检测的标注、限值或计时已有变动；请重新对比。"))
          : Html();
  return {Tab::comparisons,
          verbatim(name),
          warning +
              section(bilingual("Papers", "报告文件"), paper_links(visit.workspace, Shelf::comparisons, name),
                      button(change)) +
              framed_page(Shelf::comparisons, name, "report"),
          {{kComparisons(), "/comparisons"}}};
}

}  // namespace

Routes comparison_routes() {
  return {{"/comparisons", {comparisons_page}, {compare_jobs, {"Comparing", "对比各算法"}}},
          {"/comparison", {comparison_page}}};
}

}  // namespace iriseval::workbench
