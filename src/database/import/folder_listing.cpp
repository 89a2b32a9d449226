#include "database/import/folder_listing.hpp"

#include <fcntl.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file_names.hpp"
#include "images/decode.hpp"
#include "tables/spelling.hpp"

namespace iriseval::database {
namespace {

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$") ||
         tables::is_among(tables::folded(name),
                          "thumbs.db ehthumbs.db desktop.ini __macosx @eadir $recycle.bin "
                          "lost+found systemvolumeinformation");
}

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : tables::folded(name.substr(dot + 1));
}

std::string start_of(const fs::path& path) {
  if (!fs::is_regular_file(path)) return {};
  const File file(path, O_RDONLY);
  std::string start(std::min<std::uint64_t>(file.size(), 4096), '\0');
  file.read_at(0, std::as_writable_bytes(std::span(start)));
  return start;
}

// Of a file that is not named as an image we read: why it cannot be used, unless it is surely no capture.
std::optional<Text> fault_if_capture(const fs::path& file) {
  const std::string extension = extension_of(file.filename().native());
  const bool is_document =
      tables::is_among(extension,
                       "csv tsv txt log ini xml json toml md html xls xlsx et ods doc docx wps odt rtf "
                       "pdf ppt pptx lnk exe dll so");
  std::string start;
  try {
    start = start_of(file);
  } catch (const InputError& error) {
    return is_document ? std::nullopt : std::optional(error.text());
  }
  if (auto fault = images::fault_of_foreign_format(start)) return fault;
  if (names_picture(extension) || extension == "raw")
    return bilingual("its format cannot be read; convert it to PNG", "不支持该图像格式；请转换为 PNG");
  const auto is_binary = [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < 0x1A); };
  // Bare pixels can be bright enough to hold no such byte, but then they have no lines either.
  const bool is_text = std::ranges::none_of(start, is_binary) &&
                       (start.size() < 4096 || start.find('\n') != std::string::npos);
  if (is_document || is_text) return std::nullopt;
  if (images::starts_an_image(start)) {
    return bilingual("it holds an image, but is not named as one; give it its format's extension",
                     "文件内容是图像，但扩展名不符；请改为该图像格式的扩展名");
  }
  return bilingual("it may be a capture, in a format that cannot be read; convert it to PNG, or move it away",
                   "可能是采集的图像，但格式无法读取；请转换为 PNG，或将其移出该文件夹");
}

// `trail` holds the real paths of `folder` and of the folders on the way to it.
void list_into(FolderListing& listing, const fs::path& folder, const std::string& prefix,
               std::vector<fs::path>& trail) {
  const std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  const auto name_of = [](const fs::path& path) {
    return path.native().substr(path.native().rfind('/') + 1);
  };
  // Such a folder holds copies of images.
  const auto is_marker = [&](const fs::path& path) {
    const std::string name = name_of(path);
    return name == kRunMarkerName || name == kAuditFileName || name == kCutEyesMarkerName;
  };
  if (!prefix.empty() && std::ranges::any_of(entries, is_marker)) return;
  for (const fs::directory_entry& entry : entries) {
    const std::string name = name_of(entry);
    if (is_litter(name)) continue;
    std::error_code broken_link;
    if (!entry.is_directory(broken_link)) {
      std::string path = prefix + name;
      if (names_readable_picture(extension_of(name))) {
        listing.images.push_back(std::move(path));
      } else if (auto fault = fault_if_capture(entry)) {
        listing.unreadable.push_back({std::move(path), std::move(*fault)});
      } else {
        listing.other_files.push_back(std::move(path));
      }
      continue;
    }

    const fs::path real = entry.is_symlink() ? fs::canonical(entry) : trail.back() / name;
    if (std::ranges::any_of(trail, [&](const fs::path& passed) { return lies_within(passed, real); }))
      continue;
    trail.push_back(real);
    list_into(listing, entry.path(), prefix + name + '/', trail);
    trail.pop_back();
  }
}

void set_companions_apart(FolderListing& listing, const std::vector<std::string>& patterns) {
  constexpr std::string_view kWords =
      "mask|segmentation|seg|normali[sz]ed|norm|polar|thumbnail|thumb|preview|掩膜|掩码|掩模|归一化|缩略图";
  static const RE2 any_word(fmt::format("(?i){}", kWords));
  static const RE2 after(fmt::format(R"((?i)(.*?[^/])[-_. ]?({})\.\w+)", kWords));
  static const RE2 before(fmt::format(R"((?i)(.*/|)({})[-_. ]?([^/]+)\.\w+)", kWords));
  const auto is_companion = [&](const std::string& path) {
    std::string original, word, rest;
    if (!RE2::PartialMatch(path, any_word) || (!RE2::FullMatch(path, after, &original, &word) &&
                                               !RE2::FullMatch(path, before, &original, &word, &rest))) {
      return false;
    }
    original += rest;
    const auto asks_for_it = [&](const std::string& pattern) {
      return tables::folded(pattern).find(tables::folded(word)) != std::string::npos;
    };
    if (std::ranges::any_of(patterns, asks_for_it)) return false;
    if (std::ranges::binary_search(listing.images, original)) return true;
    original += '.';
    auto other = std::ranges::lower_bound(listing.images, original);
    if (other != listing.images.end() && *other == path) ++other;
    return other != listing.images.end() && other->starts_with(original);
  };
  std::ranges::copy_if(listing.images, std::back_inserter(listing.companions), is_companion);
  std::erase_if(listing.images, [&](const std::string& path) {
    return std::ranges::binary_search(listing.companions, path);
  });
}

}  // namespace

FolderListing list_folder(const fs::path& folder, const std::vector<std::string>& patterns) {
  FolderListing listing;
  std::vector<fs::path> trail{fs::canonical(folder)};
  list_into(listing, folder, "", trail);
  std::ranges::sort(listing.images);
  std::ranges::sort(listing.other_files);
  std::ranges::sort(listing.unreadable, {}, &LeftOut::path);
  set_companions_apart(listing, patterns);
  return listing;
}

}  // namespace iriseval::database
