#pragma once

#include "workbench/databases/open_database.hpp"
#include "workbench/frame/form.hpp"

// What every form has that records a decision.
namespace iriseval::workbench {

// Who decides and why, and the buttons, in a bar that stays in sight. It comes before any other button that
// sends the form, as it keeps Enter from deciding anything.
Html signing_bar(Form& form, const OpenDatabase& open, const Html& buttons,
                 const std::vector<Text>& usual_reasons = {});

// A button of that bar; the form's `do` then has this value.
Html decide_button(const std::string& deed, const Text& label, Look look, const std::string& key = {});

// From the form that was sent. Throws Mistakes if the name is missing, or the reason where it is needed.
commands::DbCorrectOptions signed_decision(const Visit& visit, const OpenDatabase& open,
                                           bool needs_reason = true);

// The same for the decisions that the form's `undo` numbers.
commands::DbCorrectOptions signed_undo(const Visit& visit, const OpenDatabase& open);

// Returns what to tell the user.
Text record(const commands::DbCorrectOptions& decision);

}  // namespace iriseval::workbench
