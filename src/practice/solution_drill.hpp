// This drill teaches the minimal set of a study, a few solutions at a time and the commonest first.
//
// A solution is shown with its targets until the player has made it, and is learnt once they have
// made it without. Until all are learnt, each queue is one that no other solution of the set fits.
#pragma once

#include "practice/series.hpp"
#include "search/study.hpp"

namespace blocks {

// The study must be done, and have a minimal set. The series has no end, and saves nothing.
PuzzleSeriesPtr make_solution_series(std::shared_ptr<const Study> study, std::uint64_t seed);

}  // namespace blocks
