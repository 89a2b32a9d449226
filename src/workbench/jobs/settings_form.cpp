#include "workbench/jobs/settings_form.hpp"

#include <algorithm>
#include <sstream>

#include "base/sha256.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

settings::Holds what_it_holds(Control control) {
  switch (control) {
    case Control::number:
      return settings::Holds::number;
    case Control::numbers:
      return settings::Holds::numbers;
    case Control::tick:
      return settings::Holds::flag;
    case Control::lines:
    case Control::files:
      return settings::Holds::texts;
    default:
      return settings::Holds::text;
  }
}

// A line each, as the lab's file names them.
std::string allowed_files(const Visit& visit, const std::string& key) {
  std::string names;
  std::istringstream lines(visit.value(key));
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty())
      names += (names.empty() ? "" : "\n") + visit.workspace.short_name(visit.workspace.existing(line, key));
  }
  // The reader of pictures takes a backslash for a slash.
  if (names.find('\\') == std::string::npos) return names;
  throw InputError(key, bilingual("Give the file a name of plain letters or Chinese characters.",
                                  "请将文件名改为普通的字母或汉字。"));
}

}  // namespace

std::vector<SettingsForm::Entry> SettingsForm::entries_of(const Setting& setting) const {
  const std::string key(setting.key);
  if (setting.control == Control::name) {
    return {{key, Control::line, setting.label(), setting.help()},
            {key + ".en", Control::line, bilingual("{}, in English", "{}（英文）", setting.label()),
             bilingual("Only if the English report is to differ.", "仅在英文报告需另写时填写。")}};
  }
  if (setting.control != Control::by_far && setting.control != Control::by_item)
    return {{key, setting.control, setting.label(), setting.help()}};
  std::vector<std::string> items = setting.control == Control::by_far
                                       ? std::vector<std::string>{"0.1", "0.01", "0.001", "0.0001"}
                                       : offered_;
  for (const std::string& item : editor_.items(key)) {
    if (std::ranges::count(items, item) == 0) items.push_back(item);
  }
  std::vector<Entry> entries;
  entries.reserve(items.size());
  for (const std::string& item : items)
    entries.push_back(
        {fmt::format("{}.{}", key, item), Control::number, setting.label(item), setting.help()});
  return entries;
}

Html SettingsForm::fields(Form& form, std::span<const Setting> group, bool required) const {
  Html all;
  for (const Setting& setting : group) {
    for (const Entry& entry : entries_of(setting)) {
      const Field field{entry.key, entry.label, entry.help, editor_.get(entry.key), required};
      switch (entry.control) {
        case Control::tick:
          all +=
              hidden(entry.key, "") + form.tick(field);  // a browser says nothing of a box that is not ticked
          break;
        case Control::file:
          all += form.file(field);
          break;
        case Control::files:
          all += form.files(field);
          break;
        case Control::rule:
          all += form.select(
              field, {{"simple", bilingual("The measured value meets the limit", "测得值不大于限值")},
                      {"guarded",
                       bilingual("The upper end of its 95% interval does", "95% 置信区间上限不大于限值")}});
          break;
        case Control::paragraph:
        case Control::lines:
        case Control::numbers:
          all += form.lines(field);
          break;
        default:
          all += field.value.find('\n') == std::string::npos ? form.text(field) : form.lines(field);
      }
    }
  }
  return columns(all);
}

Html SettingsForm::seal() const {
  return html(R"(<input type="hidden" name="seen" value="{}" data-guard>)", hex(sha256(editor_.text())));
}

void SettingsForm::take(const Visit& visit, std::initializer_list<std::span<const Setting>> groups,
                        std::vector<InputError> earlier) {
  if (visit.value("seen") != hex(sha256(editor_.text()))) {
    throw InputError(
        bilingual("These details were changed elsewhere after you opened this page, so nothing was saved. "
                  "What you typed is "
                  "still below. Open the page in a new tab to see the change; saving again here replaces it.",
                  "您打开本页后，这些信息已在别处被修改，因此本次未保存。您填写的内容仍在下方。可在新标签页中"
                  "打开本页查看改动；在此再次保存将覆盖该改动。"));
  }
  for (const std::span<const Setting> group : groups) {
    for (const Setting& setting : group) {
      for (const Entry& entry : entries_of(setting)) {
        const std::string typed = visit.value(entry.key), held = editor_.get(entry.key);
        if (!visit.has(entry.key) || typed == held ||
            (entry.control == Control::rule && typed == "simple" && held.empty()))
          continue;
        try {
          const bool names_files = entry.control == Control::file || entry.control == Control::files;
          editor_.set(entry.key, what_it_holds(entry.control),
                      names_files ? allowed_files(visit, entry.key) : typed);
        } catch (const InputError& error) {
          earlier.push_back(error);
        }
      }
    }
  }
  if (!earlier.empty()) throw Mistakes(std::move(earlier));
}

}  // namespace iriseval::workbench
