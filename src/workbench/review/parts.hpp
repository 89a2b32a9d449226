#pragma once

#include "workbench/review/findings.hpp"

namespace iriseval::workbench {

// A pair's score against those of all genuine and all impostor pairs.
Html score_scale(const results::Distribution& distribution, double score);

// The figures before the decisions, with them, and if `suspicion` were accepted too. A run's are measured
// afterwards, when the page fetches /review/figures.
Html figures_table(const Review& review, const review::NamedSuspicion* suspicion);
Response figures_page(const Visit& visit);

Response suspicion_page(const Visit& visit);
Response decide_suspicion(const Visit& visit);

// /review/images, /review/pairs and /review/decisions
Routes list_routes();

}  // namespace iriseval::workbench
