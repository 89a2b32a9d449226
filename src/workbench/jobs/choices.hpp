#pragma once

#include "workbench/frame/form.hpp"
#include "workbench/jobs/job.hpp"

// What the workspace offers to the forms of a probe and of a job.
namespace iriseval::workbench {

// Those in a vendor's folder and its subfolders that may be the algorithm, the likeliest first.
std::vector<fs::path> libraries_in(const fs::path& folder);

// Of one submission, or with no name of all, and then the reference too.
std::vector<Choice> library_choices(const Workspace& workspace, const std::string& submission = {});

// Each database's manifest; its pool while nothing has been selected from that.
std::vector<Choice> database_choices(const Workspace& workspace);

// The runs that have their results and their scores.
std::vector<Choice> finished_runs(const Workspace& workspace);

// The field "without_shim", if the lab has a shim.
Html shim_field(const Workspace& workspace, Form& form, bool without_shim);

// From the fields that both forms have.
Job job_from(const Visit& visit);

}  // namespace iriseval::workbench
