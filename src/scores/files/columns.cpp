#include "scores/files/columns.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

using Words = std::vector<std::string>;

// "bioRef_ID2" gives bio, ref, id and 2.
Words words_of(std::string_view name) {
  Words words;
  unsigned char before = ' ';
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c >= 0x80; };
  for (const unsigned char c : name) {
    const bool starts = !in_word(before) || (std::isdigit(c) != 0) != (std::isdigit(before) != 0) ||
                        (std::isupper(c) != 0 && std::islower(before) != 0);
    if (in_word(c) && starts) words.emplace_back();
    if (in_word(c)) words.back() += static_cast<char>(std::tolower(c));
    before = c;
  }
  return words;
}

constexpr std::string_view kScoreWords = "score scores 分数 得分 比对分数 比对得分 匹配分数";
constexpr std::string_view kSimilarityWords = "similarity similarities 相似度 余弦相似度";
constexpr std::string_view kDistanceWords =
    "distance distances dist dissimilarity hd 距离 汉明距离 海明距离 欧氏距离";
constexpr std::string_view kLabelNames =
    "label labels class type kind genuine isgenuine mated ismated target istarget ytrue truth groundtruth "
    "truelabel pairtype matchtype comparisontype trialtype targettype 标签 标注 类型 类别";
// These head the truth in some files, and the matcher's decision in others.
constexpr std::string_view kVagueLabelNames = "match ismatch matched same issame 是否匹配";
constexpr std::string_view kDecisionWords =
    "decision decided pred predict predicted prediction accept accepted result verified verdict output "
    "status ok success valid failed error 判定 判决 结果 判定结果 比对结果 识别结果 预测 状态";

bool has_word_of(std::string_view list, std::string_view name) {
  return std::ranges::any_of(words_of(name),
                             [&](const std::string& word) { return tables::is_among(word, list); });
}

constexpr std::string_view kReferenceWords =
    "ref reference enrol enroll enrolled enrolment enrollment gallery claimed model a 1";
constexpr std::string_view kProbeWords = "probe query real true test b 2";

struct Detail {
  std::string_view suffix;
  std::string_view names;
};
constexpr Detail kSideDetails[] = {
    {"", "subject identity class user client"},
    {"-eye", "eye side"},
    {"-person", "person"},
    {"-image", "key image img file filename imagename imagepath filepath path sample label template"},
    {"-maker", "maker manufacturer devicemaker"},
    {"-eyewear", "eyewear"},
    {"-sex", "sex gender"},
    {"-age", "age"},
    {"-ethnicity", "ethnicity"},
    {"-vague", "reference"}};

// What a column of this name holds, in the words of ColumnChoices; empty if nothing that we use.
std::string meaning_of(std::string_view name) {
  Words words = words_of(name);
  const std::string whole = fmt::to_string(fmt::join(words, ""));
  if (tables::is_among(whole, kLabelNames)) return "label";
  if (tables::is_among(whole, kVagueLabelNames)) return "label-vague";
  if (whole.ends_with("attacktype")) return whole.starts_with("bioref") ? "" : "attack";
  if (names_a_score(name)) return whole == "score" ? "score" : "score-vague";
  std::erase_if(words, [](const std::string& word) { return word == "bio" || word == "id"; });
  const auto side = std::ranges::find_if(words, [](const std::string& word) {
    return tables::is_among(word, kReferenceWords) || tables::is_among(word, kProbeWords);
  });
  if (side == words.end()) return "";
  const std::string_view which = tables::is_among(*side, kReferenceWords) ? "reference" : "probe";
  words.erase(side);
  // The side alone is as vague as "reference".
  const std::string rest = words.empty() ? "reference" : fmt::to_string(fmt::join(words, ""));
  for (const Detail& detail : kSideDetails) {
    if (tables::is_among(rest, detail.names)) return fmt::format("{}{}", which, detail.suffix);
  }
  return "";
}

