#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Every function here throws InputError, naming the file and the system's reason.
namespace iriseval {

namespace fs = std::filesystem;

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

// An open file. Reads and writes name their offset, so threads may share one.
class File {
 public:
  // `flags` are those of open(2); O_CLOEXEC is added.
  File(fs::path path, int flags);

  const fs::path& path() const { return path_; }
  int descriptor() const { return descriptor_.get(); }
  std::uint64_t size() const;

  // Fills all of `bytes`; a file that ends sooner is an error.
  void read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  void sync() const;

 private:
  fs::path path_;
  Descriptor descriptor_;
};

// Writes under a temporary name and renames on commit(), so a reader sees the old file or the whole new
// one. Without commit() nothing is left.
class ReplacingFile {
 public:
  explicit ReplacingFile(fs::path path);
  ReplacingFile(const ReplacingFile&) = delete;
  ReplacingFile& operator=(const ReplacingFile&) = delete;
  ~ReplacingFile();

  // Not buffered: pass large pieces.
  void append(std::string_view bytes);
  void sync() const { partial_.sync(); }
  void commit();

 private:
  fs::path path_;
  File partial_;
  std::uint64_t size_ = 0;
};

// A file that lives only in memory, positioned at its start. Unlike a pipe, it takes any amount while nobody
// reads.
Descriptor memory_file(std::string_view contents);

// A name under which this process, or a program that it starts, can open the descriptor's file anew.
fs::path path_of(const Descriptor& descriptor);

// All of a file, pipe or /proc entry.
std::string read_file(const fs::path& path);

void replace_file(const fs::path& path, std::string_view bytes);

// Makes the file and its folders. A file that holds these very bytes is left; any other is refused.
void write_new_file(const fs::path& path, std::string_view bytes);

// Without dots or a final slash; links stay as they are.
fs::path absolute_name(const fs::path& path);

// Whether `path` is `folder` or lies under it. Both must be canonical.
bool lies_within(const fs::path& path, const fs::path& folder);

}  // namespace iriseval
