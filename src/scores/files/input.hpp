#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace iriseval::scorefiles {

inline constexpr Phrase kLineTooLong{"the line is longer than 1 MiB; give one score a line",
                                     "此行超过 1 MiB；请每行只写一个分数"};
inline constexpr Phrase kNoScores{"there are no scores in it", "文件中没有分数"};

// A file without a name in $TMPDIR, gone once it is closed.
File temporary_file();
void write_temporary(const File& file, std::uint64_t offset, std::span<const std::byte> bytes);
std::shared_ptr<const File> temporary_file_of(std::string_view bytes);

// A file's bytes as the user gave them, for its digest and the copy that is kept.
struct GivenFile {
  fs::path path;       // as in the options
  std::string name;    // without the folder and the member
  std::string member;  // of an archive or MATLAB file, named as FILE:MEMBER
  std::shared_ptr<const File> bytes;
  bool is_manifest = false;  // then the bytes are our own spelling of it
};

// UTF-8 text or a .npy array, readable at any offset. What comes from a pipe, an archive, MATLAB or another
// encoding is first written to a temporary file.
struct Input {
  // "-" is standard input.
  explicit Input(const fs::path& path);

  bool is_npy() const;
  std::string head(std::size_t bytes) const;
  void replace_by(std::shared_ptr<const File> converted);

  std::string name;  // for messages
  GivenFile given;
  std::shared_ptr<const File> file;
  std::uint64_t size = 0;
};

// All that a pipe gives.
std::shared_ptr<const File> drain(int descriptor, const std::string& name);

// Replaces gzip, an archive or a MATLAB file by what it holds.
void unpack(Input& input);

}  // namespace iriseval::scorefiles
