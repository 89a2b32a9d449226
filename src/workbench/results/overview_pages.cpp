#include <algorithm>

#include "documents/report/measures.hpp"
#include "documents/report/parts.hpp"
#include "documents/report/revision.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/choices.hpp"
#include "workbench/jobs/routes.hpp"
#include "workbench/results/papers.hpp"
#include "workbench/results/routes.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

constexpr Phrase kJobs{"Jobs", "检测任务"};

Html getting_started(const Workspace& workspace) {
  const auto step = [](bool done, const Link& to, const Text& what) {
    return html("<li>{} {}<small>{}</small></li>", link(to),
                done ? badge(Tone::good, bilingual("Done", "已完成")) : Html(), what);
  };
  const Html steps =
      step(fs::exists(workspace.lab_settings()), {bilingual("Describe the lab", "填写实验室信息"), "/lab"},
           bilingual("Its name and attestations go on every report.", "实验室的名称和声明将印入每份报告。")) +
      step(!database_choices(workspace).empty(), {bilingual("Build a database", "建立测试库"), "/databases"},
           bilingual("From a folder of captures and a sheet of people. It is checked against clause 5.",
                     "导入采集图像和采集对象信息表，并按标准第5章核查。")) +
      step(!workspace.names(Shelf::submissions).empty(),
           {bilingual("Add a vendor's submission", "添加送检算法"), "/submissions"},
           bilingual("A probe shows in seconds whether its library works.",
                     "预检只需几秒钟，即可知算法库能否正常调用。")) +
      step(false, {bilingual("Queue a job", "新建检测任务"), "/job/new"},
           bilingual("It runs by itself. Then review the labels, and issue the report.",
                     "检测自动进行；结束后复核标注、签发报告。"));
  return section(bilingual("Test iris recognition algorithms under GB/T 41989-2022",
                           "依据 GB/T 41989—2022 检测虹膜识别算法"),
                 html(R"(<ol class="start">{}</ol><p class="muted">{}</p>)", steps,
                      bilingual("All is kept in ordinary folders, in {}.",
                                "全部数据均以普通文件夹的形式保存在 {}。", workspace.root().string()))) +
         section(
             bilingual("Or try it first", "也可以先试一试"),
             paragraph(bilingual(
                 "The demo draws the eyes of 50 people and tests the reference algorithm on them, in a few "
                 "seconds. Synthetic eyes never make a conforming test.",
                 "演示将生成 50 "
                 "人的合成图像，并用其检测参考算法，只需几秒钟。合成图像不构成符合标准的检测。")) +
                 action("/demo", bilingual("Run the demo", "运行演示"), Look::primary));
}

Tone tone_of(const report::Banner& said) {
  return said.style == report::Style::good       ? Tone::good
         : said.style == report::Style::bad      ? Tone::bad
         : said.style == report::Style::doubtful ? Tone::doubtful
                                                 : Tone::plain;
}

std::vector<Html> row_in_overview(const JobStanding& standing) {
  Html about = link({verbatim(standing.name), job_address("/job", standing.name)});
  Html state = standing.state();
  Html figures;
  if (standing.running) state += progress_bar(standing.running->progress);
  if (const auto& results = standing.results) {
    const results::Paperwork& paperwork = results->paperwork;
    about += html(
        "<small>{}</small>",
        joined({paperwork.client_name, paperwork.item(), report::designation(paperwork)}, {" · ", " · "}));
    const report::Measures measures(*results);
    figures = html(
        R"(<span class="number">{}</span><small>{}</small>)",
        results->valid() ? verbatim("EER ") + measures.eer.value : Text{},
        results->synthetic ? bilingual("Synthetic eyes", "合成图像") : report::conclusion_of(*results).title);
  }
  return {about, state, figures, standing.next_step()};
}

Page first_page(const Visit& visit, const Queue& queue) {
  std::vector<JobStanding> standings;
  for (const std::string& name : job_names(visit.workspace))
    standings.emplace_back(visit.workspace, queue, name);
  if (standings.empty())
    return {Tab::jobs, bilingual("Welcome", "欢迎使用"), getting_started(visit.workspace)};
  // What runs comes first, then the queue, and what is done last.
  std::ranges::stable_sort(standings, {}, [](const JobStanding& one) {
    return std::tuple(!one.running, one.stage != Stage::queued,
                      one.stage == Stage::queued ? one.job->queued : 0, one.stage >= Stage::issued);
  });
  std::vector<std::vector<Html>> rows;
  std::ranges::transform(standings, std::back_inserter(rows), row_in_overview);
  const bool busy = standings.front().running || standings.front().stage == Stage::queued;
  return {Tab::jobs, kJobs(),
          row(button({bilingual("New job", "新建检测任务"), "/job/new"}, Look::primary) +
              button({bilingual("Compare vendors", "对比各厂商"), "/comparisons"})) +
              html(R"(<section class="card" id="jobs"{}>{}</section>)", busy ? " data-live" : "",
                   table({bilingual("Job", "任务"), bilingual("State", "状态"), bilingual("Result", "结果"),
                          bilingual("Next step", "下一步")},
                         rows))};
}

