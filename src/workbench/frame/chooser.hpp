#pragma once

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

// Lists the folder `in`, or the folders that the workspace allows. The script shows this page in a dialog,
// and puts the `data-path` of what is chosen into the field.
Page chooser(const Visit& visit);

}  // namespace iriseval::workbench
