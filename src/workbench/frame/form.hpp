#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

struct Field {
  std::string name;
  Text label;
  Text help;
  std::string value;  // until the form is sent
  bool required = false;
};

struct Choice {
  std::string value;
  Text label;
};

enum class Look : std::uint8_t { plain, primary, danger };

// Draws one form. Once it has been sent, each field holds what was typed, and has the errors whose place is
// its name, that name as an option (--by), or the file that it names. Other errors stand at the top.
class Form {
 public:
  // `action` is the address that it is posted to; by default the page's own.
  explicit Form(const Visit& visit, std::string action = {});

  Html text(const Field& field);
  Html lines(const Field& field);
  // With a button that browses the folders which the workspace allows. Read it with Visit::path().
  Html file(const Field& field);
  Html folder(const Field& field);
  Html files(const Field& field);  // one a line
  Html select(const Field& field, const std::vector<Choice>& choices);
  // Ticked if its value is not empty.
  Html tick(const Field& field);
  // Any number of the choices; read them with Visit::values().
  Html ticks(const Field& field, const std::vector<Choice>& choices, std::vector<std::string> ticked = {});

  // The whole form. Call it after the fields have been drawn.
  Html around(const Html& fields) const;

 private:
  std::string value_of(const Field& field) const;
  Html problems_of(const Field& field);
  Html labelled(const Field& field, Markup control, const Html& content, const Html& after = {});

  const Visit& visit_;
  std::string action_;
  bool was_sent_;
  std::vector<InputError> unplaced_;
};

Html hidden(const std::string& name, const std::string& value);

// Sends its form, with `name` and `value` if they are given. `key` presses it from the keyboard.
Html submit(const Text& label, Look look = Look::primary, const std::string& name = {},
            const std::string& value = {}, const std::string& key = {});

// A form that is only a button.
Html action(const std::string& to, const Text& label, Look look = Look::plain);

// A link that looks like one.
Html button(const Link& link, Look look = Look::plain);

}  // namespace iriseval::workbench
