#include "base/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"

namespace iriseval {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

File::File(fs::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (!descriptor_) throw_errno(path_.native());
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor(), &status) != 0) throw_errno(path_.native());
  return status.st_size;
}

void File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(::pread(descriptor(), bytes.data(), bytes.size(), offset));
    if (count < 0) throw_errno(path_.native());
    if (count == 0) throw InputError("{}: the file is cut short at byte {}", path_.string(), offset);
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(::pwrite(descriptor(), bytes.data(), bytes.size(), offset));
    if (count < 0) throw_errno(path_.native());
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::sync() const {
  if (::fdatasync(descriptor()) != 0) throw_errno(path_.native());
}

ReplacingFile::ReplacingFile(fs::path path)
    : path_(std::move(path)),
      partial_(path_.string() + ".partial", O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW) {}

ReplacingFile::~ReplacingFile() { ::unlink(partial_.path().c_str()); }

void ReplacingFile::append(std::string_view bytes) {
  partial_.write_at(size_, std::as_bytes(std::span(bytes)));
  size_ += bytes.size();
}

void ReplacingFile::commit() {
  if (::rename(partial_.path().c_str(), path_.c_str()) != 0) throw_errno(path_.native());
}

Descriptor memory_file(std::string_view contents) {
  Descriptor file(::memfd_create("iriseval", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file || ::pwrite(file.get(), contents.data(), contents.size(), 0) != std::ssize(contents)) {
    throw_errno("cannot make a file in memory");
  }
  return file;
}

fs::path path_of(const Descriptor& descriptor) {
  return fs::canonical("/proc/self") / "fd" / std::to_string(descriptor.get());
}

std::string read_file(const fs::path& path) {
  const File file(path, O_RDONLY);
  // One byte more than the size, so that the end shows without growing the buffer.
  std::string bytes(std::max<std::uint64_t>(file.size() + 1, 4096), '\0');
  std::size_t filled = 0;
  while (const auto count =
             TEMP_FAILURE_RETRY(::read(file.descriptor(), bytes.data() + filled, bytes.size() - filled))) {
    if (count < 0) throw_errno(path.native());
    filled += count;
    if (filled == bytes.size()) bytes.resize(2 * filled);
  }
  bytes.resize(filled);
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  ReplacingFile file(path);
  file.append(bytes);
  file.commit();
}

void write_new_file(const fs::path& path, std::string_view bytes) {
  if (fs::exists(fs::symlink_status(path))) {
    if (fs::is_regular_file(path) && fs::file_size(path) == bytes.size() && read_file(path) == bytes) return;
    throw InputError("{}: exists and holds something else; remove it, or choose another name", path.string());
  }
  fs::create_directories(fs::absolute(path).parent_path());
  replace_file(path, bytes);
}

fs::path absolute_name(const fs::path& path) {
  return (fs::absolute(path) / "x").lexically_normal().parent_path();
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace iriseval
