#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "base/parallel.hpp"
#include "scores/files/image_lookup.hpp"
#include "scores/files/npy.hpp"
#include "scores/files/readers.hpp"
#include "scores/metrics/sources.hpp"
#include "tables/problems.hpp"
#include "tables/spelling.hpp"

namespace iriseval::scorefiles {
namespace {

// A matrix as it lies in the file: line after line, where a line is a row, or a column if it is stored so.
class StoredLines {
 public:
  explicit StoredLines(NpyArray stored) : array(std::move(stored)) {
    std::tie(count, length) = array.rows_and_columns();
    if (array.is_by_columns()) std::swap(count, length);
  }

  std::size_t chunk_count() const { return (count + lines_a_chunk() - 1) / lines_a_chunk(); }

  // use(line, scores), which may change them.
  template <typename Use>
  void read(std::size_t chunk, metrics::ReadBuffer& buffer, Use use) const {
    const std::size_t first = chunk * lines_a_chunk();
    const std::size_t lines = std::min(lines_a_chunk(), count - first);
    buffer.trials.scores.resize(lines * length);
    array.read(first * length, buffer.trials.scores, buffer.bytes);
    for (std::size_t line = 0; line < lines; ++line)
      use(first + line, std::span(buffer.trials.scores).subspan(line * length, length));
  }

  NpyArray array;
  std::size_t count = 0;
  std::size_t length = 0;

 private:
  std::size_t lines_a_chunk() const { return (1 << 15) / length + 1; }
};

// One triangle of a square matrix, or its diagonal.
struct MatrixPart : ScoreRange {
  std::vector<std::uint8_t> has_score;  // for each image

  void add(std::size_t line, std::size_t first, std::span<const double> scores) {
    bool any = false;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!ScoreRange::add(scores[i])) continue;
      has_score[first + i] = 1;
      any = true;
    }
    if (any) has_score[line] = 1;
  }
  void merge(const MatrixPart& other) {
    for (const double end : {other.lowest, other.highest}) ScoreRange::add(end);
    std::ranges::transform(has_score, other.has_score, has_score.begin(), std::bit_or());
  }
  bool varies() const { return lowest < highest; }
  // Empty, or filled with one number, beside a triangle that holds scores.
  bool is_blank_beside(const MatrixPart& other) const {
    return lowest > highest ? other.lowest <= other.highest : !varies() && other.varies();
  }
};

// In a line, the cells before the diagonal, on it and after it.
struct SquareSurvey {
  SquareSurvey(const StoredLines& lines, unsigned jobs) : SquareSurvey(lines.count) {
    std::vector<SquareSurvey> workers(jobs, *this);
    std::vector<metrics::ReadBuffer> buffers(jobs);
    parallel_for(lines.chunk_count(), jobs, [&](std::size_t chunk, unsigned worker) {
      lines.read(chunk, buffers[worker], [&](std::size_t line, std::span<const double> scores) {
        workers[worker].before.add(line, 0, scores.first(line));
        workers[worker].diagonal.add(line, line, scores.subspan(line, 1));
        workers[worker].after.add(line, line + 1, scores.subspan(line + 1));
      });
    });
    for (const SquareSurvey& worker : workers) {
      for (const auto part : {&SquareSurvey::before, &SquareSurvey::diagonal, &SquareSurvey::after})
        (this->*part).merge(worker.*part);
    }
  }
  explicit SquareSurvey(std::size_t images)
      : before{{}, std::vector<std::uint8_t>(images)}, diagonal(before), after(before) {}

  bool is_half() const { return before.is_blank_beside(after) || after.is_blank_beside(before); }
  // One number but for rounding, as when each image met itself.
  bool has_flat_diagonal() const {
    if (!diagonal.varies()) return true;
    const double spread = std::max(before.highest, after.highest) - std::min(before.lowest, after.lowest);
    // A number that stands for failure may make the spread huge.
    const double scale = std::min(spread, std::max(1.0, std::abs(diagonal.highest)));
    return diagonal.highest - diagonal.lowest <= 1e-5 * scale;
  }

