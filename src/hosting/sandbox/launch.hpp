#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file_stamp.hpp"
#include "base/progress.hpp"
#include "hosting/sandbox/library_folder.hpp"
#include "hosting/sandbox/platform.hpp"
#include "hosting/sandbox/sandbox.hpp"

namespace iriseval::hosting {

struct Limits {
  std::chrono::nanoseconds timeout = std::chrono::seconds(60);  // of one call
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;          // of a host and all that it starts
};

struct WatchedFile {
  std::string path;
  FileStamp stamp;
};

// All that it takes to start a host for one library. Plain data, so that it can be sent to another machine.
struct Launch {
  std::string library;
  std::string folder;
  Sight sight = Sight::folder;
  std::vector<std::string> command;          // the host and the library, after Wine or QEMU if it needs one
  std::vector<std::string> environment;      // NAME=VALUE
  std::vector<std::string> sandbox_options;  // empty without a sandbox
  std::vector<std::string> sandbox_files;    // see SandboxLayout
  std::vector<std::string> scratch_folders;  // in the sandbox, where a host may write kScratchBytes
  std::string system_call_filter;
  std::string emulator;              // "Wine", "QEMU" or empty
  std::vector<WatchedFile> watched;  // a host refuses to start once one of these has changed
  Limits limits;
  bool compare_together = false;  // many pairs in one call, if the library offers that; not in a test

  void serialize(auto& archive) {
    archive(library, folder, sight, command, environment, sandbox_options, sandbox_files, scratch_folders,
            system_call_filter, emulator, watched, limits.timeout, limits.memory_bytes, compare_together);
  }
};

// Throws InputError, with the command that installs it, if the host or a runtime is missing.
Launch prepare_launch(const fs::path& library, const LibraryFolder& folder, const Permissions& permissions,
                      const Secrets& secrets, const Limits& limits, const Observer& observer = {});

// Repeats a saved call in a host by itself, as a debugger can: no sandbox, no limits.
std::vector<std::string> plain_command(const Launch& launch, const fs::path& saved_call);

}  // namespace iriseval::hosting
