#include "workbench/jobs/stations.hpp"

#include <algorithm>

namespace iriseval::workbench {

std::vector<settings::OptionSet> Stations::read() const {
  return settings::read_option_sets(workspace_.root() / "stations.toml");
}

std::vector<std::string> Stations::apply(const std::string& name, run::LibraryOptions& library) const {
  std::vector<std::string> typed;
  if (name.empty()) return typed;
  const std::vector<settings::OptionSet> sets = read();
  const auto set = std::ranges::find(sets, name, &settings::OptionSet::name);
  if (set == sets.end())
    throw InputError("station", bilingual("stations.toml has no [{}].", "stations.toml 中没有 [{}]。", name));
  for (const settings::OptionSet::Option& option : set->options) {
    try {
      take_(library, option);
    } catch (const InputError& error) {
      throw InputError("station", InputError(option.place, error.message()).message());
    }
    typed.push_back(option.name);
    if (!option.value.empty()) typed.push_back(option.value);
  }
  return typed;
}

Html Stations::field(Form& form, const std::string& chosen) const {
  std::vector<Choice> choices{{"", bilingual("This machine, in the sandbox", "本机（沙箱内）")}};
  Text help = bilingual("The workspace's owner adds other machines in stations.toml.",
                        "其他测试站由管理员在工作区的 stations.toml 中添加。");
  try {
    for (const settings::OptionSet& set : read()) choices.push_back({set.name, verbatim(set.name)});
  } catch (const InputError& error) {
    help = error.message();
  }
  return form.select({"station", bilingual("Where it runs", "运行位置"), help, chosen}, choices);
}

}  // namespace iriseval::workbench
