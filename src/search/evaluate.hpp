// The bot's judgement: what it measures in a move and in a stack, and how much each measure counts.
#pragma once

#include <array>

#include "search/grid.hpp"

namespace blocks {

// clang-format off
enum Feature {
  // Of the stack that a line of play leaves:
  kRowTransitions,     // changes between filled and empty, along every row
  kColumnTransitions,  // and up every column
  kHoles,              // empty cells with a filled one somewhere above
  kRowsWithHoles,
  kHoleDepth,          // filled cells with an empty one somewhere below
  kWells,              // 1 + 2 + ... + depth for each open well but the deepest
  kMainWell,           // that sum for the deepest
  kReadyRows,          // rows, up to four, that an I would clear there
  kBumps,              // steps between neighbouring columns, leaving out the deepest
  kSteepness,          // the same steps, squared
  kHeight,
  kDanger,             // height above half way, with incoming garbage, squared
  kValley,             // steps up on the way from the middle to a wall, which 20G cannot climb
  kSlot,               // a slot for a T-spin that would clear nothing yet,
  kSingleSlot,         // one row,
  kDoubleSlot,         // or two
  kChainAlive,         // the next difficult clear would be back to back
  kHoldsT,
  kOverGarbage,        // filled cells above the holes of the top two garbage rows
  // Of each move on the way:
  kLanding,            // its height, in half rows
  kPlainClear,         // one to three rows without a spin
  kLines,
  kAttack,
  kWastedT,            // a T that made no spin clear
  kDug,                // garbage rows cleared
  kFeatures
};
// clang-format on

using Weights = std::array<int, kFeatures>;

enum class Aim { Survive, Attack, Dig };
const Weights& weights_for(Aim aim);

struct Stack {
  Grid grid;
  int garbage = 0;   // rows of it, at the bottom
  int incoming = 0;  // rows waiting to rise
};

int height_of(const Grid& grid, int width);

// The weighted sum of the features that the cells alone decide.
int evaluate(const Stack& stack, int width, const Weights& weights);

}  // namespace blocks
