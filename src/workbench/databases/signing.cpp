#include "workbench/databases/signing.hpp"

#include "database/corrections/proposals.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {

Html signing_bar(Form& form, const OpenDatabase& open, const Html& buttons,
                 const std::vector<Text>& usual_reasons) {
  Html reasons;
  for (const Text& reason : usual_reasons) reasons += html(R"(<option value="{}">)", reason);
  const Html by = form.text({.name = "by", .label = bilingual("Decided by", "更正人"), .required = true});
  const Html why = form.text({.name = "why", .label = bilingual("Reason (R)", "理由（R）")});
  return html(
      R"(<div class="signing"><button disabled hidden></button>{}{}{}<datalist id="reasons">{}</datalist>{}</div>)",
      hidden("seen", std::to_string(open.state->decisions.size())), by, why, reasons, row(buttons));
}

Html decide_button(const std::string& deed, const Text& label, Look look, const std::string& key) {
  return submit(label, look, "do", deed, key);
}

commands::DbCorrectOptions signed_decision(const Visit& visit, const OpenDatabase& open, bool needs_reason) {
  commands::DbCorrectOptions decision{.database = open.manifest,
                                      .by = visit.value("by"),
                                      .why = visit.value("why"),
                                      .seen = visit.whole_number("seen").value_or(0)};
  std::vector<InputError> mistakes;
  if (decision.by.empty()) mistakes.emplace_back("by", bilingual("Give your name.", "请填写姓名。"));
  if (decision.why.empty() && needs_reason)
    mistakes.emplace_back(
        "why", bilingual("Give the reason; it goes into the record.", "请填写理由，该理由将写入更正记录。"));
  if (!mistakes.empty()) throw Mistakes(std::move(mistakes));
  return decision;
}

commands::DbCorrectOptions signed_undo(const Visit& visit, const OpenDatabase& open) {
  commands::DbCorrectOptions decision = signed_decision(visit, open, /*needs_reason=*/false);
  if (decision.why.empty()) decision.why = database::in_both_languages(bilingual("Taken back.", "撤销。"));
  for (const std::string& number : visit.values("undo"))
    decision.undo.push_back(std::strtoul(number.c_str(), nullptr, 10));
  if (decision.undo.empty())
    throw InputError(bilingual("Tick the decisions to undo.", "请勾选要撤销的更正。"));
  return decision;
}

Text record(const commands::DbCorrectOptions& decision) {
  const commands::Decided decided = commands::correct_database(decision);
  if (decided.recorded == 0)
    return bilingual("Nothing was recorded, as all is so already.", "标注已是如此，未予记录。");
  std::vector<Text> made;
  for (const database::Correction& one : std::span(decided.list).last(decided.recorded))
    made.push_back(one.what());
  std::vector<Text> lines{
      bilingual("Recorded: {}", "已记录：{}", joined(first_few(std::move(made), 2), kSemicolon))};
  for (const Note& rule : decided.newly_unmet)
    lines.push_back(bilingual("As a result: {}", "更正后：{}", rule.text));
  return joined(lines, kNewLine);
}

}  // namespace iriseval::workbench