class Header {
 public:
  Header(const std::vector<std::string>& names, const ColumnChoices& choices) : names_(names) {
    std::vector<bool> chosen(names.size());
    for (const auto& [meaning, name] : choices) {
      std::vector<std::size_t>& claims = claims_[meaning];
      for (std::size_t column = 0; column < names.size(); ++column) {
        if (name != (tables::is_digits(name) ? std::to_string(column + 1) : names[column])) continue;
        claims.push_back(column);
        chosen[column] = true;
      }
      if (!claims.empty()) continue;
      const bool headed = !std::ranges::all_of(names, &std::string::empty);
      throw InputError(bilingual("no column is named {}; give a number from 1 to {}{}",
                                 "没有名为 {} 的列；请给出 1～{} 的列号{}", tables::in_quotes(name),
                                 names.size(),
                                 headed ? bilingual(", or one of {}", "，或以下列名之一：{}",
                                                    tables::in_quotes(fmt::to_string(fmt::join(names, ", "))))
                                        : Text()));
    }
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string meaning = meaning_of(names[column]);
      if (!chosen[column] && !choices.contains(meaning)) claims_[meaning].push_back(column);
    }
  }

  Column any(const std::string& meaning) const {
    const auto found = claims_.find(meaning);
    return found == claims_.end() ? Column() : found->second.front();
  }

  Column only(const std::string& meaning) const {
    const auto found = claims_.find(meaning);
    if (found != claims_.end() && found->second.size() > 1) {
      const std::string role = meaning.substr(0, meaning.find("-vague"));
      throw InputError(bilingual("both {} and {} could be the {} column; choose with --column {}=NAME",
                                 "{} 和 {} 都可能是 {} 列；请用 --column {}=列名 指定",
                                 tables::in_quotes(names_[found->second[0]]),
                                 tables::in_quotes(names_[found->second[1]]), role, role));
    }
    return any(meaning);
  }

 private:
  const std::vector<std::string>& names_;
  std::map<std::string, std::vector<std::size_t>> claims_;
};

SideColumns side_named(const Header& header, const std::string& side, bool has_label) {
  SideColumns columns{
      header.only(side),           header.only(side + "-eye"),   header.only(side + "-person"),
      header.any(side + "-image"), header.only(side + "-maker"), header.only(side + "-eyewear"),
      header.only(side + "-sex"),  header.only(side + "-age"),   header.only(side + "-ethnicity")};
  if (!columns.subject) columns.subject = columns.person;
  // Beside a label, "probe" or "id2" may as well name images as people.
  if (!columns.subject && !has_label) columns.subject = header.only(side + "-vague");
  return columns;
}

}  // namespace

ColumnChoices read_choices(const std::vector<std::string>& texts) {
  std::vector<std::string> roles{"score", "label", "attack"};
  for (const Detail& detail : kSideDetails) {
    for (const char* side : {"reference", "probe"}) {
      if (detail.suffix != "-vague") roles.push_back(fmt::format("{}{}", side, detail.suffix));
    }
  }
  ColumnChoices choices;
  for (const std::string& text : texts) {
    const std::string role = text.substr(0, text.find('='));
    if (role.size() + 1 >= text.size() || std::ranges::count(roles, role) == 0) {
      throw InputError(bilingual("--column {}: give ROLE=NAME or ROLE=NUMBER, where ROLE is one of {}",
                                 "--column {}：请写成 角色=列名 或 角色=列号，角色为以下之一：{}", text,
                                 fmt::to_string(fmt::join(roles, ", "))));
    }
    choices[role] = text.substr(role.size() + 1);
  }
  return choices;
}

bool Columns::uses(std::size_t column) const {
  return std::ranges::count(reference.all(), column) + std::ranges::count(probe.all(), column) > 0 ||
         score == column || label == column || attack == column;
}

bool names_a_score(std::string_view name) {
  return has_word_of(kScoreWords, name) || direction_named_by(name);
}

bool names_a_decision(std::string_view name) {
  return has_word_of(kDecisionWords, name) && !names_a_score(name);
}

bool is_known_heading(std::string_view name) { return !to_number(name) && !meaning_of(name).empty(); }

std::optional<ScoreDirection> direction_named_by(std::string_view name) {
  if (has_word_of(kDistanceWords, name)) return ScoreDirection::distance;
  return has_word_of(kSimilarityWords, name) ? std::optional(ScoreDirection::similarity) : std::nullopt;
}

bool counts_from_zero(std::span<const std::string> cells) {
  std::size_t next = 0;
  return !cells.empty() &&
         std::ranges::all_of(cells, [&](const std::string& cell) { return cell == std::to_string(next++); });
}

Columns columns_named(const std::vector<std::string>& header, const ColumnChoices& choices) {
  const Header names(header, choices);
  Columns columns{.score = names.only("score"), .label = names.only("label"), .attack = names.only("attack")};
  if (!columns.score) columns.score = names.only("score-vague");
  const bool has_label = columns.label || names.any("label-vague");
  columns.reference = side_named(names, "reference", has_label);
  columns.probe = side_named(names, "probe", has_label);
  columns.subjects_presumed = columns.has_identities() && columns.probe.subject == names.any("probe-vague");
  columns.images_known = columns.reference.image && columns.probe.image;
  if (!columns.label && !columns.has_identities()) {
    columns.label = names.only("label-vague");
    columns.label_may_be_decision = columns.label.has_value();
  }
  if (columns.reference.eye.has_value() != columns.probe.eye.has_value() ||
      columns.reference.person.has_value() != columns.probe.person.has_value()) {
    throw InputError(
        bilingual("the eye or person is given for only one of the two images; name the other with --column",
                  "两幅图像中只有一幅给出了眼别或人员；请用 --column 指定另一幅的相应列"));
  }
  return columns;
}

}  // namespace iriseval::scorefiles
