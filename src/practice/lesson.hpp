// A first lesson, for someone who has never played: a few one-move puzzles, each about one key.
#pragma once

#include "practice/puzzle.hpp"

namespace blocks {

int lesson_steps();
Puzzle lesson_step(int number);  // from 0

}  // namespace blocks
