#include "documents/printer/canvas.hpp"

#include <fontconfig/fontconfig.h>

#include <cstring>
#include <numbers>

#include "documents/printer/printer.hpp"

namespace iriseval::paper {
namespace {

constexpr const char* kSong = "Noto Serif CJK SC,Source Han Serif SC,SimSun,serif";
constexpr const char* kHei = "Noto Sans CJK SC,Source Han Sans SC,SimHei,sans-serif";

void set_colour(cairo_t* cairo, std::uint32_t rgb, double opacity = 1) {
  cairo_set_source_rgba(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, opacity);
}

Surface surface_of(const Picture& picture, const std::string& file) {
  if (is_png(file)) {
    std::string_view rest = file;
    const auto read = [](void* source, unsigned char* bytes, unsigned count) {
      auto& left = *static_cast<std::string_view*>(source);
      if (left.size() < count) return CAIRO_STATUS_READ_ERROR;
      std::memcpy(bytes, left.data(), count);
      left.remove_prefix(count);
      return CAIRO_STATUS_SUCCESS;
    };
    return {cairo_image_surface_create_from_png_stream(read, &rest), cairo_surface_destroy};
  }
  // A PDF takes a JPEG as it is, in place of this surface's pixels.
  Surface blank(cairo_image_surface_create(CAIRO_FORMAT_RGB24, picture.columns, picture.rows),
                cairo_surface_destroy);
  cairo_surface_set_mime_data(blank.get(), CAIRO_MIME_TYPE_JPEG,
                              reinterpret_cast<const unsigned char*>(file.data()), file.size(), nullptr,
                              nullptr);
  return blank;
}

void use_fonts(const char* settings) {
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcConfigCreate(), FcConfigDestroy);
  FcConfigParseAndLoad(config.get(), reinterpret_cast<const FcChar8*>(settings), FcTrue);
  FcConfigSetCurrent(config.get());
}

bool has_chinese_font() {
  const Surface surface(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1), cairo_surface_destroy);
  return pango_layout_get_unknown_glyphs_count(Canvas(surface.get()).set("检测报告", 10, false).get()) == 0;
}

std::string png_of(const report::Drawing& drawing) {
  constexpr double kScale = 2;
  const Surface surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(kScale * drawing.width),
                                 static_cast<int>(kScale * drawing.height)),
      cairo_surface_destroy);
  const Canvas canvas(surface.get());
  set_colour(canvas.cairo(), 0xFFFFFF);
  cairo_paint(canvas.cairo());
  cairo_scale(canvas.cairo(), kScale, kScale);
  canvas.draw(drawing);
  std::string png;
  return cairo_surface_write_to_png_stream(surface.get(), append_to, &png) == CAIRO_STATUS_SUCCESS ? png : "";
}

}  // namespace

cairo_status_t append_to(void* text, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

// Each thread has a default font map of its own.
Canvas::Canvas(cairo_surface_t* surface)
    : cairo_(cairo_create(surface), cairo_destroy),
      context_(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref) {
  const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
      cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context_.get(), options.get());
  pango_context_set_round_glyph_positions(context_.get(), FALSE);
  pango_context_set_language(context_.get(), pango_language_from_string("zh-cn"));
}

TextLayout Canvas::set(const std::string& text, double size, bool strong, double width) const {
  TextLayout layout(pango_layout_new(context_.get()), g_object_unref);
  PangoAttrList* look = pango_attr_list_new();
  for (PangoAttribute* attribute :
       {pango_attr_family_new(strong ? kHei : kSong),
        pango_attr_weight_new(strong ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL),
        pango_attr_size_new_absolute(pango_units_from_double(size)),
        // A digest that is broken gets no hyphen, and one that is copied has no ligature.
        pango_attr_insert_hyphens_new(FALSE), pango_attr_font_features_new("liga=0")}) {
    pango_attr_list_insert(look, attribute);
  }
  pango_layout_set_attributes(layout.get(), look);
  pango_attr_list_unref(look);
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  if (width > 0) pango_layout_set_width(layout.get(), pango_units_from_double(width));
  pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout;
}

void Canvas::show(PangoLayoutLine* line, double x, double y, Align align) const {
  PangoRectangle box;
  pango_layout_line_get_extents(line, nullptr, &box);
  cairo_move_to(cairo(), x - pango_units_to_double(box.width) * static_cast<int>(align) / 2, y);
  pango_cairo_show_layout_line(cairo(), line);
  cairo_new_path(cairo());
}

void Canvas::show(const std::string& text, double size, bool strong, double x, double y, Align align) const {
  show(pango_layout_get_line_readonly(set(text, size, strong).get(), 0), x, y, align);
}

void Canvas::draw(const report::Drawing& drawing) const {
  cairo_t* pen = cairo();
  cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
  for (const report::Shape& shape : drawing.shapes) {
    for (const std::vector<report::Point>& path : shape.paths) {
      cairo_new_sub_path(pen);
      for (const auto& [x, y] : path) cairo_line_to(pen, x, y);
      if (shape.fill) cairo_close_path(pen);
    }
    if (shape.fill) {
      set_colour(pen, *shape.fill, shape.opacity);
      cairo_fill_preserve(pen);
    }
    if (shape.stroke) {
      set_colour(pen, *shape.stroke);
      cairo_set_line_width(pen, shape.width);
      cairo_set_dash(pen, shape.dashes.data(), static_cast<int>(shape.dashes.size()), 0);
      cairo_stroke_preserve(pen);
    }
    cairo_new_path(pen);
  }
  for (const report::Label& label : drawing.labels) {
    cairo_save(pen);
    set_colour(pen, label.colour);
    cairo_translate(pen, label.at.x, label.at.y);
    if (label.upwards) cairo_rotate(pen, -std::numbers::pi / 2);
    show(label.text, label.size, label.strong, 0, 0, static_cast<Align>(label.anchor));
    cairo_restore(pen);
  }
}

void Canvas::draw(const Picture& picture, double x, double y) const {
  cairo_save(cairo());
  cairo_translate(cairo(), x, y);
  if (const auto* drawing = std::get_if<report::Drawing>(&picture.content)) {
    cairo_scale(cairo(), picture.width / drawing->width, picture.height / drawing->height);
    draw(*drawing);
  } else {
    cairo_scale(cairo(), picture.width / picture.columns, picture.height / picture.rows);
    cairo_set_source_surface(cairo(), surface_of(picture, std::get<std::string>(picture.content)).get(), 0,
                             0);
    cairo_paint(cairo());
  }
  cairo_restore(cairo());
}

}  // namespace iriseval::paper

const iriseval::paper::Printer iriseval_printer{iriseval::paper::use_fonts, iriseval::paper::has_chinese_font,
                                                iriseval::paper::pdf_of, iriseval::paper::png_of};
