#include "practice/quiz_puzzle.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "practice/generators.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

// A spin quiz is limited to this many pieces, since each piece makes the search 50 times larger.
constexpr int kMaxSpinQuizPieces = 3;

// Returns the moves that the fumen's pages play, up to the first move that is not legal. There are
// none if the board has been edited since the fumen was opened.
std::vector<Move> fumen_moves(const EditorState& editor, const Puzzle& puzzle) {
  constexpr std::size_t kMaxMoves = 15;
  if (!editor.pages) return {};
  const std::span<const FumenPage> pages = std::span(*editor.pages).subspan(editor.page);
  if (position_from_fumen(pages).board != puzzle.start.board) return {};
  std::vector<Move> moves;
  PuzzleState state(puzzle);
  for (const FumenPage& page : first_fumen_of(pages)) {
    if (!page.piece || !page.locks) continue;
    const std::vector<Move> candidates = legal_moves(state.position(puzzle));
    const auto found = std::find_if(candidates.begin(), candidates.end(), [&](const Move& move) {
      return to_fumen_piece(*puzzle.rules, move.placement.piece) == page.piece;
    });
    if (found == candidates.end()) break;
    moves.push_back(*found);
    const Verdict verdict = state.play(puzzle, found->placement);
    if (verdict != Verdict::InProgress || moves.size() == kMaxMoves) break;
  }
  return moves;
}

// Returns false only if a short search proves that there is no solution. If the search takes
// longer, the quiz starts anyway and its judge decides.
bool may_be_solvable(const Puzzle& puzzle) {
  constexpr int kMaxSlices = 2000;
  Judge judge(puzzle);
  for (int i = 0; i < kMaxSlices && judge.searching(); ++i) judge.think();
  return judge.verdict() == Verdict::InProgress;
}

// Asks the player to repeat `moves`. Nobody could guess them, so they are shown at the start.
void set_build_goal(Puzzle& puzzle, const std::vector<Move>& moves) {
  Plan plan{};
  int pieces = 0;
  for (const auto& piece_cells :
       cells_before_line_clears(*puzzle.rules, puzzle.start.board, pieces_of(moves))) {
    const bool above_board = piece_cells.front().y < 0;
    if (above_board) break;
    const Shape shape = moves[pieces].placement.piece.shape;
    for (const Point& cell : piece_cells) plan[cell.y][cell.x] = cell_of(shape);
    ++pieces;
  }
  puzzle.goal = Puzzle::Goal::Build;
  puzzle.plans = {plan};
  puzzle.max_pieces = pieces;
  puzzle.help = Puzzle::Help::FirstLook;
  puzzle.instructions = "Place " + count_with_noun(pieces, "piece") + " as the fumen's author did.";
}

// Chooses the goal from how the fumen's moves end. If they end in a perfect clear, the puzzle keeps
// that goal. If they soon end in a spin, any moves that make the same spin are accepted.
void set_goal_from_moves(Puzzle& puzzle, const std::vector<Move>& moves) {
  const Rules& rules = *puzzle.rules;
  Board board = puzzle.start.board;
  bool last_was_spin = false;
  int last_lines = 0;
  for (const Move& move : moves) {
    last_was_spin = counts_as_spin(rules, Grid(rules, board), move.placement);
    last_lines = place(rules, board, move.placement.piece).clear.lines;
  }
  if (board == Board{}) return;
  const int pieces = static_cast<int>(moves.size());
  if (last_was_spin && last_lines > 0 && pieces <= kMaxSpinQuizPieces) {
    set_spin_goal(puzzle, moves.back().placement.piece.shape, last_lines, pieces);
  } else {
    set_build_goal(puzzle, moves);
  }
}

}  // namespace

Puzzle make_quiz(const EditorState& state) {
  Puzzle puzzle{.goal = Puzzle::Goal::PerfectClear,
                .rules = state.rules,
                .start = state.playable_position(),
                .instructions = "Make a perfect clear."};
  if (puzzle.start.queue.empty())
    throw Error("a quiz needs pieces in the queue, and a setup needs whole pieces in colour");
  puzzle.max_pieces = static_cast<int>(puzzle.start.queue.size()) + (puzzle.start.held ? 1 : 0);

  const std::vector<Move> moves = fumen_moves(state, puzzle);
  if (!moves.empty()) {
    set_goal_from_moves(puzzle, moves);
    return puzzle;
  }
  if (may_be_solvable(puzzle)) return puzzle;
  for (int lines = kMaxTSpinLines; lines > 0; --lines) {
    for (int pieces = 1; pieces <= kMaxSpinQuizPieces; ++pieces) {
      set_spin_goal(puzzle, Shape::T, lines, pieces);
      if (is_solvable(puzzle)) return puzzle;
    }
  }
  throw Error("cannot make a quiz: there is no perfect clear, T-spin or fumen move to find");
}

}  // namespace blocks
