#include "documents/review/page.hpp"

#include <fmt/ranges.h>

#include "database/corrections/proposals.hpp"
#include "documents/report/numbers.hpp"
#include "documents/review/proposed_list.hpp"

namespace iriseval::review {

namespace say {
constexpr Phrase kInternal{"For the lab only.", "仅限实验室内部使用。"};
constexpr Phrase kInternalMeaning{
    "This page shows people's eyes, ids and file names. Do not send it, or the folder review/, to the "
    "vendor.",
    "本页含采集对象的虹膜图像、编号和文件名，请勿将本页或 review/ 文件夹交给被测试方。"};
constexpr Phrase kSuspicions{"Suspected label errors ({})", "疑似标注错误（{}）"};
constexpr Phrase kNoSuspicions{"The scores point to no label error.", "比对分数未显示标注错误。"};
constexpr std::array kCauses{Phrase{"One person under two ids", "同一人使用了两个编号"},
                             Phrase{"Left and right swapped", "左右眼标反"},
                             Phrase{"Stray images", "图像归属有误"},
                             Phrase{"Copies that were saved again or cropped", "另存或裁剪所得的副本"},
                             Phrase{"Frames with two eyes", "含两只眼睛的图像"}};
constexpr Phrase kInDoubt{"Images ({}): {}", "图像（{} 幅）：{}"};
constexpr Phrase kScore{"Score {}", "比对分数 {}"};
constexpr Phrase kLeftEye{"{}, left eye", "{}　左眼"};
constexpr Phrase kRightEye{"{}, right eye", "{}　右眼"};
}  // namespace say

namespace {

// These bound the time and disk that a page takes.
constexpr std::size_t kMostPicturesOfAKind = 20;
constexpr std::size_t kPairsASuspicion = 2;
constexpr std::size_t kMostPaths = 50;  // of each suspicion

}  // namespace

Text title_of(results::LabelFault cause) { return say::kCauses[index_of(cause)](); }

Page::Page(const database::Manifest& manifest, report::Document start, std::string edition)
    : document(std::move(start)), manifest_(manifest), edition_(std::move(edition)) {
  document.running_head = say::kInternal();
  document.synthetic = manifest.synthetic;
  document.add(report::Banner{report::Style::bad, say::kInternal(), say::kInternalMeaning()});
}

void Page::add_suspicions(std::span<const results::Suspicion> suspicions, const Text& how_to_decide,
                          std::size_t most_with_pictures) {
  document.add(report::Heading{report::Level::part, say::kSuspicions(suspicions.size())});
  document.add(report::Paragraph{suspicions.empty() ? say::kNoSuspicions() : how_to_decide});
  for (std::size_t cause = 0; cause < say::kCauses.size(); ++cause) {
    std::size_t shown = 0;
    for (const results::Suspicion& suspicion : suspicions) {
      if (index_of(suspicion.cause) != cause) continue;
      if (++shown == 1) document.add(report::Heading{report::Level::section, title_of(suspicion.cause)});
      add_suspicion(suspicion, shown <= most_with_pictures);
    }
  }
}

void Page::add_suspicion(const results::Suspicion& suspicion, bool with_pictures) {
  document.add(report::Paragraph{bilingual("{}: {}", "{}：{}", suspicion.id, suspicion.explanation)});
  if (with_pictures && suspicion.evidence.empty()) {
    report::Gallery gallery;
    for (const ImageId image : first<ImageId>(suspicion.images, kMostPicturesOfAKind))
      gallery.cards.push_back({{picture(image)}});
    document.add(std::move(gallery));
  } else if (with_pictures) {
    add_pairs(suspicion.evidence, kPairsASuspicion);
  }
  std::vector<Text> changes;
  for (database::Correction& one : database::proposals_for(suspicion, manifest_)) {
    changes.push_back(one.what());
    proposals.push_back(std::move(one));
  }
  document.add(report::List{first_few(changes, kMostPaths)});
  if (suspicion.cause == results::LabelFault::one_person_two_ids)
    document.add(report::SmallPrint{paths_of(suspicion.images, kMostPaths)});
}

void Page::add_images(const Phrase& title, const Text& meaning, std::span<const ImageId> images,
                      const std::function<Text(ImageId)>& caption) {
  if (images.empty()) return;
  document.add(report::Heading{report::Level::part, title(grouped(images.size()))});
  document.add(report::Paragraph{meaning});
  report::Gallery gallery;
  for (const ImageId image : first(images, kMostPicturesOfAKind))
    gallery.cards.push_back({{picture(image)}, caption ? caption(image) : Text{}});
  document.add(std::move(gallery));
  document.add(report::SmallPrint{paths_of(images, images.size())});
}

void Page::add_pairs(std::span<const results::ScoredPair> pairs, std::size_t most) {
  report::Gallery gallery;
  for (const results::ScoredPair& pair : first(pairs, most))
    gallery.cards.push_back(
        {{picture(pair.first), picture(pair.second)}, say::kScore(report::score_text(pair.score))});
  document.add(std::move(gallery));
}

Text Page::paths_of(std::span<const ImageId> images, std::size_t most) const {
  std::vector<std::string_view> paths;
  for (const ImageId image : first(images, most)) paths.emplace_back(manifest_.image(image).path);
  if (images.size() > most) paths.emplace_back("…");
  return say::kInDoubt(images.size(), fmt::format("{}", fmt::join(paths, ", ")));
}

report::Picture Page::picture(ImageId id) {
  const database::Image& image = manifest_.image(id);
  const auto& eye = image.eye == database::Eye::left ? say::kLeftEye : say::kRightEye;
  return {places_[id] = pictures.want(image.path + edition_, manifest_.full_path(image)),
          eye(manifest_.subject_of(image).id), verbatim(image.path)};
}

std::string Page::place_of(ImageId image) const { return places_.contains(image) ? places_.at(image) : ""; }

void Page::write(const fs::path& list, Draft& draft) const {
  pictures.write(draft);
  draft_proposed_list(list, proposals, draft);
  for (const Language language : report::kAllLanguages)
    draft.write(report::file_name(document.stem, language, "html"), to_html(document, language));
}

}  // namespace iriseval::review
