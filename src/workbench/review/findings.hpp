#pragma once

#include "commands/db_effect.hpp"
#include "workbench/databases/open_database.hpp"

namespace iriseval::workbench {

// What an audit or a run has found, against the decisions so far.
struct Review {
  // Without a file of findings there are none.
  explicit Review(OpenDatabase database);

  std::size_t open_count() const;
  std::size_t copies_left() const;
  const results::Distribution& distribution() const {
    return reported ? reported->accuracy.distribution : findings->distribution;
  }

  // With the tabs, and what is to be done next.
  Page page(std::string_view path, const Html& body) const;

  OpenDatabase open;
  bool is_made = false;
  std::shared_ptr<const review::StoredFindings> findings;
  std::vector<commands::Answer> answers;
  std::shared_ptr<const results::Results> reported;  // of a run
};

// Whether the database was audited, and how many suspicions are open.
Html review_badge(const OpenDatabase& open);

}  // namespace iriseval::workbench
