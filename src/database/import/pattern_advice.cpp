#include "database/import/pattern_advice.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "database/import/layout.hpp"
#include "database/manifest/wording.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

// A path in pieces: "a/001L_2" is a, /, 001, L, _ and 2.
struct Piece {
  enum class Kind : std::uint8_t { separator, eye, name };
  Kind kind;
  std::string text;
};

std::vector<Piece> pieces_of(const std::string& path) {
  static const RE2 piece(R"(([-_ ./])|([^-_ ./]+))");
  static const RE2 eye_within(R"((?i)(.*\d|)(left|right|l|r|os|od|左眼?|右眼?)(\d.*|))");
  const std::string bare = fs::path(path).replace_extension();
  std::vector<Piece> pieces;
  re2::StringPiece rest(bare);
  for (std::string separator, name; RE2::Consume(&rest, piece, &separator, &name);) {
    std::string before, eye, after;
    if (!RE2::FullMatch(name, eye_within, &before, &eye, &after)) before = name;
    if (!separator.empty()) pieces.push_back({Piece::Kind::separator, separator});
    if (!before.empty()) pieces.push_back({Piece::Kind::name, before});
    if (!eye.empty()) pieces.push_back({Piece::Kind::eye, eye});
    if (!after.empty()) pieces.push_back({Piece::Kind::name, after});
  }
  return pieces;
}

// With these fields in place of some names.
std::string pattern_with(const std::vector<Piece>& pieces, const std::map<std::size_t, std::string>& fields) {
  static const RE2 only_wildcards(R"(\*(?:[-_ .]+\*)+(/|$))");
  std::string pattern;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const auto& [kind, text] = pieces[at];
    pattern += fields.contains(at)         ? fields.at(at)
               : kind == Piece::Kind::eye  ? "{eye}"
               : kind == Piece::Kind::name ? "*"
                                           : text;
  }
  RE2::GlobalReplace(&pattern, only_wildcards, R"(*\1)");
  return pattern;
}

struct Suggestion {
  std::size_t subject_at;
  std::string pattern;
  Placed example;
  // The greater the better: the paths that fit, whether the person stands before the eye or in a folder's
  // name, and the number of people.
  std::tuple<std::size_t, bool, std::size_t> merit;
};

std::optional<Suggestion> best_suggestion(const std::vector<std::string>& paths, const std::string& example) {
  const std::vector<Piece> pieces = pieces_of(example);
  std::size_t usual_end = std::ranges::find(pieces, Piece::Kind::eye, &Piece::kind) - pieces.begin();
  if (usual_end == pieces.size()) {
    while (usual_end > 0 && pieces[--usual_end].text != "/") {
    }
  }
  std::optional<Suggestion> best;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].kind != Piece::Kind::name) continue;
    const std::string text = pattern_with(pieces, {{at, "{subject}"}});
    const Pattern pattern(text);
    const Placement placement = pattern.place(example);
    if (!std::holds_alternative<Placed>(placement)) continue;
    std::size_t fitting = 0;
    std::set<std::string> subjects;
    for (std::size_t index = 0; index < paths.size(); index += 1 + paths.size() / 2000) {
      const Placement other = pattern.place(paths[index]);
      const auto* image = std::get_if<Placed>(&other);
      fitting += image == nullptr ? 0 : 1;
      if (image != nullptr) subjects.insert(image->cells[index_of(Column::subject)]);
    }
    const std::tuple merit(fitting, at < usual_end && subjects.size() > 1, subjects.size());
    if (!best || merit > best->merit) best = Suggestion{at, text, std::get<Placed>(placement), merit};
  }
  return best;
}

// The different names that stand at each place of the paths that are shaped like `pieces`.
std::vector<std::set<std::string>> names_by_place(const std::vector<std::string>& paths,
                                                  const std::vector<Piece>& pieces) {
  std::vector<std::set<std::string>> names(pieces.size());
  // An odd step, which does not meet only every second image.
  for (std::size_t index = 0; index < paths.size(); index += 1 + paths.size() / 4000 * 2) {
    const std::vector<Piece> other = pieces_of(paths[index]);
    if (!std::ranges::equal(other, pieces, {}, &Piece::kind, &Piece::kind)) continue;
    for (std::size_t at = 0; at < other.size(); ++at) {
      if (other[at].kind == Piece::Kind::name) names[at].insert(other[at].text);
    }
  }
  return names;
}

