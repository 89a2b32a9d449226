#pragma once

#include "results/database_check.hpp"
#include "results/json.hpp"

namespace iriseval::results {

IRISEVAL_JSON(RuleCount, of, count)
IRISEVAL_JSON(RuleCheck, id, status, name, required, measured, remedy, counts)

IRISEVAL_JSON_FIELDS(DatabaseCheck) {
  file.derived("conforms", self.conforms());
  IRISEVAL_MEMBERS(synthetic, subjects, eyes, images, genuine_pairs, cross_maker_genuine_pairs, rules);
}

}  // namespace iriseval::results
