#include "database/quality/sheet.hpp"

#include <fcntl.h>

#include "base/error.hpp"
#include "base/mapped.hpp"
#include "database/manifest/vocabulary.hpp"
#include "tables/csv_cell.hpp"

namespace iriseval::quality {
namespace {

std::string header_row() {
  std::string row = fmt::format("{}path,subject,eye", tables::kUtf8ByteOrderMark);
  for (const Definition& definition : kDefinitions) row += fmt::format(",{}", definition.name.id);
  return row + ",meets_limits,reason,synthetic\n";
}

bool holds_only_a_survey(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  const File file(path, O_RDONLY);
  std::string start(std::min<std::uint64_t>(file.size(), header_row().size()), '\0');
  file.read_at(0, std::as_writable_bytes(std::span(start)));
  return start.empty() || start == header_row();
}

fs::path replaceable(const fs::path& file) {
  if (fs::exists(file) && !holds_only_a_survey(file)) {
    throw InputError(file.string(),
                     bilingual("this exists, and is not an earlier table of image quality; name a new file",
                               "该文件已存在，且不是以前生成的图像质量表；请另取文件名"));
  }
  return file;
}

std::string reason_of(const ImageQuality& image) {
  if (image.unreadable) return "unreadable";
  if (!image.has_iris()) return "no_iris_found";
  const auto id_of = [](Metric metric) { return kDefinitions[index_of(metric)].name.id; };
  return fmt::to_string(fmt::join(mapped(image.unmet, id_of), " "));
}

}  // namespace

Sheet::Sheet(const fs::path& file) : file_(replaceable(file)) {}

void Sheet::write(const Survey& survey, const database::Manifest& manifest) {
  std::string rows = header_row();
  for (std::size_t i = 0; i < survey.images.size(); ++i) {
    const database::Image& image = manifest.images[i];
    const ImageQuality& quality = survey.images[i];
    rows += fmt::format("{},{},{}", tables::csv_cell(image.path),
                        tables::csv_cell(manifest.subject_of(image).id), database::word_for(image.eye));
    for (const std::optional<double>& value : quality.measures)
      rows += value ? fmt::format(",{:.3f}", *value) : ",";
    rows += fmt::format(",{},{},{}\n", quality.meets_limits() ? "yes" : "no", reason_of(quality),
                        manifest.synthetic ? "yes" : "no");
    if (rows.size() > 1 << 20) file_.append(std::exchange(rows, {}));
  }
  file_.append(rows);
  file_.commit();
}

}  // namespace iriseval::quality
