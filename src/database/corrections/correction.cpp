#include "database/corrections/correction.hpp"

#include "database/manifest/wording.hpp"
#include "tables/ids.hpp"

namespace iriseval::database {

Text Correction::what() const {
  switch (action) {
    case Action::merge:
      return bilingual("Merge subject {} into {}{}", "将采集对象 {} 并入 {}{}", subject, new_subject,
                       crossed ? bilingual(", with left and right exchanged", "，左右眼互换") : Text{});
    case Action::relabel: {
      const Text person = new_subject.empty() ? Text{} : bilingual("subject {}", "采集对象 {}", new_subject);
      const Text side = new_eye ? eye_name(*new_eye) : Text{};
      return bilingual("Label {} as {}", "将 {} 改标为{}", image, joined({person, side}, {", ", " 的"}));
    }
    case Action::exclude:
      return bilingual("Exclude {}", "剔除 {}", image);
    case Action::dismiss:
      return bilingual("Dismiss suspicion {}", "排除疑点 {}", suspicion);
    case Action::undo:
      break;
  }
  return bilingual("Undo no. {}", "撤销第 {} 条", undoes);
}

bool Correction::is_same_as(const Correction& other) const {
  const auto essence = [](const Correction& one) {
    return std::tuple(one.number, one.action, one.image, one.new_eye, one.crossed, one.undoes,
                      one.action == Action::merge ? tables::likeness_of_id(one.subject) : "",
                      tables::likeness_of_id(one.new_subject), one.suspicion);
  };
  return essence(*this) == essence(other);
}

Corrections in_force(const Corrections& list) {
  std::set<std::uint32_t> undone;
  for (const Correction& one : list) {
    if (one.action == Action::undo) undone.insert({one.number, one.undoes});
  }
  Corrections holding = list;
  std::erase_if(holding, [&](const Correction& one) { return undone.contains(one.number); });
  return holding;
}

std::set<std::string> dismissed_by(const Corrections& list) {
  std::set<std::string> ids;
  for (const Correction& one : in_force(list)) {
    if (one.action == Action::dismiss) ids.insert(one.suspicion);
  }
  return ids;
}

std::string digest_text(const Corrections& list) {
  std::string text;
  for (const Correction& one : list) {
    text += fmt::format("{} {} {} {}\n", one.number, index_of(one.action),
                        one.new_eye ? 1 + index_of(*one.new_eye) : 0, one.crossed);
    for (const auto& field :
         {one.subject, one.image, one.new_subject, one.suspicion, one.by, one.when, one.why})
      text += fmt::format("{} {}\n", field.size(), field);
  }
  return text;
}

}  // namespace iriseval::database
