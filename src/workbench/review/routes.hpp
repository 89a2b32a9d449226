#pragma once

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

// /review?database= for an audit, /review?run= for a run, and the pages below them.
Routes review_routes();

}  // namespace iriseval::workbench
