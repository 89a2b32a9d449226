#include "workbench/review/findings.hpp"

#include <algorithm>

#include "workbench/frame/form.hpp"
#include "workbench/frame/widgets.hpp"
#include "workbench/results/standing.hpp"

namespace iriseval::workbench {
namespace {

std::shared_ptr<const review::StoredFindings> findings_in(const OpenDatabase& open) {
  const fs::path file = open.findings_file();
  return open.workspace.cached<review::StoredFindings>(
      {file}, [&] { return fs::exists(file) ? review::read_findings(file) : review::StoredFindings(); });
}

// As after a late batch.
bool has_grown(const OpenDatabase& open) {
  return !open.is_run && stamp_of(open.manifest).modified > stamp_of(open.findings_file()).modified;
}

// A copy within one eye raises no suspicion, but would count as a perfect genuine pair.
Html copies_step(const Review& review) {
  if (review.open_count() > 0 || review.copies_left() == 0) return {};
  const Text news = bilingual("Exact copies of other images are still in the database: {}.",
                              "测试库中仍有 {} 幅图像是其他图像的副本。", grouped(review.copies_left()));
  return prompt(
      Tone::doubtful, news,
      button({bilingual("Show them", "查看"), review.open.to("/review/images", {{"kind", "copy"}})}));
}

Html next_step(const Review& review) {
  const OpenDatabase& open = review.open;
  const auto offer = [&](Tone tone, const Text& news, const Text& label, Look look = Look::primary) {
    return prompt(tone, news, action(open.to(open.is_run ? "/review/update" : "/review/audit"), label, look));
  };
  const bool all_decided = review.open_count() == 0;
  if (open.is_run) {
    const Text update = bilingual("Update the report", "更新报告");
    if (!review.is_made)
      return offer(
          Tone::plain,
          bilingual("An earlier version made this report. Update it to list what there is to review.",
                    "本报告由较早的版本生成，更新后方可列出待复核的内容。"),
          update);
    if (!commands::is_out_of_date(open.folder)) return {};
    if (!all_decided && review.reported->paperwork.draft) return {};
    return offer(
        Tone::doubtful,
        bilingual("The report does not have the latest decisions yet.", "报告尚未采用最新的更正。") +
            (review.reported->paperwork.draft ? Text()
                                              : bilingual(" It was issued, so updating it begins a revision.",
                                                          "该报告已签发，更新后将成为新的修订稿。")),
        update);
  }
  if (!review.is_made)
    return offer(
        Tone::plain,
        bilingual("The audit compares all pairs of images with the reference algorithm, and changes nothing.",
                  "核查使用参考算法比对全部图像对，不会改动测试库。"),
        bilingual("Audit", "核查"));
  const Text again = bilingual("Audit again", "重新核查");
  if (has_grown(open))
    return offer(Tone::doubtful,
                 bilingual("The manifest has changed since this audit.", "本次核查之后，清单有过改动。"),
                 again);
  if (!all_decided || open.state->decisions.size() == review.findings->decisions) return {};
  return offer(Tone::good,
               bilingual("No suspicion is open. A correction can bring another to light, so audit once more.",
                         "疑点均已处理。更正后可能显现新的疑点，请再核查一次。"),
               again);
}

}  // namespace

Review::Review(OpenDatabase database)
    : open(std::move(database)),
      is_made(fs::exists(open.findings_file())),
      findings(findings_in(open)),
      answers(commands::answers_to(*findings, *open.state)) {
  if (!open.is_run) return;
  open.workspace.confined(open.folder / "corrections.csv");
  reported = results_in(open.workspace, open.folder);
}

std::size_t Review::open_count() const {
  return std::ranges::count(answers, commands::Standing::open, &commands::Answer::standing);
}

std::size_t Review::copies_left() const {
  const auto is_there = [&](const std::string& path) {
    const auto image = open.state->labels.find_image(path);
    return image && !open.state->labels.is_excluded(*image);
  };
  return std::ranges::count_if(findings->images, [&](const review::FlawedImage& one) {
    return one.flaw == review::Flaw::copy && is_there(one.path) && is_there(one.original);
  });
}

Page Review::page(std::string_view path, const Html& body) const {
  const std::array<std::pair<std::string_view, Text>, 4> views{
      {{"/review", bilingual("Suspicions ({} open)", "疑点（待处理 {}）", grouped(open_count()))},
       {"/review/images", open.is_run
                              ? bilingual("Failed or poor images, and copies ({})",
                                          "失败、不良图像与副本（{}）", grouped(findings->images.size()))
                              : bilingual("Copies and poor images ({})", "副本与不良图像（{}）",
                                          grouped(findings->images.size()))},
       {"/review/pairs", bilingual("Extreme pairs", "极端比对")},
       {"/review/decisions",
        bilingual("Decisions ({})", "更正记录（{}）", grouped(open.state->decisions.size()))}}};
  Html tabs;
  for (const auto& [to, label] : views)
    tabs += html(R"(<a href="{}"{}>{}</a>)", open.to(to),
                 to == path ? html(R"( aria-current="page")") : Html(), label);
  return open.page(open.is_run ? bilingual("Review of the run", "检测复核")
                               : bilingual("Audit of the database", "测试库核查"),
                   html(R"(<nav class="views">{}</nav>)", tabs) + copies_step(*this) + next_step(*this) +
                       (is_made || path == "/review/decisions" ? body : Html()));
}

Html review_badge(const OpenDatabase& open) try {
  const Review review(open);
  return !review.is_made           ? badge(Tone::plain, bilingual("Not audited", "未核查"))
         : review.open_count() > 0 ? badge(Tone::doubtful, bilingual("Open suspicions: {}", "{} 处疑点待处理",
                                                                     grouped(review.open_count())))
         : review.copies_left() > 0
             ? badge(Tone::doubtful,
                     bilingual("Copies to exclude: {}", "{} 幅副本待剔除", grouped(review.copies_left())))
         : has_grown(open) ? badge(Tone::doubtful, bilingual("Changed since the audit", "核查后有改动"))
                           : badge(Tone::good, bilingual("No open suspicion", "无待处理的疑点"));
} catch (const InputError& error) {
  return html(R"(<span class="problem">{}</span>{})", error.message(),
              action(open.to("/review/audit"), bilingual("Audit again", "重新核查")));
}

}  // namespace iriseval::workbench
