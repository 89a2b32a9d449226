#include "run/store/score_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace iriseval::store {

static_assert(std::endian::native == std::endian::little);

std::span<const float> ScoreFile::read(std::uint64_t first_cell, std::size_t count,
                                       std::vector<float>& buffer) const {
  if (buffer.size() < count) buffer.resize(count);
  const auto scores = std::span(buffer).first(count);
  file_.read_at(first_cell * sizeof(float), std::as_writable_bytes(scores));
  return scores;
}

ScoreTile ScoreFile::read_tile(std::size_t tile, std::vector<float>& buffer) const {
  const Tile& area = layout_.tiles()[tile];
  const auto scores = read(area.first_cell, area.end_cell() - area.first_cell, buffer);
  for (const float value : failed_values_)
    std::ranges::replace(std::span(buffer).first(scores.size()), value, NAN);
  if (shown_.size() == images_.size()) {
    return {images().subspan(area.first_row, area.rows), images().subspan(area.first_column, area.columns),
            scores};
  }
  const auto shown_among = [&](std::uint32_t first, std::uint32_t count) {
    return std::span(std::ranges::lower_bound(places_, first),
                     std::ranges::lower_bound(places_, first + count));
  };
  const auto rows = shown_among(area.first_row, area.rows);
  const auto columns = shown_among(area.first_column, area.columns);
  // Of shown columns: the first, and how many.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> stretches;
  for (const std::uint32_t column : columns) {
    if (stretches.empty() || stretches.back().first + stretches.back().second < column)
      stretches.emplace_back(column, 0);
    ++stretches.back().second;
  }
  std::size_t count = 0;
  for (const std::uint32_t row : rows) {
    for (const auto& [first, length] : stretches) {
      std::memmove(&buffer[count], &scores[area.cell_of(row, first) - area.first_cell],
                   length * sizeof(float));
      count += length;
    }
  }
  return {images().subspan(rows.data() - places_.data(), rows.size()),
          images().subspan(columns.data() - places_.data(), columns.size()), scores.first(count)};
}

void ScoreFile::show_only(std::span<const ImageId> kept) {
  shown_.clear();
  places_.clear();
  for (std::uint32_t place = 0; place < images_.size(); ++place) {
    const auto found = std::ranges::lower_bound(kept, images_[place]);
    if (found == kept.end() || *found != images_[place]) continue;
    shown_.push_back(static_cast<ImageId>(found - kept.begin()));
    places_.push_back(place);
  }
}

std::uint64_t ScoreFile::counted_as_failed() const {
  std::uint64_t count = 0;
  std::vector<float> buffer;
  for (const float value : failed_values_) {
    for (const Tile& area : layout_.tiles()) {
      const auto scores = read(area.first_cell, area.end_cell() - area.first_cell, buffer);
      count += std::ranges::count(scores, value);
      const std::uint32_t end = std::min(area.first_row + area.rows, area.first_column + area.columns);
      for (std::size_t self = std::max(area.first_row, area.first_column); self < end; ++self)
        count -= scores[(self - area.first_row) * area.columns + self - area.first_column] == value ? 1 : 0;
    }
  }
  return count;
}

Digest ScoreFile::write(std::uint64_t first_cell, std::span<const float> scores) const {
  file_.write_at(first_cell * sizeof(float), std::as_bytes(scores));
  // The disk starts now, so that the next sync has little to wait for.
  ::sync_file_range(file_.descriptor(), first_cell * sizeof(float), scores.size_bytes(),
                    SYNC_FILE_RANGE_WRITE);
  return sha256(std::as_bytes(scores));
}

bool ScoreFile::holds(std::uint64_t first_cell, std::size_t count, const Digest& digest,
                      std::vector<float>& buffer) const {
  return (first_cell + count) * sizeof(float) <= file_.size() &&
         sha256(std::as_bytes(read(first_cell, count, buffer))) == digest;
}

}  // namespace iriseval::store
