#include "database/binocular/two_eyes.hpp"

#include <algorithm>

#include "reference/outline.hpp"

namespace iriseval::database {
namespace {

using images::GreyImage;
using reference::Circle;

// The iris of an open eye within these bounds, which may reach past the frame.
std::optional<Circle> iris_within(const GreyImage& frame, int left, int top, int right, int bottom) {
  left = std::max(left, 0);
  top = std::max(top, 0);
  GreyImage part = images::cropped(frame, left, top, std::min(right, frame.width) - left,
                                   std::min(bottom, frame.height) - top);
  // Black padding around the pictures would make the pupil look pale.
  std::array<std::size_t, 256> counts{};
  for (const std::uint8_t level : part.pixels) ++counts[level];
  std::uint8_t black = 0;
  for (std::size_t darker = 0; black < 255 && 1000 * darker < part.pixels.size() - counts[0];)
    darker += counts[++black];
  std::ranges::replace(part.pixels, 0, black);
  const auto outline = reference::outline_iris({part.pixels.data(), part.width, part.height});
  if (!outline) return std::nullopt;
  const Circle iris = outline->close_up.to_image(outline->iris.circle);
  return Circle{iris.x + left, iris.y + top, iris.radius};
}

// Whether the middle fifth has a dark, round patch at least a sixteenth of the width across. Two eyes are ten
// iris radii apart, so a frame with both has no room for such a pupil there.
bool has_large_central_pupil(const GreyImage& frame) {
  const int step = frame.width / 80;
  if (step == 0) return false;
  const int columns = frame.width / step, rows = frame.height / step;
  const auto level = [&](int x, int y) { return frame.pixels[(y * frame.width + x) * step]; };
  int darkest = 255;
  std::int64_t sum = 0, count = 0;
  for (int y = 0; y < rows; y += 2) {
    for (int x = 2 * columns / 5; x < 3 * columns / 5; x += 2, ++count) {
      darkest = std::min<int>(darkest, level(x, y));
      sum += level(x, y);
    }
  }
  const auto dark = darkest + (sum / count - darkest) / 5;
  // The dark samples in a line from (x, y), over the gaps that lamps make. A line that leaves the frame is
  // long.
  const auto run = [&](int x, int y, int dx, int dy) {
    for (int length = 0, at = 1;; ++at) {
      if (x + at * dx < 0 || x + at * dx >= columns || y + at * dy < 0 || y + at * dy >= rows) return columns;
      if (level(x + at * dx, y + at * dy) < dark) length = at;
      if (at > length + 3) return length;
    }
  };
  for (int y = 0; y < rows; y += 2) {
    for (int x = 2 * columns / 5; x < 3 * columns / 5; x += 2) {
      if (level(x, y) >= dark) continue;
      const auto chord = [&](int dx, int dy) { return 1 + run(x, y, dx, dy) + run(x, y, -dx, -dy); };
      const auto [least, most] =
          std::minmax({chord(1, 0), chord(0, 1), chord(1, 1) * 7 / 5, chord(1, -1) * 7 / 5});
      if (least >= 5 && most <= columns / 2 && 2 * most <= 3 * least) return true;
    }
  }
  return false;
}

// The same for an iris a fifth of the width across, which takes longer but is not misled by lamps and lashes.
bool has_large_central_iris(const GreyImage& frame) {
  const int width = frame.width;
  const reference::ImageView view{frame.pixels.data(), width, frame.height};
  const auto region = reference::detect_eye(view);
  if (!region) return false;
  const auto eye = reference::locate_iris(view, *region);
  return eye && 10 * eye->iris.radius > width && 5 * std::abs(2 * eye->iris.x - width) < width;
}

// The column between `first` and an iris that could be the same person's other one.
std::optional<int> column_beside(const GreyImage& frame, Circle first) {
  const auto [x, y, radius] = first;
  using Span = std::pair<int, int>;
  for (const auto& [left, right] : {Span(0, x - radius), Span(x + radius, frame.width)}) {
    if (right - left < 2.6F * radius) continue;  // no room for another eye
    const auto second = iris_within(frame, left, y - 3 * radius, right, y + 3 * radius);
    if (!second || std::max(radius, second->radius) > 1.4F * std::min(radius, second->radius)) continue;
    const float apart = std::abs(second->x - x), between = (second->x + x) / 2;
    if (std::abs(second->y - y) > apart / 2) continue;
    const int middle = frame.width / 2;
    const float margin = apart / 2 - std::abs(between - middle);
    return margin >= std::min(2.5F * radius, apart / 4) ? middle : static_cast<int>(between);
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> column_between_eyes(const GreyImage& frame) {
  const int middle = frame.width / 2;
  if (middle == 0) return std::nullopt;
  // In the whole of a large frame the search may pass over a small iris.
  for (const auto& [left, right] : {std::pair(0, frame.width), {0, middle}, {middle, frame.width}}) {
    const auto first = iris_within(frame, left, 0, right, frame.height);
    if (!first) continue;
    if (const auto column = column_beside(frame, *first)) return column;
    if (8 * first->radius > frame.width) break;
  }
  return std::nullopt;
}

bool holds_two_eyes(const GreyImage& frame) {
  constexpr int kNarrowest = 96;  // two of the smallest irises that the reference looks for, side by side
  if (frame.width < kNarrowest) return false;
  const bool is_wide = 2 * frame.width > 3 * frame.height;
  if (!is_wide && (has_large_central_pupil(frame) || has_large_central_iris(frame))) return false;
  return column_between_eyes(frame).has_value();
}

}  // namespace iriseval::database
