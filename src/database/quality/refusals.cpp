#include "database/quality/refusals.hpp"

#include <array>

#include "reference/refusal.hpp"

namespace iriseval::quality {
namespace {

using reference::Refusal;

constexpr int kFirstCode = static_cast<int>(Refusal::no_picture);

// In the order of Refusal.
constexpr auto kReasons = std::to_array<Phrase>(
    {{"no_picture", "the image is blank or too small", "图像为空白或尺寸过小"},
     {"no_eye", "nothing in the image looks like a pupil within an iris", "图像中没有形似瞳孔和虹膜的区域"},
     {"no_circles", "what looked like an eye has no round pupil and iris",
      "疑似眼部的区域中没有圆形的瞳孔和虹膜"},
     {"impossible_circles", "the pupil lies outside the iris, or most of the iris outside the image",
      "瞳孔不在虹膜之内，或虹膜大部分在图像之外"},
     {"no_pupil", "the pupil has no clear edge, as when the eye is shut or a glare covers it",
      "瞳孔边缘不清晰，可能是闭眼或被反光遮挡"},
     {"no_limbus", "the iris has no clear outer edge, as when the image is overexposed",
      "虹膜外边缘不清晰，可能是曝光过度"},
     {"blotchy", "what lies around the pupil is too blotchy for an iris", "瞳孔周围明暗斑驳，不像虹膜"},
     {"too_small", "the iris or the pupil is too small to be told from other spots",
      "虹膜或瞳孔过小，无法与其他斑点区分"},
     {"covered", "lids, lashes or glare cover nearly all of the iris", "虹膜几乎全部被眼睑、睫毛或反光遮挡"},
     {"no_texture", "the iris shows no texture", "虹膜没有纹理"}});
static_assert(kFirstCode + kReasons.size() - 1 == static_cast<int>(Refusal::no_texture));

}  // namespace

Note note_on(Refusal refusal) { return kReasons.at(static_cast<int>(refusal) - kFirstCode).note(); }

std::optional<Refusal> refusal_of_code(std::int32_t code) {
  if (code < kFirstCode || code >= kFirstCode + std::ssize(kReasons)) return std::nullopt;
  return static_cast<Refusal>(code);
}

std::vector<Text> refusal_lines(const std::map<Refusal, std::size_t>& counts) {
  std::vector<Text> lines;
  lines.reserve(counts.size());
  for (const auto& [refusal, count] : counts)
    lines.push_back(bilingual("  {} ({})", "  {}（{}）", note_on(refusal).text, grouped(count)));
  return lines;
}

}  // namespace iriseval::quality
