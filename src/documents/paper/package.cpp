#include "documents/paper/package.hpp"

#include <zip.h>

#include <memory>

#include "base/error.hpp"
#include "tables/zip_archive.hpp"

namespace iriseval::paper {
namespace {

constexpr std::uint64_t kMostUnpacked = 64 << 20;
constexpr std::string_view kComment = "as written by iriseval";

}  // namespace

Package read_package(const fs::path& file) {
  const auto too_large = [&] {
    return InputError(file, bilingual("is larger than 64 MiB when unpacked; use smaller pictures in it",
                                      "解压后超过 64 MiB；请缩小其中的图片"));
  };
  const auto unreadable = [&] {
    return InputError(file, bilingual("is no .docx file, or is damaged or has a password. Open it in Word or "
                                      "WPS, and save it as a Word document (.docx)",
                                      "不是 .docx 文件，或已损坏、设有密码。请用 Word 或 WPS 打开，另存为 "
                                      "Word 文档（.docx）"));
  };
  if (fs::is_regular_file(file) && fs::file_size(file) > kMostUnpacked) throw too_large();
  const tables::ZipArchive archive(read_file(file));
  Package package;
  for (std::uint64_t room = kMostUnpacked; const auto& [name, size] : archive.sizes()) {
    if (size > room) throw too_large();
    room -= size;
    std::optional<std::string> contents = archive.read(name);
    if (!contents) throw unreadable();
    if (!name.empty() && !name.ends_with('/')) package[name] = std::move(*contents);
  }
  if (!package.contains("[Content_Types].xml") || !package.contains("word/document.xml")) throw unreadable();
  return package;
}

// All of it happens in memory, so only that can run out.
std::string zipped(const Package& package, std::string_view remark) {
  constexpr std::time_t kSomeDay = 1'600'000'000;
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      source ? zip_open_from_source(source.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard);
  if (!archive) throw std::bad_alloc();
  zip_source_keep(source.get());  // the archive shares it
  for (const auto& [name, contents] : package) {
    const zip_int64_t index =
        zip_file_add(archive.get(), name.c_str(),
                     zip_source_buffer(archive.get(), contents.data(), contents.size(), 0), 0);
    if (index < 0) throw std::bad_alloc();
    zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, 3);
    zip_file_set_mtime(archive.get(), index, kSomeDay, 0);
  }

  zip_stat_t written{};
  if (zip_close(archive.release()) != 0 || zip_source_stat(source.get(), &written) != 0 ||
      zip_source_open(source.get()) != 0)
    throw std::bad_alloc();
  std::string bytes(written.size, '\0');
  zip_source_read(source.get(), bytes.data(), bytes.size());
  zip_source_close(source.get());
  return marked_as_ours(std::move(bytes), remark);
}

// An archive without a comment ends with two bytes for its length.
std::string marked_as_ours(std::string archive, std::string_view remark) {
  archive[archive.size() - 2] = static_cast<char>(remark.size() + kComment.size());
  return archive.append(remark).append(kComment);
}

bool is_unedited(std::string_view bytes, std::string_view remark) {
  return bytes.ends_with(std::string(remark).append(kComment));
}

}  // namespace iriseval::paper
