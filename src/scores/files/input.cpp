#include "scores/files/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "tables/encoding.hpp"

namespace iriseval::scorefiles {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
// Re-encoding holds the whole text in memory.
constexpr std::uint64_t kMostToReencode = 64 << 20;

GivenFile open_given(const fs::path& path) {
  if (path == "-") return {path, "stdin", "", drain(STDIN_FILENO, "stdin")};
  GivenFile given{path};
  fs::path whole = path;
  std::error_code absent;
  const std::size_t colon = path.native().rfind(':');
  if (colon != std::string::npos && !fs::exists(path, absent) &&
      fs::is_regular_file(path.native().substr(0, colon), absent)) {
    whole = path.native().substr(0, colon);
    given.member = path.native().substr(colon + 1);
  }
  given.name = whole.filename();
  given.bytes = std::make_shared<File>(whole, O_RDONLY);
  if (!fs::is_regular_file(whole)) given.bytes = drain(given.bytes->descriptor(), path);
  return given;
}

}  // namespace

File temporary_file() {
  std::string path = fs::temp_directory_path() / "iriseval-XXXXXX";
  const Descriptor made(::mkostemp(path.data(), O_CLOEXEC));
  if (!made)
    throw_errno(bilingual("{} (set TMPDIR to a folder that can be written)",
                          "{}（请将 TMPDIR 设为可写入的文件夹）", path));
  File file(path, O_RDWR);
  fs::remove(path);
  return file;
}

void write_temporary(const File& file, std::uint64_t offset, std::span<const std::byte> bytes) {
  try {
    file.write_at(offset, bytes);
  } catch (const InputError& error) {
    throw InputError(bilingual("{}; the scores need a temporary copy, so set TMPDIR to a folder with room",
                               "{}；分数需要一份临时副本，请将 TMPDIR 设为空间足够的文件夹",
                               error.message()));
  }
}

std::shared_ptr<const File> temporary_file_of(std::string_view bytes) {
  const auto file = std::make_shared<const File>(temporary_file());
  write_temporary(*file, 0, std::as_bytes(std::span(bytes)));
  return file;
}

Input::Input(const fs::path& path) : name(path == "-" ? "stdin" : path.string()), given(open_given(path)) {
  replace_by(given.bytes);
  unpack(*this);
  const std::string start = head(4096);
  if (is_npy() || std::ranges::all_of(start, [](unsigned char byte) { return byte > 0 && byte < 0x80; }))
    return;
  if (size > kMostToReencode && start.find('\0') == std::string::npos) return;
  const auto unreadable = [&] {
    return InputError(
        name,
        bilingual(
            "scores are read from text, .npy and .mat files and archives of them, and this is none; text "
            "must be UTF-8, or up to 64 MiB UTF-16 or GBK",
            "分数文件须为文本、.npy 或 .mat 文件，或它们的压缩包；文本须为 UTF-8 编码，不超过 64 MiB "
            "时也可为 UTF-16 或 GBK"));
  };
  if (size > kMostToReencode) throw unreadable();
  std::string text = head(size);
  try {
    text = tables::to_utf8(std::move(text));
  } catch (const InputError&) {
    throw unreadable();
  }
  if (text.find('\0') != std::string::npos) throw unreadable();
  replace_by(temporary_file_of(text));
}

bool Input::is_npy() const { return head(kNpyMagic.size()) == kNpyMagic; }

std::string Input::head(std::size_t bytes) const {
  std::string start(std::min<std::uint64_t>(bytes, size), '\0');
  file->read_at(0, std::as_writable_bytes(std::span(start)));
  return start;
}

void Input::replace_by(std::shared_ptr<const File> converted) {
  file = std::move(converted);
  size = file->size();
}

}  // namespace iriseval::scorefiles
