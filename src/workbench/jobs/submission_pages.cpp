#include "commands/probe.hpp"
#include "documents/report/numbers.hpp"
#include "workbench/frame/manifests.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/choices.hpp"
#include "workbench/jobs/routes.hpp"

namespace iriseval::workbench {
namespace {

constexpr std::size_t kMostFilesOfASubmission = 200'000;
constexpr Phrase kSubmissions{"Submissions", "送检算法"};

Page submissions_page(const Visit& visit) {
  std::vector<std::vector<Html>> rows;
  for (const std::string& name : visit.workspace.names(Shelf::submissions)) {
    const std::vector<Choice> libraries = library_choices(visit.workspace, name);
    rows.push_back({link({verbatim(name), job_address("/submission", name)}),
                    libraries.empty() ? bilingual("no library", "没有算法库") : libraries.front().label,
                    button({bilingual("Probe", "预检"), job_address("/submission", name)})});
  }
  Form form(visit);
  const Html fields =
      form.folder(
          {"folder",
           bilingual("The vendor's folder", "厂商的文件夹"),
           bilingual(
               "With irisrec.so or irisrec.dll, and its models. It is copied into the workspace as it is.",
               "内含 irisrec.so 或 irisrec.dll 及其模型文件；将原样复制到工作区。"),
           {},
           true}) +
      form.text({"name", bilingual("A short name", "名称"),
                 bilingual("By default the folder's.", "不填则用文件夹的名称。")});
  const Html known = rows.empty()
                         ? Html()
                         : html(R"(<section class="card">{}</section>)",
                                table({bilingual("Name", "名称"), bilingual("Library", "算法库"), {}}, rows));
  return {Tab::submissions, kSubmissions(),
          known + section(bilingual("Add a submission", "添加送检算法"),
                          form.around(fields + submit(bilingual("Add", "添加"))))};
}

// Links are copied as links, so nothing outside the folder is read.
void copy_folder(const fs::path& from, const fs::path& to, const Observer& observer) {
  std::vector<fs::directory_entry> entries;
  std::uint64_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    if (fs::is_regular_file(entry.symlink_status())) bytes += entry.file_size();
    entries.push_back(entry);
    if (entries.size() > kMostFilesOfASubmission) {
      throw InputError(
          "folder",
          bilingual("It holds more than {} files. Choose the folder of this one algorithm.",
                    "其中的文件超过 {} 个。请选择只存放该算法的文件夹。", grouped(kMostFilesOfASubmission)));
    }
  }
  if (bytes > fs::space(to.parent_path()).available)
    throw InputError("folder", bilingual("The disk has no room for its {}.", "磁盘空间不足，需要 {}。",
                                         report::byte_size(bytes)));

  const fs::path partial = to.parent_path() / ".partial";
  fs::remove_all(partial);
  make_folders(partial);
  try {
    Progress progress(observer, bilingual("Copying files", "复制文件"), entries.size());
    for (const fs::directory_entry& entry : entries) {
      const fs::path copy = partial / entry.path().lexically_relative(from);
      if (fs::is_directory(entry.symlink_status())) {
        make_folders(copy);
      } else {
        fs::copy(entry, copy, fs::copy_options::copy_symlinks);
      }
      progress.advance();
    }
    fs::rename(partial, to);
  } catch (...) {
    fs::remove_all(partial);
    throw;
  }
}

Redirect add_submission(const Visit& visit) {
  const fs::path folder = visit.path("folder");
  if (lies_within(visit.workspace.root() / "submissions", folder) || libraries_in(folder).empty()) {
    throw InputError(
        "folder",
        bilingual(
            "Choose a folder of the vendor's that holds a .so, .dll or .py file. Unpack a zip file first.",
            "请选择厂商的文件夹，其中应有 .so、.dll 或 .py 文件；压缩包请先解压。"));
  }
  const std::string name = visit.value("name").empty() ? folder.filename().string() : visit.value("name");
  copy_folder(folder, visit.workspace.vacant(Shelf::submissions, name), visit.observer);
  return {job_address("/submission", name), bilingual("Added. Now probe it.", "已添加，请进行预检。")};
}

Page submission_page(const Visit& visit, const Stations& stations, const Html& verdict = {}) {
  const std::string name = visit.required("name");
  std::vector<Choice> databases = database_choices(visit.workspace);
  databases.push_back({"", bilingual("Synthetic eyes", "合成图像")});
  Form form(visit);
  const Html fields =
      columns(
          form.select({"library", bilingual("Library", "算法库")}, library_choices(visit.workspace, name)) +
          form.select({"database", bilingual("Images from", "图像来源"), {}, databases.front().value},
                      databases) +
          stations.field(form, {})) +
      shim_field(visit.workspace, form, false);
  const Html explanation =
      html(R"(<p class="muted">{}</p>)",
           bilingual("In a few seconds, this shows whether the library loads and answers as it should.",
                     "用几秒钟检查算法库能否加载、接口是否正确。"));
  return {Tab::submissions,
          verbatim(name),
          verdict + section(bilingual("Probe", "预检"),
                            explanation +
                                form.around(fields + submit(bilingual("Probe", "开始预检"),
                                                            verdict.empty() ? Look::primary : Look::plain))),
          {{kSubmissions(), "/submissions"}}};
}

Html verdict_on(const run::ProbeReport& report, const Job& job, const std::string& name) {
  const bool passed = report.result.verdict == hosting::ProbeVerdict::passed;
  std::vector<std::vector<Html>> files;
  files.reserve(report.libraries.size());
  for (const auto& library : report.libraries)
    files.push_back({library.name, report.platform, html("<code>{}</code>", library.sha256)});
  Html content = banner(passed ? Tone::good : Tone::bad,
                        passed ? commands::describe_pass(report) : report.result.refusal);
  if (job.database.empty() && commands::may_refuse_synthetic_eyes(report))
    content += paragraph(bilingual("It may refuse synthetic eyes; try a database's.",
                                   "算法可能不接受合成图像；请改用测试库中的图像。"));
  content += table({bilingual("File", "文件"), bilingual("Platform", "平台"), verbatim("SHA-256")}, files);
  if (!report.output.empty())
    content += html("<h3>{}</h3><pre>{}</pre>", bilingual("It printed", "算法库的输出"), report.output);
  const Link next{bilingual("Fill in the job", "新建检测任务"),
                  address("/job/new", {{"submission", name},
                                       {"library", job.library},
                                       {"database", job.database},
                                       {"station", job.station},
                                       {"without_shim", job.without_shim ? "true" : ""}})};
  return section(
      passed ? bilingual("The probe passed", "预检通过") : bilingual("The probe failed", "预检未通过"),
      content, passed ? button(next, Look::primary) : Html());
}

Page probe_submission(const Visit& visit, const Stations& stations) {
  const Workspace& workspace = visit.workspace;
  const Job job = job_from(visit);
  commands::ProbeOptions options{
      library_options(workspace, stations, job), {}, workspace.lab_settings_if_any()};
  if (!job.database.empty()) open_manifest(workspace, options.database.emplace(visit.path("database")));
  return submission_page(visit, stations,
                         verdict_on(commands::probe(options, visit.observer), job, visit.value("name")));
}

}  // namespace

Routes submission_routes(const Stations& stations) {
  return {{"/submissions", {submissions_page}, {add_submission, {"Adding a submission", "添加送检算法"}}},
          {"/submission",
           {[&](const Visit& visit) { return submission_page(visit, stations); }},
           {[&](const Visit& visit) { return probe_submission(visit, stations); },
            {"Probing a library", "预检算法库"}}}};
}

}  // namespace iriseval::workbench