  MatrixPart before, diagonal, after;
};

constexpr ImageId kLeftOut{UINT32_MAX};

// Which cells of the lines are comparisons, and of which images.
struct MatrixCells {
  std::vector<ImageId> of_line;
  std::vector<ImageId> of_cell;
  bool line_is_first = true;
  bool before = true, diagonal = true, after = true;
};

// The genuine cells, or else the impostor ones. `classes` goes by ImageId.
metrics::ChunkedTrials pairs_in(const StoredLines& lines, const MatrixCells& cells,
                                const std::vector<std::uint32_t>& classes, bool genuine) {
  const auto read = [=](std::size_t chunk, metrics::ReadBuffer& buffer, const metrics::BlockVisitor& visit) {
    std::vector<ImageId>& owns = buffer.trials.firsts;
    std::vector<ImageId>& others = buffer.trials.seconds;
    others.resize(lines.length);
    lines.read(chunk, buffer, [&](std::size_t line, std::span<double> scores) {
      const ImageId own = cells.of_line[line];
      if (own == kLeftOut) return;
      const std::uint32_t own_class = classes[index_of(own)];
      std::size_t count = 0;
      for (std::size_t cell = cells.before ? 0 : line, end = cells.after ? scores.size() : line; cell < end;
           ++cell) {
        const ImageId other = cells.of_cell[cell];
        if (other == kLeftOut || (classes[index_of(other)] == own_class) != genuine ||
            (cell == line && !cells.diagonal))
          continue;
        scores[count] = scores[cell];
        others[count++] = other;
      }
      owns.assign(count, own);
      const std::span<const ImageId> kept = std::span(others).first(count);
      if (count > 0)
        visit(cells.line_is_first ? metrics::Block{scores.first(count), owns, kept}
                                  : metrics::Block{scores.first(count), kept, owns});
    });
  };
  return {lines.chunk_count(), read};
}

std::vector<ImageId> image_range(std::size_t first, std::size_t count) {
  std::vector<ImageId> images(count);
  for (std::size_t i = 0; i < count; ++i) images[i] = static_cast<ImageId>(first + i);
  return images;
}

MatrixCells against_itself(ScoreSet& set, ImageLabels labels, const StoredLines& lines,
                           const SquareSurvey& survey) {
  MatrixCells cells{.line_is_first = !lines.array.is_by_columns(),
                    .before = !survey.before.is_blank_beside(survey.after),
                    .diagonal = false,
                    .after = !survey.after.is_blank_beside(survey.before)};
  std::vector<ImageId> scored;
  set.order.size = lines.count;
  for (std::uint32_t image = 0; image < lines.count; ++image) {
    const bool has_score = (cells.before && survey.before.has_score[image] != 0) ||
                           (cells.after && survey.after.has_score[image] != 0);
    cells.of_line.push_back(has_score ? static_cast<ImageId>(scored.size()) : kLeftOut);
    if (!has_score) continue;
    scored.push_back(ImageId{image});
    set.order.place.push_back(image);
  }
  cells.of_cell = cells.of_line;
  labels.manifest = database::subset(labels.manifest, scored);
  describe_images(set, std::move(labels));
  describe_all_pairs(set, /*both_orders=*/!survey.is_half());
  if (survey.is_half()) {
    set.findings.push_back(
        {"half_matrix", bilingual("One triangle of the matrix holds no scores, so each pair counts once.",
                                  "矩阵有一半（三角部分）没有分数，每对图像只计一次。")});
  }
  if (scored.size() < lines.count) {
    set.findings.push_back({"images_without_scores",
                            bilingual("{} of the {} images have no score at all. They were left out, as "
                                      "images that failed to enrol are.",
                                      "{1} 幅图像中有 {0} 幅没有任何分数，已按注册失败的图像处理，未予计入。",
                                      grouped(lines.count - scored.size()), grouped(lines.count))});
  }
  return cells;
}

