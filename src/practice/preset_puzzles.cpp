// Deals the puzzles that start from a fixed board: the perfect clear after the PC opener (PCO),
// 4-wide combos and finesse targets.
#include "formats/notation.hpp"
#include "formats/transform.hpp"
#include "practice/generators.hpp"

namespace blocks {
namespace {

Board randomly_mirrored_board(std::string_view drawing, Random& random) {
  const Board board = parse_board(drill_rules(), drawing);
  return random.below(2) == 0 ? board : mirrored(board, drill_rules().width);
}

// Returns a centre or side 4-wide well with three residual cells at the bottom.
Board random_4_wide_board(int pieces, Random& random) {
  constexpr std::array<std::string_view, 3> kResidues = {"..../###.", "#.../##..", "##../#..."};
  constexpr std::size_t kWallColumns = 6;
  const bool centred = random.below(2) == 0;
  const std::string left_wall(centred ? kWallColumns / 2 : kWallColumns, '#');
  const std::string right_wall(kWallColumns - left_wall.size(), '#');

  Words well_rows = split(kResidues[random.below(kResidues.size())], '/');
  const int empty_rows = pieces + 2;
  well_rows.insert(well_rows.begin(), empty_rows, "....");
  std::string drawing;
  for (const std::string_view well_row : well_rows)
    drawing.append(left_wall).append(well_row).append(right_wall).append("/");
  return randomly_mirrored_board(drawing, random);
}

// Half of the time this picks one of the player's weak positions, if there are any. The result may
// not fit in the well.
DropPosition random_drop_position(const std::vector<DropPosition>& weak_positions, Random& random) {
  DropPosition position;
  position.shape = static_cast<Shape>(random.below(kShapes));
  position.rotation = random.below(4);
  position.column = 1 + random.below(drill_rules().width);
  if (!weak_positions.empty() && random.below(2) == 0)
    return weak_positions[random.below(static_cast<int>(weak_positions.size()))];
  return position;
}

}  // namespace

// At the lowest grade the I is already placed, and at the next grade it is in hold.
Puzzle deal_pco_clear(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::string_view kPcoWithI = "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT";
  constexpr int kQueueLength = 4;
  const bool i_is_placed = options.grade == 0;
  Puzzle puzzle{.goal = Puzzle::Goal::PerfectClear,
                .rules = &drill_rules(),
                .max_pieces = i_is_placed ? 3 : 4};
  puzzle.instructions = perfect_clear_instructions(puzzle.max_pieces);
  puzzle.start.board = randomly_mirrored_board(
      i_is_placed ? kPcoWithI : row_named(openers(), "pco").picture(), random);
  if (!i_is_placed) puzzle.start.held = Shape::I;
  do {
    puzzle.start.queue = draw_from_bags(kQueueLength, random);
  } while (!is_solvable_without_180(puzzle));
  return puzzle;
}

Puzzle deal_combo(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  Puzzle puzzle{
      .goal = Puzzle::Goal::Combo, .rules = &drill_rules(), .max_pieces = 3 + options.grade};
  puzzle.instructions =
      "Clear a line with each of " + count_with_noun(puzzle.max_pieces, "piece") + ".";
  puzzle.start.board = random_4_wide_board(puzzle.max_pieces, random);
  do {
    set_pieces(puzzle, draw_from_bags(puzzle.max_pieces + 1, random));
  } while (!is_solvable_without_180(puzzle));
  return puzzle;
}

Puzzle deal_finesse(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  const Rules& rules = drill_rules();
  const Board empty_board{};
  while (true) {
    const DropPosition target = random_drop_position(options.weak_positions, random);
    Piece piece{target.shape, target.rotation};
    piece.x += target.column - drop_position_of(rules, piece).column;
    if (!fits(rules, empty_board, piece)) continue;
    Plan plan{};
    place(rules, plan, landed(rules, empty_board, piece));
    return {.goal = Puzzle::Goal::Finesse,
            .rules = &rules,
            .start = {.queue = {target.shape}},
            .instructions = "Reach the target in the fewest keys.",
            .max_pieces = 1,
            .plans = {plan},
            .help = Puzzle::Help::Targets};
  }
}

}  // namespace blocks
