// The functions that deal each drill's puzzles, and the helpers that they share. A generator draws
// random puzzles until it has one that can be solved. Changing the order of its random draws would
// change the puzzles that a seed or a date gives.
#pragma once

#include "practice/drills.hpp"

namespace blocks {

// These generators start from fixed boards, and are in preset_puzzles.cpp.
Puzzle deal_pco_clear(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_combo(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_finesse(const Drill& drill, const DealOptions& options, Random& random);

// These generators make a new board each time, and are in generated_puzzles.cpp.
Puzzle deal_perfect_clear(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_t_spin(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_other_spin(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_quad(const Drill& drill, const DealOptions& options, Random& random);
Puzzle deal_dig(const Drill& drill, const DealOptions& options, Random& random);

// Returns the first `count` pieces of a new 7-bag sequence.
std::vector<Shape> draw_from_bags(int count, Random& random);

// Sets the puzzle's queue. If the previews could not show the last piece, the first starts in hold.
void set_pieces(Puzzle& puzzle, std::vector<Shape> shapes);

// Many players have no key for the 180 rotation, so a dealt puzzle must not need it.
bool is_solvable_without_180(Puzzle puzzle);

// Makes the puzzle ask for a spin that clears `lines` lines within `pieces` pieces.
void set_spin_goal(Puzzle& puzzle, Shape shape, int lines, int pieces);

std::string perfect_clear_instructions(int pieces);

}  // namespace blocks
