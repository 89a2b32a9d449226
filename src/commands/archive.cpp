#include "commands/archive.hpp"

#include <fcntl.h>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "base/output_folder.hpp"
#include "commands/archive/archive_file.hpp"
#include "commands/purge.hpp"
#include "run/store/purged.hpp"
#include "run/store/run_folder.hpp"

namespace iriseval::commands {

Archived archive(const ArchiveOptions& options, const Observer& observer) {
  const bool of_scores = is_scores_folder(options.folder);
  if (!of_scores && !store::is_purged(options.folder)) store::RunFolder::open(options.folder);
  const fs::path out = absolute_name(options.out);
  if (fs::exists(fs::symlink_status(out)))
    throw InputError(options.out, bilingual("exists already; give a new file as --out",
                                            "已经存在；请用 --out 另给文件名"));
  if (lies_within(fs::weakly_canonical(out), fs::canonical(options.folder)))
    throw InputError(options.out, bilingual("is inside the run's folder; give a file outside it as --out",
                                            "位于检测文件夹之内；请用 --out 给出该文件夹以外的文件"));
  const OutputFolder place(out.parent_path(), {.durable = true});
  // Keeps writers out between the check and the packing.
  std::optional<OutputFolder> claim;
  std::optional<File> reading;
  if (of_scores) claim.emplace(options.folder, FolderKind{.readers = Readers::anyone});
  if (!of_scores)
    reading = open_locked(options.folder / kRunMarkerName, O_RDONLY, Readers::owner, options.folder);

  Archived archived{verify({.folder = options.folder, .jobs = options.jobs, .folder_alone = true}, observer)};
  if (!archived.verification.failed.empty()) return archived;
  Draft draft = place.draft();
  archived.files = pack(options.folder, draft.file(out.filename()), observer);
  draft.commit();
  archived.bytes = fs::file_size(out);
  return archived;
}

}  // namespace iriseval::commands
