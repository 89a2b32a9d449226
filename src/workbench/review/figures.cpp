#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "database/corrections/list_file.hpp"
#include "documents/report/numbers.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/review/parts.hpp"

namespace iriseval::workbench {
namespace {

using commands::Figures;
using database::Corrections;

// Figures that have been worked out, by the changes behind them. So a suspicion that is accepted as it was
// shown needs no measuring.
class KnownFigures {
 public:
  std::optional<Figures> find(const Corrections& changes) const {
    const std::scoped_lock lock(mutex_);
    const auto found = known_.find(key_of(changes));
    return found == known_.end() ? std::nullopt : std::optional(found->second);
  }
  Figures keep(const Corrections& changes, Figures figures) const {
    const std::scoped_lock lock(mutex_);
    if (known_.size() >= kMostKept) known_.clear();
    return known_[key_of(changes)] = std::move(figures);
  }

  static std::string key_of(const Corrections& changes) {
    std::string key;
    for (const database::Correction& one : changes) key += one.what().en + '\n';
    return key;
  }

 private:
  static constexpr std::size_t kMostKept = 200;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Figures> known_;
};

struct FigureColumn {
  Text heading;
  Corrections changes;
  std::optional<Figures> figures;
};

// With `measuring`, the first of a run's columns that is not known yet is measured.
std::vector<FigureColumn> figure_columns(const Review& review, const review::NamedSuspicion* suspicion,
                                         bool measuring) {
  const OpenDatabase& open = review.open;
  const Corrections& all = open.state->decisions;
  const Corrections before =
      open.is_run ? database::read_decisions(open.folder / "corrections.csv")
                  : Corrections(all.begin(), all.begin() + std::min(all.size(), review.findings->decisions));
  std::vector<FigureColumn> columns{
      {open.is_run ? bilingual("In the report", "报告中") : bilingual("At the audit", "核查时"),
       commands::label_changes(before)},
      {bilingual("Now", "当前"), commands::label_changes(all)}};
  if (suspicion != nullptr) {
    Corrections accepted = columns.back().changes;
    accepted.insert(accepted.end(), suspicion->proposals.begin(), suspicion->proposals.end());
    columns.push_back({bilingual("If accepted", "如采纳"), std::move(accepted)});
  }
  const auto known = open.workspace.cached<KnownFigures>(
      {open.is_run ? open.folder / "results.json" : open.manifest}, [] { return KnownFigures(); });
  if (open.is_run) known->keep(columns.front().changes, commands::figures_in(*review.reported));
  for (FigureColumn& column : columns) {
    column.figures = known->find(column.changes);
    if (column.figures) continue;
    if (!open.is_run) {
      column.figures =
          known->keep(column.changes, commands::figures_with(open.state->listed, column.changes));
    } else if (std::exchange(measuring, false)) {
      column.figures = known->keep(column.changes, commands::figures_with(open.folder, *review.reported,
                                                                          column.changes, core_count()));
    }
  }
  return columns;
}

Text percent_or_dash(const std::optional<double>& value) {
  return verbatim(value ? report::percent(*value) : "—");
}

struct FigureRow {
  Phrase name;
  bool only_of_a_run;
  Text (*value)(const Figures&);
};

constexpr std::array kFigureRows{
    FigureRow{{"Generalised FRR", "广义错误拒绝率"},
              true,
              [](const Figures& f) {
                return percent_or_dash(f.headline && f.headline->generalised_frr
                                           ? f.headline->generalised_frr->value()
                                           : std::nullopt);
              }},
    FigureRow{{"FRR", "错误拒绝率"},
              true,
              [](const Figures& f) {
                return percent_or_dash(f.headline ? f.headline->frr.value() : std::nullopt);
              }},
    FigureRow{{"at a FAR of", "对应的错误接受率"},
              true,
              [](const Figures& f) {
                if (f.headline && f.headline->far_target)
                  return verbatim(report::plain_percent(*f.headline->far_target));
                return percent_or_dash(f.headline ? f.headline->far.value() : std::nullopt);
              }},
    FigureRow{{"EER", "等错误率"}, true, [](const Figures& f) { return percent_or_dash(f.eer); }},
    FigureRow{{"FTE", "注册失败率"},
              true,
              [](const Figures& f) { return percent_or_dash(f.fte ? f.fte->value() : std::nullopt); }},
    FigureRow{{"The limits", "判定限值"},
              true,
              [](const Figures& f) {
                return !f.pass ? Text() : *f.pass ? bilingual("met", "满足") : bilingual("not met", "不满足");
              }},
    FigureRow{{"People", "人数"}, false, [](const Figures& f) { return grouped(f.database.subjects); }},
    FigureRow{{"Images", "图像数"}, false, [](const Figures& f) { return grouped(f.database.images); }},
    FigureRow{{"Genuine comparisons", "真实人比对次数"},
              false,
              [](const Figures& f) { return grouped(f.database.genuine_pairs); }},
    FigureRow{{"Rules of clause 5 failed", "第 5 章不符合项"}, false, [](const Figures& f) {
                return grouped(std::ranges::count(f.database.rules, results::CheckStatus::fail,
                                                  &results::RuleCheck::status));
              }}};

Html drawn_figures(const Review& review, const review::NamedSuspicion* suspicion, bool measuring) {
  const std::vector<FigureColumn> columns = figure_columns(review, suspicion, measuring);
  std::vector<Text> head{{}};
  for (const FigureColumn& column : columns) head.push_back(column.heading);
  std::vector<std::vector<Html>> rows;
  for (const FigureRow& figure : kFigureRows) {
    std::optional<Text> before = figure.value(*columns.front().figures);
    if ((figure.only_of_a_run && !review.open.is_run) || before == Text()) continue;
    std::vector<Html>& cells = rows.emplace_back(1, figure.name);
    for (const FigureColumn& column : columns) {
      const auto value = column.figures ? std::optional(figure.value(*column.figures)) : std::nullopt;
      cells.push_back(!value                      ? Html("…")
                      : before && value != before ? html("<mark>{}</mark>", *value)
                                                  : Html(*value));
      before = value;
    }
  }
  const bool whole =
      std::ranges::all_of(columns, [](const FigureColumn& column) { return column.figures.has_value(); });
  const std::string more =
      review.open.to("/review/figures", {{"id", suspicion != nullptr ? suspicion->id : ""}});
  return html(R"(<div id="figures" class="figures" aria-live="polite"{}{}>{}</div>)",
              whole ? Html() : html(R"( data-more="{}")", more), columns[1].figures ? "" : " data-urgent",
              table(head, rows));
}

}  // namespace

Html figures_table(const Review& review, const review::NamedSuspicion* suspicion) {
  return drawn_figures(review, suspicion, false);
}

Response figures_page(const Visit& visit) {
  const Review review(OpenDatabase::of(visit));
  const auto& all = review.findings->suspicions;
  const auto suspicion = std::ranges::find(all, visit.value("id"), &review::NamedSuspicion::id);
  return review.page("/review", drawn_figures(review, suspicion == all.end() ? nullptr : &*suspicion, true));
}

}  // namespace iriseval::workbench
