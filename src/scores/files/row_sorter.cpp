#include "scores/files/row_sorter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

// The finaliser of MurmurHash3, over an ordered pair.
std::uint64_t pair_hash(ImageId first, ImageId second) {
  std::uint64_t bits = std::uint64_t{index_of(first)} << 32 | index_of(second);
  bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCD;
  bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53;
  return bits ^ bits >> 33;
}

}  // namespace

RowSorter::RowSorter(const Lines& lines, const Layout& layout, const LabelWords& words,
                     Identities& identities)
    : labels(words),
      lines_(lines),
      layout_(layout),
      references_(identities, layout.columns.reference, false),
      probes_(identities, layout.columns.probe, true),
      splitter_(layout.separator) {
  const Columns& columns = layout.columns;
  if (!columns.has_identities() || columns.label || columns.attack || layout.score != layout.width - 1)
    return;
  const bool probe_first = probes_.columns().front() < references_.columns().front();
  const auto first = (probe_first ? probes_ : references_).columns();
  const auto second = (probe_first ? references_ : probes_).columns();
  if (first.back() < second.front() && second.back() < layout.score) {
    stretches_ = Stretches{second.front(), probe_first};
  }
}

metrics::Block RowSorter::sort_chunk(std::size_t index) {
  impostors_.clear();
  openings_.clear();
  const auto familiar = [this](const char* at, const char* end) {
    return stretches_ ? read_familiar_names(at, end) : read_familiar_label(at, end);
  };
  lines_.scan(index, buffer_, familiar, std::bind_front(&RowSorter::read_row, this));
  return impostors_.block();
}

const char* RowSorter::read_familiar_label(const char* at, const char* end) {
  for (const Opening& opening : openings_) {
    if (*at != opening.text.front() || !std::string_view(at, end).starts_with(opening.text)) continue;
    double score = 0;
    const char* next = numbers_.read(at + opening.text.size(), end, score);
    if (next != nullptr) opening.list->scores.push_back(score);
    return next;
  }
  return nullptr;
}

const char* RowSorter::read_familiar_names(const char* at, const char* end) {
  auto& [second_column, probe_first, first, second] = *stretches_;
  double score = 0;
  at = first.skip_expected(at, end);
  if (at != nullptr) at = second.skip_expected(at, end);
  if (at != nullptr) at = numbers_.read(at, end, score);
  if (at == nullptr) return nullptr;
  const Identities::Entry reference = (probe_first ? second : first).entry();
  const Identities::Entry probe = (probe_first ? first : second).entry();
  const bool is_genuine = reference.eye == probe.eye;
  if (is_genuine && reference.person != probe.person) return nullptr;  // for read_row to refuse
  add(score, reference, probe, is_genuine);
  return at;
}

void RowSorter::read_row(std::string_view line, std::uint64_t offset) {
  if (layout_.split(line, splitter_) == nullptr) return;
  const Cells& cells = splitter_.cells();
  const Columns& columns = layout_.columns;
  if (columns.attack && !cells[*columns.attack].empty() && tables::folded(cells[*columns.attack]) != "none") {
    ++attacks;
    return;
  }
  const double score = to_score(cells[layout_.score]);
  std::optional<bool> labelled_genuine;
  if (columns.label) labelled_genuine = labels.is_genuine(cells[*columns.label], offset);
  if (columns.has_identities()) return add_named(line, offset, score, labelled_genuine);

  if (labelled_genuine == true && layout_.names_one_image(cells)) {
    ++self_pairs;
    return;
  }
  metrics::TrialList& list = labelled_genuine == true ? genuine : impostors_;
  list.scores.push_back(score);
  if (layout_.width == 2 && layout_.score == 1 && line.find('"') == std::string_view::npos &&
      openings_.size() < 4) {
    const std::string_view opening(line.data(), cells[1].data());
    if (std::ranges::count(openings_, opening, &Opening::text) == 0) openings_.push_back({opening, &list});
  }
}

void RowSorter::add_named(std::string_view line, std::uint64_t offset, double score,
                          std::optional<bool> labelled_genuine) {
  const Cells& cells = splitter_.cells();
  Identities::Entry reference, probe;
  // Quotes and comments can make a stretch mean something else in another row.
  if (stretches_ && line.find('"') == std::string_view::npos && line.find('#') == std::string_view::npos) {
    auto& [second_column, probe_first, first, second] = *stretches_;
    const char* const middle = cells[second_column].data();
    reference = first.learn({line.data(), middle}, probe_first ? probes_ : references_, cells, offset);
    probe = second.learn({middle, cells[layout_.score].data()}, probe_first ? references_ : probes_, cells,
                         offset);
    if (probe_first) std::swap(reference, probe);
  } else {
    reference = references_.find(cells, offset);
    probe = probes_.find(cells, offset);
  }
  const bool is_genuine = labelled_genuine.value_or(reference.eye == probe.eye);
  if (is_genuine && (reference.eye != probe.eye || reference.person != probe.person)) {
    throw InputError(
        bilingual("the pair is genuine, but its two identities differ; mend the row, or name the right "
                  "columns with --column",
                  "此行标为真实人比对，两侧的身份却不同；请改正此行，或用 --column 指定正确的列"));
  }
  add(score, reference, probe, is_genuine);
}

void RowSorter::add(double score, Identities::Entry reference, Identities::Entry probe, bool is_genuine) {
  if (is_genuine && reference.image == probe.image && layout_.columns.images_known) {
    ++self_pairs;
    return;
  }
  (is_genuine ? genuine : impostors_).add(score, reference.image, probe.image);
  unpaired += pair_hash(reference.image, probe.image) - pair_hash(probe.image, reference.image);
}

}  // namespace iriseval::scorefiles
