// Deals the puzzles that have a random board: spins, perfect clears, quads and digs. All but digs
// are made backwards. The generator builds the board on which the goal is met, removes some
// pieces from it, and gives those pieces to the player.
#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "formats/transform.hpp"
#include "practice/generators.hpp"

namespace blocks {
namespace {

constexpr int kDrillWidth = 10;
// A piece's 4x4 box can stick out of the left wall, so its x can be as low as this.
constexpr int kMinPieceX = -2;

void erase_piece(Board& board, const Piece& piece) {
  for (const Point& cell : cells(drill_rules(), piece)) board[cell.y][cell.x] = kEmpty;
}

int count_board_holes(const Board& board) { return count_holes(Grid(drill_rules(), board)); }

// Returns the placement that fills the cells of `piece`, or nothing if a player cannot reach them.
std::optional<Placement> reachable_placement(const Board& board, const Piece& piece) {
  const Rules& rules = drill_rules();
  const Position position{
      .rules = &rules, .stack = {Grid(rules, board)}, .piece = spawned(rules, piece.shape)};
  for (const Move& move : legal_moves(position)) {
    if (cells(rules, move.placement.piece) == cells(rules, piece)) return move.placement;
  }
  return std::nullopt;
}

// ---- Removing pieces from a solved board ----

bool lies_on_filled_cells(const Board& board, const Piece& piece) {
  const auto piece_cells = cells(drill_rules(), piece);
  return std::all_of(piece_cells.begin(), piece_cells.end(), [&](Point cell) {
    const bool inside = cell.x >= 0 && cell.x < kDrillWidth && cell.y < kRows;
    return inside && board[cell.y][cell.x] != kEmpty;
  });
}

// Removes a piece of the given shape from a random place. A player must be able to put the piece
// back, and removing it must not add holes. Returns false if there is no such place.
bool remove_random_piece(Board& board, Shape shape, Random& random) {
  constexpr int kLowestPieceY = kRows - 2;
  constexpr int kRowsSearched = 8;
  const int holes = count_board_holes(board);
  std::vector<Board> candidates;
  for (int y = kLowestPieceY; y > kLowestPieceY - kRowsSearched; --y) {
    for (int x = kMinPieceX; x < kDrillWidth; ++x) {
      for (int rotation = 0; rotation < 4; ++rotation) {
        const Piece piece{shape, rotation, x, y};
        if (!lies_on_filled_cells(board, piece)) continue;
        Board candidate = board;
        erase_piece(candidate, piece);
        if (count_board_holes(candidate) <= holes && reachable_placement(candidate, piece))
          candidates.push_back(candidate);
      }
    }
  }
  if (candidates.empty()) return false;
  board = candidates[random.below(static_cast<int>(candidates.size()))];
  return true;
}

// Removes the pieces in reverse order, so that playing them in order restores the board. Rows that
// are still full afterwards are dropped. Returns false if a piece could not be removed.
bool remove_pieces(Board& board, const std::vector<Shape>& shapes, Random& random) {
  for (const Shape shape : reversed(shapes)) {
    if (!remove_random_piece(board, shape, random)) return false;
  }
  board = without_full_rows(board, kDrillWidth);
  return true;
}

// Adds an extra piece to a solution and swaps some neighbours, so that the player has to use hold.
std::vector<Shape> shuffled_queue(std::vector<Shape> solution, Shape extra_piece, Random& random) {
  std::vector<Shape> queue = std::move(solution);
  queue.push_back(extra_piece);
  for (std::size_t i = queue.size() - 1; i > 0; --i) {
    if (random.below(2) == 0) std::swap(queue[i], queue[i - 1]);
  }
  return queue;
}

// ---- Spins ----

// A cell is floating if neither it nor a filled cell beside it has a filled cell underneath.
bool has_floating_cell(const Board& board) {
  const auto is_supported = [&](int x, int y) {
    return x >= 0 && board[y][x] != kEmpty && board[y + 1][x] != kEmpty;
  };
  for (int y = 1; y < kRows - 1; ++y) {
    for (int x = 0; x < kDrillWidth; ++x) {
      if (board[y][x] == kEmpty) continue;
      if (!is_supported(x, y) && !is_supported(x - 1, y) && !is_supported(x + 1, y)) return true;
    }
  }
  return false;
}

// Fills the bottom `lines` rows, piles uneven ground on them, and adds a cell near `piece` that may
// form an overhang. The cells of `piece` are then emptied to make the slot.
Board random_stack_with_slot(const Piece& piece, int lines, Random& random) {
  constexpr int kMaxGroundHeight = 2;
  Board board{};
  int ground_height = random.below(kMaxGroundHeight + 1);
  for (int x = 0; x < kDrillWidth; ++x) {
    if (random.below(2) == 0) ground_height = random.below(kMaxGroundHeight + 1);
    for (int y = kRows - lines - ground_height; y < kRows; ++y) board[y][x] = kStone;
  }
  const int overhang_y = kRows - lines - 1 - random.below(2);
  const int overhang_x = std::clamp(piece.x + random.below(3), 0, kDrillWidth - 1);
  board[overhang_y][overhang_x] = kStone;
  erase_piece(board, piece);
  return board;
}

// Makes one attempt at a board on which the piece can spin in and clear `lines` lines. Returns
// nothing if the random board does not allow that spin, or if it looks unnatural.
std::optional<Board> try_spin_board(Shape shape, int rotation, int lines, Random& random) {
  const Rules& rules = drill_rules();
  const Board empty_board{};
  Piece piece{shape, rotation, kMinPieceX + random.below(kDrillWidth + 1)};
  if (!fits(rules, empty_board, piece)) return std::nullopt;
  piece = landed(rules, empty_board, piece);
  const Board board = random_stack_with_slot(piece, lines, random);

  const std::optional<Placement> placement = reachable_placement(board, piece);
  if (!placement || !counts_as_spin(rules, Grid(rules, board), *placement)) return std::nullopt;
  Board after_spin = board;
  if (place(rules, after_spin, piece).clear.lines != lines) return std::nullopt;

  // The overhang of a triple may leave a hole behind.
  const int max_holes = lines == 3 ? 1 : 0;
  if (count_board_holes(after_spin) > max_holes) return std::nullopt;
  if (count_full_rows(board, kDrillWidth) > 0) return std::nullopt;
  if (shape == Shape::T && has_floating_cell(board)) return std::nullopt;
  return board;
}

// A SpinGrade is what a spin drill asks for at one grade.
struct SpinGrade {
  int lines;
  // The player must place this many pieces before the spin.
  int setup_pieces;
};

// If `fixed_rotation` is empty, the piece may end in any rotation.
Puzzle deal_spin(Shape shape, std::optional<int> fixed_rotation, SpinGrade grade, Random& random) {
  while (true) {
    // This number is drawn even if it is not used, because the puzzles of a seed depend on that.
    const int random_rotation = random.below(4);
    std::optional<Board> board =
        try_spin_board(shape, fixed_rotation.value_or(random_rotation), grade.lines, random);
    if (!board) continue;

    std::vector<Shape> other_shapes = draw_from_bags(kShapes, random);
    std::erase(other_shapes, shape);
    std::vector<Shape> solution(other_shapes.begin(), other_shapes.begin() + grade.setup_pieces);
    if (!remove_pieces(*board, solution, random)) continue;
    solution.push_back(shape);

    Puzzle puzzle{.rules = &drill_rules(), .start = {.board = *board}};
    set_spin_goal(puzzle, shape, grade.lines, grade.setup_pieces + 1);
    set_pieces(puzzle, shuffled_queue(solution, other_shapes.back(), random));
    if (grade.setup_pieces == 0) {
      // When there is nothing to set up, the player gets only the piece to spin.
      puzzle.start.queue = {shape};
    } else {
      // The puzzle is too easy for its grade if it can be solved with one piece fewer.
      Puzzle shorter = puzzle;
      --shorter.max_pieces;
      if (is_solvable_without_180(shorter)) continue;
    }
    if (is_solvable_without_180(puzzle)) return puzzle;
  }
}

// ---- Digs ----

// Returns a board with `rows` garbage rows, in which no hole is right under another.
Board random_garbage_board(int rows, Random& random) {
  Board board{};
  int hole = random.below(kDrillWidth);
  for (int y = kRows - rows; y < kRows; ++y) {
    hole = (hole + 1 + random.below(kDrillWidth - 1)) % kDrillWidth;
    std::fill_n(board[y].begin(), kDrillWidth, kGarbage);
    board[y][hole] = kEmpty;
  }
  return board;
}

}  // namespace

Puzzle deal_t_spin(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::array<SpinGrade, 6> kGrades = {{{2, 0}, {2, 1}, {3, 0}, {2, 2}, {3, 1}, {3, 2}}};
  constexpr int kPointingRight = 1;
  constexpr int kPointingDown = 2;
  constexpr int kPointingLeft = 3;
  const SpinGrade grade = kGrades[options.grade];
  const bool is_double = grade.lines == 2;
  int rotation = kPointingDown;
  if (!is_double) rotation = random.below(2) == 0 ? kPointingRight : kPointingLeft;

  Puzzle puzzle = deal_spin(Shape::T, rotation, grade, random);
  if (grade.setup_pieces == 0) {
    puzzle.instructions += is_double ? " Soft drop the T on its side, then rotate it in."
                                     : " Slide the T under the overhang, then rotate it.";
    puzzle.taught_actions = {Action::SoftDrop, Action::Floor, Action::Clockwise,
                             Action::Counterclockwise};
  }
  return puzzle;
}

Puzzle deal_other_spin(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr std::array<SpinGrade, 4> kGrades = {{{2, 0}, {2, 1}, {3, 0}, {3, 1}}};
  constexpr std::array kSpinShapes = {Shape::S, Shape::Z, Shape::J, Shape::L};
  const Shape shape = kSpinShapes[random.below(kSpinShapes.size())];
  return deal_spin(shape, std::nullopt, kGrades[options.grade], random);
}

Puzzle deal_perfect_clear(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr int kFilledRows = 4;
  const int pieces = 2 + options.grade;
  while (true) {
    Board board{};
    for (int y = kRows - kFilledRows; y < kRows; ++y)
      std::fill_n(board[y].begin(), kDrillWidth, kStone);
    std::vector<Shape> solution = draw_from_bags(pieces + 1, random);
    const Shape extra_piece = solution.back();
    solution.pop_back();
    if (!remove_pieces(board, solution, random)) continue;

    Puzzle puzzle{.goal = Puzzle::Goal::PerfectClear,
                  .rules = &drill_rules(),
                  .start = {.board = board},
                  .instructions = perfect_clear_instructions(pieces),
                  .max_pieces = pieces};
    set_pieces(puzzle, shuffled_queue(solution, extra_piece, random));
    if (board != Board{} && is_solvable_without_180(puzzle)) return puzzle;
  }
}

Puzzle deal_quad(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  constexpr int kQuadRows = 4;
  const int pieces = 3 + options.grade;
  while (true) {
    Board board{};
    const int well = random.below(2) == 0 ? 0 : kDrillWidth - 1;
    for (int y = kRows - kQuadRows; y < kRows; ++y) {
      std::fill_n(board[y].begin(), kDrillWidth, kStone);
      board[y][well] = kEmpty;
    }
    std::vector<Shape> solution = draw_from_bags(kShapes, random);
    std::erase(solution, Shape::I);
    const Shape extra_piece = solution.back();
    solution.resize(pieces - 1);
    if (!remove_pieces(board, solution, random)) continue;
    solution.push_back(Shape::I);

    Puzzle puzzle{.goal = Puzzle::Goal::Quad,
                  .rules = &drill_rules(),
                  .start = {.board = board},
                  .instructions = "Make a quad with " + count_with_noun(pieces, "piece") +
                                  ", and burn no line.",
                  .max_pieces = pieces};
    set_pieces(puzzle, shuffled_queue(solution, extra_piece, random));
    if (is_solvable_without_180(puzzle)) return puzzle;
  }
}

// The player is allowed the fewest pieces that can solve the puzzle, which is either one piece for
// each row or one more than that.
Puzzle deal_dig(const Drill& /*drill*/, const DealOptions& options, Random& random) {
  const int rows = 2 + options.grade;
  const int max_pieces = rows + 1;
  while (true) {
    Puzzle puzzle{.goal = Puzzle::Goal::Dig, .rules = &drill_rules(), .goal_lines = rows};
    puzzle.start.board = random_garbage_board(rows, random);
    set_pieces(puzzle, draw_from_bags(max_pieces + 1, random));
    for (int pieces = rows; pieces <= max_pieces; ++pieces) {
      puzzle.max_pieces = pieces;
      puzzle.instructions = "Clear " + count_with_noun(rows, "row") + " of garbage with " +
                            count_with_noun(pieces, "piece") + ".";
      if (is_solvable_without_180(puzzle)) return puzzle;
    }
  }
}

}  // namespace blocks
