#include <algorithm>
#include <ranges>

#include "base/sha256.hpp"
#include "commands/db_import.hpp"
#include "database/manifest/wording.hpp"
#include "tables/spelling.hpp"
#include "workbench/databases/details.hpp"
#include "workbench/databases/gallery.hpp"
#include "workbench/databases/pages.hpp"
#include "workbench/frame/form.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

// In the order of Column.
constexpr std::array<Phrase, database::kColumnCount> kColumnMeanings{
    {{"path", "路径"},
     {"the person's id", "采集对象编号"},
     {"eye", "眼别"},
     {"role", "用途"},
     {"maker", "厂商"},
     {"device", "设备"},
     {"sex", "性别"},
     {"age", "年龄"},
     {"ethnicity", "民族"},
     {"eyewear", "戴镜情况"},
     {"synthetic", "合成图像"},
     {"altered", "图像变换"},
     {"person and eye", "采集对象及眼别"},
     {"meets the limits", "符合限值"},
     {"date of birth, for the age; it is not kept", "出生日期，用于计算年龄，不予保存"},
     {"identity number, for age and sex; it is not kept", "身份证号，用于得出年龄和性别，不予保存"},
     {"day of capture", "采集日期"}}};

// The request, with the pattern that was just chosen in its field.
Request with_chosen_pattern(const Visit& visit) {
  Request request = visit.request;
  if (visit.has("use")) {
    request.form.erase("pattern");
    request.form.emplace("pattern", visit.value("use"));
  }
  return request;
}

// Of all that bears on the reading, so that only what was shown is imported.
std::string reading_digest(const Visit& visit) {
  Sha256 hash;
  for (const char* name : {"folder", "people", "pattern", "maker", "eyewear", "captured", "frames"})
    hash.add(visit.value(name)).add("\r");
  return hex(hash.finish());
}

std::string name_for(const Visit& visit, const fs::path& folder) {
  return visit.has("to")               ? visit.value("to")
         : visit.value("name").empty() ? folder.filename().string()
                                       : visit.value("name");
}

commands::DbImportOptions import_options(const Visit& visit) {
  commands::DbImportOptions options{
      .folder = visit.path("folder"),
      .maker = visit.value("maker"),
      .eyewear = database::meaning_of<database::Eyewear>(visit.value("eyewear")),
      .both_eyes = !visit.value("frames").empty(),
      .mirrored = visit.value("frames") == "mirrored"};
  if (!fs::is_directory(options.folder))
    throw InputError("folder", bilingual("This is a file; choose its folder.", "这是文件，请选择文件夹。"));
  require_allowed_tree(visit.workspace, options.folder, "folder");
  const std::string patterns = visit.value("pattern");
  for (const auto line : std::views::split(patterns, '\n')) {
    const std::string_view pattern = tables::trimmed({line.begin(), line.end()});
    if (!pattern.empty()) options.patterns.emplace_back(pattern);
  }
  if (!visit.value("people").empty()) options.people = visit.path("people");
  options.captured = database::date_of(visit.value("captured"));
  if (!options.captured && !visit.value("captured").empty())
    throw InputError("captured",
                     bilingual("Write the date as 2026-12-20.", "请按 2026-12-20 的形式填写日期。"));
  if (visit.has("to")) {
    options.out =
        visit.workspace.confined(visit.workspace.find(Shelf::databases, visit.value("to")) / "pool.csv");
    options.anew = visit.has("anew");
    if (!options.anew) options.add_to = options.out;
  } else {
    options.out = visit.workspace.vacant(Shelf::databases, name_for(visit, options.folder)) / "pool.csv";
  }
  return options;
}

Html offers_table(const std::vector<database::PatternOffer>& offers) {
  std::vector<std::vector<Html>> rows;
  rows.reserve(offers.size());
  for (const auto& [pattern, example] : offers)
    rows.push_back({example, html("<code>{}</code>", pattern),
                    submit(bilingual("Read it so", "按此解读"), Look::plain, "use", pattern)});
  return table({bilingual("If", "如果"), bilingual("Pattern", "路径模式"), {}}, rows);
}

