// The evaluation weights for each strategy. Most were found by self-play with tests/tools/tune.cpp,
// which prints a set in the form used here.
//
// The coach judges moves with both the standard and the expert sets, and its thresholds are
// measured in their scores. So changing any set changes what the coach reports.
#include "search/evaluate.hpp"

namespace blocks {
namespace {

// clang-format off
constexpr Weights kSurviveWeights = {
    .row_transitions = 49, .column_transitions = -262, .holes = -122, .rows_with_holes = -350,
    .hole_depth = -6, .wells = -169, .main_well = -115, .bumpiness = -5, .danger = -19,
    .climbs = -75, .landing_height = -145, .lines = 126};

constexpr Weights kAttackWeights = {
    .row_transitions = -84, .column_transitions = -137, .holes = -337, .rows_with_holes = -100,
    .hole_depth = -25, .wells = -21, .main_well = 2, .quad_ready_rows = 132, .bumpiness = 12,
    .bumpiness_squared = -10, .height = 18, .danger = -36, .flat_slot_0_lines = 49,
    .flat_slot_1_line = 135, .flat_slot_2_lines = 519, .back_to_back_active = 233, .t_in_hold = 51,
    .garbage_cover = -35, .landing_height = -4, .burn = -73, .attack = 182, .wasted_t = -225,
    .garbage_lines = 196};

constexpr Weights kDigWeights = {
    .row_transitions = -124, .column_transitions = -69, .holes = -227, .rows_with_holes = -392,
    .hole_depth = 3, .wells = -50, .main_well = -55, .bumpiness = -47, .bumpiness_squared = -2,
    .height = -16, .danger = -19, .garbage_cover = -101, .landing_height = -10, .lines = 61,
    .garbage_lines = 305};

// This set is for a player who stacks cleanly beside a well. It was not tuned.
constexpr Weights kQuadWeights = {
    .row_transitions = -60, .column_transitions = -130, .holes = -500, .rows_with_holes = -250,
    .hole_depth = -30, .wells = -50, .quad_ready_rows = 140, .bumpiness = -15,
    .bumpiness_squared = -10, .danger = -36, .landing_height = -6, .burn = -150, .attack = 200};

constexpr Weights kExpertAttackWeights = {
    .row_transitions = -130, .column_transitions = -9, .holes = -190, .rows_with_holes = -84,
    .hole_depth = -41, .overhangs = 95, .wells = -47, .main_well = -4,
    .main_well_second_column = -5, .main_well_third_column = 23, .main_well_central = 42,
    .quad_ready_rows = 123, .bumpiness = -10, .bumpiness_squared = -12, .parity = -15, .height = 9,
    .danger = -45, .flat_slot_0_lines = 117, .flat_slot_1_line = 282, .flat_slot_2_lines = 956,
    .upright_slot_0_lines = 169, .upright_slot_1_line = 37, .upright_slot_2_lines = 315,
    .upright_slot_3_lines = 647, .second_slot_percent = 68, .pieces_until_t = -17,
    .perfect_clear_near = 102, .perfect_clear_pieces_saved = 22, .back_to_back_active = 471,
    .combo_length = 31, .t_in_hold = 112, .i_in_hold = 21, .landing_height = -12, .burn = -126,
    .t_spin_single = -86, .lines = -60, .attack = 359, .wasted_t = -576, .early_bonus_percent = 6};

constexpr Weights kExpertDuelWeights = {
    .row_transitions = -136, .column_transitions = -165, .holes = -191, .rows_with_holes = -85,
    .hole_depth = -48, .overhangs = 44, .wells = -33, .main_well = 1, .main_well_second_column = 17,
    .main_well_third_column = 115, .main_well_central = 28, .quad_ready_rows = 135, .bumpiness = 23,
    .bumpiness_squared = -49, .parity = -29, .height = -10, .danger = -67, .flat_slot_0_lines = 49,
    .flat_slot_1_line = 197, .flat_slot_2_lines = 428, .upright_slot_0_lines = 4,
    .upright_slot_1_line = 150, .upright_slot_2_lines = 490, .upright_slot_3_lines = 1194,
    .second_slot_percent = 40, .pieces_until_t = -6, .back_to_back_active = 250, .combo_length = 13,
    .t_in_hold = 45, .i_in_hold = 52, .garbage_cover = -62, .deep_garbage_cover = -8,
    .gaps_over_garbage_1 = -22, .gaps_over_garbage_2 = -3, .gaps_over_garbage_3 = 8,
    .gaps_over_garbage_4 = 9, .landing_height = -7, .burn = -85, .t_spin_single = -71, .combo = 17,
    .lines = -13, .attack = 341, .wasted_t = -200, .garbage_lines = 214, .early_bonus_percent = 12};

constexpr Weights kExpertDigWeights = {
    .row_transitions = -114, .column_transitions = -116, .holes = -313, .rows_with_holes = -571,
    .hole_depth = 16, .overhangs = 10, .wells = -55, .main_well = -97, .bumpiness = -48,
    .bumpiness_squared = -7, .height = -29, .danger = -14, .t_in_hold = 30, .i_in_hold = 25,
    .garbage_cover = -86, .deep_garbage_cover = -14, .gaps_over_garbage_1 = -47,
    .gaps_over_garbage_2 = -73, .gaps_over_garbage_3 = -26, .gaps_over_garbage_4 = -21,
    .landing_height = -13, .lines = 16, .garbage_lines = 104, .early_bonus_percent = 5};
// clang-format on

}  // namespace

const Weights& weights_for(Strategy strategy) {
  switch (strategy) {
    case Strategy::Attack:
    case Strategy::Duel: return kAttackWeights;
    case Strategy::Dig: return kDigWeights;
    case Strategy::Quads: return kQuadWeights;
    default: return kSurviveWeights;
  }
}

const Weights& expert_weights_for(Strategy strategy) {
  switch (strategy) {
    case Strategy::Attack: return kExpertAttackWeights;
    case Strategy::Duel: return kExpertDuelWeights;
    case Strategy::Dig: return kExpertDigWeights;
    default: return weights_for(strategy);
  }
}

}  // namespace blocks
