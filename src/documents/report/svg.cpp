#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "base/mapped.hpp"
#include "documents/report/plot.hpp"
#include "documents/report/templates.hpp"

namespace iriseval::report {
namespace {

std::string coordinate(double value) { return fmt::format(FMT_COMPILE("{}"), std::round(value * 10) / 10); }

std::string paint(std::optional<std::uint32_t> colour) {
  return colour ? fmt::format("#{:06x}", *colour) : "none";
}

View view_of_shape(const Shape& shape) {
  std::string data;
  for (const std::vector<Point>& path : shape.paths) {
    for (const Point& point : path) {
      data += fmt::format(FMT_COMPILE("{}{} {}"), &point == path.data() ? 'M' : 'L', coordinate(point.x),
                          coordinate(point.y));
    }
    if (shape.fill) data += 'Z';
  }
  return Fields{{"role", shape.role},
                {"path", data},
                {"fill", paint(shape.fill)},
                {"stroke", paint(shape.stroke)},
                {"width", coordinate(shape.width)},
                {"dash", shape.dashes.empty() ? "none" : fmt::format("{}", fmt::join(shape.dashes, " "))},
                {"opacity", fmt::format("{}", shape.opacity)}};
}

View view_of_label(const Label& label) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  return Fields{{"x", coordinate(label.at.x)},
                {"y", coordinate(label.at.y)},
                {"text", label.text},
                {"anchor", kAnchors[static_cast<std::size_t>(label.anchor)]},
                {"size", coordinate(label.size)},
                {"upwards", label.upwards},
                {"strong", label.strong},
                {"fill", paint(label.colour)}};
}

}  // namespace

std::string to_svg(const Plot& plot, Language language, bool synthetic) {
  const Drawing drawing = draw(plot, language, synthetic);

  return fill_template("plot.svg", Fields{{"width", coordinate(drawing.width)},
                                          {"height", coordinate(drawing.height)},
                                          {"title", plot.title.in(language)},
                                          {"shapes", mapped(drawing.shapes, view_of_shape)},
                                          {"labels", mapped(drawing.labels, view_of_label)}});
}

}  // namespace iriseval::report
