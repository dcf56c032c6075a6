// Deals the puzzles that start from a fixed board: openers, the perfect clear after the PC opener
// (PCO), 4-wide combos and finesse targets.
#include <algorithm>

#include "formats/editor_state.hpp"
#include "formats/notation.hpp"
#include "practice/generators.hpp"

namespace blocks {
namespace {

Board mirrored_board(const Board& board) {
  EditorState state{&drill_rules(), {.board = board}};
  state.mirror();
  return state.position.board;
}

Board randomly_mirrored_board(std::string_view drawing, Random& random) {
  const Board board = parse_board(drill_rules(), drawing);
  return random.below(2) == 0 ? board : mirrored_board(board);
}

bool is_full_row(const Plan& plan, int y) {
  const auto row = std::span(plan[y]).first(drill_rules().width);
  return std::find(row.begin(), row.end(), kEmpty) == row.end();
}

// Returns `plan` with the pieces of an opener's next stage added. Rows that earlier stages clear
// are still in the plan but are not in the drawing, so they are skipped.
Plan with_stage(Plan plan, std::string_view drawing) {
  int y = kRows - 1;
  for (const std::vector<int>& row : reversed(parse_drawing(drawing))) {
    while (is_full_row(plan, y)) --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      if (is_piece_cell(row[x])) plan[y][x] = row[x];
    }
    --y;
  }
  return plan;
}

// Sets an opener's stages, its number of pieces and its plans. Every combination of the stages'
// variants gives a plan, and so does the mirror image of each.
void add_opener_plans(Puzzle& puzzle, std::string_view drawings) {
  std::vector<Plan> plans = {Plan{}};
  for (const std::string_view stage : split(drawings, ' ')) {
    const Words variants = split(stage, '|');
    std::vector<Plan> extended_plans;
    for (const Plan& plan : plans) {
      for (const std::string_view variant : variants)
        extended_plans.push_back(with_stage(plan, variant));
    }
    plans = extended_plans;
    puzzle.max_pieces += count_drawn_pieces(parse_drawing(variants.front()));
    puzzle.stage_ends.push_back(puzzle.max_pieces);
  }
  for (const Plan& plan : plans) {
    puzzle.plans.push_back(plan);
    puzzle.plans.push_back(mirrored_board(plan));
  }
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

// The queue is chosen so that it can build the first plan, which is the plan that the targets show.
// Building any other plan also solves the puzzle.
Puzzle deal_opener(const Drill& drill, const DealOptions& options, Random& random) {
  Puzzle puzzle{.goal = Puzzle::Goal::Build,
                .rules = &drill_rules(),
                .clears_need_spins = true,
                .help = Puzzle::Help{options.grade}};
  add_opener_plans(puzzle, drill.drawings);
  puzzle.instructions = puzzle.help < Puzzle::Help::FirstLook
                            ? "Put each piece on its target."
                            : "Build it from memory. Its mirror image counts too.";
  // The lowest grade always shows the same plan.
  const int plan_choices = options.grade == 0 ? 1 : static_cast<int>(puzzle.plans.size());
  std::swap(puzzle.plans[0], puzzle.plans[random.below(plan_choices)]);

  // The plan must be possible with only the bags that it needs. More are dealt for the previews.
  const int bags_needed = (puzzle.max_pieces + kShapes - 1) / kShapes;
  const int bags_dealt = puzzle.max_pieces / kShapes + 2;
  Puzzle first_plan_only = puzzle;
  first_plan_only.plans.resize(1);
  do {
    puzzle.start.queue = draw_from_bags(bags_dealt * kShapes, random);
    first_plan_only.start.queue = puzzle.start.queue;
    first_plan_only.start.queue.resize(bags_needed * kShapes);
  } while (!is_solvable_without_180(first_plan_only));
  return puzzle;
}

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
      i_is_placed ? kPcoWithI : row_named(openers(), "pco").drawings, random);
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
