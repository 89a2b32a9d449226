#include <algorithm>
#include <cmath>
#include <deque>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "scores/files/identities.hpp"
#include "scores/files/layout.hpp"
#include "scores/files/readers.hpp"
#include "scores/files/row_sorter.hpp"
#include "scores/files/spool.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr Phrase kAttacksLeftOut{
    "attack_rows",
    "{} rows are presentation attacks, which are neither genuine nor impostor, and were left out.",
    "{} 行为呈现攻击，既非真实人比对也非冒充者比对，未予计入。"};

constexpr Phrase kUnknownValues{
    "unknown_values",
    "Some values of {} are not those of a manifest, so the breakdown by it lacks their images.",
    "{} 列中有清单不使用的取值，按该列分组的结果不含相应图像。"};

// A pair's group needs both of its images described. Images' names take memory, and one side's alone serve
// only identification.
void drop_unused(Columns& columns, const ReadOptions& options) {
  const auto keep_if = [&](Column SideColumns::*member, bool wanted) {
    if (wanted && columns.reference.*member && columns.probe.*member) return;
    columns.reference.*member = columns.probe.*member = Column();
  };
  for (const auto member : {&SideColumns::maker, &SideColumns::eyewear}) keep_if(member, true);
  for (const auto member : {&SideColumns::sex, &SideColumns::age, &SideColumns::ethnicity}) {
    keep_if(member, options.demographics);
  }
  if (!options.identification) keep_if(&SideColumns::image, true);
}

bool some_probe_lacks_a_mate(const ScoreSet& set) {
  std::vector<bool> unmated = set.roles.probe;
  for (const ImageId probe : set.genuine.seconds) unmated[index_of(probe)] = false;
  return std::find(unmated.begin(), unmated.end(), true) != unmated.end();
}

Text truth_of(const Layout& layout, const Request& request) {
  const Columns& columns = layout.columns;
  if (columns.label) return layout.describe(*columns.label);
  const Text reference = layout.describe(columns.reference.subject.value_or(0));
  const Text probe = layout.describe(columns.probe.subject.value_or(0));
  if (!request.database.empty()) {
    return bilingual("the manifest's, for the images in {} and {}", "清单中{}和{}所指图像的标注", reference,
                     probe);
  }
  return bilingual("whether {} and {} are equal{}{}", "{}与{}是否相同{}{}", reference, probe,
                   columns.probe.eye ? bilingual(", and the eyes too", "（眼别也须相同）") : Text(),
                   columns.subjects_presumed ? bilingual(": they were taken to name subjects, not images",
                                                         "，这两列已作为采集对象（而非图像）的编号处理")
                                             : Text());
}

// Labels that some threshold reproduces would give an EER of 0 whatever the matcher.
void refuse_decision(const ScoreSet& set, const Layout& layout, const Lines& lines,
                     const ReadOptions& options) {
  const auto add = [&](ScoreRange& range, const metrics::Block& block) {
    for (const double score : block.scores) {
      if (std::ranges::count(options.failed_values, static_cast<float>(score)) == 0) range.add(score);
    }
  };
  ScoreRange genuine, impostor;
  add(genuine, set.genuine.block());
  metrics::read_all(*set.impostors, 1,
                    [&](const metrics::Block& block, unsigned /*worker*/) { add(impostor, block); });
  if (genuine.lowest < impostor.highest && impostor.lowest < genuine.highest) return;
  const std::size_t column = layout.columns.label.value_or(0);
  throw InputError(
      lines.input().name,
      bilingual("{} is exactly a cut of the score, so it may be the matcher's decision and not the truth. "
                "Give the truth with "
                "--database MANIFEST or --trials FILE; if that column is the truth, add --column label={}",
                "{}恰好是按某个阈值划分分数的结果，可能是算法的判定而非真实的标注。请用 --database 清单 或 "
                "--trials 文件 给出标注；"
                "若该列确是真实的标注，请加 --column label={}",
                layout.describe(column), column + 1));
}

// If the supposed subjects are images, the only "genuine" rows are those of an image against itself.
void refuse_images_as_subjects(const ScoreSet& set, const Layout& layout, const Lines& lines) {
  ScoreRange genuine;
  for (const double score : set.genuine.scores) genuine.add(score);
  if (set.genuine.scores.size() < 2 ||
      genuine.highest - genuine.lowest > 1e-5 * std::max(1.0, std::abs(genuine.highest)))
    return;
  const std::size_t reference = layout.columns.reference.subject.value_or(0);
  const std::size_t probe = layout.columns.probe.subject.value_or(0);
  throw InputError(lines.input().name,
                   bilingual("wherever {} and {} are equal the score is the same, so they seem to name "
                             "images. Add --database MANIFEST; "
                             "if they do name subjects, add --column reference={} --column probe={}",
                             "{}与{}相同的行，分数都一样，这两列似乎是图像名称。请加 --database "
                             "清单；若确是采集对象编号，请加 --column "
                             "reference={} --column probe={}",
                             layout.describe(reference), layout.describe(probe), reference + 1, probe + 1));
}

