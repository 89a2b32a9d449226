#include "run/store/journal.hpp"

#include <algorithm>

#include "run/store/sqlite.hpp"

namespace iriseval::store {
namespace {

// Each table, once: its columns and, in the same order, the fields of its record.
template <typename Record>
struct Table;

template <>
struct Table<ImageRecord> {
  static constexpr std::string_view kName = "images", kColumns = "image, sha256", kKey = "image";
  static auto fields(auto& r) { return std::tie(r.image, r.sha256); }
};

template <>
struct Table<FeatureRecord> {
  static constexpr std::string_view kName = "features", kColumns = "image, step, cause, code, length, sha256",
                                    kKey = "image";
  static auto fields(auto& r) {
    return std::tie(r.image, r.outcome.step, r.outcome.cause, r.outcome.code, r.length, r.sha256);
  }
};

template <>
struct Table<BatchRecord> {
  static constexpr std::string_view kName = "batches", kKey = "stage, round, first";
  static constexpr std::string_view kColumns =
      "stage, round, first, count, calls, session, pass, cold, cut_short, host_ns, wall_ns, cpu_ns, "
      "peak_memory_bytes, "
      "changed, sha256, image_ns, failed_by_cause";
  static auto fields(auto& r) {
    return std::tie(r.stage, r.round, r.first, r.count, r.calls, r.session, r.pass, r.cold, r.cut_short,
                    r.host, r.wall, r.cpu, r.peak_memory_bytes, r.changed, r.sha256, r.image_nanoseconds,
                    r.failed_by_cause);
  }
};

template <>
struct Table<FaultRecord> {
  static constexpr std::string_view kName = "faults",
                                    kColumns = "stage, round, position, blame, step, cause, code",
                                    kKey = "stage, round, position, blame";
  static auto fields(auto& r) {
    return std::tie(r.stage, r.round, r.position, r.blame, r.outcome.step, r.outcome.cause, r.outcome.code);
  }
};

template <>
struct Table<OutlineRecord> {
  static constexpr std::string_view kName = "outlines", kColumns = "image, region, circles", kKey = "image";
  static auto fields(auto& r) { return std::tie(r.image, r.outline.region, r.outline.circles); }
};

// A table that 0.1.1 lacked is made with its first row, and is no part of the digest until then.
template <typename Record>
constexpr bool is_optional(Table<Record> /*table*/) {
  return std::is_same_v<Record, OutlineRecord>;
}

using Fact = std::pair<std::string, std::string>;

template <>
struct Table<Fact> {
  static constexpr std::string_view kName = "facts", kColumns = "name, value", kKey = "name";
  static auto fields(auto& r) { return std::tie(r.first, r.second); }
};

// Calls visit(Table<Record>, the records) for each table.
void for_each_table(auto& records, const auto& visit) {
  visit(Table<Fact>(), records.facts);
  visit(Table<ImageRecord>(), records.images);
  visit(Table<FeatureRecord>(), records.features);
  visit(Table<BatchRecord>(), records.batches);
  visit(Table<FaultRecord>(), records.faults);
  visit(Table<OutlineRecord>(), records.outlines);
}

std::string places_for(std::string_view columns) {
  std::string places = "?";
  for (auto commas = std::ranges::count(columns, ','); commas > 0; --commas) places += ", ?";
  return places;
}

void make_table(const Sqlite& database, auto table) {
  database.execute(fmt::format("CREATE TABLE IF NOT EXISTS {} ({}, PRIMARY KEY ({})) WITHOUT ROWID",
                               table.kName, table.kColumns, table.kKey)
                       .c_str());
}

bool has_table(const Sqlite& database, std::string_view name) {
  return Statement(database, fmt::format("PRAGMA table_info({})", name)).next(std::tie());
}

bool has_draft(const Sqlite& database) { return sqlite3_get_autocommit(database.get()) == 0; }

// An error drops the whole draft.
void in_draft(const Sqlite& database, const auto& change) {
  if (!has_draft(database)) database.execute("BEGIN IMMEDIATE");
  try {
    change();
  } catch (...) {
    sqlite3_exec(database.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

template <typename Value>
void add_field(std::string& bytes, const Value& value) {
  if constexpr (std::ranges::range<Value>) {
    add_field(bytes, std::uint64_t{std::size(value)});
    bytes.append(reinterpret_cast<const char*>(std::data(value)), std::size(value) * sizeof value[0]);
  } else {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
}

}  // namespace

Journal::Journal(const fs::path& file, int flags) : database_(std::make_unique<Sqlite>(file, flags)) {
  // A write-ahead log would need shared memory, which network file systems lack.
  database_->execute("PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA");
}

Journal::Journal(Journal&&) noexcept = default;
Journal::~Journal() = default;

Journal Journal::create_or_open(const fs::path& file) {
  Journal journal(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  const Records none;
  in_draft(*journal.database_, [&] {
    for_each_table(none, [&](auto table, const auto& /*records*/) {
      if (!is_optional(table)) make_table(*journal.database_, table);
    });
  });
  journal.commit();
  return journal;
}

// SQLite falls back to reading by itself.
Journal Journal::open(const fs::path& file) { return {file, SQLITE_OPEN_READWRITE}; }

Records Journal::read() const {
  Records all;
  for_each_table(all, [&]<typename Record>(Table<Record> table, auto& records) {
    if (is_optional(table) && !has_table(*database_, table.kName)) return;
    Statement select(*database_,
                     fmt::format("SELECT {} FROM {} ORDER BY {}", table.kColumns, table.kName, table.kKey));
    for (Record record; select.next(table.fields(record));) records.insert(records.end(), record);
  });
  return all;
}

std::string Journal::last_fact(std::string_view prefix) const {
  std::string value;
  Statement(
      *database_,
      fmt::format("SELECT value FROM facts WHERE CAST(name AS TEXT) GLOB '{}*' ORDER BY name DESC", prefix))
      .next(std::tie(value));
  return value;
}

void Journal::draft(const Records& more) {
  in_draft(*database_, [&] {
    for_each_table(more, [&](auto table, const auto& records) {
      if (records.empty()) return;
      if (is_optional(table)) make_table(*database_, table);
      Statement insert(*database_, fmt::format("INSERT OR REPLACE INTO {} VALUES ({})", table.kName,
                                               places_for(table.kColumns)));
      for (const auto& record : records) insert.run(table.fields(record));
    });
  });
}

void Journal::commit() {
  if (has_draft(*database_)) in_draft(*database_, [&] { database_->execute("COMMIT"); });
}

void Journal::mark_begun() { database_->execute("PRAGMA user_version = 1"); }

bool Journal::was_begun() const {
  int mark = 0;
  Statement(*database_, "PRAGMA user_version").next(std::tie(mark));
  return mark == 1;
}

void Journal::forget(const Records& gone) {
  in_draft(*database_, [&] {
    for_each_table(gone, [&](auto table, const auto& records) {
      if (records.empty()) return;
      // A key is the first few fields; the rest go to parameters that nothing uses.
      Statement erase(*database_,
                      fmt::format("DELETE FROM {} WHERE ({}) = ({}) AND (1 OR ?{})", table.kName, table.kKey,
                                  places_for(table.kKey), std::ranges::count(table.kColumns, ',') + 1));
      for (const auto& record : records) erase.run(table.fields(record));
    });
  });
  commit();
}

void refuse_damaged(const fs::path& journal) {
  throw InputError(
      journal.string(),
      bilingual(
          "the run's journal is damaged; restore it from a copy, or run the test again with another --out",
          "检测的运行记录已损坏；请从备份恢复，或换一个 --out 重新检测"));
}

Digest digest_of(const Records& all) {
  Sha256 hash;
  std::string bytes;
  for_each_table(all, [&](auto table, const auto& records) {
    if (is_optional(table) && records.empty()) return;
    hash.add(fmt::format("{} {}\n", table.kName, records.size()));
    for (const auto& record : records) {
      bytes.clear();
      std::apply([&](const auto&... values) { (add_field(bytes, values), ...); }, table.fields(record));
      hash.add(bytes);
    }
  });
  return hash.finish();
}

}  // namespace iriseval::store
