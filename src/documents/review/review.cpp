#include "documents/review/review.hpp"

#include "documents/report/document.hpp"

#include "documents/report/wording.hpp"
#include "documents/review/page.hpp"
#include "documents/review/proposed_list.hpp"
#include "hosting/station/outcome.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::review {

namespace say {
constexpr Phrase kTitle{"Review of images and labels", "图像与标注复核"};
constexpr Phrase kSubtitle{"To look at before the report is signed", "供签发报告前核对"};
constexpr Phrase kHowToDecide{
    "The scores only suggest these; the pictures decide. review/proposed.csv lists the corrections: delete "
    "the rows that are "
    "wrong, and accept the rest with `iriseval db correct DIR --list DIR --by NAME`. Then run `iriseval "
    "report DIR`. "
    "To dismiss all that remain, add `--dismiss --why REASON` to the first command.",
    "下列情况仅由比对分数推测，请以图像为准。建议的更正列于 review/proposed.csv：删去不正确的行，用 "
    "`iriseval db correct 检测文件夹 --list 检测文件夹 --by 姓名` "
    "采纳其余各行，再执行 `iriseval report 检测文件夹`。如需一并排除余下的疑点，在前一条命令后加上 "
    "`--dismiss --why 理由`。"};
constexpr Phrase kPoorImages{"Images that match nothing ({})", "与任何图像都不匹配的图像（{}）"};
constexpr Phrase kPoorMeaning{
    "Many other images barely match their own eye, so these are most likely poor and rightly labelled. "
    "Scores cannot tell one from an image of an eye that the database lacks.",
    "另有许多图像与其所属眼睛仅勉强匹配，故下列图像多半是质量较差而标注无误。仅凭比对分数，无法将其与测试库之"
    "外的眼睛的图像区分开。"};
constexpr Phrase kStrongest{"Strongest impostor scores", "最相似的冒充者比对"};
constexpr Phrase kWeakest{"Weakest genuine scores", "最不相似的真实人比对"};
constexpr Phrase kFailedImages{"Images that failed to enrol ({})", "注册失败的图像（{}）"};
constexpr Phrase kNoneFailed{"Every image was extracted.", "全部图像均提取成功。"};
constexpr Phrase kMoreFailed{"These are the first {}. review/failed.csv lists all.",
                             "以上为前 {} 幅，全部图像见 review/failed.csv。"};
}  // namespace say

namespace {

// These bound the time and disk that the page takes, whatever the library did.
constexpr std::size_t kMostFailedPictures = 60;
constexpr std::size_t kMostSuspicionsWithPictures = 15;  // of each cause
constexpr std::size_t kExtremePairs = 6;

void add_extremes(Page& page, const Text& title, std::span<const results::ScoredPair> pairs) {
  if (pairs.empty()) return;
  page.document.add(report::Heading{report::Level::part, title});
  page.add_pairs(pairs, kExtremePairs);
}

void add_failed(Page& page, std::span<const FailedImage> failed) {
  page.document.add(report::Heading{report::Level::part, say::kFailedImages(grouped(failed.size()))});
  if (failed.empty()) return page.document.add(report::Paragraph{say::kNoneFailed()});
  report::Gallery gallery;
  for (const FailedImage& one : first(failed, kMostFailedPictures))
    gallery.cards.push_back({{page.picture(one.image)}, one.in_words()});
  page.document.add(std::move(gallery));
  if (failed.size() > kMostFailedPictures)
    page.document.add(report::Paragraph{say::kMoreFailed(kMostFailedPictures)});
}

std::string failed_table(const database::Manifest& manifest, std::span<const FailedImage> failed) {
  std::string table = fmt::format("{}path,subject,eye,step,cause{}\n", tables::kUtf8ByteOrderMark,
                                  manifest.synthetic ? ",synthetic" : "");
  for (const auto& [id, step, cause, code] : failed) {
    const database::Image& image = manifest.image(id);
    table += fmt::format("{},{},{},{},{}{}\n", tables::csv_cell(image.path),
                         tables::csv_cell(manifest.subject_of(image).id),
                         image.eye == database::Eye::left ? 'L' : 'R', tables::csv_cell(step),
                         tables::csv_cell(cause.en), manifest.synthetic ? ",1" : "");
  }
  return table;
}

}  // namespace

Text FailedImage::in_words() const {
  return report::say::kLabelled(hosting::step_in_words(step),
                                code == 0 ? cause : report::say::kInBrackets(cause, code));
}

void publish(const database::Manifest& manifest, std::span<const FailedImage> failed,
             const results::LabelReview& labels, Draft& draft, const MoreSections& more) {
  Page page(manifest, {.title = say::kTitle(), .subtitle = say::kSubtitle(), .stem = "review"});
  page.add_suspicions(labels.suspicions, say::kHowToDecide(), kMostSuspicionsWithPictures);
  page.add_images(say::kPoorImages, say::kPoorMeaning(), labels.poor_images);
  add_failed(page, failed);
  add_extremes(page, say::kStrongest(), labels.strongest_impostors);
  add_extremes(page, say::kWeakest(), labels.weakest_genuine);
  if (more) more(page.document, page.pictures);

  page.write(kListOfRun, draft);
  draft.write("review/failed.csv", failed_table(manifest, failed));
}

}  // namespace iriseval::review
