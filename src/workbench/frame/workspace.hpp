#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>
#include <vector>

#include "base/file_stamp.hpp"
#include "base/files.hpp"

namespace iriseval::workbench {

// The workspace's folders. Each holds one folder, or for archives one file, under each name.
enum class Shelf : std::uint8_t { databases, submissions, jobs, runs, comparisons, archives };

// Ordinary folders, which the command line also reads and writes. Every path that a request leads to goes
// through here. Threads may share one.
class Workspace {
 public:
  // Makes `root` if it is missing. `folders` are the others that the owner lets it read.
  explicit Workspace(const fs::path& root, const std::vector<fs::path>& folders = {});

  const fs::path& root() const { return roots_.front(); }
  // The workspace, then the owner's folders. All are canonical.
  const std::vector<fs::path>& roots() const { return roots_; }

  fs::path lab_settings() const { return root() / "lab.toml"; }
  // That file, or nothing while there is none: for a command's `settings`.
  std::vector<fs::path> lab_settings_if_any() const;
  fs::path manifest(const std::string& database) const {
    return confined(find(Shelf::databases, database) / "manifest.csv");
  }

  // Sorted, without hidden ones.
  std::vector<std::string> names(Shelf shelf) const;
  // Where `name` is or would be. Like the next two, it throws InputError with `field` as the place, here for
  // a name that cannot be a folder's.
  fs::path place(Shelf shelf, const std::string& name, const std::string& field = {}) const;
  // It must be there.
  fs::path find(Shelf shelf, const std::string& name, const std::string& field = {}) const;
  // It must not be there, but for an empty folder. The shelf is made.
  fs::path vacant(Shelf shelf, const std::string& name, const std::string& field = "name") const;

  // Whether the path, with its links followed, lies in one of roots(). A relative one starts at root().
  bool allows(const fs::path& path) const;
  // That path without links. Throws InputError unless it is allowed.
  fs::path confined(const fs::path& path, const std::string& field = {}) const;
  // The same for a name as a page shows it, which must be there.
  fs::path existing(const std::string& name, const std::string& field = {}) const;
  // For a page: relative to root() if it lies there.
  std::string short_name(const fs::path& path) const;

  // What `make` returns, which is called again only when one of `files` has changed, come or gone. Calls with
  // the same Value and `files` share it.
  template <typename Value>
  std::shared_ptr<const Value> cached(const std::vector<fs::path>& files,
                                      const std::function<Value()>& make) const {
    return std::static_pointer_cast<const Value>(
        remembered(typeid(Value), files, [&] { return std::shared_ptr<const Value>(new Value(make())); }));
  }

 private:
  struct Memo {
    std::type_index type;
    std::vector<fs::path> files;
    std::vector<FileStamp> stamps;
    std::shared_ptr<const void> value;
  };

  std::shared_ptr<const void> remembered(std::type_index type, const std::vector<fs::path>& files,
                                         const std::function<std::shared_ptr<const void>()>& make) const;

  std::vector<fs::path> roots_;
  mutable std::mutex mutex_;
  mutable std::list<Memo> memos_;  // the last used first
};

}  // namespace iriseval::workbench
