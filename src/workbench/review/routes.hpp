#pragma once

#include "workbench/frame/visit.hpp"

namespace iriseval::workbench {

Routes review_routes();

}  // namespace iriseval::workbench
