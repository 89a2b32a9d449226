#pragma once

#include "results/json.hpp"
#include "results/run_record.hpp"

namespace iriseval::results {

IRISEVAL_JSON(Machine, processor, architecture, clock_ghz, cores, memory_bytes, system, kernel, fingerprint)
IRISEVAL_JSON(FileIdentity, name, bytes, sha256)
IRISEVAL_JSON_GROWN(Sandbox, (enabled, network, allowed_paths), (environment))

}  // namespace iriseval::results