Html shown(const report::Banner& said) {
  return banner(tone_of(said), html("<strong>{}</strong> {}", said.title, said.text));
}

Text what_is_next(const JobStanding& standing) {
  const auto& results = standing.results;
  switch (standing.stage) {
    case Stage::running:
    case Stage::queued:
      return bilingual(
          "Jobs run one at a time, also when the browser is closed. Keep the machine otherwise idle, as "
          "times are measured.",
          "任务逐个进行，关闭浏览器也不会中断。检测需要计时，请勿同时运行其他程序。");
    case Stage::stopped:
      return bilingual("Its work so far is kept, and it goes on from there.",
                       "已完成的部分均已保存，可从中断处继续。");
    case Stage::failed:
      return bilingual(
          "Where this names an option such as --failed-value, its field is on the job's form; those of the "
          "sandbox "
          "and of time and memory go in the workspace's stations.toml.",
          "如上文提到 --failed-value "
          "等选项，可在“修改任务”中填写；沙箱、超时和内存方面的选项由管理员写入工作区的 stations.toml。");
    case Stage::out_of_date:
      return bilingual("The database's labels were corrected after this report was made.",
                       "本报告生成后，测试库的标注有过更正。");
    case Stage::to_review:
      return bilingual("Suspected label errors to decide before the report is issued: {}.",
                       "签发前尚有 {} 处疑似标注错误须处理。", results->open_suspicions);
    case Stage::draft:
      return bilingual(
          "Read the report, and fill in its details and limits. It is a draft until it is issued.",
          "请审阅报告，补全报告信息和判定限值。签发之前，报告均为草稿。");
    case Stage::issued:
    case Stage::archived:
      return bilingual(
          "Report {} is issued, dated {}. Print its PDF, sign and seal it. Send the vendor only the report.",
          "报告 {} 已签发，签发日期 {}。请打印 PDF 并签字盖章；只可将报告交给厂商。",
          report::designation(results->paperwork), results->paperwork.issued);
    case Stage::purged:
      return bilingual("Only the reports and the record of destruction remain.", "现仅保留报告和销毁记录。");
    default:
      return {};
  }
}

Html state_card(const Workspace& workspace, const JobStanding& standing) {
  const std::string& name = standing.name;
  Html news = standing.running ? progress_bar(standing.running->progress) : Html();
  if (standing.trouble != Text{}) news += banner(Tone::bad, standing.trouble);
  news += paragraph(what_is_next(standing));
  const std::vector<Text> none;
  for (const Text& notice : standing.running                    ? standing.running->notices
                            : standing.job && !standing.results ? standing.job->notices
                                                                : none)
    news += banner(Tone::plain, notice);
  Html buttons = standing.next_step();
  if (standing.stage == Stage::failed)
    buttons += action(job_address("/job/start", name), bilingual("Try again", "重试"));
  if (standing.stage == Stage::stopped)
    buttons += button({bilingual("Change the job", "修改任务"), job_address("/job/edit", name)});
  const bool busy = standing.running || standing.stage == Stage::queued;
  if (!busy && !fs::exists(workspace.place(Shelf::runs, name)))
    buttons += action(job_address("/job/remove", name), bilingual("Remove", "删除任务"), Look::danger);
  if (const auto& job = standing.job) {
    news += facts(
        {{bilingual("Library", "算法库"),
          job->library == run::kReference ? bilingual("iriseval's reference algorithm", "iriseval 参考算法")
                                          : verbatim(job->library)},
         {bilingual("Database", "测试库"), job->database}});
  }
  return html(R"(<section class="card" id="state"{}><header>{}{}</header>{}</section>)",
              busy ? " data-live" : "", standing.state(), row(buttons), news);
}

Html retime_button(const JobStanding& standing) {
  const bool may = standing.results && standing.results->paperwork.draft && standing.job &&
                   standing.stage >= Stage::invalid && standing.stage != Stage::purged;
  return may ? action(job_address("/job/start", standing.name),
                      bilingual("Measure the times again", "重新计时"))
             : Html();
}

Html shown(const Note& finding, const JobStanding& standing) {
  const bool is_about_load =
      finding.id == "machine_busy" || finding.id == "timing_paused" || finding.id == "cpu_quota";
  return prompt(Tone::doubtful, finding.text, is_about_load ? retime_button(standing) : Html());
}

