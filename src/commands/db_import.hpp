#pragma once

#include "base/progress.hpp"
#include "database/import/import_summary.hpp"
#include "database/import/pattern_advice.hpp"

namespace iriseval::commands {

struct DbImportOptions {
  fs::path folder;
  fs::path out;
  std::vector<std::string> patterns;
  std::optional<fs::path> people;
  std::optional<database::DateRange> captured;  // for rows of `people` that do not say
  std::string maker;                            // for images whose paths do not say
  std::optional<database::Eyewear> eyewear;     // where neither the path nor `people` says
  bool both_eyes = false;
  bool mirrored = false;
  std::optional<fs::path> add_to;  // a pool's manifest, which may also be `out`
  // In place of the pool that `out` holds, which is kept as NAME.earlier-N.csv. Its corrections must still
  // hold.
  bool anew = false;
  bool preview = false;  // only read the paths and the sheet: nothing is written, and no frame is split
};

// Writes the manifest of a folder of images. Eyes that are cut from frames go into NAME.eyes beside NAME.csv.
database::ImportOutcome import_database(const DbImportOptions& options, const Observer& observer);

// Ways to read the paths of a folder's images, for `patterns`.
std::vector<database::PatternOffer> offer_patterns(const fs::path& folder);

}  // namespace iriseval::commands
