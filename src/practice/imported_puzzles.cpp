#include "practice/imported_puzzles.hpp"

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

void set_spin_goal(Puzzle& puzzle, Shape shape, int lines, int pieces) {
  puzzle.goal = Puzzle::Goal::Spin;
  puzzle.spin_shape = shape;
  puzzle.goal_lines = lines;
  puzzle.max_pieces = pieces;
  puzzle.instructions = spin_instructions(shape, lines, pieces);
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

// Returns the position that the player could see, with garbage turned into ordinary filled cells.
StartPosition visible_start_position(const Engine& engine) {
  StartPosition position{
      .board = engine.board(), .queue = {engine.piece().shape}, .held = engine.held()};
  for (auto& row : position.board) std::replace(row.begin(), row.end(), kGarbage, kStone);
  for (const Shape shape : engine.previews()) position.queue.push_back(shape);
  return position;
}

}  // namespace

std::optional<Mistake> mistake_from_finding(const Finding& finding) {
  if (finding.kind != Finding::Kind::Stack) return std::nullopt;
  const Engine& engine = finding.engine;
  // A puzzle has no gravity, so it could not pose the problem of tapping a piece over in time.
  if (engine.rules().game->buttons) return std::nullopt;
  Mistake mistake{.rules = &current_version_of(engine.rules()),
                  .position = visible_start_position(engine)};
  const Move& better_move = finding.better_moves.front();
  const int lines = lines_cleared(position_of(engine), better_move);
  if (better_move.placement.spin == Spin::Full && lines >= 2) mistake.spin_lines = lines;

  const Puzzle puzzle = mistake_puzzle(mistake);
  Judge judge(puzzle);
  if (judge.finish().verdict() != Verdict::InProgress) return std::nullopt;
  const Move& played_move = finding.played_moves.front();
  if (played_move.hold) judge.on_hold();
  judge.on_lock(played_move.placement);
  if (judge.verdict() != Verdict::Missed) return std::nullopt;
  return mistake;
}

Puzzle mistake_puzzle(const Mistake& mistake) {
  Puzzle puzzle{.goal = Puzzle::Goal::FixMistake,
                .rules = mistake.rules,
                .start = mistake.position,
                .instructions = "You made a mistake here. Find a better move.",
                .max_pieces = 1};
  if (mistake.spin_lines > 0) {
    set_spin_goal(puzzle, Shape::T, mistake.spin_lines, /*pieces=*/1);
    puzzle.instructions = "You missed a T-spin here. " + puzzle.instructions;
  }
  return puzzle;
}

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
