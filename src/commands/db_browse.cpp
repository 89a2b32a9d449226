#include "commands/db_browse.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "database/corrections/list_file.hpp"
#include "database/manifest/sheet.hpp"
#include "tables/spelling.hpp"

namespace iriseval::commands {
namespace {

// No metric reaches thousands, so a comma is a decimal one.
std::optional<double> measure_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

void take_cell(std::string_view heading, std::string_view cell, QualityRow& row) {
  const auto is_headed = [&](std::string_view id) {
    return std::ranges::equal(
        heading, id, {}, [](unsigned char letter) { return letter == ' ' ? '_' : std::tolower(letter); });
  };
  for (std::size_t metric = 0; metric < quality::kDefinitions.size(); ++metric) {
    const std::string_view id = quality::kDefinitions[metric].name.id;
    if (is_headed(id)) row.measures[metric] = measure_in(std::string(cell));
    if (is_headed("reason") && cell.find(id) != std::string_view::npos)
      row.unmet.push_back(static_cast<quality::Metric>(metric));
  }
}

}  // namespace

DatabaseState::DatabaseState(const fs::path& manifest_or_folder)
    : listed(database::read_uncorrected_database(manifest_or_folder)),
      decisions(database::read_decisions(database::corrections_file(manifest_or_folder))),
      in_force(database::in_force(decisions)),
      labels(listed, decisions),
      relabelled(labels.whole()),
      corrected(database::subset(relabelled, labels.kept())) {}

QualityTable read_quality_table(const fs::path& file) {
  using database::Column;
  QualityTable table;
  tables::Problems problems(file.string());
  database::read_sheet(
      file, {.required = {Column::path, Column::meets_limits}}, problems,
      [&](const database::Record& record) {
        QualityRow& row = table[std::string(record[Column::path])];
        row = {.meets_limits = database::meaning_of<bool>(record[Column::meets_limits]) == true};
        for (const auto& [heading, cell] : record.others)
          take_cell(tables::trimmed(heading), tables::trimmed(cell), row);
      });
  problems.throw_if_any();
  return table;
}

bool mentions(std::initializer_list<std::string_view> texts, std::string_view words) {
  if (words.empty()) return true;
  const std::string wanted = tables::folded(words);
  return std::ranges::any_of(
      texts, [&](std::string_view text) { return tables::folded(text).find(wanted) != std::string::npos; });
}

std::vector<ImageId> find_images(const DatabaseState& database, const QualityTable& table,
                                 const ImageQuery& query) {
  const database::Manifest& manifest = database.relabelled;
  std::vector<std::tuple<double, database::EyeId, ImageId>> found;
  for (std::uint32_t index = 0; index < manifest.images.size(); ++index) {
    const database::Image& image = manifest.images[index];
    const database::Image& listed = database.listed.images[index];
    const std::string& subject = manifest.subject_of(image).id;
    const auto row = table.find(image.path);
    const bool is_corrected = database.labels.is_excluded(ImageId{index}) || image.eye != listed.eye ||
                              subject != database.listed.subject_of(listed).id;
    if ((query.only_below_limits && (row == table.end() || row->second.meets_limits)) ||
        (query.only_corrected && !is_corrected) || !mentions({subject, image.path, image.maker}, query.words))
      continue;
    // What was not measured comes last, and what could not be measured first.
    const double value = !query.lowest_first ? 0
                         : row == table.end()
                             ? HUGE_VAL
                             : row->second.measures[index_of(*query.lowest_first)].value_or(-HUGE_VAL);
    found.emplace_back(value, eye_id(image), ImageId{index});
  }
  std::ranges::sort(found);
  std::vector<ImageId> images;
  images.reserve(found.size());
  for (const auto& [value, eye, image] : found) images.push_back(image);
  return images;
}

}  // namespace iriseval::commands
