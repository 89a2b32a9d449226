#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

struct zip;

namespace iriseval::tables {

// A zip archive in memory, which is what an xlsx or a Word file is.
class ZipArchive {
 public:
  explicit ZipArchive(std::string bytes);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;

  // Of its files when unpacked, by name; empty if it is no archive.
  const std::map<std::string, std::uint64_t>& sizes() const { return sizes_; }
  // One of those; none if it is damaged.
  std::optional<std::string> read(const std::string& name) const;

 private:
  std::string bytes_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::map<std::string, std::uint64_t> sizes_;
};

}  // namespace iriseval::tables
