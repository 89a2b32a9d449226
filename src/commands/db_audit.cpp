#include "commands/db_audit.hpp"

#include "base/file_names.hpp"
#include "database/corrections/list_file.hpp"
#include "database/corrections/proposals.hpp"
#include "documents/review/audit_page.hpp"

namespace iriseval::commands {

Audited audit_database(const DbAuditOptions& options, const Observer& observer) {
  const database::Corrections decisions =
      database::read_decisions(database::corrections_file(options.database));
  Audited audited{database::open_database(options.database)};
  const OutputFolder out(options.out, {.signs = {kAuditFileName}});
  audit::Findings& findings = audited.findings = audit::examine(audited.manifest, options.jobs, observer);
  findings.dismissed = database::drop_dismissed(findings.labels, decisions);
  findings.decisions = decisions.size();
  Draft draft = out.draft();
  audited.proposals = review::publish_audit(audited.manifest, findings, draft);
  draft.commit();
  return audited;
}

}  // namespace iriseval::commands
