#include "database/import/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "database/import/identity_numbers.hpp"
#include "database/import/pattern_advice.hpp"
#include "database/manifest/manifest_builder.hpp"
#include "database/manifest/provenance.hpp"
#include "database/manifest/wording.hpp"
#include "tables/encoding.hpp"
#include "tables/spelling.hpp"
#include "tables/table.hpp"

namespace iriseval::database {
namespace {

std::optional<Text> fault_of_name(const std::string& path) {
  if (!tables::is_utf8(path)) {
    return bilingual("its name is not UTF-8; convert the names, as `convmv -f gbk -t utf8` does",
                     "文件名不是 UTF-8 编码；请转换文件名，可用 `convmv -f gbk -t utf8`");
  }
  if (tables::has_control_character(path) || path.find('\\') != std::string::npos ||
      tables::trimmed(path) != path) {
    return bilingual("its path has a backslash, a control character or a space in front; rename it",
                     "路径中有反斜杠或控制字符，或以空格开头；请重命名");
  }
  return std::nullopt;
}

std::vector<Placement> place_images(const std::vector<std::string>& paths,
                                    const std::vector<Pattern>& patterns, Sideless sideless) {
  if (patterns.empty()) return recognise(paths, sideless);
  std::vector<Placement> placements(paths.size());
  parallel_for(paths.size(), core_count(), [&](std::size_t index, unsigned /*worker*/) {
    for (const Pattern& pattern : patterns) {
      placements[index] = pattern.place(paths[index]);
      if (std::holds_alternative<Placed>(placements[index])) break;
    }
  });
  return placements;
}

Text advice_on_paths(const std::vector<std::string>& paths, bool patterns_fit_none) {
  const auto known = patterns_fit_none ? recognise(paths, Sideless::refused) : std::vector<Placement>();
  const auto is_placed_with_the_first = [&](const Placement& one) {
    const auto* image = std::get_if<Placed>(&one);
    return image != nullptr && image->collection == std::get<Placed>(known.front()).collection;
  };
  if (patterns_fit_none && std::ranges::all_of(known, is_placed_with_the_first))
    return bilingual("Leave out --pattern: this layout is known without it.",
                     "请去掉 --pattern：这种存放方式可以自动识别。");
  return pattern_advice(paths);
}

// Refuses a tree in which one name may stand for two people, or two names be taken for one.
class OneCollection {
 public:
  void admit(const fs::path& folder, const std::string& path, const Placed& image) {
    const bool named = !image.named_set.empty();
    if (!first_) first_ = {path, image};
    if (!first_named_ && named) first_named_ = {path, image};
    const auto& [other_path, other] = named ? *first_named_ : *first_;
    const bool by_name = named && !first_->second.named_set.empty();
    if ((named && image.named_set != other.named_set) ||
        (!by_name && image.collection != first_->second.collection)) {
      throw InputError(
          folder.string(),
          bilingual(
              "{} and {} lie in different collections, so it is unclear which folders are one person. Say so "
              "with `iriseval db import --pattern`: \"*/{{subject}}/{{eye}}/*\" if a name is one person "
              "everywhere (\"{{maker}}/{{subject}}/{{eye}}/*\" if the top folders are the devices' makers), "
              "\"{{subject}}/{{subject}}/{{eye}}/*\" if each collection has its own people, or "
              "\"{{subject}}/*/{{eye}}/*\" if each person has several sessions",
              "{} 和 {} 属于不同的图像集，无法确定哪些文件夹是同一人。"
              "请用 `iriseval db import --pattern` 说明："
              "同名文件夹都是同一人，用 \"*/{{subject}}/{{eye}}/*\""
              "（第一级文件夹为设备厂商时用 \"{{maker}}/{{subject}}/{{eye}}/*\"）；"
              "各图像集的人不同，用 \"{{subject}}/{{subject}}/{{eye}}/*\"；"
              "每人分多次采集，用 \"{{subject}}/*/{{eye}}/*\"",
              tables::in_quotes(other_path == path ? first_->first : other_path), tables::in_quotes(path)));
    }
    // The folders "001" and "001 " would become one person once trimmed.
    const std::string& name = image.cells[index_of(Column::subject)];
    Person& person = people_.try_emplace(tables::composed(tables::trimmed(name)), Person{name}).first->second;
    const std::string& earlier = person.id;
    if (earlier != name) {
      throw InputError(
          folder.string(),
          bilingual("the names {} and {} look the same; join them if they are one person, else rename one",
                    "名称 {} 和 {} 看起来相同；是同一人请合并，否则请重命名其中一个",
                    tables::in_quotes(earlier), tables::in_quotes(name)));
    }
    if (person.name.empty()) person.name = image.name;
    if (!image.name.empty() && image.name != person.name) {
      throw InputError(
          folder.string(),
          bilingual("the id {} stands with two different names; give each person an id of their own, and one "
                    "person one name. If the words are part of the id, say so as in --pattern "
                    "\"{{subject}}_{{subject}}/{{eye}}/*\"",
                    "编号 {} "
                    "对应两个不同的姓名；不同的人请用不同的编号，同一人请用同一姓名。如果这些文字是编号的一部"
                    "分，请写成 --pattern \"{{subject}}_{{subject}}/{{eye}}/*\" 的形式",
                    tables::in_quotes(name)));
    }
    const auto side = image.cells[index_of(Column::eye)].empty() ? side_named_in(path) : std::nullopt;
    if (side && std::exchange(person.side, side).value_or(*side) != side) {
      throw InputError("--pattern", bilingual("lacks {{eye}}, but the paths of subject {} name both eyes. {}",
                                              "其中缺少 {{eye}}，而采集对象 {} 的路径中有左右两种眼别。{}",
                                              tables::in_quotes(name), pattern_advice({path})));
    }
  }

