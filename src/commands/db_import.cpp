#include "commands/db_import.hpp"

#include "base/error.hpp"
#include "database/corrections/labels.hpp"
#include "database/corrections/list_file.hpp"
#include "database/manifest/image_files.hpp"
#include "database/manifest/manifest_file.hpp"

namespace iriseval::commands {
namespace {

// A pool is rewritten in place only if all that its file holds is written again.
bool may_replace(const fs::path& out, const database::Manifest& pool) {
  std::error_code missing;
  return fs::equivalent(out, pool.file, missing) &&
         read_file(out) == database::to_csv_with_other_columns(pool);
}

// A pool that grows under a new name takes its corrections along. They name images by their paths, which stay
// the same only within one folder.
void copy_corrections(const fs::path& pool, const fs::path& out) {
  const fs::path list = database::corrections_file(pool);
  if (!fs::exists(list)) return;
  if (database::folder_of(pool) != database::folder_of(out)) {
    throw InputError("--out", bilingual("must lie in the folder of {}, so that its corrections still hold",
                                        "须与 {} 位于同一文件夹，其更正记录才能继续生效", pool.string()));
  }
  write_new_file(database::corrections_file(out), read_file(list));
}

// Corrections name images and people as the earlier pool had them.
void require_corrections_to_hold(const fs::path& pool, database::Manifest manifest) {
  if (database::read_decisions(database::corrections_file(pool)).empty()) return;
  database::start_paths_at(manifest, database::folder_of(pool));
  const database::Labels now(manifest, {});
  const database::Manifest earlier = database::read_manifest(pool);
  for (const database::Image& was : earlier.images) {
    const auto found = now.find_image(was.path);
    if (found && manifest.image(*found).eye == was.eye &&
        manifest.subject_of(manifest.image(*found)).id == earlier.subject_of(was).id)
      continue;
    throw InputError(pool,
                     bilingual("{} would be missing or have another label, so the corrections would no "
                               "longer hold; import under a new name",
                               "{} 将缺失或标注不同，已有的更正无法继续生效；请换一个名称导入", was.path));
  }
}

void keep_earlier(const fs::path& pool) {
  fs::path kept = pool;
  for (int number = 1; fs::exists(fs::symlink_status(kept)); ++number)
    kept = fs::path(pool).replace_extension(fmt::format(".earlier-{}.csv", number));
  write_new_file(kept, read_file(pool));
}

}  // namespace

database::ImportOutcome import_database(const DbImportOptions& options, const Observer& observer) {
  using database::Sideless;
  const auto sheet =
      options.people ? std::optional(database::read_people(*options.people, options.captured)) : std::nullopt;
  auto pool = options.add_to ? std::optional(database::read_manifest(*options.add_to)) : std::nullopt;
  database::ImportOutcome outcome{database::import_folder(
      options.folder,
      {options.patterns, options.maker, options.both_eyes ? Sideless::both_eyes : Sideless::one_eye})};
  database::Manifest& manifest = outcome.import.manifest;
  database::refuse_file_faults(manifest);
  if (sheet) outcome.people = database::join_people(manifest, *sheet);
  database::fill_eyewear(manifest, options.eyewear, sheet);

  const auto add_to_pool = [&] {
    if (!pool) return;
    database::start_paths_at(manifest, database::folder_of(options.out));
    database::start_paths_at(*pool, manifest.folder);
    outcome.addition = database::add_batch(*pool, manifest);
  };
  if (options.preview) {
    if (!options.both_eyes) add_to_pool();
    return outcome;
  }

  const bool synthetic = manifest.synthetic && (!pool || pool->synthetic);
  database::ManifestFile out(options.out, synthetic,
                             options.anew || (pool && may_replace(options.out, *pool))
                                 ? Existing::replace
                                 : Existing::accept_if_same);
  std::optional<OutputFolder> eyes;
  std::optional<Draft> draft;
  if (options.both_eyes) {
    const FolderKind kind{{database::kCutEyesMarkerName}, synthetic ? Readers::anyone : Readers::owner};
    eyes.emplace(fs::path(options.out).replace_extension(".eyes"), kind);
    draft.emplace(eyes->path(), kind);
    draft->write(database::kCutEyesMarkerName, "");
    outcome.split = database::split_frames(outcome.import, *draft, options.mirrored, observer);
  }
  add_to_pool();
  if (options.anew) require_corrections_to_hold(options.out, manifest);
  observer.throw_if_cancelled();
  if (options.anew) keep_earlier(options.out);
  if (pool) copy_corrections(pool->file, options.out);
  if (draft) draft->commit();
  out.write(pool ? std::move(*pool) : manifest);
  return outcome;
}

std::vector<database::PatternOffer> offer_patterns(const fs::path& folder) {
  return database::offered_patterns(database::list_folder(folder).images);
}

}  // namespace iriseval::commands
