#pragma once

#include "base/files.hpp"

namespace iriseval::store {

// `iriseval purge` writes this file before it deletes anything.
inline constexpr std::string_view kPurgeRecordName = "purge.json";

inline bool is_purged(const fs::path& folder) { return fs::exists(folder / kPurgeRecordName); }

void refuse_if_purged(const fs::path& folder);

}  // namespace iriseval::store