Html sample_of_paths(const database::Import& import, bool both_eyes) {
  constexpr std::size_t kSamples = 6;
  const database::Manifest& manifest = import.manifest;
  const std::size_t shown = std::min(kSamples, manifest.images.size());
  std::vector<std::vector<Html>> rows;
  for (std::size_t sample = 0; sample < shown; ++sample) {
    const std::size_t index = sample * (manifest.images.size() - 1) / std::max<std::size_t>(shown - 1, 1);
    const database::Image& image = manifest.images[index];
    const Html eye = !import.lacks_side[index] ? Html(database::eye_name(image.eye))
                     : both_eyes               ? Html(bilingual("both", "双眼"))
                                               : badge(Tone::doubtful, bilingual("not given", "未注明"));
    rows.push_back({html(R"(<img class="tiny" src="{}" alt="">)", small_picture(manifest.full_path(image))),
                    html("<code>{}</code>", image.path), html("<b>{}</b>", manifest.subject_of(image).id),
                    eye, details_of(image), details_of(manifest.subject_of(image))});
  }
  return table({{},
                bilingual("Path", "路径"),
                bilingual("Person", "采集对象"),
                bilingual("Eye", "眼别"),
                bilingual("Maker and eyewear", "厂商、戴镜情况"),
                bilingual("Sex, age, ethnicity", "性别、年龄、民族")},
               rows);
}

Html columns_of_sheet(const database::SheetHeadings& headings) {
  std::vector<std::vector<Html>> rows;
  rows.reserve(headings.used.size() + headings.ignored.size());
  for (const auto& [heading, column] : headings.used)
    rows.push_back({heading, kColumnMeanings[index_of(column)]});
  for (const std::string& heading : headings.ignored)
    rows.push_back({heading, badge(Tone::plain, bilingual("ignored", "忽略"))});
  return table({bilingual("Column", "列名"), bilingual("Read as", "解读为")}, rows);
}

// The images that were left out are only counted.
Text summary_of(database::ImportOutcome outcome) {
  const std::size_t left_out = std::exchange(outcome.import.unplaced, {}).size();
  outcome.import.advice = {};
  outcome.import.images_by_layout.erase(database::Layout::pattern);
  return Text{database::summary(outcome, {}, Language::en), database::summary(outcome, {}, Language::zh)} +
         (left_out == 0 ? Text()
                        : bilingual("Left out, as they cannot be placed: {}.", "有 {}无法归类，不写入清单。",
                                    database::image_count(left_out)));
}

Html preview_of(const database::ImportOutcome& outcome, const commands::DbImportOptions& options) {
  const database::Import& import = outcome.import;
  const bool in_doubt =
      !import.unplaced.empty() || (!options.both_eyes && std::ranges::count(import.lacks_side, true) > 0);
  Html preview = section(bilingual("How the paths are read", "路径的解读结果"),
                         banner(in_doubt ? Tone::doubtful : Tone::plain, summary_of(outcome)) +
                             sample_of_paths(import, options.both_eyes));
  if (!import.unplaced.empty()) {
    std::vector<Text> lines;
    lines.reserve(import.unplaced.size());
    for (const auto& [path, cause] : import.unplaced)
      lines.push_back(bilingual("{}: {}", "{}：{}", path, cause));
    lines = first_few(std::move(lines), 2000);
    preview += folded(bilingual("Left out ({})", "无法归类的文件（{}）", grouped(import.unplaced.size())),
                      list({lines.begin(), lines.end()}), lines.size() <= 10);
  }
  if (const auto offers = commands::offer_patterns(options.folder); !offers.empty())
    preview += folded(bilingual("Other ways to read the paths", "路径的其他解读方式"), offers_table(offers),
                      in_doubt);
  if (outcome.people)
    preview += section(bilingual("How the sheet is read", "人员表的解读结果"),
                       columns_of_sheet(outcome.people->headings));
  return preview;
}

