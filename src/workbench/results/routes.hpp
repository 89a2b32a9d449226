#pragma once

#include "workbench/frame/visit.hpp"
#include "workbench/jobs/queue.hpp"

namespace iriseval::workbench {

Routes overview_routes(const Queue& queue);  // the first screen, and a job's own page
Routes paper_routes();                       // reading, making and downloading reports
Routes issuing_routes();                     // correcting a report's details, and issuing it
Routes retention_routes();                   // verify, archive and purge
Routes comparison_routes();

}  // namespace iriseval::workbench