Html results_card(const Workspace& workspace, const JobStanding& standing) {
  const results::Results& results = *standing.results;
  const std::string& name = standing.name;
  Html content;
  for (const report::Banner& warning :
       report::warnings_of({.synthetic = results.synthetic, .alarm = report::invalidity_of(results)}))
    content += shown(warning);
  content += shown(report::conclusion_of(results));
  const report::Measures measures(results);
  std::vector<std::vector<Html>> rows;
  for (const report::Measure* measure : measures.all()) {
    if ((!results.run && !measure->is_about_scores()) || (report::is_quick(results) && measure->is_time()))
      continue;
    const results::LimitCheck* check = report::check_of(measure->id, results);
    rows.push_back(
        {measure->name,
         html(R"(<strong class="number">{}</strong><small>{}</small>)", measure->value, measure->interval()),
         check == nullptr
             ? Html()
             : html("{}<small>{}</small>",
                    badge(check->pass ? Tone::good : Tone::bad, report::verdict_cell(check, results).text),
                    report::requirement_cell(check).text)});
  }
  content += html(R"(<div class="outcome"><div>{}</div>{}</div><small>{}</small>)",
                  table({bilingual("Measure", "检测项目"), bilingual("Result", "检测结果"),
                         results.verdict ? bilingual("Verdict", "判定") : Text{}},
                        rows),
                  plot_image(workspace, Shelf::runs, name, "det", bilingual("DET curve", "DET 曲线")),
                  joined({measures.threshold, measures.footnotes}, kNextSentence));
  for (const Note& finding : results.findings) content += shown(finding, standing);
  Html buttons = button({bilingual("Read the report", "查看报告"), job_address("/job/report", name)});
  if (standing.stage != Stage::purged) {
    if (results.run)
      buttons +=
          button({bilingual("Labels and failures", "标注与失败图像"), address("/review", {{"run", name}})});
    buttons += button({bilingual("Details", "报告信息"), job_address("/job/details", name)}) +
               button({bilingual("Limits", "判定限值"),
                       address("/job/details", {{"name", name}, {"part", "limits"}})});
  }
  return section(bilingual("Results", "检测结果"), content, buttons);
}

Html papers_card(const Visit& visit, const JobStanding& standing) {
  Form form(visit, job_address("/job/papers", standing.name));
  const Html field = word_form_field(form);
  return section(bilingual("Papers", "报告文件"),
                 paper_links(visit.workspace, Shelf::runs, standing.name) +
                     (standing.stage == Stage::purged
                          ? Html()
                          : form.around(field + submit(bilingual("Make PDF, Word and the raw record",
                                                                 "生成 PDF、Word 和原始记录"),
                                                       Look::plain))));
}

Html keeping_card(const Workspace& workspace, const JobStanding& standing) {
  const std::string& name = standing.name;
  std::vector<std::pair<Text, Html>> archives;
  for (const std::string& archive : archives_of(workspace, name)) {
    archives.emplace_back(verbatim(archive),
                          row(button({bilingual("Download", "下载"), job_address("/archive", archive)}) +
                              action(address("/job/verify", {{"name", name}, {"archive", archive}}),
                                     bilingual("Verify the archive", "核验归档文件"))));
  }
  Html buttons = action(job_address("/job/verify", name), bilingual("Verify", "核验"));
  if (standing.results) buttons += action(job_address("/job/archive", name), bilingual("Archive", "归档"));
  buttons += retime_button(standing);
  if (standing.stage != Stage::purged)
    buttons +=
        button({bilingual("Destroy the data…", "销毁数据…"), job_address("/job/purge", name)}, Look::danger);
  return section(bilingual("The raw record", "原始记录"), row(buttons) + facts(archives));
}

Page job_page(const Visit& visit, const Queue& queue) {
  const Workspace& workspace = visit.workspace;
  const std::string name = visit.required("name");
  const bool has_begun = fs::exists(workspace.place(Shelf::runs, name));
  if (!has_begun) workspace.find(Shelf::jobs, name);
  const JobStanding standing(workspace, queue, name);
  Html body = state_card(workspace, standing);
  if (standing.results) body += results_card(workspace, standing);
  if (standing.results || standing.stage == Stage::purged) body += papers_card(visit, standing);
  if (has_begun && !standing.running && standing.stage != Stage::queued)
    body += keeping_card(workspace, standing);
  return {Tab::jobs, verbatim(name), body, {{kJobs(), "/"}}};
}

}  // namespace

Routes overview_routes(const Queue& queue) {
  return {{"/", {[&](const Visit& visit) { return first_page(visit, queue); }}},
          {"/job", {[&](const Visit& visit) { return job_page(visit, queue); }}}};
}

}  // namespace iriseval::workbench
