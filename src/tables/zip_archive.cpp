#include "tables/zip_archive.hpp"

#include <zip.h>

namespace iriseval::tables {

ZipArchive::ZipArchive(std::string bytes) : bytes_(std::move(bytes)), archive_(nullptr, zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive_) zip_source_free(source);
  zip_stat_t entry{};
  for (zip_uint64_t index = 0; archive_ && zip_stat_index(archive_.get(), index, 0, &entry) == 0; ++index)
    sizes_.emplace(entry.name, entry.size);
}

std::optional<std::string> ZipArchive::read(const std::string& name) const {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), name.c_str(), 0),
                                                               zip_fclose);
  std::string contents(sizes_.at(name), '\0');
  // The checksum is compared only by a read at the end.
  if (char beyond = 0; !file ||
                       zip_fread(file.get(), contents.data(), contents.size()) != std::ssize(contents) ||
                       zip_fread(file.get(), &beyond, 1) != 0)
    return std::nullopt;
  return contents;
}

}  // namespace iriseval::tables
