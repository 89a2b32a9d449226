#pragma once

#include "base/output_folder.hpp"
#include "documents/paper/files.hpp"
#include "results/comparison.hpp"
#include "results/results.hpp"

namespace iriseval::report {

// The folders of `scores` and of `compare`. They hold no ids or single scores, so anyone may read them.
FolderKind scores_folder();
FolderKind comparison_folder();

// Drafts results.json, det.csv, det.svg, plots/, report.zh.html and report.en.html. It issues them
// unless `results.paperwork` says draft. That gets its revision as revision.hpp says.
void publish(results::Results& results, Draft& draft);

// The HTML reports and det.svg in `folder` that are not what publish() makes of `results`.
std::vector<fs::path> pages_unlike(const results::Results& results, const fs::path& folder);

// Drafts comparison.json, det.svg, plots/, table.csv, and in each language the table as Markdown and LaTeX,
// and the report as HTML and in `formats`.
void publish(const results::Comparison& comparison, const paper::Formats& formats, Draft& draft);

// What that drafted. Its DETs have the corners that the page holds, which are enough to draw them.
results::Comparison published_comparison(const fs::path& folder);

}  // namespace iriseval::report