 private:
  struct Person {
    std::string id;  // as first spelt
    std::string name;
    std::optional<Eye> side;  // that a path names where the pattern does not look
  };

  std::optional<std::pair<std::string, Placed>> first_;
  std::optional<std::pair<std::string, Placed>> first_named_;
  std::unordered_map<std::string, Person> people_;
};

bool is_synthetic_label(const fs::path& file) {
  return file.filename() == kSyntheticLabelName && read_file(file).starts_with(kSyntheticLabelStart);
}

void refuse_unplaced(const Import& import, const Text& advice) {
  if (import.unplaced.empty()) return;
  std::vector<Text> lines = mapped(import.unplaced, [&](const LeftOut& file) {
    return bilingual("{}: {}: {}", "{}：{}：{}", import.manifest.file.string(), file.path, file.cause);
  });
  throw InputError(
      joined({joined(first_few(std::move(lines), 50), kNewLine), advice, import.advice}, kNewLine));
}

}  // namespace

Import import_folder(const fs::path& folder, const ImportOptions& options) {
  const std::vector<Pattern> patterns(options.patterns.begin(), options.patterns.end());
  FolderListing listing = list_folder(folder, options.patterns);
  if (listing.images.size() > tables::kMaxRows) {
    throw InputError(folder.string(), bilingual("more images than the limit of {}",
                                                "图像数量超过 {} 幅的上限", grouped(tables::kMaxRows)));
  }
  Import import{.companions = std::move(listing.companions), .other_files = std::move(listing.other_files)};
  tables::Problems problems(folder.string());
  ManifestBuilder builder(folder, fs::canonical(folder), problems);
  OneCollection collection;
  const std::vector<Placement> placements = place_images(listing.images, patterns, options.sideless);
  // First, as the messages below quote paths.
  refuse_identity_numbers(folder, listing.images, placements);
  std::vector<std::string> not_understood;
  for (std::size_t index = 0; index < placements.size(); ++index) {
    const std::string& path = listing.images[index];
    const Placement& placement = placements[index];
    if (auto fault = fault_of_name(path)) {
      import.unplaced.push_back({path, std::move(*fault)});
      continue;
    }
    if (const auto* unplaced = std::get_if<Unplaced>(&placement)) {
      import.unplaced.push_back({path, unplaced->cause});
      not_understood.push_back(path);
      continue;
    }
    const auto& image = std::get<Placed>(placement);
    collection.admit(folder, path, image);
    Record record;
    std::ranges::transform(image.cells, record.cells.begin(), tables::trimmed);
    record[Column::path] = path;
    if (record[Column::maker].empty()) record[Column::maker] = tables::trimmed(options.maker);
    if (import.lacks_side.empty()) {
      const auto eye = meaning_of<Eye>(record[Column::eye]);
      import.example = {
          path, eye ? bilingual("subject {}, {}", "采集对象 {} 的{}", record[Column::subject], eye_name(*eye))
                    : bilingual("subject {}", "采集对象 {}", record[Column::subject])};
    }
    import.lacks_side.push_back(record[Column::eye].empty());
    if (import.lacks_side.back()) record[Column::eye] = word_for(Eye::left);
    builder.add_image(record);
    ++import.images_by_layout[image.layout];
  }
  std::ranges::move(listing.unreadable, std::back_inserter(import.unplaced));
  if (!not_understood.empty())
    import.advice = advice_on_paths(not_understood, !patterns.empty() && import.lacks_side.empty());
  import.manifest = std::move(builder).finish();
  problems.throw_if_any();
  const auto is_label = [&](const fs::path& file) { return is_synthetic_label(folder / file); };
  if (std::ranges::any_of(import.other_files, is_label)) import.manifest.synthetic = true;
  import.manifest.alteration = alteration_of_folder(folder, import.other_files);
  if (import.manifest.images.empty()) {
    refuse_unplaced(import, bilingual("No image could be placed.", "所有图像都无法归类。"));
    throw InputError(folder.string(), bilingual("holds no BMP, PNG, JPEG, JPEG 2000, TIFF or PGM image",
                                                "其中没有 BMP、PNG、JPEG、JPEG 2000、TIFF 或 PGM 图像"));
  }
  return import;
}

Manifest read_uncorrected_database(const fs::path& manifest_or_folder) {
  const bool is_folder = fs::is_directory(manifest_or_folder);
  const fs::path file = is_folder ? manifest_or_folder / "manifest.csv" : manifest_or_folder;
  if (is_folder && !fs::exists(fs::symlink_status(file))) {
    Import import = import_folder(manifest_or_folder, {.sideless = Sideless::refused});
    // Leaving images out changes the figures, so it takes a manifest to say that this is meant.
    refuse_unplaced(
        import, bilingual("To go on without them, write a manifest with `iriseval db import` and give that.",
                          "如不使用这些文件，请先用 `iriseval db import` 生成清单，再给出该清单。"));
    return std::move(import.manifest);
  }
  return read_manifest(file);
}

}  // namespace iriseval::database
