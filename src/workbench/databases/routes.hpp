#pragma once

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

// /databases, /database?name= and the pages below them.
Routes database_routes();

}  // namespace iriseval::workbench
