// Finds what an opener's stack is built for: a T-spin, a perfect clear or a combo.
#pragma once

#include "practice/route.hpp"

namespace blocks {

// A stack holds at most this many spins ready, one after the other, as a DT cannon does.
constexpr int kMaxReadySpins = 2;

// Looks among the stage's pieces for a T that clears lines with a spin if it is placed last.
void find_slot(const Board& drawing, Stage& stage);

// Returns the route with one more stage, which is the best T-spin that its stack has ready.
std::optional<Route> with_ready_spin(Route route, int min_lines);

// Adds what guides leave undrawn: the combo of a 4-wide well, a perfect clear that is often
// possible, or else the T-spins that the stack has ready.
Route with_payoff(Route route);

}  // namespace blocks
