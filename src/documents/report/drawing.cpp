#include <array>
#include <cmath>
#include <numbers>

#include "documents/report/document.hpp"
#include "documents/report/plot.hpp"
#include "documents/report/wording.hpp"

namespace iriseval::report {
namespace {

using Path = std::vector<Point>;

constexpr double kDrawingWidth = 680;
constexpr double kLegendLine = 19;

// Okabe and Ito's colours, which readers with any colour vision tell apart.
std::uint32_t colour_of(int series) {
  constexpr std::array kColours{0x0072B2, 0xD55E00, 0x009E73, 0x000000, 0xCC79A7, 0xE69F00};
  return kColours[series % kColours.size()];
}

std::vector<double> dashes_of(int series) {
  const std::array<std::vector<double>, 7> dashes{
      {{}, {7, 3}, {1.5, 3}, {9, 3, 2, 3}, {14, 4}, {5, 2, 2, 2, 2, 2}, {3, 6}}};
  return dashes[series % dashes.size()];
}

Shape shape_of(const Area& area, const Path& outline, const char* role) {
  if (area.series == Area::kFewErrors) return {role, {outline}, 0xEEEEEE};
  return {.role = role, .paths = {outline}, .fill = colour_of(area.series), .opacity = 0.25};
}

Shape shape_of(const Line& line, const Path& points, const char* role) {
  if (line.series == Line::kGuide) return {role, {points}, {}, 0x555555, 0.8, {3, 3}};
  return {role, {points}, {}, colour_of(line.series), 1.8, dashes_of(line.series)};
}

Shape shape_of(const Marks& marks, const Path& centres, const char* role) {
  struct Polygon {
    int corners;
    double radius, first_corner;
    std::uint32_t fill;
  };
  constexpr std::array<Polygon, 3> kSymbols{
      {{20, 3.4, 0, 0xFFFFFF}, {4, 5.6, 0.5, 0x000000}, {4, 5.5, 0, 0xE69F00}}};
  const auto [corners, radius, first_corner, fill] = kSymbols[static_cast<std::size_t>(marks.symbol)];
  Shape shape{role, {}, fill, 0x000000, 1.1};
  for (const auto& [x, y] : centres) {
    Path& outline = shape.paths.emplace_back();
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 2 * std::numbers::pi * (corner + first_corner) / corners;
      outline.push_back({x + radius * std::cos(angle), y + radius * std::sin(angle)});
    }
  }
  return shape;
}

// Near enough without a font: a Chinese character is three bytes, and as wide as two letters.
double width_of(const std::string& text) {
  double width = 0;
  for (const unsigned char byte : text) width += byte < 0x80 ? 6.6 : 4.0;
  return width;
}

class Drawer {
 public:
  Drawer(const Plot& plot, Language language) : plot_(plot), language_(language) {
    for (const Area& area : plot.areas) shapes.push_back(shape_of(area, area.outline, "area"));
    draw_axes();
    for (const Line& line : plot.lines) {
      shapes.push_back(shape_of(line, line.points, line.series == Line::kGuide ? "guide" : "curve"));
    }
    for (const Marks& marks : plot.marks) shapes.push_back(shape_of(marks, marks.points, "mark"));
    draw_legend();
  }

  std::vector<Shape> shapes;
  std::vector<Label> labels;
  double bottom() const { return next_key_.y + 14; }

 private:
  void draw_axes() {
    std::vector<Path> grid;
    std::vector<Path> frame{
        {plot_.place(0, 0), plot_.place(1, 0), plot_.place(1, 1), plot_.place(0, 1), plot_.place(0, 0)}};
    for (const auto& [position, label] : plot_.across.ticks()) {
      const Point foot = plot_.place(position, 0);
      frame.push_back({foot, {foot.x, foot.y + (label.empty() ? 2.5 : 5)}});
      if (label.empty()) continue;
      grid.push_back({foot, plot_.place(position, 1)});
      // The label of zero steps aside for the long one next to it.
      const bool zero = plot_.across.has_break() && position == plot_.across.zero_position();
      labels.push_back({{foot.x, foot.y + 18}, label, zero ? Anchor::end : Anchor::middle});
    }
    for (const auto& [position, label] : plot_.up.ticks()) {
      const Point foot = plot_.place(0, position);
      frame.push_back({foot, {foot.x - (label.empty() ? 2.5 : 5), foot.y}});
      if (label.empty()) continue;
      grid.push_back({foot, plot_.place(1, position)});
      labels.push_back({{foot.x - 8, foot.y + 4}, label, Anchor::end});
    }
    if (plot_.across.has_break()) {
      const auto [x, y] = plot_.place(plot_.across.break_position(), 0);
      frame.insert(frame.end(), {{{x - 4, y + 4}, {x, y - 4}}, {{x, y + 4}, {x + 4, y - 4}}});
    }
    if (plot_.up.has_break()) {
      const auto [x, y] = plot_.place(0, plot_.up.break_position());
      frame.insert(frame.end(), {{{x - 4, y}, {x + 4, y - 3}}, {{x - 4, y + 3}, {x + 4, y}}});
    }
    shapes.push_back({"grid", grid, {}, 0xCFCFCF, 0.5});
    shapes.push_back({"frame", frame, {}, 0x333333, 0.8});
    const Point middle = plot_.place(0.5, 0.5);
    labels.push_back(
        {{middle.x, Plot::kTop + plot_.height + 38}, plot_.across.title().in(language_), Anchor::middle, 13});
    labels.push_back({{18, middle.y}, plot_.up.title().in(language_), Anchor::middle, 13, /*upwards=*/true});
  }

  // Under the plot, where it cannot hide a curve.
  void draw_legend() {
    for (const Line& line : plot_.lines) add_key(line, {{0, 0}, {26, 0}});
    for (const Marks& marks : plot_.marks) add_key(marks, {{18, 0}});
    for (const Area& area : plot_.areas) add_key(area, {{6, -5}, {26, -5}, {26, 5}, {6, 5}});
  }

  template <typename Item>
  void add_key(const Item& item, std::vector<Point> sample) {
    const std::string label = on_one_line(item.label.in(language_));
    if (label.empty()) return;
    const double width = 32 + width_of(label);
    if (next_key_.x > Plot::kLeft && next_key_.x + width > kDrawingWidth) {
      next_key_ = {Plot::kLeft, next_key_.y + kLegendLine};
    }
    for (Point& point : sample) point = {next_key_.x + point.x, next_key_.y + point.y};
    shapes.push_back(shape_of(item, sample, "key"));
    labels.push_back({{next_key_.x + 32, next_key_.y + 4}, label, Anchor::start});
    next_key_.x += width + 12;
  }

  const Plot& plot_;
  const Language language_;
  Point next_key_{Plot::kLeft, Plot::kTop + plot_.height + 60};
};

}  // namespace

Drawing draw(const Plot& plot, Language language, bool synthetic) {
  Drawer drawer(plot, language);
  if (synthetic) {
    drawer.labels.push_back({.at = {plot.place(0.5, 0).x, 17},
                             .text = say::kSynthetic().in(language),
                             .size = 13,
                             .strong = true,
                             .colour = 0xA33A00});
  }
  return {kDrawingWidth, drawer.bottom(), std::move(drawer.shapes), std::move(drawer.labels)};
}

}  // namespace iriseval::report
