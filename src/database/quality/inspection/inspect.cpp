#include "database/quality/inspection/inspect.hpp"

#include <numeric>

#include "database/quality/inspection/picture.hpp"
#include "database/quality/refusals.hpp"
#include "images/decode.hpp"
#include "reference/encoding.hpp"

namespace iriseval::inspection {

Inspection inspect(const fs::path& image, const fs::path& picture) {
  const images::GreyImage grey = images::decode_file(image);
  const reference::ImageView view{grey.pixels.data(), grey.width, grey.height};
  const reference::OrRefusal<reference::Outline> outline = reference::outline_iris(view);
  if (!outline) {
    return {false, bilingual("{}: the reference algorithm finds no open eye: {}; no picture written\n",
                             "{}：参考算法未找到睁开的眼睛：{}；未生成图片\n", image.string(),
                             quality::note_on(outline.refusal()).text)};
  }

  const reference::UnrolledIris unrolled = reference::unroll(*outline);
  write_new_file(picture, images::encode_png(draw_picture(view, *outline, unrolled)));

  const auto described = [&](const reference::Boundary& boundary) {
    const reference::Circle circle = outline->close_up.to_image(boundary.circle);
    return bilingual("centre ({:.1f}, {:.1f}), radius {:.1f} pixels",
                     "圆心 ({:.1f}, {:.1f})，半径 {:.1f} 像素", circle.x, circle.y, circle.radius);
  };
  const std::vector<float>& visible = unrolled.visible.values;
  const double percent = 100 * std::accumulate(visible.begin(), visible.end(), 0.0) / visible.size();
  const auto code = reference::encode(unrolled);
  return {code.has_value(),
          bilingual("Pupil    {}\nIris     {}\nIn use   {:.0f}% of the unrolled iris: {}\nPicture  {}\n",
                    "瞳孔  {}\n虹膜  {}\n可用  展开虹膜的 {:.0f}%：{}\n图片  {}\n", described(outline->pupil),
                    described(outline->iris), percent,
                    code ? bilingual("enough for a feature", "足以提取特征")
                         : bilingual("no feature, because {}", "无法提取特征，因为{}",
                                     quality::note_on(code.refusal()).text),
                    picture.string())};
}

}  // namespace iriseval::inspection
