#pragma once

#include "database/corrections/correction.hpp"

namespace iriseval::commands {

// One kind of decision, or none, which only gives the list.
struct DbCorrectOptions {
  fs::path database;  // or a run's folder, for that run's database
  std::string by;
  std::string why;
  std::optional<std::size_t> seen;  // as in a Signature
  std::string answers;              // the id of the suspicion that a change of images or a merge settles

  database::Corrections proposals;  // to be treated as the rows of a list

  std::optional<fs::path> list;         // a ready-made one, or the folder of the audit or run that wrote it
  std::vector<std::string> suspicions;  // only their rows of it
  bool dismiss = false;                 // and not accept them

  std::string merge;
  std::string into;

  std::vector<std::string> images;
  std::string subject;  // for all of that person's images
  std::string to;
  bool new_person = false;
  std::optional<database::Eye> eye;
  bool swap_eyes = false;  // of a merge too
  bool exclude = false;

  std::vector<std::uint32_t> undo;
};

struct Decided {
  fs::path file;
  database::Corrections list;     // all that the database has now
  std::size_t recorded = 0;       // the last so many are new
  std::size_t needless = 0;       // asked for, but so already
  std::vector<Note> newly_unmet;  // rules of clause 5
};

// Records all of the decisions or none. Runs take them up with their next report.
Decided correct_database(const DbCorrectOptions& options);

}  // namespace iriseval::commands