Text reading_of(const std::string& path, const Placed& image) {
  const auto eye = meaning_of<Eye>(image.cells[index_of(Column::eye)]);
  const std::string& maker = image.cells[index_of(Column::maker)];
  return bilingual("{} is subject {}{}{}", "{} 是采集对象 {}{}{}", path,
                   image.cells[index_of(Column::subject)],
                   eye ? bilingual(", {}", " 的{}", eye_name(*eye)) : Text(),
                   maker.empty() ? Text() : bilingual(", by the maker {}", "，设备厂商为 {}", maker));
}

// Those that find the person at one place.
void add_offers(const std::string& example, const std::vector<std::set<std::string>>& names,
                std::size_t subject, std::vector<PatternOffer>& offers) {
  constexpr std::size_t kMostMakers = 12;
  using Fields = std::map<std::size_t, std::string>;
  const std::vector<Piece> pieces = pieces_of(example);
  const auto varies = [&](std::size_t at) { return at != subject && names[at].size() > 1; };
  std::vector<Fields> eyes;
  const bool names_eye = std::ranges::count(pieces, Piece::Kind::eye, &Piece::kind) > 0;
  for (std::size_t at = subject; at < pieces.size() && !names_eye; ++at) {
    if (!varies(at) || names[at].size() > 2) continue;
    const std::string &one = *names[at].begin(), &other = *names[at].rbegin();
    if ((one + other).find_first_of("{},") != std::string::npos ||
        tables::folded(one) == tables::folded(other))
      continue;
    for (const auto& [left, right] : {std::pair(one, other), {other, one}})
      eyes.push_back({{at, fmt::format("{{eye:{},{}}}", left, right)}});
  }
  eyes.emplace_back();

  const auto offer = [&](Fields fields, const Fields& more) {
    fields.insert(more.begin(), more.end());
    fields[subject] = "{subject}";
    const std::string pattern = pattern_with(pieces, fields);
    const Placement placement = Pattern(pattern).place(example);
    if (std::holds_alternative<Placed>(placement) &&
        std::ranges::count(offers, pattern, &PatternOffer::pattern) == 0)
      offers.push_back({pattern, reading_of(example, std::get<Placed>(placement))});
  };
  for (const Fields& eye : eyes) {
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      const bool is_word = std::ranges::all_of(
          names[at], [](const std::string& name) { return name.size() > 1 && !tables::is_digits(name); });
      if (varies(at) && names[at].size() <= kMostMakers && is_word) offer(eye, {{at, "{maker}"}});
    }
    offer(eye, {});
    for (std::size_t at = 0; at < subject; ++at) {
      if (varies(at)) offer(eye, {{at, "{subject}"}});
    }
  }
}

}  // namespace

std::vector<PatternOffer> offered_patterns(const std::vector<std::string>& paths) {
  if (paths.empty()) return {};
  const std::string& example = paths[paths.size() / 2];
  const auto best = best_suggestion(paths, example);
  if (!best) return {};
  const auto names = names_by_place(paths, pieces_of(example));
  std::vector<PatternOffer> offers;
  // With no folder or eye to go by, the name with most values may as well be a running number.
  if (const bool stands_well = std::get<bool>(best->merit); !stands_well) {
    const auto first = std::ranges::find_if(names, [](const auto& values) { return values.size() > 2; });
    if (first != names.end()) add_offers(example, names, first - names.begin(), offers);
  }
  add_offers(example, names, best->subject_at, offers);
  return offers;
}

Text pattern_advice(const std::vector<std::string>& paths) {
  const std::string& example = paths[paths.size() / 2];
  const auto best = best_suggestion(paths, example);
  if (!best) {
    return bilingual(
        R"(Describe the layout to `iriseval db import`, as in --pattern "{{subject}}_{{eye}}_*".)",
        R"(请向 `iriseval db import` 说明文件的存放方式，如 --pattern "{{subject}}_{{eye}}_*"。)");
  }
  const auto eye = meaning_of<Eye>(best->example.cells[index_of(Column::eye)]);
  return bilingual(
      "If {} is subject {}{}, give `iriseval db import` --pattern \"{}\".{}",
      "如果 {} 是采集对象 {}{}，请在 `iriseval db import` 中使用 --pattern \"{}\"。{}", example,
      best->example.cells[index_of(Column::subject)],
      eye ? bilingual(", {}", " 的{}", eye_name(*eye)) : Text(), best->pattern,
      eye ? Text()
          : bilingual(" That takes all of a subject's images for one eye. Mark a code for the side as in "
                      "{{eye:1,2}}; for frames with both eyes, add --both-eyes.",
                      "此时同一采集对象的图像均视为同一只眼。如路径中有眼别代号，请写成 {{eye:1,2}} "
                      "的形式；双眼图像请再加 --both-eyes。"));
}

}  // namespace iriseval::database
