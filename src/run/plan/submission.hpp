#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "database/manifest/manifest.hpp"
#include "hosting/remote/site.hpp"
#include "hosting/sandbox/launch.hpp"
#include "results/run_record.hpp"
#include "run/plan/run_options.hpp"

namespace iriseval::run {

// Canonical. `library` is a file or kReference.
fs::path library_file(const std::string& library);

// Of --allow-path, as it is recorded: absolute, unless it can only be a station's, such as C:\acme.
fs::path granted_name(const fs::path& path, const LibraryOptions& options);

// A vendor's library with the files around it, ready to be started.
struct Submission {
  // Refuses a third party's library where no sandbox can be had, unless the options do without one.
  // With `only`, the library sees no other file of its folder.
  Submission(LibraryOptions given, const hosting::Secrets& secrets,
             const std::optional<std::set<std::string>>& only = {}, const Observer& observer = {});

  void show_only(const std::set<std::string>& files, const hosting::Secrets& secrets);

  // What is hidden from the library that it may need.
  std::vector<Note> findings() const;

  // On the timed core of the machine that calls the library. It must not outlive this.
  std::unique_ptr<hosting::Station> one_station(hosting::LibraryLog& log, const Observer& observer) const;

  LibraryOptions options;
  fs::path library;  // canonical
  bool is_reference = false;
  hosting::Permissions permissions;  // in force, with absolute paths
  hosting::LibraryFolder folder;
  hosting::Launch launch;
  std::shared_ptr<remote::Site> site;  // with --on
};

// Of a file of the library's folder, or of one with a full path. A link's digest is that of its target's
// name.
results::FileIdentity identify(const fs::path& folder, const std::string& name);

std::vector<results::FileIdentity> identify_files(const Submission& submission, unsigned jobs);

// Of the files that a host had mapped, the shared libraries that are the vendor's; named as identify() takes
// them.
std::vector<std::string> vendors_libraries(const Submission& submission,
                                           const std::vector<std::string>& mapped);

// By full path, the files outside its folder that the library can reach through links there.
std::vector<std::string> linked_files(const Submission& submission, const hosting::Secrets& secrets);

// Whether it is a shared library with the standard's functions.
bool is_another_algorithm(const fs::path& file);

// The database, and `others`: files or folders.
hosting::Secrets secrets_of(const database::Manifest& manifest, const std::vector<fs::path>& others);

}  // namespace iriseval::run
