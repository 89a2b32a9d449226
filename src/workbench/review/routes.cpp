#include "workbench/review/routes.hpp"

#include "commands/db_audit.hpp"
#include "commands/report.hpp"
#include "workbench/databases/signing.hpp"
#include "workbench/frame/manifests.hpp"
#include "workbench/review/parts.hpp"

namespace iriseval::workbench {
namespace {

Response dismiss_the_rest(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  commands::DbCorrectOptions decision = signed_decision(visit, review.open);
  if (review.open_count() == 0 || visit.whole_number("count") != review.open_count())
    throw InputError(
        bilingual("Nothing was recorded: the open suspicions have changed meanwhile. Look at them again.",
                  "未予记录：待处理的疑点在此期间已有变化，请重新查看。"));
  decision.dismiss = true;
  for (std::size_t at = 0; at < review.answers.size(); ++at) {
    if (review.answers[at].standing == commands::Standing::open)
      decision.proposals.push_back(review.findings->suspicions[at].proposals.front());
  }
  return Redirect{review.open.to("/review"), record(decision)};
}

Response update_report(const Visit& visit) {
  const OpenDatabase open = OpenDatabase::of(visit);
  open_manifest(visit.workspace, open.manifest);
  commands::rebuild_report({.folder = open.folder}, visit.observer);
  return Redirect{open.to("/review"), bilingual("The report is up to date.", "报告已更新。")};
}

Response audit_labels(const Visit& visit) {
  const OpenDatabase open(visit.workspace, visit.value("database"), visit.value("list") == "pool");
  open_manifest(visit.workspace, open.manifest);
  commands::audit_database({.database = open.manifest, .out = open.audit_folder()}, visit.observer);
  return Redirect{open.to("/review"), {}};
}

}  // namespace

Routes review_routes() {
  Routes routes = list_routes();
  routes.insert(
      routes.end(),
      {{"/review", {suspicion_page}, {decide_suspicion}},
       {"/review/dismiss", {}, {dismiss_the_rest}, "/review"},
       {"/review/audit", {}, {audit_labels, {"Auditing the database", "正在核查测试库"}}, "/review"},
       {"/review/update", {}, {update_report, {"Updating the report", "正在更新报告"}}, "/review"},
       {"/review/figures", {figures_page, {"Working out the figures", "正在计算结果"}}}});
  return routes;
}

}  // namespace iriseval::workbench
