// The weights, which were found by self-play. tests/tools/tune.cpp prints them in this form.
// The coach's thresholds are in the units of the first four sets, so only the expert's are free.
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

constexpr Weights kExpertAttack = {
    .row_transitions = -130, .column_transitions = -9, .holes = -190, .rows_with_holes = -84,
    .hole_depth = -41, .overhangs = 95, .wells = -47, .main_well = -4, .well_second = -5,
    .well_third = 23, .well_inner = 42, .ready_rows = 123, .bumps = -10, .steepness = -12,
    .chequer = -15, .height = 9, .danger = -45, .empty_slot = 117, .single_slot = 282,
    .double_slot = 956, .upright_empty = 169, .upright_single = 37, .upright_double = 315,
    .upright_triple = 647, .second_slot = 68, .slot_wait = -17, .near_perfect = 102,
    .nearer_perfect = 22, .chain_alive = 471, .combo_alive = 31, .holds_t = 112, .holds_i = 21,
    .landing = -12, .plain_clear = -126, .spin_single = -86, .lines = -60, .attack = 359,
    .wasted_t = -576, .haste = 6};

constexpr Weights kExpertDuel = {
    .row_transitions = -136, .column_transitions = -165, .holes = -191, .rows_with_holes = -85,
    .hole_depth = -48, .overhangs = 44, .wells = -33, .main_well = 1, .well_second = 17,
    .well_third = 115, .well_inner = 28, .ready_rows = 135, .bumps = 23, .steepness = -49,
    .chequer = -29, .height = -10, .danger = -67, .empty_slot = 49, .single_slot = 197,
    .double_slot = 428, .upright_empty = 4, .upright_single = 150, .upright_double = 490,
    .upright_triple = 1194, .second_slot = 40, .slot_wait = -6, .chain_alive = 250,
    .combo_alive = 13, .holds_t = 45, .holds_i = 52, .over_garbage = -62, .over_deep_garbage = -8,
    .first_gaps = -22, .second_gaps = -3, .third_gaps = 8, .fourth_gaps = 9, .landing = -7,
    .plain_clear = -85, .spin_single = -71, .combo = 17, .lines = -13, .attack = 341,
    .wasted_t = -200, .dug = 214, .haste = 12};

constexpr Weights kExpertDig = {
    .row_transitions = -114, .column_transitions = -116, .holes = -313, .rows_with_holes = -571,
    .hole_depth = 16, .overhangs = 10, .wells = -55, .main_well = -97, .bumps = -48,
    .steepness = -7, .height = -29, .danger = -14, .holds_t = 30, .holds_i = 25,
    .over_garbage = -86, .over_deep_garbage = -14, .first_gaps = -47, .second_gaps = -73,
    .third_gaps = -26, .fourth_gaps = -21, .landing = -13, .lines = 16, .dug = 104, .haste = 5};
// clang-format on

}  // namespace

const Weights& weights_for(Strategy strategy) {
  switch (strategy) {
    case Strategy::Attack:
    case Strategy::Duel: return kToAttack;
    case Strategy::Dig: return kToDig;
    case Strategy::Quads: return kForQuads;
    default: return kToSurvive;
  }
}

const Weights& expert_weights_for(Strategy strategy) {
  switch (strategy) {
    case Strategy::Attack: return kExpertAttack;
    case Strategy::Duel: return kExpertDuel;
    case Strategy::Dig: return kExpertDig;
    default: return weights_for(strategy);
  }
}

}  // namespace blocks