// Rows are probes, and columns the gallery.
MatrixCells rows_against_columns(ScoreSet& set, const ImageLabels& rows, const ImageLabels& columns,
                                 bool by_columns) {
  const std::size_t row_count = rows.manifest.images.size();
  describe_images(set, joined_labels(rows, columns));
  const auto gallery = std::span(set.roles.identity).subspan(row_count);
  const std::set<std::uint32_t> enrolled(gallery.begin(), gallery.end());
  set.roles.open_set = !std::ranges::all_of(std::span(set.roles.identity).first(row_count),
                                            [&](std::uint32_t eye) { return enrolled.contains(eye); });
  MatrixCells cells{image_range(0, row_count), image_range(row_count, gallery.size()), by_columns};
  if (by_columns) std::swap(cells.of_line, cells.of_cell);
  return cells;
}

// Headings may name one image both as a row and as a column, and not on the diagonal.
void leave_out_self_pairs(ScoreSet& set, const std::string& file) {
  const metrics::TrialList all = std::exchange(set.genuine, {});
  for (std::size_t i = 0; i < all.scores.size(); ++i) {
    if (set.names[index_of(all.firsts[i])].image != set.names[index_of(all.seconds[i])].image)
      set.genuine.append(all.block().part(i, 1));
  }
  note_self_pairs(set, all.scores.size() - set.genuine.scores.size(), file);
}

bool have_same_eyes(const database::Manifest& rows, const database::Manifest& columns) {
  return std::ranges::equal(rows.images, columns.images, [&](const auto& row, const auto& column) {
    return row.eye == column.eye && rows.subject_of(row).id == columns.subject_of(column).id;
  });
}

void refuse_shared_image(const database::Manifest& rows, const database::Manifest& columns) {
  std::set<std::string> probes;
  for (const database::Image& image : rows.images) probes.insert(rows.full_path(image).lexically_normal());
  for (const database::Image& image : columns.images) {
    if (!probes.contains(columns.full_path(image).lexically_normal())) continue;
    throw InputError(
        columns.place_of(image),
        bilingual("{} is in both --labels, so its score against itself would count; give one --labels for a "
                  "set against itself, or head the matrix with the images' names and give --database",
                  "{} 在两个 --labels 中都有，它与自身比对的分数会被计入；同一组图像互相比对时请只给一个 "
                  "--labels，否则请以图像名称作矩阵的表头，并给出 --database",
                  tables::in_quotes(image.path)));
  }
}

ImageLabels labels_of_headings(const std::vector<std::string>& headings, const ImageLookup* lookup,
                               const std::string& file) {
  if (headings.empty()) {
    throw InputError(
        file,
        bilingual(
            "no ids head the matrix's rows and columns; add --labels once for a set against itself, or twice "
            "for rows and columns",
            "矩阵的行和列没有以编号作表头；同一组图像互相比对时请加一个 --labels，行与列不同时请加两个"));
  }
  if (lookup == nullptr) {
    if (!looks_like_a_file(headings.front())) return labels_of_ids(headings, file);
    throw InputError(file,
                     bilingual("the headings name images; add --database MANIFEST to say whose they are",
                               "表头是图像名称；请加 --database 清单，以说明各图像属于谁"));
  }
  const auto images =
      tables::at_place(file, [&] { return mapped(headings, std::bind_front(&ImageLookup::find, lookup)); });
  return {database::subset(lookup->manifest(), images), /*has_eyes=*/true};
}

}  // namespace

