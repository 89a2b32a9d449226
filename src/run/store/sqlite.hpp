#pragma once

#include <fcntl.h>
#include <sqlite3.h>

#include <chrono>
#include <cstring>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "run/store/journal.hpp"

namespace iriseval::store {

// For one thread at a time.
class Sqlite {
 public:
  Sqlite(const fs::path& file, int flags) : file_(file) {
    // SQLite would make it readable to all. Its rollback journal takes this file's permissions.
    if ((flags & SQLITE_OPEN_CREATE) != 0 && !fs::exists(file)) const File made(file, O_WRONLY | O_CREAT);
    sqlite3* opened = nullptr;
    // An absolute name cannot be taken for a URI.
    const int status =
        sqlite3_open_v2(fs::absolute(file).c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, 60'000);
  }

  sqlite3* get() const { return connection_.get(); }

  void execute(const char* statements) const {
    check(sqlite3_exec(get(), statements, nullptr, nullptr, nullptr));
  }

  int check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
    const int reported = sqlite3_system_errno(get()) == 0 ? EIO : sqlite3_system_errno(get());
    const std::map<int, int> errors{
        {SQLITE_FULL, ENOSPC}, {SQLITE_NOMEM, ENOMEM}, {SQLITE_READONLY, EACCES},   {SQLITE_PERM, EACCES},
        {SQLITE_BUSY, EBUSY},  {SQLITE_LOCKED, EBUSY}, {SQLITE_CANTOPEN, reported}, {SQLITE_IOERR, reported}};
    if (!errors.contains(status)) refuse_damaged(file_);
    errno = errors.at(status);
    throw_errno(file_.string());
  }

  const fs::path& file() const { return file_; }

 private:
  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

// A row is a tuple of integers, enumerations, durations, strings, and arrays or vectors, which are blobs.
class Statement {
 public:
  Statement(const Sqlite& database, const std::string& text) : database_(database) {
    sqlite3_stmt* prepared = nullptr;
    database.check(sqlite3_prepare_v2(database.get(), text.c_str(), -1, &prepared, nullptr));
    statement_.reset(prepared);
  }

  template <typename Row>
  void run(const Row& row) {
    int index = 0;
    std::apply([&](const auto&... values) { (bind(++index, values), ...); }, row);
    database_.check(sqlite3_step(statement_.get()));
    sqlite3_reset(statement_.get());
  }

  // Fills a tuple of references; false after the last row.
  template <typename Row>
  bool next(const Row& row) {
    if (database_.check(sqlite3_step(statement_.get())) != SQLITE_ROW) return false;
    [[maybe_unused]] int index = 0;
    std::apply([&](auto&... values) { (read(index++, values), ...); }, row);
    return true;
  }

 private:
  template <typename Value>
  void bind(int index, const Value& value) {
    sqlite3_stmt* statement = statement_.get();
    if constexpr (std::ranges::range<Value>) {
      database_.check(sqlite3_bind_blob64(statement, index, std::data(value),
                                          std::size(value) * sizeof value[0], nullptr));
    } else if constexpr (std::is_same_v<Value, std::chrono::nanoseconds>) {
      bind(index, value.count());
    } else {
      database_.check(sqlite3_bind_int64(statement, index, static_cast<std::int64_t>(value)));
    }
  }

  template <typename Value>
  void read(int index, Value& value) {
    if constexpr (std::ranges::range<Value>) {
      const void* blob = sqlite3_column_blob(statement_.get(), index);
      const std::size_t bytes = sqlite3_column_bytes(statement_.get(), index);
      if constexpr (requires { value.resize(0); }) value.resize(bytes / sizeof value[0]);
      if (bytes != std::size(value) * sizeof value[0]) refuse_damaged(database_.file());
      if (bytes > 0) std::memcpy(std::data(value), blob, bytes);
    } else {
      value = static_cast<Value>(sqlite3_column_int64(statement_.get(), index));
    }
  }

  const Sqlite& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
};

}  // namespace iriseval::store
