#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/editor.hpp"
#include "workbench/frame/form.hpp"

// The keys of the settings, as fields of a form.
namespace iriseval::workbench {

enum class Control : std::uint8_t {
  line,
  name,  // with a second line for the English report
  paragraph,
  number,
  numbers,
  tick,
  lines,
  file,
  files,
  rule,    // of decision
  by_far,  // a number for each FAR; the label takes the FAR
  by_item  // a number for each item that is set or offered; the label takes its name
};

struct Setting {
  std::string_view key;
  Control control = Control::line;
  Phrase label;
  Phrase help;
};

class SettingsForm {
 public:
  // `offered` are the items of Control::by_item.
  SettingsForm(settings::Editor editor, std::vector<std::string> offered = {})
      : editor_(std::move(editor)), offered_(std::move(offered)) {}

  Html fields(Form& form, std::span<const Setting> group, bool required = false) const;

  // Goes into the form once. It lets take() see that the settings were changed elsewhere meanwhile.
  Html seal() const;

  // Takes what the visit gives for these settings. Throws Mistakes, with `earlier` among them.
  void take(const Visit& visit, std::initializer_list<std::span<const Setting>> groups,
            std::vector<InputError> earlier = {});

  settings::Editor& editor() { return editor_; }

 private:
  struct Entry {
    std::string key;
    Control control = Control::line;
    Text label, help;
  };
  std::vector<Entry> entries_of(const Setting& setting) const;

  settings::Editor editor_;
  std::vector<std::string> offered_;
};

}  // namespace iriseval::workbench
