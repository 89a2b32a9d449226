#pragma once

#include <memory>

#include "database/manifest/manifest.hpp"
#include "workbench/frame/workspace.hpp"

namespace iriseval::workbench {

// With its corrections, and cached. Throws InputError unless the workspace allows it and each of its images,
// so call it before giving a manifest to a command that reads them.
std::shared_ptr<const database::Manifest> open_manifest(const Workspace& workspace, const fs::path& file);

}  // namespace iriseval::workbench
