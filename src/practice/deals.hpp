// Each of these makes up puzzles until the Judge has proved that one can be solved.
#pragma once

#include "practice/drills.hpp"

namespace blocks {

// In known_deals.cpp, from drawings.
Puzzle deal_opener(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_opener_clear(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_combo(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_finesse(const Drill& drill, const DealOptions& options, Random& random);

// In made_up_deals.cpp, on boards that are new each time.
Puzzle deal_perfect_clear(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_t_spin(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_other_spin(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_dig(const Drill& drill, const DealOptions& options, Random& random);

// ---- What they share ----

const Rules& drill_rules();
std::vector<Shape> from_bags(int count, Random& random);
std::string spin_task(Shape shape, int rows, int pieces);

// The first goes into hold if the last would otherwise be out of sight.
void give_pieces(Puzzle& puzzle, std::vector<Shape> shapes);

// Solved without the half turn, which many players have no key for.
bool plainly_solvable(Puzzle puzzle);

}  // namespace blocks
