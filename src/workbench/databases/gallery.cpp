#include "workbench/databases/gallery.hpp"

#include "commands/db_picture.hpp"
#include "database/manifest/wording.hpp"
#include "workbench/frame/form.hpp"
#include "workbench/frame/widgets.hpp"

namespace iriseval::workbench {
namespace {

constexpr int kSmallSide = 320, kLargeSide = 2600;

fs::path file_of(const OpenDatabase& open, ImageId image) {
  return open.state->listed.full_path(open.state->listed.image(image));
}

// A picture is the same in both languages.
Content in_place_of_picture(const Phrase& why, int width, int height) {
  return {
      "image/svg+xml",
      html(
          R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}"><rect width="100%" height="100%" fill="#e9edf1"/>)"
          R"(<g fill="#56616d" font-family="sans-serif" font-size="17" text-anchor="middle">)"
          R"(<text x="50%" y="50%" dy="-5">{}</text><text x="50%" y="50%" dy="19">{}</text></g></svg>)",
          width, height, why.zh, why.en)
          .in(Language::en)};
}

constexpr Phrase kCannotBeRead{"The image cannot be read", "无法读取该图像"};

Response whole_picture(const Visit& visit) {
  const fs::path file = visit.workspace.confined(visit.required("file"));
  try {
    return Content{"image/png",
                   commands::picture_of_image(file, visit.has("small") ? kSmallSide : kLargeSide)};
  } catch (const InputError&) {
    return in_place_of_picture(kCannotBeRead, 320, 240);
  }
}

Response iris_picture(const Visit& visit) {
  const fs::path file = visit.workspace.confined(visit.required("file"));
  const auto guide =
      visit.has("like") ? std::optional(visit.workspace.confined(visit.value("like"))) : std::nullopt;
  try {
    if (auto strip = commands::picture_of_iris(file, guide)) return Content{"image/png", std::move(*strip)};
  } catch (const InputError&) {
    return in_place_of_picture(kCannotBeRead, 1024, 112);
  }
  return in_place_of_picture(
      {"The reference algorithm finds no iris to unroll", "参考算法未找到可展开的虹膜"}, 1024, 112);
}

Html tool(std::string_view does, const Text& label, std::string_view key) {
  return html(
      R"(<button type="button" class="button" data-view="{}" data-key="{}">{} <kbd>{}</kbd></button>)", does,
      key, label, key);
}

}  // namespace

std::string small_picture(const fs::path& file) {
  return address("/picture", {{"file", file}, {"small", "1"}});
}

ImageId image_named(const OpenDatabase& open, const std::string& path) {
  if (const auto image = open.state->labels.find_image(path)) return *image;
  throw InputError(bilingual("The database has no image {}.", "测试库中没有图像 {}。", path));
}

Text label_of(const database::Manifest& manifest, ImageId image) {
  const database::Image& row = manifest.image(image);
  return bilingual("{}, {}", "{}　{}", manifest.subject_of(row).id, database::eye_name(row.eye));
}

Html label_with_state(const OpenDatabase& open, ImageId image) {
  const Text now = label_of(open.state->relabelled, image), was = label_of(open.state->listed, image);
  return html("<b>{}</b> {}", now,
              open.state->labels.is_excluded(image) ? badge(Tone::bad, bilingual("excluded", "已剔除"))
              : now != was                          ? badge(Tone::busy, bilingual("was {}", "原为 {}", was))
                                                    : Html());
}

Html image_card(const OpenDatabase& open, ImageId image, const Html& more) {
  const database::Manifest& listed = open.state->listed;
  const std::string& path = listed.image(image).path;
  return html(
      R"(<li{}><a href="{}"><img src="{}" alt="{}" loading="lazy"></a>{}<small class="path" title="{}"><bdi>{}</bdi></small>{}</li>)",
      open.state->labels.is_excluded(image) ? html(R"( class="excluded")") : Html(),
      open.to("/database/image", {{"path", path}}), small_picture(file_of(open, image)),
      label_of(listed, image), label_with_state(open, image), path, path, more);
}

Html gallery(const Html& cards) {
  if (cards.empty())
    return html(R"(<p class="muted">{}</p>)", bilingual("There is no such image.", "没有符合条件的图像。"));
  return html(R"(<ul class="gallery">{}</ul>)", cards);
}

