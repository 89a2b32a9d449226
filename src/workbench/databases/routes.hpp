#pragma once

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

Routes database_routes();

}  // namespace iriseval::workbench
