#include <set>
#include <sstream>

#include "base/sha256.hpp"
#include "workbench/frame/manifests.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/jobs/choices.hpp"
#include "workbench/jobs/job_fields.hpp"
#include "workbench/jobs/routes.hpp"

namespace iriseval::workbench {
namespace {

constexpr Phrase kGrounds{"Grounds, for the report", "依据（印入报告）"};

constexpr auto kLabSettings = std::to_array<Setting>({
    kLabName,
    {"lab.contact", Control::line, {"Contact", "联系方式"}},
    kLabAddress,
    {"lab.place", Control::line, {"Place of the test", "检测地点"}},
    {"lab.accreditation", Control::line, {"Number of the accreditation", "认可证书编号"}},
    {"lab.computer_number", Control::line, {"Equipment number of the computer", "检测用计算机的设备编号"}},
    {"lab.software_number", Control::line, {"Equipment number of this program", "本软件的设备编号"}},
});

constexpr auto kCoverSettings = std::to_array<Setting>({
    {"lab.logo", Control::file, {"Logo", "徽标"}, {"PNG or JPEG.", "PNG 或 JPEG 图片。"}},
    {"lab.marks",
     Control::files,
     {"Marks, such as CMA and CNAS", "CMA、CNAS 等标志"},
     {"One picture a line; only those that this test may carry.",
      "每行一个图片文件；仅限本项检测有权使用的标志。"}},
    {"lab.statements",
     Control::lines,
     {"Statements", "声明条款"},
     {"One a line, in place of the usual ones.", "每行一条，替代默认条款。"}},
});

constexpr auto kDeviceAttestation = std::to_array<Setting>({
    {"attestations.devices",
     Control::tick,
     {"The capture devices meet GB/T 41990-2022 clause 5", "采集设备符合 GB/T 41990—2022 第5章"}},
    {"attestations.devices_grounds", Control::line, kGrounds},
});

constexpr auto kImageAttestation = std::to_array<Setting>({
    {"attestations.image_quality",
     Control::tick,
     {"The gaze was frontal, and the images meet GB/T 41988-2022 clause 5",
      "正视采集，图像质量符合 GB/T 41988—2022 第5章"}},
    {"attestations.image_quality_grounds", Control::line, kGrounds},
});

constexpr auto kShimAttestation = std::to_array<Setting>({
    {"attestations.shim",
     Control::tick,
     {"The shim calls libraries as GA/T 1486-2018 clause 6.2.3 defines",
      "适配层的调用方式符合 GA/T 1486—2018 的 6.2.3"}},
    {"attestations.shim_grounds", Control::line, kGrounds},
    {"attestations.shim_sha256",
     Control::lines,
     {"SHA-256 of each such shim", "所声明的适配层的 SHA-256"},
     {"One a line. Those of the saved shims stand under Shims.",
      "每行一个。已保存的适配层的杂凑值见“适配层”一栏。"}},
});

constexpr auto kShimSettings = std::to_array<Setting>({
    {"shim.files",
     Control::files,
     {"The lab's shims", "实验室的适配层"},
     {"One a line, for each platform.", "每行一个文件，每个平台一个。"}},
});

constexpr auto kDeviceCodes = std::to_array<Setting>({{"codes.devices", Control::by_item, {"{}", "{}"}}});

SettingsForm lab_form(const Workspace& workspace) {
  std::set<std::string> devices;
  for (const Choice& database : database_choices(workspace)) {
    try {
      const auto manifest = open_manifest(workspace, workspace.existing(database.value));
      for (const database::Image& image : manifest->images) devices.insert(image.device);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): that database's page says what is wrong
    }
  }
  devices.erase("");
  return {settings::Editor(workspace.confined(workspace.lab_settings())), {devices.begin(), devices.end()}};
}

Html shim_digests(const Workspace& workspace, const settings::Editor& editor) {
  Html digests;
  std::istringstream names(editor.get("shim.files"));
  for (std::string name; std::getline(names, name);) {
    const fs::path file = workspace.root() / name;
    if (!workspace.allows(file) || !fs::is_regular_file(file)) continue;
    digests += html("<p>{}<br><code>{}</code></p>", name,
                    *workspace.cached<std::string>({file}, [&] { return hex(sha256_of_file(file)); }));
  }
  return digests;
}

Page lab_page(const Visit& visit) {
  SettingsForm settings = lab_form(visit.workspace);
  Form form(visit);
  const auto explained = [](const Text& text) { return html(R"(<p class="muted">{}</p>)", text); };
  const Html cards =
      settings.seal() +
      section(bilingual("On every report", "实验室信息"), settings.fields(form, kLabSettings)) +
      section(bilingual("Attestations", "实验室声明"),
              explained(bilingual("These cannot be measured. Each that the lab does not vouch for is listed "
                                  "in the report as a deviation.",
                                  "以下事项无法测量，须由实验室声明；未声明的事项将在报告中列为偏离。")) +
                  settings.fields(form, kDeviceAttestation) + settings.fields(form, kImageAttestation) +
                  settings.fields(form, kShimAttestation)) +
      folded(bilingual("Cover", "封面"), settings.fields(form, kCoverSettings)) +
      folded(bilingual("Shims", "适配层"),
             explained(bilingual(
                 "A library built to GA/T 1486-2018 is called through a shim, which the lab has made once.",
                 "按 GA/T 1486—2018 编写的算法库须经适配层调用；适配层由实验室制作一次即可。")) +
                 settings.fields(form, kShimSettings) + shim_digests(visit.workspace, settings.editor())) +
      folded(bilingual("Codes of the capture devices (Table 1)", "采集设备代码（表1）"),
             explained(
                 bilingual("For each device that a database names. ", "测试库中的每种采集设备各一个代码。") +
                 kCodeHelp()) +
                 settings.fields(form, kDeviceCodes));
  return {Tab::lab, bilingual("The lab", "实验室"),
          form.around(cards + row(submit(bilingual("Save", "保存"))))};
}

Redirect save_lab(const Visit& visit) {
  SettingsForm settings = lab_form(visit.workspace);
  settings.take(visit, {kLabSettings, kCoverSettings, kDeviceAttestation, kImageAttestation, kShimAttestation,
                        kShimSettings, kDeviceCodes});
  const fs::path copy = settings.editor().save();
  Text notice =
      bilingual("Saved. It holds for jobs that begin from now on.", "已保存，对此后开始的检测任务生效。");
  if (!copy.empty())
    notice += bilingual(" The file as it was, with its comments, is kept as {}.",
                        "原文件及其中的注释已另存为 {}。", copy.filename().string());
  return {"/lab", notice};
}

}  // namespace

Routes lab_routes() { return {{"/lab", {lab_page}, {save_lab}}}; }

}  // namespace iriseval::workbench
