#pragma once

#include "workbench/databases/open_database.hpp"

namespace iriseval::workbench {

// /databases/import
Routes import_routes();
// /database/images, /database/image and /database/person
Routes browsing_routes();

// Each rule of clause 5 against its band, with what is lacking.
Html clause_5_section(const OpenDatabase& open);

// Whether the database conforms, with the lab's attestations.
Html clause_5_badge(const OpenDatabase& open);

}  // namespace iriseval::workbench
