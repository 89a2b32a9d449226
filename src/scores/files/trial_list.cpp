#include "scores/files/trial_list.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text_map.hpp"
#include "scores/files/image_lookup.hpp"
#include "scores/files/layout.hpp"
#include "scores/files/readers.hpp"
#include "scores/files/spool.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::scorefiles {
namespace {

// use(cells, offset) for each row, in order.
template <typename Use>
void for_each_row(const Lines& lines, const Layout& layout, Use use) {
  tables::Splitter splitter(layout.separator);
  lines.for_each([&](std::string_view line, std::uint64_t offset) {
    if (const Cells* cells = layout.split(line, splitter)) use(*cells, offset);
  });
}

std::pair<std::string_view, std::string_view> names_in(const Cells& cells, const Layout& layout) {
  return {tables::cell_text(cells[layout.columns.reference.image.value_or(0)]),
          tables::cell_text(cells[layout.columns.probe.image.value_or(0)])};
}

// Other names may be people's.
bool is_one_image(std::string_view first, std::string_view second) {
  return first == second && looks_like_a_file(first);
}

class TrialKey {
 public:
  struct Trial {
    std::uint64_t offset = 0;
    bool genuine = false;
    bool scored = false;
    bool of_one_image = false;
  };

  TrialKey(const fs::path& file, const LabelWords& words)
      : lines(Input(file)), layout(find_layout(lines, Content::trial_list, {.label_words = words})) {
    const Column label = layout.columns.label;
    if (!label) {
      throw InputError(
          lines.input().name,
          bilingual(
              "the list has no labels; add a column with 1 for a genuine pair and 0 for an impostor one",
              "列表中没有标注；请添加一列，真实人比对记为 1，冒充者比对记为 0"));
    }
    LabelReader labels(words);
    for_each_row(lines, layout, [&](const Cells& cells, std::uint64_t offset) {
      const bool genuine = labels.is_genuine(cells[*label], offset);
      const auto [first, second] = names_in(cells, layout);
      if (layout.columns.images_known) {
        const auto [entry, is_new] =
            by_names_.emplace(key_of(number_for(first), number_for(second)), trials.size());
        if (!is_new && trials[entry->second].genuine != genuine) {
          throw InputError(bilingual("this pair has the other label on line {}; keep one",
                                     "这对图像在第 {} 行的标注与此相反；请只保留一个",
                                     lines.number_of(trials[entry->second].offset)));
        }
        if (!is_new) repeats_.emplace_back(trials.size(), entry->second);
      }
      trials.push_back({.offset = offset, .genuine = genuine, .of_one_image = is_one_image(first, second)});
    });
    labels.refuse_mixed(lines);
  }

  // In this order.
  Trial* find(std::string_view first, std::string_view second) {
    const auto a = numbers_.find(first);
    const auto b = numbers_.find(second);
    if (a == numbers_.end() || b == numbers_.end()) return nullptr;
    const auto found = by_names_.find(key_of(a->second, b->second));
    return found == by_names_.end() ? nullptr : &trials[found->second];
  }

  // Leaving them out would hide the matcher's failures.
  void refuse_unscored(const std::string& scores) {
    for (const auto& [repeat, original] : repeats_) trials[repeat].scored = trials[original].scored;
    const auto first = std::ranges::find(trials, false, &Trial::scored);
    if (first == trials.end()) return;
    lines.refuse(
        first->offset,
        bilingual(
            "{} has no score for this trial, nor for {} more; write the names alike in both files, and nan "
            "for a comparison that failed",
            "{} 中没有这次比对的分数，另有 {} 次比对也没有；两个文件中的名称须写得一样，失败的比对请记为 nan",
            scores, grouped(std::ranges::count(trials, false, &Trial::scored) - 1)));
  }

  Lines lines;
  Layout layout;
  std::vector<Trial> trials;

 private:
  static std::uint64_t key_of(std::uint64_t first, std::uint64_t second) { return first << 32 | second; }
  std::uint32_t number_for(std::string_view name) {
    const auto found = numbers_.find(name);
    return (found != numbers_.end() ? found : numbers_.emplace(name, numbers_.size()).first)->second;
  }

  TextMap<std::uint32_t> numbers_;
  std::unordered_map<std::uint64_t, std::size_t> by_names_;
  std::vector<std::pair<std::size_t, std::size_t>> repeats_;
};

}  // namespace

