#include "workbench/frame/form.hpp"

#include <algorithm>

#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

std::string_view class_of(Look look) {
  return look == Look::primary ? "button primary" : look == Look::danger ? "button danger" : "button";
}

std::string_view path_of(std::string_view address) { return address.substr(0, address.find('?')); }

Html help_of(const Field& field) {
  return field.help == Text{} ? Html() : html("<small>{}</small>", field.help);
}

Html tick_box(const std::string& name, const Choice& choice, bool ticked) {
  return html(R"(<label class="tick"><input type="checkbox" name="{}" value="{}"{}> {}</label>)", name,
              choice.value, ticked ? " checked" : "", choice.label);
}

Html browse_button(std::string_view kind) {
  return html(R"(<button type="button" class="button" data-choose="{}">{}</button>)", kind,
              bilingual("Browse…", "浏览…"));
}

}  // namespace

Form::Form(const Visit& visit, std::string action)
    : visit_(visit),
      action_(action.empty() ? visit.here() : std::move(action)),
      was_sent_(visit.request.method == "POST" && path_of(action_) == visit.request.path),
      unplaced_(was_sent_ ? visit.errors : std::vector<InputError>()) {}

std::string Form::value_of(const Field& field) const {
  return was_sent_ ? visit_.value(field.name) : field.value;
}

Html Form::problems_of(const Field& field) {
  const std::string typed = value_of(field);
  const std::string file = typed.empty() ? "" : absolute_name(visit_.workspace.root() / typed).string();
  Html problems;
  std::erase_if(unplaced_, [&](const InputError& error) {
    const std::string& place = error.place();
    const bool by_name = place == field.name || place == "--" + field.name;
    if (!by_name && (file.empty() || (place != file && !place.starts_with(file + ":")))) return false;
    problems +=
        html(R"(<span class="problem" role="alert">{}</span>)", by_name ? error.text() : error.message());
    return true;
  });
  return problems;
}

// `control` takes its attributes and `content`.
Html Form::labelled(const Field& field, Markup control, const Html& content, const Html& after) {
  const Html problems = problems_of(field);
  const Html attributes =
      html(R"(name="{}"{}{})", field.name, field.required ? html(R"( aria-required="true")") : Html(),
           problems.empty() ? Html() : html(R"( aria-invalid="true")"));
  return html(
      R"(<label class="field"><span class="label{}">{}</span><span class="control">{}{}</span>{}{}</label>)",
      field.required ? " required" : "", field.label, html(control, attributes, content), after, problems,
      help_of(field));
}

Html Form::text(const Field& field) { return labelled(field, R"(<input {} value="{}">)", value_of(field)); }

Html Form::lines(const Field& field) {
  return labelled(field, "<textarea {} rows=\"2\">\n{}</textarea>", value_of(field));
}

Html Form::file(const Field& field) {
  return labelled(field, R"(<input {} value="{}" spellcheck="false">)", value_of(field),
                  browse_button("file"));
}

Html Form::folder(const Field& field) {
  return labelled(field, R"(<input {} value="{}" spellcheck="false">)", value_of(field),
                  browse_button("folder"));
}

Html Form::files(const Field& field) {
  return labelled(field, "<textarea {} rows=\"2\">\n{}</textarea>", value_of(field), browse_button("file"));
}

Html Form::select(const Field& field, const std::vector<Choice>& choices) {
  const std::string chosen = value_of(field);
  Html options;
  for (const Choice& choice : choices)
    options += html(R"(<option value="{}"{}>{}</option>)", choice.value,
                    choice.value == chosen ? " selected" : "", choice.label);
  return labelled(field, "<select {}>{}</select>", options);
}

Html Form::tick(const Field& field) {
  return html(R"(<div class="field">{}{}{}</div>)",
              tick_box(field.name, {"true", field.label}, !value_of(field).empty()), problems_of(field),
              help_of(field));
}

Html Form::ticks(const Field& field, const std::vector<Choice>& choices, std::vector<std::string> ticked) {
  if (was_sent_) ticked = visit_.values(field.name);
  Html boxes;
  for (const Choice& choice : choices)
    boxes += tick_box(field.name, choice, std::ranges::count(ticked, choice.value) > 0);
  return html(R"(<fieldset class="field"><legend class="label">{}</legend>{}{}{}</fieldset>)", field.label,
              boxes, problems_of(field), help_of(field));
}

Html Form::around(const Html& fields) const {
  Html problems;
  for (const InputError& error : unplaced_) problems += banner(Tone::bad, error.message());
  return html(R"(<form method="post" action="{}" autocomplete="off"{}>{}{}</form>)", action_,
              was_sent_ ? " data-sent" : "", problems, fields);
}

Html hidden(const std::string& name, const std::string& value) {
  return html(R"(<input type="hidden" name="{}" value="{}">)", name, value);
}

Html submit(const Text& label, Look look, const std::string& name, const std::string& value,
            const std::string& key) {
  return html(R"(<button class="{}"{}{}>{}{}</button>)", class_of(look),
              name.empty() ? Html() : html(R"( name="{}" value="{}")", name, value),
              key.empty() ? Html() : html(R"( data-key="{}")", key), label,
              key.empty() ? Html() : html(" <kbd>{}</kbd>", key));
}

Html action(const std::string& to, const Text& label, Look look) {
  return html(R"(<form method="post" action="{}" class="action">{}</form>)", to, submit(label, look));
}

Html button(const Link& link, Look look) {
  return html(R"(<a class="{}" href="{}">{}</a>)", class_of(look), link.to, link.label);
}

}  // namespace iriseval::workbench
