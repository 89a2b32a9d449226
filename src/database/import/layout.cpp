#include "database/import/layout.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/mapped.hpp"
#include "tables/encoding.hpp"
#include "tables/ids.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

// Splits off the last name of a path, and leaves what is above it.
std::string take_last_name(std::string& path) {
  const std::size_t slash = path.rfind('/');
  std::string name = path.substr(slash + 1);
  path.resize(slash == std::string::npos ? 0 : slash);
  return name;
}

// In plain strings: fs::path would take most of an import's time.
struct PathParts {
  explicit PathParts(std::string path)
      : stem(take_last_name(path)),
        parent(path),
        folder(take_last_name(path)),
        above_folder(path),
        folder_eye(meaning_of<Eye>(folder)),
        person_folder(folder_eye ? take_last_name(path) : folder),
        above_person(std::move(path)) {
    stem.resize(std::min(stem.rfind('.'), stem.size()));
  }

  std::string stem;
  std::string parent;
  std::string folder;  // the parent's own name
  std::string above_folder;
  std::optional<Eye> folder_eye;
  std::string person_folder;  // that holds the image, or holds its eye's folder
  std::string above_person;
};

Placed placed(Layout layout, std::string collection, const std::string& person, std::optional<Eye> eye,
              const std::string& set = {}) {
  auto [id, name] = id_and_name(person);
  Placed image{{}, layout, std::move(collection), set, std::move(name)};
  image.cells[index_of(Column::subject)] = std::move(id);
  if (eye) image.cells[index_of(Column::eye)] = word_for(*eye);
  return image;
}

constexpr Phrase kEyesDisagree{"its folder and its name give different eyes",
                               "文件夹名与文件名给出的眼别不同"};

// For sets whose file names give the person and the eye, wherever the files lie.
Placement by_name(const PathParts& path, Layout layout, const std::string& set, const std::string& number,
                  Eye eye) {
  if (path.folder_eye && path.folder_eye != eye) return Unplaced{kEyesDisagree()};
  const std::string& person = path.person_folder;
  if (!tables::is_digits(person)) return placed(layout, path.parent, number, eye, set);
  if (tables::likeness_of_id(person) != tables::likeness_of_id(number)) {
    return Unplaced{bilingual("its folder gives person {}, its name {}",
                              "文件夹名给出的采集对象为 {}，文件名给出的却是 {}", person, number)};
  }
  return placed(layout, path.above_person, person, eye, set);
}

// S1001L01 is image 01 of person 001's left eye in set 1. Twins lie in FAMILY/1L, 1R, 2L and 2R.
std::optional<Placement> as_casia(const PathParts& path) {
  static const RE2 name(R"((?i)S(\d)(\d{3})([LR])\d\d)");
  std::string set, number, side;
  if (!RE2::FullMatch(path.stem, name, &set, &number, &side)) return std::nullopt;
  // Each set numbers its own people from 1.
  return by_name(path, Layout::casia, "CASIA " + set, number, *meaning_of<Eye>(side));
}

// 120203 is image 03 of person 12's second eye.
std::optional<Placement> as_mmu2(const PathParts& path) {
  static const RE2 name(R"((\d{2,3})0([12])0[1-5])");
  std::string number, side;
  if (path.folder_eye || !RE2::FullMatch(path.stem, name, &number, &side)) return std::nullopt;
  return by_name(path, Layout::mmu2, "MMU2", number, side == "1" ? Eye::left : Eye::right);
}

std::optional<Placement> as_eye_folder(const PathParts& path) {
  if (!path.folder_eye) return std::nullopt;
  if (path.person_folder.empty())
    return Unplaced{bilingual("no person's folder lies above its eye's folder",
                              "左右眼文件夹的上一层没有采集对象的文件夹")};
  if (side_named_in(path.stem).value_or(*path.folder_eye) != path.folder_eye)
    return Unplaced{kEyesDisagree()};
  return placed(Layout::eye_folder, path.above_person, path.person_folder, path.folder_eye);
}

