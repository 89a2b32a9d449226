#include "workbench/review/routes.hpp"

namespace iriseval::workbench {

Routes review_routes() { return {}; }

}  // namespace iriseval::workbench