Page import_form(const Visit& visit, const Html& reading) {
  Form form(visit);
  Html files = form.folder({.name = "folder",
                            .label = bilingual("Folder of images", "图像文件夹"),
                            .help = bilingual("Such as 001/L/1.bmp. The images stay where they are.",
                                              "如 001/L/1.bmp。图像仍保留在原处。"),
                            .required = true});
  files +=
      form.file({.name = "people",
                 .label = bilingual("Sheet of people", "人员表"),
                 .help = bilingual("xlsx or CSV, one row a person: id, sex, age or date of birth, ethnicity.",
                                   "xlsx 或 CSV，每人一行：编号、性别、年龄或出生日期、民族。")});
  Html details;
  if (!visit.has("to"))
    details += form.text({.name = "name",
                          .label = bilingual("Name of the database", "测试库名称"),
                          .help = bilingual("If empty, the folder's.", "留空则使用文件夹的名称。")});
  details += form.text({.name = "maker",
                        .label = bilingual("Maker of the device", "采集设备厂商"),
                        .help = bilingual("Where the path does not say.", "用于路径中未注明厂商的图像。")});
  details += form.select(
      {.name = "eyewear",
       .label = bilingual("Eyewear", "戴镜情况"),
       .help = bilingual("Where neither path nor sheet says.", "用于路径和人员表均未注明的图像。")},
      {{"", bilingual("Not known", "不详")},
       {"none", bilingual("None", "未戴镜")},
       {"clear", bilingual("Clear lenses", "无色镜片")},
       {"tinted", bilingual("Tinted lenses", "有色镜片")}});
  details +=
      form.select({.name = "frames",
                   .label = bilingual("Each image shows", "每幅图像含有"),
                   .help = bilingual("A frame with both is cut in two.", "双眼图像将分割为左眼和右眼图像。")},
                  {{"", bilingual("One eye", "一只眼")},
                   {"both", bilingual("Both eyes", "双眼")},
                   {"mirrored", bilingual("Both eyes, mirrored", "双眼（镜像）")}});
  details += form.text({.name = "captured",
                        .label = bilingual("Day of capture", "采集日期"),
                        .help = bilingual("For ages from dates of birth: 2026-12-20.",
                                          "用于由出生日期计算年龄，如 2026-12-20。")});
  details += form.lines({.name = "pattern",
                         .label = bilingual("Pattern of the paths", "路径模式"),
                         .help = bilingual("Leave it empty at first; some will be offered.",
                                           "请先留空，需要时会给出候选模式。")});
  const Html fields = html(R"(<section class="card" data-guard><div class="halves">{}</div>{}{}</section>)",
                           files, columns(details),
                           submit(bilingual("Show how it will be read", "预览解读结果"),
                                  reading.empty() ? Look::primary : Look::plain));
  Page page{
      Tab::databases,
      bilingual("Import a folder of images", "导入图像文件夹"),
      form.around(fields +
                  (reading.empty() ? Html() : html(R"(<div id="reading" tabindex="-1">{}</div>)", reading))),
      {{bilingual("Databases", "测试库"), "/databases"}}};
  if (!visit.has("to")) return page;
  page.title = visit.has("anew") ? bilingual("Import {} again", "重新导入 {}", visit.value("to"))
                                 : bilingual("Add a batch to {}", "向 {} 追加一批图像", visit.value("to"));
  page.body =
      paragraph(
          visit.has("anew")
              ? bilingual("This replaces the whole pool, as after mending the sheet. The corrections stay.",
                          "将替换整个候选库，如在修改人员表之后。已有的更正仍然保留。")
              : bilingual("An id that the pool has is that person again, so give new people new ids.",
                          "候选库中已有的编号视为同一人，新的采集对象须用新编号。")) +
      page.body;
  return page;
}

Response import_page(const Visit& given) {
  const Request request = with_chosen_pattern(given);
  return import_form({request, given.workspace, given.observer, given.errors}, {});
}

Response preview_or_import(const Visit& given) {
  const Request request = with_chosen_pattern(given);
  Visit visit{request, given.workspace, given.observer, {}};
  commands::DbImportOptions options = import_options(visit);
  options.preview = visit.value("import") != reading_digest(visit);
  database::ImportOutcome outcome;
  try {
    outcome = commands::import_database(options, visit.observer);
  } catch (const InputError& error) {
    const bool of_paths =
        error.place().empty() || error.place() == options.folder || error.place() == "--pattern";
    const auto offers = options.preview && of_paths ? commands::offer_patterns(options.folder)
                                                    : std::vector<database::PatternOffer>();
    if (offers.empty()) throw;
    if (!options.patterns.empty()) visit.errors = {InputError("pattern", error.text())};
    const Html why =
        visit.errors.empty()
            ? html(R"(<details class="cases"><summary>{}</summary>{}</details>)",
                   bilingual("Why this is asked", "询问的原因"), banner(Tone::plain, error.text()))
            : Html();
    return import_form(
        visit,
        section(bilingual("What do the paths mean?", "路径的含义是什么？"),
                paragraph(bilingual("The paths alone do not settle who is who. Choose the line that is true.",
                                    "仅凭路径无法确定图像的归属，请选择符合实际的一行。")) +
                    offers_table(offers) + why));
  }
  if (!options.preview)
    return Redirect{address("/database", {{"name", name_for(visit, options.folder)}, {"list", "pool"}}),
                    summary_of(std::move(outcome))};
  const Html changed =
      visit.has("import")
          ? banner(Tone::doubtful,
                   bilingual("The form was changed, so nothing is imported yet. This is how it is read now.",
                             "所填内容有改动，尚未导入。以下是新的解读结果。"))
          : Html();
  return import_form(
      visit, changed + preview_of(outcome, options) +
                 row(submit(bilingual("Import", "导入"), Look::primary, "import", reading_digest(visit))));
}

}  // namespace

Routes import_routes() {
  return {{"/databases/import",
           {import_page},
           {preview_or_import, {"Reading the folder", "正在读取图像文件夹"}}}};
}

}  // namespace iriseval::workbench