std::vector<std::pair<ImageId, ImageId>> read_pairs(const fs::path& file,
                                                    const database::Manifest& manifest) {
  Lines lines{Input(file)};
  const Request plain;
  const Layout layout = find_layout(lines, Content::trial_list, plain);
  if (!layout.columns.images_known) {
    throw InputError(lines.input().name,
                     bilingual("each row must name two images", "每行须写有两幅图像的名称"));
  }
  const ImageLookup lookup(manifest);
  LabelReader labels(plain.label_words);
  std::vector<std::pair<ImageId, ImageId>> pairs;
  for_each_row(lines, layout, [&](const Cells& cells, std::uint64_t offset) {
    const auto [first, second] = names_in(cells, layout);
    const ImageId a = lookup.find(first), b = lookup.find(second);
    pairs.emplace_back(a, b);
    const bool genuine = eye_id(manifest.image(a)) == eye_id(manifest.image(b));
    if (layout.columns.label && labels.is_genuine(cells[*layout.columns.label], offset) != genuine) {
      throw InputError(bilingual("the label contradicts {}; correct one of them",
                                 "此标注与 {} 矛盾；请改正其中一处", manifest.file.string()));
    }
  });
  return pairs;
}

ScoreSet read_by_trials(Lines lines, const Request& request) {
  const Layout layout = find_layout(lines, Content::named_pairs, request);
  TrialKey key(request.trials, request.label_words);
  const bool by_names = layout.columns.images_known && key.layout.columns.images_known;
  ScoreSet set{.heading_direction = layout.heading_direction(),
               .files = {lines.input().given, key.lines.input().given}};
  set.findings.push_back(layout.note(
      lines.input(), bilingual("column {} of {}, {}", "{1} 的第 {0} 列，{2}",
                               key.layout.columns.label.value_or(0) + 1, key.lines.input().given.name,
                               by_names ? bilingual("matched by the two names", "按两个名称对应")
                                        : bilingual("row for row", "逐行对应"))));

  auto spool = std::make_unique<Spool>(0);
  metrics::TrialList impostors;
  std::uint64_t rows = 0;
  std::uint64_t unlisted = 0;
  std::uint64_t self_pairs = 0;
  const auto add = [&](TrialKey::Trial& trial, double score) {
    trial.scored = true;
    if (trial.genuine && trial.of_one_image) {
      ++self_pairs;
      return;
    }
    (trial.genuine ? set.genuine : impostors).scores.push_back(score);
    if (impostors.scores.size() == 1 << 15) spool->append(std::exchange(impostors, {}).block());
  };
  std::vector<std::pair<TrialKey::Trial*, double>> turned;  // rows that name a trial the other way round
  for_each_row(lines, layout, [&](const Cells& cells, std::uint64_t /*offset*/) {
    const double score = to_score(cells[layout.score]);
    const auto [first, second] = names_in(cells, layout);
    if (!by_names && rows == key.trials.size()) {
      throw InputError(bilingual("{} ends before this row; without names, both files must have the same rows",
                                 "{} 在此行之前已结束；没有名称时，两个文件须逐行对应",
                                 key.lines.input().name));
    }
    if (TrialKey::Trial* trial = by_names ? key.find(first, second) : &key.trials[rows++]) {
      trial->of_one_image = trial->of_one_image || is_one_image(first, second);
      add(*trial, score);
    } else if (TrialKey::Trial* other_way = key.find(second, first)) {
      turned.emplace_back(other_way, score);
    } else {
      ++unlisted;
    }
  });
  // Where both orders were scored, the list has chosen one.
  unlisted += std::erase_if(turned, [](const auto& row) { return row.first->scored; });
  for (const auto& [trial, score] : turned) add(*trial, score);
  spool->append(impostors.block());
  key.refuse_unscored(lines.input().name);
  note_self_pairs(set, self_pairs, lines.input().name);
  require_both_classes(set.genuine.scores.size(), spool->count(), key.lines.input().name);
  set.impostors = std::move(spool);
  if (unlisted > 0) {
    set.findings.push_back(
        {"unlisted_rows", bilingual("{} rows are not among the trials, and were left out.",
                                    "{} 行不在比对列表中，未予计入。", grouped(unlisted))});
  }
  return set;
}

}  // namespace iriseval::scorefiles
