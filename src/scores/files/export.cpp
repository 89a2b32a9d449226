#include "scores/files/export.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/ordered_output.hpp"
#include "database/manifest/vocabulary.hpp"
#include "scores/files/npy.hpp"
#include "scores/metrics/sources.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::scorefiles {
namespace {

// As %XX, whatever would part fields, or start a comment or a formula.
std::string one_word(std::string_view text) {
  std::string word;
  for (const unsigned char c : text) {
    const bool safe = c > ' ' && c != 0x7F && std::string_view("%#\",;").find(c) == std::string_view::npos &&
                      !(word.empty() && std::string_view("=+-@").find(c) != std::string_view::npos);
    word += safe ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return word;
}

// A row that started with "# " would be a comment.
std::string first_cell(std::string_view text) {
  const std::string cell = tables::csv_cell(text);
  return cell.starts_with('#') ? '"' + cell + '"' : cell;
}

// A row is its first image's part, its second image's part, and the score.
struct RowParts {
  std::vector<std::string> first;
  std::vector<std::string> second;
};

RowParts row_parts(const ExportSource& source, ExportFormat format) {
  RowParts parts;
  for (std::size_t index = 0; index < source.names.size(); ++index) {
    const database::Image& image = source.images.images[index];
    // To bob a pair is genuine when the subjects are equal, so its subject is one eye.
    const auto& [person, eye, name] = source.names[index];
    const std::string path = name.empty() ? eye : name;
    const std::string_view side = database::word_for(image.eye);
    if (format == ExportFormat::bob_4col) {
      parts.first.push_back(one_word(eye) + ' ');
      parts.second.push_back(fmt::format("{} {} ", one_word(eye), one_word(path)));
    } else if (format == ExportFormat::bob_csv) {
      parts.first.push_back(fmt::format("{},{},{},{},{},{},", first_cell(eye), tables::csv_cell(person), side,
                                        tables::csv_cell(path), tables::csv_cell(image.maker),
                                        image.eyewear ? database::word_for(*image.eyewear) : ""));
      parts.second.push_back(parts.first.back());
    }
  }
  return parts;
}

class Exporter {
 public:
  Exporter(const ExportSource& source, const ExportRequest& request, double failed_value)
      : request_(request),
        parts_(row_parts(source, request.format)),
        single_precision_(source.single_precision),
        failed_value_(failed_value) {}

  void write(const metrics::TrialSource& source, std::string_view label, OutputFile& file) const {
    struct alignas(128) Worker {
      metrics::ReadBuffer buffer;
      fmt::memory_buffer text;
    };
    std::vector<Worker> workers(std::min(request_.jobs, 8U));
    append_in_order(file, source.chunk_count(), workers.size(), [&](std::size_t chunk, unsigned worker) {
      fmt::memory_buffer& text = workers[worker].text;
      text.clear();
      source.read(chunk, workers[worker].buffer,
                  [&](const metrics::Block& block) { format(block, label, text); });
      return std::string_view(text.data(), text.size());
    });
  }

 private:
  void format(const metrics::Block& block, std::string_view label, fmt::memory_buffer& text) const {
    constexpr std::size_t kLongestNumber = 25;
    if (request_.format != ExportFormat::labels) label = {};
    for (std::size_t i = 0; i < block.scores.size(); ++i) {
      const double score = !std::isfinite(block.scores[i]) ? failed_value_
                           : request_.negate               ? -block.scores[i]
                                                           : block.scores[i];
      if (!label.empty()) text.append(label);
      if (!parts_.first.empty()) {
        text.append(parts_.first[index_of(block.firsts[i])]);
        text.append(parts_.second[index_of(block.seconds[i])]);
      }
      // Straight into the buffer, which is twice as fast as appending.
      text.reserve(text.size() + kLongestNumber);
      char* end = text.end();
      if (request_.format == ExportFormat::npy && single_precision_) {
        end = std::ranges::copy(std::bit_cast<std::array<char, 4>>(static_cast<float>(score)), end).out;
      } else if (request_.format == ExportFormat::npy) {
        end = std::ranges::copy(std::bit_cast<std::array<char, 8>>(score), end).out;
      } else if (score == 0) {
        end = std::ranges::copy(std::string_view("0.0\n"), end).out;  // a lone 0 may be a heading of pandas
      } else {
        end = fmt::format_to(end, FMT_COMPILE("{}"), score);
        *end++ = '\n';
      }
      text.resize(end - text.data());
    }
  }

  const ExportRequest& request_;
  RowParts parts_;
  bool single_precision_;
  double failed_value_;
};

// Threads gathered them, so their order is not the same each time.
metrics::TrialList in_fixed_order(const metrics::Block& trials, const ExportSource& source) {
  std::vector<std::size_t> order(trials.scores.size());
  std::iota(order.begin(), order.end(), 0);
  const auto place = [&](std::span<const ImageId> images, std::size_t i) {
    return source.order.size == 0 ? 0 : source.order.place[index_of(images[i])];
  };
  std::ranges::sort(order, {}, [&](std::size_t i) {
    return std::tuple(place(trials.firsts, i), place(trials.seconds, i),
                      std::bit_cast<std::uint64_t>(trials.scores[i]));
  });
  metrics::TrialList sorted;
  for (const std::size_t i : order) sorted.append(trials.part(i, 1));
  return sorted;
}

ExportCounts count_scores(const ExportSource& source, const ExportRequest& request) {
  struct alignas(128) Part {
    std::uint64_t impostor = 0, failed = 0;
    double largest = 0;
  };
  std::vector<Part> parts(request.jobs);
  read_both(source.trials, request.jobs, [&](const metrics::Block& block, unsigned worker, bool genuine) {
    Part part = parts[worker];
    if (!genuine) part.impostor += block.scores.size();
    for (const double score : block.scores) {
      if (!std::isfinite(score)) {
        ++part.failed;
      } else if (std::abs(score) > part.largest) {
        part.largest = std::abs(score);
      }
    }
    parts[worker] = part;
  });
  ExportCounts counts{.genuine = source.trials.genuine.scores.size()};
  for (const Part& part : parts) {
    counts.impostor += part.impostor;
    counts.failed += part.failed;
  }
  if (counts.failed == 0 || request.format == ExportFormat::npy || request.format == ExportFormat::matrix)
    return counts;
  const double beyond = std::floor(2 * std::ranges::max(parts, {}, &Part::largest).largest) + 1;
  counts.failed_value = source.direction == ScoreDirection::distance && !request.negate ? beyond : -beyond;
  return counts;
}

// A band of rows in each pass over the trials, so that memory stays bounded.
void write_matrix(const ExportSource& source, const ExportRequest& request, OutputFile& file) {
  constexpr std::size_t kBandCells = 32 << 20;
  const std::size_t size = source.order.size;
  const std::size_t band_rows = kBandCells / size + 1;
  const bool symmetric = source.trials.people->symmetric;
  file.append(npy_header("f4", {size, size}));
  std::vector<float> band;
  for (std::size_t top = 0; top < size; top += band_rows) {
    const std::size_t rows = std::min(band_rows, size - top);
    band.assign(rows * size, NAN);
    const auto put = [&](std::size_t row, std::size_t column, double score) {
      if (row - top >= rows || !std::isfinite(score)) return;
      // A file may give a pair twice.
      std::atomic_ref(band[(row - top) * size + column])
          .store(static_cast<float>(request.negate ? -score : score), std::memory_order_relaxed);
    };
    read_both(source.trials, request.jobs,
              [&](const metrics::Block& block, unsigned /*worker*/, bool /*genuine*/) {
                for (std::size_t i = 0; i < block.scores.size(); ++i) {
                  const std::size_t first = source.order.place[index_of(block.firsts[i])];
                  const std::size_t second = source.order.place[index_of(block.seconds[i])];
                  put(first, second, block.scores[i]);
                  if (symmetric) put(second, first, block.scores[i]);
                }
              });
    file.append({reinterpret_cast<const char*>(band.data()), band.size() * sizeof(float)});
  }
}

void require_enough(const ExportSource& source, ExportFormat format) {
  if (format == ExportFormat::matrix && source.order.size == 0) {
    throw InputError("--format matrix",
                     bilingual("these scores have no one list of images to give the order; it needs a run, "
                               "or `scores` with --database or one --labels",
                               "这些分数没有可确定行列顺序的图像列表；须为一次检测，或用 --database 或一个 "
                               "--labels 读入的分数"));
  }
  if ((format == ExportFormat::bob_4col || format == ExportFormat::bob_csv) && source.names.empty()) {
    throw InputError(
        "--format",
        bilingual(
            "bob's formats name the subjects, and these scores came without; choose lists, npy or labels",
            "bob 的格式须写明采集对象，而这些分数不带身份；请选用 lists、npy 或 labels"));
  }
}

}  // namespace

std::vector<std::string> export_files(ExportFormat format) {
  // In the order of ExportFormat.
  const std::vector<std::string> files[] = {{"genuine.txt", "impostor.txt"},
                                            {"genuine.npy", "impostor.npy"},
                                            {"scores.txt"},
                                            {"scores-4col.txt"},
                                            {"scores.csv"},
                                            {"scores.npy"}};
  return files[index_of(format)];
}

ExportCounts export_scores(const ExportSource& source, Draft& draft, const ExportRequest& request) {
  require_enough(source, request.format);
  const ExportCounts counts = count_scores(source, request);
  const std::vector<std::string> files = export_files(request.format);
  OutputFile first(draft.file(files.front()));
  if (request.format == ExportFormat::matrix) {
    write_matrix(source, request, first);
    first.commit();
    return counts;
  }
  std::optional<OutputFile> second;
  OutputFile& for_impostors = files.size() > 1 ? second.emplace(draft.file(files.back())) : first;
  if (request.format == ExportFormat::npy) {
    const std::string_view type = source.single_precision ? "f4" : "f8";
    first.append(npy_header(type, {counts.genuine}));
    for_impostors.append(npy_header(type, {counts.impostor}));
  } else if (request.format == ExportFormat::bob_csv) {
    for (const char* side : {"bio_ref", "probe"}) {
      first.append(fmt::format("{0}_subject_id,{0}_person,{0}_eye,{0}_key,{0}_maker,{0}_eyewear,", side));
    }
    first.append("score\n");
  }
  const Exporter exporter(source, request, counts.failed_value.value_or(NAN));
  const metrics::TrialList genuine = in_fixed_order(source.trials.genuine, source);
  exporter.write(metrics::HeldTrials({genuine.block()}), "1 ", first);
  exporter.write(source.trials.impostors, "-1 ", for_impostors);
  first.commit();
  if (second) second->commit();
  return counts;
}

}  // namespace iriseval::scorefiles
