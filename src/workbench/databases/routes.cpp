#include "workbench/databases/routes.hpp"

namespace iriseval::workbench {

Routes database_routes() { return {}; }

}  // namespace iriseval::workbench
