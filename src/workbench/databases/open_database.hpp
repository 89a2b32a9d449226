#pragma once

#include "commands/db_browse.hpp"
#include "commands/db_correct.hpp"
#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

// The database that a page is about: one of the workspace, or that of a run. A folder in databases/ stands
// for its manifest.csv, or for its pool.csv if nothing has been selected or the address has list=pool.
struct OpenDatabase {
  OpenDatabase(const Workspace& where, const std::string& database, bool pool = false);
  // By the address's `run`, `database` or `name`.
  static OpenDatabase of(const Visit& visit);

  // One of the pages about it.
  std::string to(std::string_view path, const Parameters& more = {}) const;
  // The database's own page, or one of its forms; or the run's page.
  std::string home(std::string_view path = "/database") const;
  Page page(Text title, Html body) const;

  // Where the audit's or the run's findings are, or would be.
  fs::path findings_file() const;
  fs::path audit_folder() const;
  fs::path quality_file() const;
  // Empty if quality was not measured.
  std::shared_ptr<const commands::QualityTable> quality() const;

  const Workspace& workspace;
  std::string name;
  fs::path folder;  // in databases/ or runs/
  bool is_run = false;
  bool is_pool = false;
  fs::path manifest;
  std::shared_ptr<const commands::DatabaseState> state;

 private:
  explicit OpenDatabase(const Workspace& where) : workspace(where) {}
  void read();
};

// Throws InputError, with `field` as the place, if a link in the folder leads out of what the workspace
// allows.
void require_allowed_tree(const Workspace& workspace, const fs::path& folder, const std::string& field = {});

}  // namespace iriseval::workbench
