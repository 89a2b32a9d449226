#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/score_matrix.hpp"
#include "scores/files/fields.hpp"

namespace iriseval::scorefiles {

using Column = std::optional<std::size_t>;

// The columns that describe one image of a comparison.
struct SideColumns {
  Column subject;  // a pair is genuine when this and the eye are equal
  Column eye;
  Column person;  // if a subject is less than a person: one eye, say
  Column image;
  Column maker, eyewear, sex, age, ethnicity;

  std::array<Column, 9> all() const {
    return {subject, eye, person, image, maker, eyewear, sex, age, ethnicity};
  }
};

struct Columns {
  Column score;
  Column label;
  Column attack;  // a row with something here is neither genuine nor impostor
  SideColumns reference;
  SideColumns probe;
  bool subjects_presumed = false;  // their names, such as "probe" or "id2", would also suit images

  bool images_known = false;  // the two image columns name images alike, so equal names are one image
  bool label_may_be_decision = false;  // the matcher's own, as under the heading "match"

  bool uses(std::size_t column) const;
  bool has_identities() const { return reference.subject && probe.subject; }
};

// From what a column holds (score, label, reference, probe, reference-image, ...) to its name, or its number
// from 1.
using ColumnChoices = std::map<std::string, std::string, std::less<>>;

// Each is ROLE=NAME.
ColumnChoices read_choices(const std::vector<std::string>& texts);

bool names_a_score(std::string_view name);
bool names_a_decision(std::string_view name);
bool is_known_heading(std::string_view name);
std::optional<ScoreDirection> direction_named_by(std::string_view name);

// 0, 1, 2, ...: how pandas heads columns that have no names.
bool counts_from_zero(std::span<const std::string> cells);

// Without a header the names are empty. Throws InputError with the cause only, if a choice is not in the
// header or two names claim one meaning.
Columns columns_named(const std::vector<std::string>& header, const ColumnChoices& choices);

}  // namespace iriseval::scorefiles
