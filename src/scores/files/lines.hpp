#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "scores/files/input.hpp"

namespace iriseval::scorefiles {

// The lines that start within one stretch of a file. The last ends in a line break.
struct Chunk {
  std::string_view text;
  std::uint64_t offset = 0;

  std::uint64_t offset_of(const char* place) const { return offset + (place - text.data()); }
};

// The line that starts at `start`, without its break. LF, CR and CRLF all end a line; the LF of a CRLF
// reads as a blank line.
inline std::string_view line_at(const char* start) {
  const char* end = start;
  while (*(end += std::strcspn(end, "\r\n")) == '\0') ++end;
  return {start, end};
}

// A text file cut into chunks that threads can read side by side.
class Lines {
 public:
  explicit Lines(Input input);

  const Input& input() const { return input_; }

  // Leaves out all before the line that starts at `offset`.
  void skip_to(std::uint64_t offset) { start_ = offset; }

  std::size_t chunk_count() const;
  Chunk read(std::size_t chunk, std::vector<char>& buffer) const;

  // use(line, offset) for each line of a chunk in order, unless quick(start, end of chunk) has dealt with it
  // and returned the start of the next. An InputError without a place gets that line's.
  template <typename Quick, typename Use>
  void scan(std::size_t index, std::vector<char>& buffer, Quick quick, Use use) const {
    const Chunk chunk = read(index, buffer);
    for (const char* at = chunk.text.begin(); at < chunk.text.end();) {
      if (const char* next = quick(at, chunk.text.end())) {
        at = next;
        continue;
      }
      const std::string_view line = line_at(at);
      try {
        use(line, chunk.offset_of(at));
      } catch (const InputError& error) {
        if (!error.place().empty()) throw;
        refuse(chunk.offset_of(at), error.text());
      }
      at = line.end() + 1;
    }
  }

  // use(line, offset) for each line of the chunks from `first` up to `end`.
  template <typename Use>
  void for_each(Use use, std::size_t first = 0, std::size_t end = SIZE_MAX) const {
    std::vector<char> buffer;
    const auto never = [](const char* /*start*/, const char* /*end*/) { return nullptr; };
    for (std::size_t index = first; index < std::min(end, chunk_count()); ++index)
      scan(index, buffer, never, use);
  }

  // Lines are counted only here, so reading need not.
  std::uint64_t number_of(std::uint64_t offset) const;

  // Throws InputError with the file and line.
  [[noreturn]] void refuse(std::uint64_t offset, const Text& cause) const;

 private:
  Input input_;
  std::uint64_t start_ = 0;
};

}  // namespace iriseval::scorefiles