// Whether images stand on both sides, and yet not every probe met every enrolled image: half a matrix.
bool has_each_pair_once(const metrics::SearchRoles& roles, std::uint64_t pairs) {
  const std::uint64_t images = roles.probe.size();
  const std::uint64_t enrolled = std::count(roles.enrolled.begin(), roles.enrolled.end(), true);
  const std::uint64_t probes = std::count(roles.probe.begin(), roles.probe.end(), true);
  const std::uint64_t on_both_sides = enrolled + probes - images;
  return on_both_sides > 0 &&
         (pairs + on_both_sides < enrolled * probes || pairs == images * (images - 1) / 2);
}

void add_identities(ScoreSet& set, const Identities& identities, const Columns& columns, bool paired,
                    std::uint64_t pairs) {
  metrics::People& people = set.people.emplace(identities.people());
  const bool both_named = columns.reference.image && columns.probe.image;
  people.both_orders = both_named && paired;
  people.symmetric = both_named && !paired && has_each_pair_once(identities.roles(), pairs);
  set.images = identities.images();
  set.names = identities.names();
  set.order = identities.order();
  set.has_eyes = set.order.size > 0 || (columns.probe.eye && !identities.not_understood().contains("eye"));
  for (const std::string_view what : identities.not_understood())
    set.findings.push_back(kUnknownValues.note(what));
  if (!columns.probe.image) return;
  set.roles = identities.roles();
  if (people.symmetric) set.roles.enrolled = set.roles.probe = std::vector<bool>(set.names.size(), true);
  set.roles.open_set = !people.both_orders && !people.symmetric && some_probe_lacks_a_mate(set);
}

}  // namespace

ScoreSet read_labelled(Lines lines, const Request& request, const ReadOptions& options) {
  const bool has_database = !request.database.empty();
  Layout layout = find_layout(lines, has_database ? Content::named_pairs : Content::both_classes, request);
  Columns& columns = layout.columns;
  ScoreSet set{.heading_direction = layout.heading_direction(), .files = {lines.input().given}};
  std::optional<database::Manifest> manifest;
  std::optional<ImageLookup> lookup;
  if (has_database) {
    if (!columns.images_known) {
      throw InputError(lines.input().name, bilingual("with --database each row must name two images",
                                                     "使用 --database 时，每行须写有两幅图像的名称"));
    }
    lookup.emplace(manifest.emplace(read_database_for(set, request.database)));
    columns.label.reset();
    columns.reference.subject = columns.reference.image;
    columns.probe.subject = columns.probe.image;
  }
  drop_unused(columns, options);
  set.findings = {layout.note(lines.input(), truth_of(layout, request))};

  Identities identities(lookup ? &*lookup : nullptr);
  auto spool = std::make_unique<Spool>(lines.chunk_count());
  std::deque<RowSorter> sorters;
  for (unsigned job = 0; job < options.jobs; ++job)
    sorters.emplace_back(lines, layout, request.label_words, identities);
  parallel_for(lines.chunk_count(), options.jobs, [&](std::size_t chunk, unsigned worker) {
    spool->store(chunk, sorters[worker].sort_chunk(chunk));
  });
  if (!has_database) identities.refuse_confused_ids(lines);

  std::uint64_t attacks = 0;
  std::uint64_t unpaired = 0;
  std::uint64_t self_pairs = 0;
  LabelReader labels(request.label_words);
  for (const RowSorter& sorter : sorters) {
    set.genuine.append(sorter.genuine.block());
    attacks += sorter.attacks;
    unpaired += sorter.unpaired;
    self_pairs += sorter.self_pairs;
    labels.merge(sorter.labels);
  }
  labels.refuse_mixed(lines);
  note_self_pairs(set, self_pairs, lines.input().name);
  if (attacks > 0) set.findings.push_back(kAttacksLeftOut.note(grouped(attacks)));
  const std::uint64_t impostors = spool->count();
  if (set.genuine.scores.empty() && columns.subjects_presumed) {
    throw InputError(lines.input().name, bilingual("no row has equal names, so none is genuine; if they name "
                                                   "images, add --database MANIFEST or --trials FILE",
                                                   "没有任何一行的两个名称相同，因此没有真实人比对；若它们是"
                                                   "图像名称，请加 --database 清单 或 --trials 文件"));
  }
  require_both_classes(set.genuine.scores.size(), impostors, lines.input().name);
  set.impostors = std::move(spool);
  if (columns.label && columns.label_may_be_decision) refuse_decision(set, layout, lines, options);
  if (columns.subjects_presumed) refuse_images_as_subjects(set, layout, lines);
  if (columns.has_identities())
    add_identities(set, identities, columns, unpaired == 0, impostors + set.genuine.scores.size());
  return set;
}

}  // namespace iriseval::scorefiles
