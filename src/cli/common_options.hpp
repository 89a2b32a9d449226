#pragma once

#include "cli/command.hpp"
#include "commands/report.hpp"
#include "documents/paper/files.hpp"
#include "results/results.hpp"
#include "run/plan/run_options.hpp"

namespace iriseval::cli {

Option folder_argument(fs::path& folder);
Option jobs_option(unsigned& jobs);
Option settings_option(std::vector<fs::path>& files);
Option score_option(std::optional<ScoreDirection>& direction);
Option threshold_option(settings::Choices& choices);
Option failed_value_option(settings::Choices& choices);
Option demographics_option(settings::Choices& choices);
Option identification_option(settings::Choices& choices);

Option pdf_option(paper::Formats& formats);
Option docx_option(paper::Formats& formats);
Option template_option(paper::Formats& formats);
Option station_option(run::LibraryOptions& library);
Option no_sandbox_option(run::LibraryOptions& library);

// `options`, and then how far a library is trusted: --timeout, --memory-limit and the sandbox's options.
std::vector<Option> with_library_options(run::LibraryOptions& library, std::vector<Option> options);

// Prints the summary, and fails the check if the lab's limits are not met.
ExitStatus show_results(const results::Results& results, const fs::path& folder, const Terminal& terminal);

// The same, and the names of the documents that were asked for.
ExitStatus show_rebuilt(const commands::Rebuilt& rebuilt, const fs::path& folder, const Terminal& terminal);

}  // namespace iriseval::cli
