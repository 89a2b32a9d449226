#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/text_map.hpp"
#include "database/manifest/manifest.hpp"
#include "scores/files/columns.hpp"
#include "scores/files/image_lookup.hpp"
#include "scores/files/lines.hpp"
#include "scores/files/score_set.hpp"
#include "scores/metrics/trials.hpp"

namespace iriseval::scorefiles {

// Numbers the images, eyes and people that a score file names. Threads may share one.
class Identities {
 public:
  struct Entry {
    ImageId image{};
    std::uint32_t eye = 0;
    std::uint32_t person = 0;
  };

  // With a manifest, each side is just the name of one of its images.
  explicit Identities(const ImageLookup* lookup) : lookup_(lookup) {}

  // One thread's memory of one side's names, which spares it the lock.
  class Reader {
   public:
    Reader(Identities& all, const SideColumns& columns, bool is_probe);

    // Throws InputError with the cause only.
    Entry find(const Cells& row, std::uint64_t offset);

    // Those that it reads, ascending.
    std::span<const std::size_t> columns() const { return used_; }

   private:
    std::string_view key_of(const Cells& row);

    Identities& all_;
    SideColumns columns_;
    bool is_probe_;
    std::vector<std::size_t> used_;
    std::string joined_;
    TextMap<Entry> known_;
  };

  // By the rules for a manifest's ids.
  void refuse_confused_ids(const Lines& lines) const;

  metrics::People people() const;
  const metrics::SearchRoles& roles() const { return roles_; }
  database::Manifest images() const;
  std::vector<ImageName> names() const;
  ImageOrder order() const;
  // Of eye, eyewear, sex, age and ethnicity, those that had a value which a manifest would not know.
  const std::set<std::string_view>& not_understood() const { return not_understood_; }

 private:
  using Numbers = TextMap<std::uint32_t>;

  // The first row that names an image.
  struct Mention {
    std::uint64_t offset = 0;
    std::uint32_t person = 0;
    ImageName name;
  };

  Entry add(const Cells& row, std::uint64_t offset, const SideColumns& columns, bool is_probe);
  void describe(const Cells& row, const SideColumns& columns);

  const ImageLookup* lookup_;
  std::vector<ImageId> in_manifest_;
  std::mutex mutex_;
  Numbers images_, eyes_, people_;
  std::vector<Mention> mentions_;
  metrics::SearchRoles roles_;
  database::Manifest described_;
  std::set<std::string_view> not_understood_;
};

}  // namespace iriseval::scorefiles
