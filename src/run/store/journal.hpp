#pragma once

#include <memory>

#include "base/files.hpp"
#include "run/store/records.hpp"

namespace iriseval::store {

class Sqlite;

// The run's record of what is done, in SQLite. Each change but a draft is on the disk whole, or not at all,
// when its function returns. For one thread at a time.
class Journal {
 public:
  static Journal create_or_open(const fs::path& file);
  // Also on a medium that cannot be written.
  static Journal open(const fs::path& file);
  Journal(Journal&&) noexcept;
  ~Journal();

  // Images and features come by ImageId, batches and faults by stage, round and position.
  Records read() const;
  // The value of the last fact whose name starts so; empty if there is none.
  std::string last_fact(std::string_view prefix) const;

  // Shows in read() at once, but reaches the disk only with the next commit(), append() or forget().
  void draft(const Records& more);
  void commit();

  void append(const Records& more) {
    draft(more);
    commit();
  }

  // Tells a journal whose first draft was never committed from one that was lost and made anew.
  void mark_begun();
  bool was_begun() const;

  // Removes the rows that have these records' keys.
  void forget(const Records& gone);

 private:
  Journal(const fs::path& file, int flags);

  std::unique_ptr<Sqlite> database_;
};

[[noreturn]] void refuse_damaged(const fs::path& journal);

// Over every field of `all`, as read() gives them.
Digest digest_of(const Records& all);

}  // namespace iriseval::store
