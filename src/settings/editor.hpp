#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace iriseval::settings {

// What a form's field holds. A list has one item a line; one of numbers may also have blanks or commas
// between.
enum class Holds : std::uint8_t { text, number, flag, texts, numbers };

// Changes single keys of a settings file, as they are typed into a form, and leaves the others as they are.
// A key is "section.name". A third part picks a text's English ("lab.name.en"), a device
// ("codes.devices.IK-1") or the item for a FAR in percent ("limits.frr_at_far.0.01").
class Editor {
 public:
  // A file that is missing is empty. Throws InputError as load() does.
  explicit Editor(const fs::path& file);
  // On Settings::toml.
  static Editor of_text(const std::string& toml);

  // Empty if it is not set, or is false.
  std::string get(std::string_view key) const;

  // The third parts that `key` has.
  std::vector<std::string> items(std::string_view key) const;

  // Empty takes the value away, in such a way that it also does so where this file is laid over another.
  // Throws InputError, with the key as the place, for a value that load() would refuse.
  void set(const std::string& key, Holds holds, const std::string& typed);

  // The whole file, or only some of its sections.
  std::string text(std::span<const std::string_view> sections = {}) const;

  // Comments cannot be written back, so a file that was edited by hand is first copied to NAME.old-N.toml,
  // which is returned.
  fs::path save() const;

 private:
  struct Table;
  Editor() = default;

  fs::path file_;
  std::shared_ptr<const Table> table_;
};

}  // namespace iriseval::settings
