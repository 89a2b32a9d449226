#include "commands/db_import.hpp"

#include "base/error.hpp"
#include "cli/command.hpp"
#include "database/import/import_summary.hpp"
#include "database/manifest/vocabulary.hpp"
#include "database/manifest/wording.hpp"

namespace iriseval::cli {
namespace {

Option eyewear_option(std::optional<database::Eyewear>& eyewear) {
  return Option("--eyewear",
                {"The eyewear in images of which neither the path nor the sheet says",
                 "路径和人员表中均未注明时，图像的戴镜情况；也可写清单所用的中文，如“无”"},
                [&eyewear](const std::string& word) {
                  eyewear = database::meaning_of<database::Eyewear>(word);
                  if (!eyewear) refuse_choice(word, {{"none", "无"}, {"clear", "透明"}, {"tinted", "有色"}});
                })
      .offering({"none", "clear", "tinted"});
}

Option captured_option(std::optional<database::DateRange>& captured) {
  return Option("--captured DATE",
                {"The day of capture, for ages from dates of birth where the sheet gives no such day",
                 "采集日期；人员表中未填写采集日期时，用于由出生日期或身份证号计算年龄"},
                [&captured](const std::string& word) {
                  captured = database::date_of(word);
                  if (!captured)
                    throw InputError(bilingual("{} is no date; write it as 2026-12-20",
                                               "{} 不是日期；请写成 2026-12-20 的形式", word));
                })
      .needs("--people");
}

}  // namespace

Command db_import_command() {
  const auto options = std::make_shared<commands::DbImportOptions>();
  return {
      "db import",
      {"Write a manifest from a folder of images", "由图像文件夹生成清单"},
      {text("FOLDER", options->folder,
            {"Laid out as person/eye/image, or as CASIA, IIT Delhi or MMU",
             "图像文件夹，按“采集对象/眼别/图像”存放，或按 CASIA、IITD、MMU 的方式存放"})
           .required(),
       text("--out MANIFEST", options->out, {"The manifest to write", "要生成的清单"}).required(),
       text("--pattern PATTERN", options->patterns,
            {"Another layout, such as '{maker}/{subject}_{eye}_*'. Fields are manifest columns; * and ? "
             "match within a name, **/ any folders. Of several, the first that fits counts",
             "其他存放方式，如 '{maker}/{subject}_{eye}_*'。花括号内为清单的列名；* 和 ? "
             "匹配名称中的字符，**/ 匹配任意层文件夹。可多次给出，以最先符合的为准"}),
       text("--people SHEET", options->people,
            {"A sheet of people: subject, and sex, age, date of birth, identity number, ethnicity or eyewear",
             "人员表：采集对象编号，以及性别、年龄、出生日期、身份证号、民族或戴镜情况"}),
       captured_option(options->captured),
       text("--maker NAME", options->maker,
            {"The maker of images whose paths do not say", "路径中未注明时，采集设备的厂商"}),
       eyewear_option(options->eyewear),
       flag("--both-eyes", options->both_eyes,
            {"Split frames that show both eyes into a left and a right image",
             "将双眼图像分割为左眼和右眼图像，原图不变"}),
       flag("--mirrored", options->mirrored,
            {"The camera saves mirror images, with the left eye on the left",
             "设备保存的是镜像，即左眼位于画面左侧"})
           .needs("--both-eyes"),
       text("--add-to POOL", options->add_to,
            {"Write this manifest's images too; it may also be --out",
             "将本批图像加入该候选库清单；--out 可以是同一文件"}),
       flag("--preview", options->preview,
            {"Only show how the paths and the sheet are read", "只显示路径和人员表的解读结果，不生成清单"})},
      [options](const Invocation& call) {
        const auto outcome = commands::import_database(*options, call.terminal.observer());
        const fs::path long_list = fs::path(options->out).replace_extension(".unplaced.txt");
        Terminal::print(database::summary(outcome, long_list, call.terminal.language));
        if (!options->preview) call.terminal.print(database::wrote_manifest(options->out));
        return ExitStatus::done;
      }};
}

}  // namespace iriseval::cli
