#include "scores/files/identities.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "database/manifest/vocabulary.hpp"
#include "tables/csv_cell.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

std::string cell(const Cells& row, Column column) {
  return column ? tables::composed(tables::cell_text(row[*column])) : std::string();
}

std::string_view side_of(std::string_view word) {
  const auto eye = word.empty() ? std::nullopt : database::meaning_of<database::Eye>(word);
  return eye ? database::word_for(*eye) : word;
}

std::uint32_t number_in(TextMap<std::uint32_t>& numbers, const std::string& name) {
  return numbers.try_emplace(name, numbers.size()).first->second;
}

}  // namespace

Identities::Reader::Reader(Identities& all, const SideColumns& columns, bool is_probe)
    : all_(all), columns_(columns), is_probe_(is_probe) {
  for (const Column column : columns.all()) {
    if (column) used_.push_back(*column);
  }
  std::ranges::sort(used_);
  used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
}

std::string_view Identities::Reader::key_of(const Cells& row) {
  if (used_.size() == 1) return row[used_.front()];
  joined_.clear();
  for (const std::size_t column : used_) joined_.append(row[column]).push_back('\n');
  return joined_;
}

Identities::Entry Identities::Reader::find(const Cells& row, std::uint64_t offset) {
  const std::string_view key = key_of(row);
  auto found = known_.find(key);
  if (found == known_.end()) found = known_.emplace(key, all_.add(row, offset, columns_, is_probe_)).first;
  return found->second;
}

Identities::Entry Identities::add(const Cells& row, std::uint64_t offset, const SideColumns& columns,
                                  bool is_probe) {
  for (const Column column : {columns.subject, columns.eye, columns.person}) {
    if (column && cell(row, column).empty())
      throw InputError(
          bilingual("column {} is empty, so the pair is of unknown kind; fill it in, or remove the row",
                    "第 {} 列为空，无法确定此行属于哪类比对；请补填，或删除此行", *column + 1));
  }
  ImageName name;
  std::optional<ImageId> listed;
  if (lookup_ != nullptr) {
    listed = lookup_->find(row[columns.image.value_or(0)]);
    name = name_of(lookup_->manifest(), lookup_->manifest().image(*listed));
  } else {
    name = {cell(row, columns.person ? columns.person : columns.subject), cell(row, columns.subject),
            cell(row, columns.image)};
    if (const auto fault = tables::fault_of_id(name.person)) throw InputError(*fault);
    // In our own export the subject ends in its eye already.
    const std::string side = fmt::format("-{}", side_of(cell(row, columns.eye)));
    if (columns.eye && (name.eye == name.person || !name.eye.ends_with(side))) name.eye += side;
  }
  // No cell holds a line break.
  std::string image = fmt::format("{}\n{}\n{}", name.eye, name.person, name.image);
  for (const Column column : {columns.maker, columns.eyewear, columns.sex, columns.age, columns.ethnicity}) {
    image.append(1, '\n').append(cell(row, column));
  }
  const std::scoped_lock lock(mutex_);
  const Entry entry{ImageId{number_in(images_, image)}, number_in(eyes_, name.eye),
                    number_in(people_, name.person)};
  if (index_of(entry.image) == mentions_.size()) {
    mentions_.push_back({offset, entry.person, name});
    roles_.identity.push_back(entry.eye);
    roles_.enrolled.push_back(false);
    roles_.probe.push_back(false);
    if (listed) {
      in_manifest_.push_back(*listed);
    } else {
      describe(row, columns);
    }
  }
  std::uint64_t& first = mentions_[index_of(entry.image)].offset;
  first = std::min(first, offset);
  (is_probe ? roles_.probe : roles_.enrolled)[index_of(entry.image)] = true;
  return entry;
}

void Identities::describe(const Cells& row, const SideColumns& columns) {
  using database::meaning_of;
  const auto read = [&](std::string_view what, Column column, auto parse) {
    const std::string word = cell(row, column);
    const auto value = word.empty() ? std::nullopt : parse(word);
    if (!value && !word.empty() && !tables::is_placeholder(word)) not_understood_.insert(what);
    return value;
  };
  const auto eye = read("eye", columns.eye, meaning_of<database::Eye>);
  if (columns.eye && !eye) not_understood_.insert("eye");
  described_.images.push_back({.path = mentions_.back().name.image,
                               .subject = SubjectId(described_.subjects.size()),
                               .eye = eye.value_or(database::Eye::left),
                               .eyewear = read("eyewear", columns.eyewear, meaning_of<database::Eyewear>),
                               .maker = cell(row, columns.maker)});
  described_.subjects.push_back(
      {.id = mentions_.back().name.person,
       .sex = read("sex", columns.sex, meaning_of<database::Sex>),
       .age = read("age", columns.age, database::age_of),
       .ethnicity = read("ethnicity", columns.ethnicity, meaning_of<database::Ethnicity>)});
}

void Identities::refuse_confused_ids(const Lines& lines) const {
  auto in_order = mapped(mentions_, [](const Mention& mention) { return &mention; });
  std::ranges::sort(in_order, {},
                    [](const Mention* mention) { return std::tie(mention->offset, mention->name.person); });
  // Threads numbered the people in any order, and the messages should follow the file's.
  Numbers people;
  tables::IdCheck ids;
  for (const Mention* mention : in_order) {
    ids.add(SubjectId{number_in(people, mention->name.person)},
            {mention->name.person, mention->name.image, mention->offset});
  }
  tables::Problems problems(lines.input().name);
  // Counting lines reads the file, so the first few problems have to do.
  ids.report(problems, [&, calls = 0](std::uint64_t offset) mutable {
    if (++calls > 10) problems.throw_if_any();
    return lines.number_of(offset);
  });
  problems.throw_if_any();
}

database::Manifest Identities::images() const {
  return lookup_ != nullptr ? database::subset(lookup_->manifest(), in_manifest_) : described_;
}

std::vector<ImageName> Identities::names() const { return mapped(mentions_, &Mention::name); }

ImageOrder Identities::order() const {
  ImageOrder order{.size = lookup_ != nullptr ? lookup_->manifest().images.size() : 0};
  for (const ImageId image : in_manifest_) order.place.push_back(index_of(image));
  return order;
}

metrics::People Identities::people() const {
  std::vector<std::string_view> ids(people_.size());
  for (const auto& [id, number] : people_) ids[number] = id;
  const std::vector<metrics::Person> ordered = metrics::order_people(ids);
  return {ids.size(), mapped(mentions_, [&](const Mention& mention) { return ordered[mention.person]; })};
}

}  // namespace iriseval::scorefiles
