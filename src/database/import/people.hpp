#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "database/import/dates.hpp"
#include "database/manifest/manifest.hpp"
#include "database/manifest/sheet.hpp"

namespace iriseval::database {

// A CSV, TSV or xlsx sheet with one row a person. It keeps no name, birth date or identity number.
struct PeopleSheet {
  struct Person {
    Subject details;
    std::optional<Eyewear> eyewear;
    std::uint32_t line = 0;
  };

  fs::path file;
  SheetHeadings headings;
  std::vector<Person> people;
  std::size_t ages_worked_out = 0;  // from a birth date or an identity number
};

// `captured` is the day of capture for rows that give none. All that is wrong comes in one InputError.
PeopleSheet read_people(const fs::path& file, const std::optional<DateRange>& captured = {});

struct PeopleJoin {
  SheetHeadings headings;
  std::size_t ages_worked_out = 0;
  // The sheet's id and the manifest's, where they differ in zeros, case or spaces.
  std::vector<std::pair<std::string, std::string>> respelled;
  std::vector<std::string> not_in_sheet;
  std::size_t without_images = 0;
  std::size_t without_age = 0;  // of those in both
  std::size_t with_eyewear = 0;
};

// Gives the manifest's subjects their sex, age and ethnicity, and their eyewear to those of their images that
// have none. A row's 7 is the manifest's 007 only if neither side has another id like it.
PeopleJoin join_people(Manifest& manifest, const PeopleSheet& sheet);

// For every image that still has none. Throws InputError if eyewear is then stated for any image while a
// column of the sheet that speaks of glasses or lenses was ignored.
void fill_eyewear(Manifest& manifest, std::optional<Eyewear> usual, const std::optional<PeopleSheet>& sheet);

}  // namespace iriseval::database
