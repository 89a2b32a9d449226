#include "database/import/pool.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text_map.hpp"
#include "database/import/identity_numbers.hpp"
#include "database/import/layout.hpp"
#include "database/manifest/manifest_builder.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

std::string plain_path(const Manifest& manifest, const Image& image) {
  return manifest.full_path(image).lexically_normal();
}

// The name that stands beside the subject's id in one of the image's folders.
std::string name_in_path(const Manifest& manifest, const Image& image) {
  for (const fs::path& folder : fs::path(image.path).parent_path()) {
    auto [id, name] = id_and_name(folder);
    if (id == manifest.subject_of(image).id) return name;
  }
  return {};
}

bool may_be_one_person(const Subject& one, const Subject& other) {
  const auto agree = [](const auto& a, const auto& b) { return !a || !b || a == b; };
  // A late batch is captured at a later age.
  return agree(one.sex, other.sex) && agree(one.ethnicity, other.ethnicity) &&
         (!one.age || !other.age || std::abs(*one.age - *other.age) <= 2);
}

void add_to(ManifestBuilder& builder, const Manifest& source, const Image& image, const Subject& subject) {
  const auto word = [](const auto& value) { return value ? word_for(*value) : std::string_view(); };
  const std::string age = subject.age ? std::to_string(*subject.age) : "";
  // In the order of Column.
  builder.add_image({.cells = {image.path, subject.id, word_for(image.eye), word(image.role), image.maker,
                               image.device, word(subject.sex), age, word(subject.ethnicity),
                               word(image.eyewear), word_for(source.synthetic), source.alteration}});
}

}  // namespace

PoolAddition add_batch(Manifest& pool, const Manifest& batch) {
  if (std::ranges::any_of(pool.subjects, holds_identity_number, &Subject::id)) {
    throw InputError(pool.file, bilingual("its subject ids are identity numbers; {}",
                                          "其中的采集对象编号是身份证号；{}", identity_number_advice()));
  }
  tables::Problems problems(batch.file.string());
  ManifestBuilder builder(pool.file, pool.folder, problems);
  std::unordered_set<std::string> paths;
  TextMap<const Image*> first_images;
  for (const Image& image : pool.images) {
    add_to(builder, pool, image, pool.subject_of(image));
    paths.insert(plain_path(pool, image));
    first_images.try_emplace(pool.subject_of(image).id, &image);
  }
  PoolAddition added;
  std::vector<std::optional<Subject>> people(batch.subjects.size());
  for (const Image& image : batch.images) {
    if (paths.contains(plain_path(batch, image))) {
      ++added.known_images;
      continue;
    }
    auto& person = people[index_of(image.subject)];
    if (!person) {
      person = batch.subject_of(image);
      const auto known = first_images.find(person->id);
      ++(known == first_images.end() ? added.new_people : added.known_people);
      if (known != first_images.end()) {
        const Subject& earlier = pool.subject_of(*known->second);
        const std::string name = name_in_path(batch, image),
                          earlier_name = name_in_path(pool, *known->second);
        if (!may_be_one_person(*person, earlier) ||
            (name != earlier_name && !name.empty() && !earlier_name.empty())) {
          problems.add(0, bilingual("subject {} has another sex, age, ethnicity or name in {}; give a new "
                                    "person a new id, or correct the details",
                                    "采集对象 {} 的性别、年龄、民族或姓名与 {} "
                                    "中的不同；新的采集对象请用新编号，否则请改正这些信息",
                                    tables::in_quotes(person->id), pool.file.string()));
        }
        if (earlier.sex) person->sex.reset();
        if (earlier.age) person->age.reset();
        if (earlier.ethnicity) person->ethnicity.reset();
      }
    }
    add_to(builder, batch, image, *person);
    ++added.new_images;
  }
  Manifest grown = std::move(builder).finish();
  problems.throw_if_any();
  grown.other_columns = pool.other_columns;
  for (std::size_t row = 0; row < pool.images.size(); ++row)
    grown.images[row].other_row = pool.images[row].other_row;
  pool = std::move(grown);
  return added;
}

}  // namespace iriseval::database
