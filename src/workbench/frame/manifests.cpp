#include "workbench/frame/manifests.hpp"

#include "database/corrections/list_file.hpp"

namespace iriseval::workbench {

std::shared_ptr<const database::Manifest> open_manifest(const Workspace& workspace, const fs::path& file) {
  const fs::path allowed = workspace.confined(file);
  return workspace.cached<database::Manifest>({allowed, database::corrections_file(allowed)}, [&] {
    database::Manifest manifest = database::read_database(allowed);
    fs::path checked_folder;
    for (const database::Image& image : manifest.images) {
      const fs::path path = manifest.full_path(image);
      std::error_code missing;
      if (path.parent_path() != checked_folder || fs::is_symlink(path, missing)) {
        workspace.confined(path);
        workspace.confined(checked_folder = path.parent_path());
      }
    }
    return manifest;
  });
}

}  // namespace iriseval::workbench
