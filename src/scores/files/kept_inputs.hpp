#pragma once

#include <vector>

#include "base/output_folder.hpp"
#include "results/run_record.hpp"
#include "scores/files/input.hpp"
#include "scores/files/request.hpp"

// A folder from `scores` keeps the files as they were given, so embeddings and not their scores. Each lies in
// inputs/ROLE/, and inputs/request.json says how to read them. Only their owner may.
namespace iriseval::scorefiles {

// Drafts all that, in place of any earlier inputs. Returns the files' sizes and digests, without manifests.
std::vector<results::FileIdentity> keep_inputs(const Request& request, const std::vector<GivenFile>& files,
                                               Draft& draft);

// False for a folder of 0.1.1.
bool keeps_inputs(const fs::path& folder);

bool keeps_file(const fs::path& folder, const std::string& sha256);

// The request, with the paths of the kept files. Refuses files that have changed since.
Request kept_request(const fs::path& folder);

}  // namespace iriseval::scorefiles
