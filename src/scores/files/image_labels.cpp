#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "base/text_map.hpp"
#include "database/manifest/vocabulary.hpp"
#include "scores/files/npy.hpp"
#include "scores/files/readers.hpp"
#include "scores/files/rows.hpp"
#include "tables/csv_cell.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

std::vector<std::string> class_numbers_in(const NpyArray& array) {
  array.require_list();
  std::vector<double> numbers(array.size());
  std::vector<char> buffer;
  array.read(0, numbers, buffer);
  std::vector<std::string> ids;
  ids.reserve(numbers.size());
  for (const double number : numbers) {
    // -1 often stands for "unknown", and such images are not of one class.
    if (!(number >= 0 && number < 0x1p53) || number != std::floor(number)) {
      throw InputError(
          array.input().name,
          bilingual("entry {} is {}; class numbers are whole numbers from 0, and an image without a mate "
                    "needs one of its own",
                    "第 {} 项为 {}；类别号须为从 0 开始的整数，没有同类图像的图像也须有自己的类别号",
                    ids.size() + 1, number));
    }
    ids.push_back(std::to_string(static_cast<std::uint64_t>(number)));
  }
  return ids;
}

// None if it has several columns.
std::optional<std::vector<std::string>> ids_in(const Lines& lines, std::size_t expected) {
  const auto sample = first_rows(lines, 200);
  if (std::ranges::any_of(sample,
                          [](const SampleRow& row) { return separator_of(row.text) != tables::kBlanks; }))
    return std::nullopt;
  auto ids = mapped(first_rows(lines, SIZE_MAX), [](const SampleRow& row) { return row.cells(',').front(); });
  if (ids.size() == expected + 1) {
    const auto heading = database::heading_of(ids.front());
    if ((heading && heading->column == database::Column::subject) ||
        tables::folded(ids.front()).starts_with("label") || tables::folded(ids.front()) == "class") {
      ids.erase(ids.begin());
    }
  }
  return ids;
}

ImageLabels read_any_labels(ScoreSet& set, const fs::path& file, std::size_t count) {
  const std::string extension = tables::folded(file.extension().native());
  if (!fs::is_directory(file) && !extension.starts_with(".xls")) {
    Input input(file);
    const GivenFile given = input.given;
    const auto ids = input.is_npy() ? class_numbers_in(NpyArray(std::move(input)))
                                    : ids_in(Lines(std::move(input)), count);
    if (ids) {
      set.files.push_back(given);
      return labels_of_ids(*ids, file);
    }
  }
  return {read_database_for(set, file), /*has_eyes=*/true};
}

}  // namespace

ImageLabels read_labels(ScoreSet& set, const fs::path& file, std::size_t count) {
  ImageLabels labels = read_any_labels(set, file, count);
  if (labels.manifest.images.size() != count) {
    throw InputError(file,
                     bilingual("it has {} entries for {} rows or columns; give one for each, in their order",
                               "其中有 {} 项，而数组有 {} 行（或列）；请按顺序逐一给出",
                               grouped(labels.manifest.images.size()), grouped(count)));
  }
  return labels;
}

ImageLabels labels_of_ids(const std::vector<std::string>& ids, const std::string& file) {
  database::Manifest manifest{.file = file};
  tables::Problems problems(file);
  TextMap<SubjectId> subjects;
  for (const std::string& text : ids) {
    const std::string id = tables::composed(tables::cell_text(text));
    const auto [entry, is_new] = subjects.emplace(id, static_cast<SubjectId>(subjects.size()));
    manifest.images.push_back(
        {.path = fmt::format("#{}", manifest.images.size() + 1), .subject = entry->second});
    if (!is_new) continue;
    manifest.subjects.push_back({.id = id});
    if (id.empty())
      problems.add(
          0, bilingual("entry {} has no id; give one", "第 {} 项没有编号；请补填", manifest.images.size()));
    // It often stands for "unknown", and such images are not of one class.
    if (to_number(id) == -1) {
      problems.add(
          0,
          bilingual(
              "entry {} is -1, which may mean \"unknown\"; an image without a mate needs an id of its own",
              "第 {} 项为 -1，可能表示“未知”；没有同类图像的图像也须有自己的编号", manifest.images.size()));
    }
    if (const auto fault = tables::fault_of_id(id)) problems.add(0, *fault);
  }
  tables::IdCheck check;
  for (const database::Image& image : manifest.images)
    check.add(image.subject, {manifest.subject_of(image).id});
  check.report(problems, std::identity());
  problems.throw_if_any();
  return {std::move(manifest)};
}

ImageLabels joined_labels(const ImageLabels& rows, const ImageLabels& columns) {
  if (rows.has_eyes != columns.has_eyes) {
    throw InputError("--labels", bilingual("give two manifests, or two lists of classes",
                                           "请给出两个清单，或两个类别列表"));
  }
  ImageLabels both{
      {.file = rows.manifest.file, .synthetic = rows.manifest.synthetic || columns.manifest.synthetic},
      rows.has_eyes};
  TextMap<SubjectId> subjects;
  tables::IdCheck check;
  for (const ImageLabels* side : {&rows, &columns}) {
    for (const database::Image& original : side->manifest.images) {
      const database::Subject& subject = side->manifest.subject_of(original);
      const auto [entry, is_new] = subjects.emplace(subject.id, static_cast<SubjectId>(subjects.size()));
      if (is_new) both.manifest.subjects.push_back(subject);
      check.add(entry->second, {subject.id, both.has_eyes ? std::string_view(original.path) : ""});
      database::Image& image = both.manifest.images.emplace_back(original);
      image.subject = entry->second;
      image.role = side == &rows ? database::Role::probe : database::Role::enrol;
      if (!both.has_eyes) image.path = fmt::format("#{}", both.manifest.images.size());
    }
  }
  tables::Problems problems(columns.manifest.file);
  check.report(problems, std::identity());
  problems.throw_if_any();
  return both;
}

void describe_images(ScoreSet& set, ImageLabels labels) {
  set.images = std::move(labels.manifest);
  set.has_eyes = labels.has_eyes;
  set.names = names_of(set.images, set.has_eyes);
  const auto ids = mapped(set.images.subjects, [](const auto& one) { return std::string_view(one.id); });
  const std::vector<metrics::Person> ordered = metrics::order_people(ids);
  metrics::People& people = set.people.emplace(metrics::People{.count = ids.size()});
  const bool has_roles = std::ranges::any_of(
      set.images.images, [](const database::Image& image) { return image.role.has_value(); });
  for (const database::Image& image : set.images.images) {
    people.of_image.push_back(ordered[index_of(image.subject)]);
    set.roles.identity.push_back(index_of(eye_id(image)));
    set.roles.enrolled.push_back(!has_roles || image.role == database::Role::enrol);
    set.roles.probe.push_back(!has_roles || image.role == database::Role::probe);
  }
}

void describe_all_pairs(ScoreSet& set, bool both_orders) {
  if (!set.people) return;
  metrics::People& people = *set.people;
  people.both_orders = both_orders;
  people.symmetric = !both_orders;
  std::vector<std::array<std::uint64_t, 2>> eyes(people.count);
  for (std::size_t index = 0; index < people.of_image.size(); ++index) {
    ++eyes[people.of_image[index]][index_of(set.images.images[index].eye)];
  }
  people.impostor_pairs = metrics::count_all_pairs(std::move(eyes), both_orders);
}

}  // namespace iriseval::scorefiles
