#include "database/manifest/image_files.hpp"

#include <sys/stat.h>

#include <map>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "tables/problems.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

struct FoundFile {
  std::pair<dev_t, ino_t> identity;
  int error = 0;
  bool plain = false;
};

Text why_unusable(const Manifest& manifest, const Image& image, int error) {
  if (error == 0)
    return bilingual("not a plain file; name the image itself", "不是普通文件；请填写图像文件本身的路径");
  if (error != ENOENT) return words_for(std::error_code(error, std::generic_category()));
  if (image.path.find(":/") == 1) {
    return bilingual("a Windows path; write paths relative to the manifest's folder",
                     "这是 Windows 路径；请改为相对于清单所在文件夹的路径");
  }
  return bilingual(
      "no such file{}; correct the path or remove the row", "{}没有此文件；请更正路径，或删除该行",
      image.path.starts_with('/') ? Text() : bilingual(" in {}", "{} 中", manifest.folder.string()));
}

}  // namespace

void refuse_file_faults(const Manifest& manifest) {
  std::vector<FoundFile> files(manifest.images.size());
  parallel_for(files.size(), core_count(), [&](std::size_t image, unsigned /*worker*/) {
    struct stat status {};
    const int error = ::stat(manifest.full_path(manifest.images[image]).c_str(), &status) == 0 ? 0 : errno;
    files[image] = {{status.st_dev, status.st_ino}, error, error == 0 && S_ISREG(status.st_mode)};
  });

  tables::Problems problems(manifest.file.string());
  std::map<std::pair<dev_t, ino_t>, const Image*> first_with;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const FoundFile& file = files[index];
    const Image& image = manifest.images[index];
    if (!file.plain) {
      problems.add(image.line,
                   bilingual("{}: {}", "{}：{}", image.path, why_unusable(manifest, image, file.error)));
    } else if (const Image* first = first_with.emplace(file.identity, &image).first->second;
               first != &image) {
      problems.add(
          image.line,
          bilingual("{}: the same file as {}{}, through a link; list each image once",
                    "{}：与 {}{}经链接指向同一文件；每幅图像只能列出一次", image.path,
                    tables::in_quotes(first->path),
                    first->line == 0 ? Text() : bilingual(" on line {}", "（第 {} 行）", first->line)));
    }
  }
  problems.throw_if_any();
}

}  // namespace iriseval::database