// IIT Delhi's 001/07_L, and 001/left_2 or P01/P01_R_3. In photos/007_L the folder is no person, so it must be
// a number or be repeated in the name.
std::optional<Placement> as_eye_in_name(const PathParts& path) {
  static const RE2 name(R"((?i)[-_ ]?(\d*)[-_ ]?(l|r|left|right|左眼?|右眼?)[-_ ]?(\d*))");
  const auto [id, person] = id_and_name(path.folder);
  const std::size_t repeated = path.stem.starts_with(path.folder) ? path.folder.size()
                               : path.stem.starts_with(id)        ? id.size()
                                                                  : 0;
  if (repeated == 0 && !tables::is_digits(id) && person.empty()) return std::nullopt;
  std::string before, side, after;
  if (!RE2::FullMatch(path.stem.substr(repeated), name, &before, &side, &after) ||
      (!before.empty() && !after.empty())) {
    return std::nullopt;
  }
  return placed(Layout::eye_in_name, path.above_person, path.folder, meaning_of<Eye>(side));
}

Placement recognise_one(const PathParts& path, bool may_be_mmu2) {
  for (const auto layout : {as_casia, as_mmu2, as_eye_folder, as_eye_in_name}) {
    if (layout == as_mmu2 && !may_be_mmu2) continue;
    if (auto placement = layout(path)) return std::move(*placement);
  }
  return Unplaced{
      bilingual("its path shows no person and eye in a known layout", "无法从路径看出采集对象和眼别")};
}

// Where the paths that are left name no side and lie in folders side by side, each folder is a person. One
// eye a folder is believed only of a set that knows no sides at all.
void place_by_folder(const std::vector<std::string>& paths, Sideless sideless,
                     std::vector<Placement>& placements) {
  std::vector<std::size_t> left_over;
  std::set<fs::path> folders;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (paths[index].find('/') == std::string::npos) continue;
    if (std::holds_alternative<Unplaced>(placements[index]) && !side_named_in(paths[index])) {
      left_over.push_back(index);
      folders.insert(fs::path(paths[index]).parent_path());
    } else if (sideless == Sideless::one_eye) {
      return;
    }
  }
  const auto lies_apart = [&](const fs::path& folder) {
    return folder.parent_path() != folders.begin()->parent_path();
  };
  // A single folder such as "photos" is no person.
  if (std::ranges::any_of(folders, lies_apart) ||
      (folders.size() == 1 &&
       folders.begin()->filename().native().find_first_of("0123456789") == std::string::npos))
    return;
  for (const std::size_t index : left_over) {
    const PathParts path(paths[index]);
    placements[index] = placed(Layout::folder_only, path.above_folder, path.folder, std::nullopt);
  }
}

}  // namespace

IdAndName id_and_name(const std::string& text) {
  static const RE2 name_last(
      R"(([A-Za-z]*-?\d+)(?:[-_ .＿－、（(　]*(\p{Han} ?[\p{Han}·]+(?:[-_ ].*)?)[)）]?|[-_ ]([A-Za-z][A-Za-z_ ]{3,})))");
  static const RE2 name_first(R"((\p{Han}[\p{Han}·]+)[-_ ＿－（(　]+([A-Za-z]*\d+)[)）]?)");
  // Most ids end in a digit and have no name.
  if (text.empty() || (tables::is_ascii(text) && text.back() <= '9')) return {text};
  std::string id, chinese, latin;
  if (RE2::FullMatch(text, name_last, &id, &chinese, &latin)) return {id, chinese + latin};
  return RE2::FullMatch(text, name_first, &chinese, &id) ? IdAndName{id, chinese} : IdAndName{text};
}

std::optional<Eye> side_named_in(const std::string& text) {
  static const RE2 side(R"((?i)(?:^|[^a-z])(l|r|left|right)(?:[^a-z]|$)|(左|右)(?:眼|\P{Han}|$))");
  std::string latin, chinese;
  return RE2::PartialMatch(text, side, &latin, &chinese) ? meaning_of<Eye>(latin + chinese) : std::nullopt;
}

std::vector<Placement> recognise(const std::vector<std::string>& paths, Sideless sideless) {
  // Some serial numbers and dates look like MMU2's names, but not nine in ten of them.
  const auto like_mmu2 = [](const std::string& path) { return as_mmu2(PathParts(path)).has_value(); };
  const bool may_be_mmu2 = 10 * std::ranges::count_if(paths, like_mmu2) >= 9 * std::ssize(paths);
  std::vector<Placement> placements =
      mapped(paths, [&](const std::string& path) { return recognise_one(PathParts(path), may_be_mmu2); });
  if (sideless != Sideless::refused) place_by_folder(paths, sideless, placements);
  return placements;
}

}  // namespace iriseval::database
