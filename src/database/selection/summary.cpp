#include "database/manifest/wording.hpp"
#include "database/selection/selection.hpp"

namespace iriseval::selection {

Text summary(const Selection& selection, const database::Manifest& pool) {
  using database::image_count;
  using database::people_count;
  std::vector<Text> lines;
  lines.push_back(bilingual("The pool has {} and {}.", "候选库共 {}、{}。",
                            people_count(pool.subjects.size()), image_count(pool.images.size())));
  for (const Text& part : selection.set_aside)
    lines.push_back(bilingual("  Set aside: {}", "  不予选用：{}", part));
  if (selection.manifest) {
    lines.push_back(bilingual("Selected {} and {}.", "已选出 {}、{}。",
                              people_count(selection.manifest->subjects.size()),
                              image_count(selection.manifest->images.size())));
    if (!selection.proven) {
      lines.push_back(bilingual("The search was cut off before it could prove that no selection is larger.",
                                "搜索已达步数上限，未能证明无法选出更大的测试库。"));
    }
    return joined(lines, kNewLine) + kNewLine();
  }

  lines.push_back(selection.proven
                      ? bilingual("No selection meets clause 5:", "无法选出符合第 5 章的测试库：")
                      : bilingual("The search was cut off without finding a selection that meets clause 5:",
                                  "搜索已达步数上限，未能选出符合第 5 章的测试库："));
  for (const Note& block : selection.blocks) {
    // Quotas that collide share one sentence.
    if (Text line = verbatim("  ") + block.text; line != lines.back()) lines.push_back(std::move(line));
  }
  if (selection.recruit_count > 0) {
    lines.push_back(
        bilingual("Recruit {}, and capture 5 images of each eye, without eyewear, with each maker's device. "
                  "This mix will do:",
                  "需补充采集 {}，并用每家厂商的设备为每只眼各采集 5 幅不戴眼镜的图像。人员构成可如下：",
                  people_count(selection.recruit_count)));
    for (const Text& kind : selection.recruits) lines.push_back(bilingual("  {}", "  {}", kind));
    if (!selection.set_aside.empty()) {
      lines.push_back(bilingual("Fewer may do if what was set aside is filled in or captured again.",
                                "补填或补采不予选用的部分后，所需人数可能减少。"));
    }
  }
  if (selection.most_subjects > 0) {
    lines.push_back(
        bilingual("The largest selection that meets the other rules has {0}; `--subjects {1}` writes it.",
                  "在符合其他要求的前提下最多可选出 {0}；可用 `--subjects {1}` 生成。",
                  people_count(selection.most_subjects), selection.most_subjects));
  }
  return joined(lines, kNewLine) + kNewLine();
}

}  // namespace iriseval::selection
