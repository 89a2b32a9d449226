#include "workbench/databases/routes.hpp"

#include <algorithm>

#include "commands/db_quality.hpp"
#include "commands/db_select.hpp"
#include "database/corrections/list_file.hpp"
#include "database/manifest/wording.hpp"
#include "workbench/databases/gallery.hpp"
#include "workbench/databases/pages.hpp"
#include "workbench/frame/form.hpp"
#include "workbench/frame/manifests.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/review/findings.hpp"

namespace iriseval::workbench {
namespace {

constexpr Phrase kDatabases{"Databases", "测试库"};

Html kind_badges(const OpenDatabase& open) {
  return (open.is_pool ? badge(Tone::plain, bilingual("pool", "候选库")) : Html()) + " " +
         (open.state->listed.synthetic ? badge(Tone::plain, bilingual("synthetic", "合成图像")) : Html());
}

std::vector<Html> row_of_database(const Workspace& workspace, const std::string& name) {
  try {
    const OpenDatabase open(workspace, name);
    const database::Manifest& manifest = open.state->corrected;
    return {link({verbatim(name), open.home()}) + " " + kind_badges(open), grouped(manifest.subjects.size()),
            grouped(manifest.images.size()), clause_5_badge(open), review_badge(open)};
  } catch (const InputError& error) {
    return {name, {}, {}, html(R"(<span class="problem">{}</span>)", error.message()), {}};
  }
}

Response databases_page(const Visit& visit) {
  std::vector<std::vector<Html>> rows;
  for (const std::string& name : visit.workspace.names(Shelf::databases))
    rows.push_back(row_of_database(visit.workspace, name));
  const Html all =
      rows.empty()
          ? paragraph(
                bilingual("There is no database yet. One is made from a folder of eye images, and a sheet "
                          "that gives each person's sex, age and ethnicity. The images stay where they are.",
                          "还没有测试库。测试库由虹膜图像文件夹和记录各人性别、年龄、民族的人员表生成，图像仍"
                          "保留在原处。"))
          : table({bilingual("Name", "名称"), bilingual("People", "人数"), bilingual("Images", "图像数"),
                   bilingual("Clause 5", "第 5 章"), bilingual("Audit", "核查")},
                  rows);
  Form form(visit);
  Html fields = form.file(
      {.name = "manifest",
       .label = bilingual("Manifest", "清单"),
       .help = bilingual("CSV or xlsx, one row an image: path, subject, eye and more. It is copied with its "
                         "corrections built in.",
                         "CSV 或 xlsx，每幅图像一行：路径、采集对象、眼别等。复制时将应用其已有的更正。"),
       .required = true});
  fields +=
      form.text({.name = "name", .label = bilingual("Name of the database", "测试库名称"), .required = true});
  return Page{
      Tab::databases, kDatabases(),
      section(bilingual("In this workspace", "本工作区的测试库"), all,
              button({bilingual("Import a folder of images", "导入图像文件夹"), "/databases/import"},
                     Look::primary)) +
          folded(bilingual("Start from a manifest that you have", "使用已有的清单"),
                 form.around(fields + submit(bilingual("Add", "添加"), Look::plain)), !visit.errors.empty())};
}

Response add_manifest(const Visit& visit) {
  const fs::path file = visit.path("manifest");
  if (fs::is_directory(file))
    throw InputError("manifest", bilingual("This is a folder; import it instead.",
                                           "这是文件夹，请改用“导入图像文件夹”。"));
  visit.workspace.confined(database::corrections_file(file), "manifest");
  const fs::path folder = visit.workspace.vacant(Shelf::databases, visit.value("name"));
  database::write_manifest(database::read_database(file), folder / "pool.csv");
  return Redirect{address("/database", {{"name", visit.value("name")}}), {}};
}

Html step(const Text& title, const Html& state, const Text& meaning, const Html& buttons) {
  return html(R"(<section class="card step"><h2>{}</h2><p>{}</p><small>{}</small>{}</section>)", title, state,
              meaning, row(buttons));
}

Html quality_step(const OpenDatabase& open) try {
  const auto table = open.quality();
  std::size_t measured = 0, below = 0;
  for (const database::Image& image : open.state->corrected.images) {
    const auto found = table->find(image.path);
    measured += found != table->end() ? 1 : 0;
    below += found != table->end() && !found->second.meets_limits ? 1 : 0;
  }
  const std::size_t lacking = open.state->corrected.images.size() - measured;
  return step(
      bilingual("Image quality", "图像质量"),
      measured == 0 ? badge(Tone::plain, bilingual("Not measured", "未测量"))
      : lacking > 0
          ? badge(Tone::doubtful, bilingual("Not measured: {}", "{}未测量", database::image_count(lacking)))
          : badge(below > 0 ? Tone::doubtful : Tone::good,
                  bilingual("Below the limits: {}", "{}低于限值", database::image_count(below))),
      bilingual("Optional. By ISO/IEC 29794-6, which is not GB/T 41988.",
                "可选。按 ISO/IEC 29794-6 测量，并非 GB/T 41988 的指标。"),
      (below > 0 ? button({bilingual("Show them", "查看"), open.to("/database/images", {{"show", "below"}})})
                 : Html()) +
          action(open.home("/database/quality"),
                 measured == 0 ? bilingual("Measure", "测量") : bilingual("Measure again", "重新测量")));
} catch (const InputError& error) {
  return step(bilingual("Image quality", "图像质量"),
              html(R"(<span class="problem">{}</span>)", error.message()), {}, {});
}

Html audit_step(const OpenDatabase& open) {
  return step(bilingual("Audit of the labels", "标注核查"), review_badge(open),
              bilingual("Finds wrong labels and copies. Do it before any vendor is run.",
                        "查找标注错误和副本，应在检测任何送检算法之前完成。"),
              fs::exists(open.findings_file())
                  ? button({bilingual("Review", "复核"), open.to("/review")}, Look::primary)
                  : action(open.to("/review/audit"), bilingual("Audit", "核查"), Look::primary));
}

Html browse_step(const OpenDatabase& open) {
  const database::Manifest& manifest = open.state->corrected;
  return step(
      bilingual("People and images", "采集对象与图像"),
      Html(joined(
          {database::people_count(manifest.subjects.size()), database::image_count(manifest.images.size())},
          kComma)) +
          " " + kind_badges(open),
      bilingual("Corrections in force: {}.", "生效的更正：{} 条。", grouped(open.state->in_force.size())),
      button({bilingual("Browse", "浏览"), open.to("/database/images")}) +
          (open.is_pool ? button({bilingual("Add a batch", "追加一批"),
                                  address("/databases/import", {{"to", open.name}})}) +
                              button({bilingual("Import again", "重新导入"),
                                      address("/databases/import", {{"to", open.name}, {"anew", "1"}})})
           : fs::exists(open.folder / "pool.csv")
               ? button({bilingual("Its pool", "候选库"),
                         address("/database", {{"name", open.name}, {"list", "pool"}})})
               : Html()));
}

Html selection_section(const Visit& visit, const OpenDatabase& open) {
  Form form(visit, open.home("/database/select"));
  Html fields =
      form.text({.name = "subjects",
                 .label = bilingual("Number of people", "人数"),
                 .help = bilingual("Leave it empty for as many as possible.", "留空则尽可能多选。")});
  fields +=
      form.text({.name = "seed",
                 .label = bilingual("Seed", "随机种子"),
                 .help = bilingual("The same seed gives the same selection.", "种子相同，选出的结果也相同。"),
                 .value = "1"});
  const bool has_selection = fs::exists(open.folder / "manifest.csv");
  if (has_selection) {
    fields += form.text({.name = "as",
                         .label = bilingual("Name of the new database", "新测试库的名称"),
                         .help = bilingual("The earlier selection stays, as runs may rest on it.",
                                           "此前选出的测试库可能已用于检测，因此保持不变。"),
                         .required = true});
  }
  const Html by_quality = !fs::exists(open.quality_file())
                              ? Html()
                              : form.tick({.name = "good",
                                           .label = bilingual("Leave out the images below the quality limits",
                                                              "不选用低于质量限值的图像")});
  return section(
      bilingual("Select a database from this pool", "从候选库中选出测试库"),
      paragraph(
          bilingual(
              "This picks people and images that meet clause 5 together, and gives each image its role.",
              "选出同时符合第 5 章各项要求的采集对象和图像，并分配注册用、识别用图像。") +
          (has_selection ? Text()
                         : bilingual(" Until then, a job takes the whole pool.",
                                     "选出之前，检测任务使用整个候选库。"))) +
          form.around(columns(fields) + by_quality + submit(bilingual("Select", "选出"))),
      has_selection ? button({bilingual("The earlier selection", "已选出的测试库"),
                              address("/database", {{"name", open.name}})})
                    : Html());
}

Response database_page(const Visit& visit) {
  const OpenDatabase open(visit.workspace, visit.value("name"), visit.value("list") == "pool");
  return Page{
      Tab::databases,
      verbatim(open.name),
      html(R"(<div class="steps">{}{}{}</div>)", browse_step(open), quality_step(open), audit_step(open)) +
          (open.is_pool ? selection_section(visit, open) : Html()) + clause_5_section(open) +
          (open.is_pool && fs::exists(open.folder / "manifest.csv")
               ? Html()
               : row(button({bilingual("New job on this database", "用该测试库新建检测任务"),
                             address("/job/new", {{"database", open.name}})}))),
      {{kDatabases(), "/databases"}}};
}

// The pool's table serves the selection too.
Response measure_images(const Visit& visit) {
  const OpenDatabase pool(visit.workspace, visit.value("name"), /*pool=*/true);
  open_manifest(visit.workspace, pool.manifest);
  const auto measured = commands::measure_quality({.database = pool.manifest,
                                                   .out = pool.quality_file(),
                                                   .settings = visit.workspace.lab_settings_if_any()},
                                                  visit.observer);
  return Redirect{
      OpenDatabase::of(visit).home(),
      joined(first_few(database::fault_lines(measured.survey.unreadable, measured.manifest), 5), kNewLine)};
}

Response select_from_pool(const Visit& visit) {
  const OpenDatabase pool(visit.workspace, visit.value("name"), /*pool=*/true);
  commands::DbSelectOptions options{.pool = pool.manifest,
                                    .request = {.subjects = visit.whole_number("subjects", 1),
                                                .seed = visit.whole_number("seed").value_or(1)}};
  if (visit.has("good")) options.quality_table = pool.quality_file();
  const bool anew = fs::exists(pool.folder / "manifest.csv");
  options.out = (anew ? visit.workspace.vacant(Shelf::databases, visit.value("as"), "as") : pool.folder) /
                "manifest.csv";
  auto [usable, below_quality, selected] = commands::select_database(options, visit.observer);
  const std::int64_t most = std::exchange(selected.most_subjects, 0);
  Text summary = selection::summary(selected, usable);
  if (below_quality)
    summary = bilingual("Below the quality limits: {}.\n", "{}低于质量限值。\n",
                        database::image_count(*below_quality)) +
              summary;
  if (selected.manifest)
    return Redirect{address("/database", {{"name", anew ? visit.value("as") : pool.name}}), summary};
  if (most == 0 && selected.recruit_count == 0)
    summary += bilingual("“Import again”, above, takes a sheet of people and a maker.",
                         "人员表和设备厂商可在上方的“重新导入”中给出。");
  std::vector mistakes{InputError(summary)};
  if (most > 0)
    mistakes.emplace_back(
        "subjects",
        bilingual("The largest selection that meets the other rules has {0} people. Give {0} here for that.",
                  "在符合其他要求的前提下最多可选出 {0} 人；如需选出，请在此填写 {0}。", most));
  throw Mistakes(std::move(mistakes));
}

}  // namespace

Routes database_routes() {
  Routes routes{
      {"/databases", {databases_page}, {add_manifest}},
      {"/database", {database_page}},
      {"/database/quality",
       {},
       {measure_images, {"Measuring image quality", "正在测量图像质量"}},
       "/database"},
      {"/database/select", {}, {select_from_pool, {"Selecting a database", "正在选出测试库"}}, "/database"}};
  for (const Routes& more : {import_routes(), browsing_routes(), picture_routes()})
    routes.insert(routes.end(), more.begin(), more.end());
  return routes;
}

}  // namespace iriseval::workbench