ScoreSet read_matrix(Input input, const Request& request, const ReadOptions& options) {
  const std::string file = input.name;
  Headings headings = input.is_npy() ? Headings{} : convert_text_matrix(input);
  const StoredLines lines{NpyArray(std::move(input))};
  const auto [row_count, column_count] = lines.array.rows_and_columns();
  ScoreSet set{.single_precision = lines.array.is_single_precision(), .files = {lines.array.input().given}};
  std::optional<SquareSurvey> survey;
  if (row_count == column_count) survey.emplace(lines, options.jobs);

  ImageLabels rows;
  std::optional<ImageLabels> columns;
  if (request.labels.empty()) {
    std::optional<database::Manifest> manifest;
    std::optional<ImageLookup> lookup;
    if (!request.database.empty()) lookup.emplace(manifest.emplace(read_database_for(set, request.database)));
    if (headings.rows.empty() && survey) headings.rows = headings.columns;
    rows = labels_of_headings(headings.rows, lookup ? &*lookup : nullptr, file);
    // Under people's ids the diagonal is genuine, unless it shows that each image met itself.
    if (!survey || headings.rows != headings.columns || (!lookup && !survey->has_flat_diagonal())) {
      columns = labels_of_headings(headings.columns, lookup ? &*lookup : nullptr, file);
    }
  } else {
    rows = read_labels(set, request.labels, row_count);
    if (!request.column_labels.empty()) columns = read_labels(set, request.column_labels, column_count);
  }
  if (columns && survey && survey->is_half() && row_count > 2) {
    throw InputError(
        file,
        bilingual("one triangle of the matrix holds no scores; for a set against itself, give one --labels",
                  "矩阵有一半（三角部分）没有分数；同一组图像互相比对时，请只给一个 --labels"));
  }
  if (columns && !request.column_labels.empty()) {
    if (rows.has_eyes && columns->has_eyes && !request.of_copies)
      refuse_shared_image(rows.manifest, columns->manifest);
    if (survey && survey->has_flat_diagonal() && have_same_eyes(rows.manifest, columns->manifest)) {
      throw InputError(
          file,
          bilingual("the diagonal is empty or one number, as if each image met itself; for a set "
                    "against itself, give one --labels",
                    "矩阵的对角线为空或是同一个数，像是图像与自身的比对；同一组图像互相比对时，请只给一个 "
                    "--labels"));
    }
  }
  set.findings.push_back(
      {"columns",
       bilingual("The scores are the cells of {}, {}. The truth is from {}.",
                 "分数为 {} 的各单元格，{}。标注取自{}。", lines.array.input().given.name,
                 columns ? bilingual("with probes as rows and the gallery as columns",
                                     "行为识别用图像，列为注册用图像")
                         : bilingual("without the diagonal", "不含对角线"),
                 !request.labels.empty()     ? bilingual("--labels", " --labels 所给的文件")
                 : !request.database.empty() ? bilingual("the manifest", "清单")
                                             : bilingual("the ids in its headings", "表头中的编号"))});
  MatrixCells cells;
  if (columns) {
    cells = rows_against_columns(set, rows, *columns, lines.array.is_by_columns());
  } else if (survey) {
    cells = against_itself(set, std::move(rows), lines, *survey);
  } else {
    throw InputError(file,
                     bilingual("the matrix has {} rows and {} columns, so it is no set against itself; give "
                               "a second --labels for the columns",
                               "矩阵有 {} 行、{} 列，不是同一组图像互相比对；请再给一个 --labels 用于各列",
                               row_count, column_count));
  }
  set.genuine = gathered(pairs_in(lines, cells, set.roles.identity, /*genuine=*/true), options.jobs);
  if (!request.database.empty()) leave_out_self_pairs(set, file);
  require_both_classes(
      set.genuine.scores.size(),
      std::ranges::adjacent_find(set.roles.identity, std::not_equal_to()) == set.roles.identity.end() ? 0 : 1,
      file);
  set.impostors =
      std::make_unique<metrics::ChunkedTrials>(pairs_in(lines, cells, set.roles.identity, /*genuine=*/false));
  return set;
}

}  // namespace iriseval::scorefiles
