// The bot's weights. tests/tools/tune.cpp finds them by self-play, and prints them in this form.
#include "search/evaluate.hpp"

namespace blocks {
namespace {

// clang-format off
constexpr Weights kToSurvive = {
    .row_transitions = 49, .column_transitions = -262, .holes = -122, .rows_with_holes = -350,
    .hole_depth = -6, .wells = -169, .main_well = -115, .bumps = -5, .danger = -19, .valley = -75,
    .landing = -145, .lines = 126};

constexpr Weights kToAttack = {
    .row_transitions = -84, .column_transitions = -137, .holes = -337, .rows_with_holes = -100,
    .hole_depth = -25, .wells = -21, .main_well = 2, .ready_rows = 132, .bumps = 12,
    .steepness = -10, .height = 18, .danger = -36, .empty_slot = 49, .single_slot = 135,
    .double_slot = 519, .chain_alive = 233, .holds_t = 51, .over_garbage = -35,
    .landing = -4, .plain_clear = -73, .attack = 182, .wasted_t = -225, .dug = 196};

constexpr Weights kToDig = {
    .row_transitions = -124, .column_transitions = -69, .holes = -227, .rows_with_holes = -392,
    .hole_depth = 3, .wells = -50, .main_well = -55, .bumps = -47, .steepness = -2, .height = -16,
    .danger = -19, .over_garbage = -101,
    .landing = -10, .lines = 61, .dug = 305};

// The coach's, for a player who stacks cleanly beside a well. These were set by hand.
constexpr Weights kForQuads = {
    .row_transitions = -60, .column_transitions = -130, .holes = -500, .rows_with_holes = -250,
    .hole_depth = -30, .wells = -50, .ready_rows = 140, .bumps = -15, .steepness = -10,
    .danger = -36, .landing = -6, .plain_clear = -150, .attack = 200};
// clang-format on

}  // namespace

const Weights& weights_for(Aim aim) {
  switch (aim) {
    case Aim::Attack: return kToAttack;
    case Aim::Dig: return kToDig;
    case Aim::Quads: return kForQuads;
    default: return kToSurvive;
  }
}

}  // namespace blocks