Html viewer(const OpenDatabase& open, std::span<const Viewed> images, const std::string& suspicion) {
  Html figures, strips;
  for (const auto& [image, doubted] : images) {
    const std::string& path = open.state->listed.image(image).path;
    const Text label = label_of(open.state->relabelled, image);
    const char* mark = doubted ? "doubted" : "";
    figures += html(
        R"(<figure class="{}"><figcaption>{} {}<a class="path" href="{}" title="{}"><bdi>{}</bdi></a></figcaption>)"
        R"(<div class="pane" tabindex="0"><img src="{}" alt="{}" draggable="false"></div></figure>)",
        mark, doubted ? badge(Tone::doubtful, bilingual("in doubt", "存疑")) : Html(),
        label_with_state(open, image), open.to("/database/image", {{"path", path}, {"answers", suspicion}}),
        path, path, address("/picture", {{"file", file_of(open, image)}}), label);
    Parameters which{{"file", file_of(open, image)}};
    if (!strips.empty()) which.emplace_back("like", file_of(open, images.front().image));
    strips += html(R"(<figure class="{}"><img src="{}" alt="{}"><figcaption>{}</figcaption></figure>)", mark,
                   address("/picture/iris", which),
                   bilingual("The unrolled iris of {}", "{}的虹膜展开图", label), label);
  }
  const bool two = images.size() > 1;
  return html(
      R"(<div class="viewer"><div class="panes">{}</div><div class="strips">{}</div><div class="row">{}{}{}{}<small>{}</small></div></div>)",
      figures, strips, tool("in", bilingual("Zoom in", "放大"), "+"),
      tool("out", bilingual("Zoom out", "缩小"), "-"), tool("whole", bilingual("Whole", "全图"), "0"),
      two ? tool("flip", bilingual("Flip", "交换"), "f") : Html(),
      two ? bilingual("The irises are unrolled and aligned; blue is covered or unclear.",
                      "虹膜已展开并对齐，蓝色为被遮挡或不清晰的部分。")
          : bilingual("The iris is unrolled; blue is covered or unclear.",
                      "虹膜已展开，蓝色为被遮挡或不清晰的部分。"));
}

Pager::Pager(const Visit& visit, std::string path, std::size_t count, std::size_t a_page, std::size_t wanted)
    : visit_(visit), path_(std::move(path)), count_(count), a_page_(a_page) {
  const std::size_t page = visit.whole_number("page", 1).value_or(wanted / a_page + 1) - 1;
  first_ = std::min(page, count == 0 ? 0 : (count - 1) / a_page) * a_page;
  end_ = std::min(count, first_ + a_page);
}

Html Pager::links() const {
  if (count_ <= a_page_) return {};
  const auto to = [&](bool is_there, std::size_t item, const Text& label) {
    Parameters all(visit_.request.query.begin(), visit_.request.query.end());
    std::erase_if(all, [](const auto& one) { return one.first == "page"; });
    all.emplace_back("page", std::to_string(item / a_page_ + 1));
    return is_there ? button({label, address(path_, all)}) : Html();
  };
  return html(R"(<nav class="row pager">{}{}<span class="muted">{}</span>{}{}</nav>)",
              to(first_ > 0, 0, bilingual("First", "首页")),
              to(first_ > 0, first_ - 1, bilingual("Previous", "上一页")),
              bilingual("{} to {} of {}", "第 {}～{} 项，共 {} 项", grouped(first_ + 1), grouped(end_),
                        grouped(count_)),
              to(end_ < count_, end_, bilingual("Next", "下一页")),
              to(end_ < count_, count_ - 1, bilingual("Last", "末页")));
}

Html search_form(const OpenDatabase& open, std::string_view path, const Html& fields) {
  return html(R"(<form class="search" role="search" action="{}">{}{}{}{}</form>)", path,
              hidden(open.is_run ? "run" : "database", open.name),
              open.is_pool ? hidden("list", "pool") : Html(), fields,
              submit(bilingual("Search", "查找"), Look::plain));
}

Routes picture_routes() { return {{"/picture", {whole_picture}}, {"/picture/iris", {iris_picture}}}; }

}  // namespace iriseval::workbench
