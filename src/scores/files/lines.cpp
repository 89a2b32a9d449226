#include "scores/files/lines.hpp"

#include <algorithm>

#include "tables/csv_cell.hpp"
#include "tables/splitter.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::size_t kChunkBytes = 1 << 18;
constexpr std::size_t kLongestLine = 1 << 20;

}  // namespace

Lines::Lines(Input input) : input_(std::move(input)) {
  if (input_.head(tables::kUtf8ByteOrderMark.size()) == tables::kUtf8ByteOrderMark)
    start_ = tables::kUtf8ByteOrderMark.size();
}

std::size_t Lines::chunk_count() const { return (input_.size - start_ + kChunkBytes - 1) / kChunkBytes; }

Chunk Lines::read(std::size_t chunk, std::vector<char>& buffer) const {
  // A later chunk's first line starts after the first break from the byte before it.
  const std::uint64_t from = start_ + chunk * kChunkBytes - (chunk > 0 ? 1 : 0);
  const std::size_t own = std::min<std::uint64_t>(start_ + (chunk + 1) * kChunkBytes, input_.size) - from;
  for (const std::size_t overhang : {std::size_t{1024}, kLongestLine}) {
    const std::size_t count = std::min<std::uint64_t>(own + overhang, input_.size - from);
    buffer.resize(std::max(buffer.size(), count + 2));
    char* const bytes = buffer.data();
    input_.file->read_at(from, std::as_writable_bytes(std::span(bytes, count)));
    bytes[count] = '\n';
    bytes[count + 1] = '\0';
    char* const first = chunk == 0 ? bytes : std::find_if(bytes, bytes + own - 1, tables::is_line_break) + 1;
    if (first == bytes + own) return {};
    char* const last = std::find_if(bytes + own - 1, bytes + count, tables::is_line_break);
    if (last < bytes + count || from + count == input_.size)
      return {{first, last + 1}, from + (first - bytes)};
  }
  refuse(from + own - 1, kLineTooLong());
}

std::uint64_t Lines::number_of(std::uint64_t offset) const {
  std::uint64_t line = 1;
  char before = '\0';
  std::vector<char> piece;
  for (std::uint64_t done = 0; done < offset; done += piece.size()) {
    piece.resize(std::min<std::uint64_t>(kChunkBytes, offset - done));
    input_.file->read_at(done, std::as_writable_bytes(std::span(piece)));
    for (const char c : piece) {
      if (c == '\r' || (c == '\n' && before != '\r')) ++line;
      before = c;
    }
  }
  return line;
}

void Lines::refuse(std::uint64_t offset, const Text& cause) const {
  throw InputError(fmt::format("{}:{}", input_.name, number_of(offset)), cause);
}

}  // namespace iriseval::scorefiles
