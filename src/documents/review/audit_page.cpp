#include "documents/review/audit_page.hpp"

#include <algorithm>
#include <chrono>

#include "base/file_names.hpp"
#include "database/corrections/proposals.hpp"
#include "database/quality/refusals.hpp"
#include "database/rules/pictures.hpp"
#include "documents/review/findings_file.hpp"
#include "documents/review/page.hpp"
#include "documents/review/proposed_list.hpp"

namespace iriseval::review {

namespace say {
constexpr Phrase kHowToAccept{
    "The reference algorithm only suggests these; the pictures decide. proposed.csv lists the corrections: "
    "delete the rows that "
    "are wrong, and accept the rest with `iriseval db correct MANIFEST --list DIR --by NAME`. For a "
    "suspicion that is unfounded, "
    "change its action to dismiss and give the reason, and it is not raised again.",
    "下列情况仅由参考算法推测，请以图像为准。建议的更正列于 proposed.csv：删去不正确的行，用 `iriseval db "
    "correct 清单 --list 核查文件夹 --by 姓名` "
    "采纳其余各行。疑点不成立的，可将其操作改为“排除疑点”并写明理由，此后不再提示。"};
constexpr Phrase kExactCopies{"Exact copies ({})", "完全相同的副本（{}）"};
constexpr Phrase kExactCopiesMeaning{
    "These have the same pixels as another image, and would make a comparison look perfect. The list "
    "excludes them.",
    "下列图像与另一幅图像的像素完全相同，会使比对结果虚高。建议更正表中已列为剔除。"};
constexpr Phrase kNoEye{"Images in which no eye was found ({})", "未找到眼睛的图像（{}）"};
constexpr Phrase kNoEyeMeaning{
    "The list excludes those that are blank. Exclude another only if it shows no eye: a hard image is part "
    "of the test.",
    "其中的空白图像已在建议更正表中列为剔除。其余图像仅在确实没有眼睛时才应剔除：难以识别的图像也是检测的一部"
    "分。"};
constexpr Phrase kRefused{"Images with no usable iris ({})", "虹膜不可用的图像（{}）"};
constexpr Phrase kPoor{"Poor images that match nothing ({})", "质量较差、与任何图像都不匹配的图像（{}）"};
constexpr Phrase kUnchecked{
    "Their labels could not be checked. They stay in the database, as another algorithm may do better.",
    "无法核查下列图像的标注。其他算法或许能够识别，故仍保留在测试库中。"};
constexpr Phrase kUnreadable{"Images that cannot be read ({})", "无法读取的图像（{}）"};
}  // namespace say

namespace {

constexpr std::size_t kMostAuditedWithPictures = 500;  // of each cause

std::vector<ImageId> surplus_copies(const audit::Findings& findings) {
  std::vector<ImageId> copies;
  for (const std::vector<ImageId>& same : findings.exact_copies)
    copies.insert(copies.end(), same.begin() + 1, same.end());
  return copies;
}

void propose_exclusions(const database::Manifest& manifest, const audit::Findings& findings,
                        database::Corrections& proposals) {
  std::set<std::string> named;
  for (const database::Correction& one : proposals) named.insert(one.image);
  const auto propose = [&](ImageId image, const Text& reason) {
    if (named.insert(manifest.image(image).path).second)
      proposals.push_back(database::exclusion_of(image, manifest, reason));
  };
  for (const ImageId image : findings.blank) propose(image, bilingual("The image is blank.", "图像为空白。"));
  for (const std::vector<ImageId>& same : findings.exact_copies) {
    for (const ImageId copy : std::span(same).subspan(1))
      propose(copy, bilingual("An exact copy of {}.", "与 {} 完全相同。", manifest.image(same.front()).path));
  }
}

}  // namespace

std::size_t publish_audit(const database::Manifest& manifest, const audit::Findings& findings, Draft& draft) {
  // An image may have been replaced since the last audit.
  const auto edition = std::chrono::system_clock::now().time_since_epoch().count();
  Page page(manifest,
            {.title = bilingual("Audit of the database", "测试库核查"),
             .subtitle = verbatim(manifest.file),
             .stem = "audit"},
            std::to_string(edition));
  page.add_suspicions(findings.labels.suspicions, say::kHowToAccept(), kMostAuditedWithPictures);
  page.add_images(say::kExactCopies, say::kExactCopiesMeaning(), surplus_copies(findings));
  const auto reason = [&](ImageId image) { return quality::note_on(findings.refusals.at(image)).text; };
  page.add_images(say::kNoEye, say::kNoEyeMeaning(), findings.no_eye, reason);
  page.add_images(say::kRefused, say::kUnchecked(), findings.refused, reason);
  page.add_images(say::kPoor, say::kUnchecked(), findings.labels.poor_images);
  if (!findings.unreadable.empty()) {
    page.document.add(
        report::Heading{report::Level::part, say::kUnreadable(grouped(findings.unreadable.size()))});
    page.document.add(report::List{database::fault_lines(findings.unreadable, manifest)});
  }
  propose_exclusions(manifest, findings, page.proposals);
  page.write(kListOfAudit, draft);
  draft.write(kAuditFileName,
              audit_json(manifest, findings, [&](ImageId image) { return page.place_of(image); }));
  return page.proposals.size();
}

Text audit_summary(const database::Manifest& manifest, const audit::Findings& findings) {
  const std::vector<results::Suspicion>& suspicions = findings.labels.suspicions;
  std::vector<Text> lines{bilingual("Images: {}. Open suspicions: {}.", "共 {} 幅图像，待处理的疑点 {} 处。",
                                    grouped(manifest.images.size()), grouped(suspicions.size()))};
  std::map<results::LabelFault, std::size_t> by_cause;
  for (const results::Suspicion& suspicion : suspicions) ++by_cause[suspicion.cause];
  for (const auto& [cause, count] : by_cause)
    lines.push_back(bilingual("  {} ({})", "  {}（{}）", title_of(cause), grouped(count)));
  const auto add = [&](const Phrase& title, std::size_t count) {
    if (count > 0) lines.push_back(title(grouped(count)));
  };
  add({"Suspicions that were dismissed earlier ({})", "此前已排除的疑点（{}）"}, findings.dismissed.size());
  add(say::kExactCopies, surplus_copies(findings).size());
  for (const auto& [title, images] :
       {std::pair(say::kNoEye, &findings.no_eye), {say::kRefused, &findings.refused}}) {
    add(title, images->size());
    std::map<reference::Refusal, std::size_t> counts;
    for (const ImageId image : *images) ++counts[findings.refusals.at(image)];
    std::ranges::move(quality::refusal_lines(counts), std::back_inserter(lines));
  }
  add(say::kPoor, findings.labels.poor_images.size());
  add(say::kUnreadable, findings.unreadable.size());
  std::ranges::move(first_few(database::fault_lines(findings.unreadable, manifest)),
                    std::back_inserter(lines));
  return joined(lines, kNewLine);
}

}  // namespace iriseval::review
