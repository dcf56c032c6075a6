#include "practice/imported_puzzles.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "practice/deals.hpp"
#include "practice/judge.hpp"

namespace blocks {
namespace {

constexpr int kMaxForSpin = 3;  // pieces; the search grows fifty times with each

// As far as each follows from the page before, and could be played.
std::vector<Move> authors_moves(const EditorState& state, const Puzzle& puzzle) {
  constexpr std::size_t kMaxMoves = 15;
  std::vector<Move> line;
  if (!state.pages) return line;
  const std::span<const FumenPage> pages = std::span(*state.pages).subspan(state.page);
  if (position_on(pages).board != puzzle.start.board) return line;  // it has been edited
  PuzzleState headway(puzzle);
  for (const FumenPage& page : pages) {
    if (!page.piece) continue;
    const std::vector<Move> moves = moves_in(headway.position(puzzle));
    const auto move = std::find_if(moves.begin(), moves.end(), [&](const Move& one) {
      return fumen_piece(*puzzle.rules, one.placement.piece) == page.piece;
    });
    if (move == moves.end()) break;
    line.push_back(*move);
    if (headway.play(puzzle, move->placement) != Verdict::Open || line.size() == kMaxMoves) break;
  }
  return line;
}

// A search that has not ended by then is left to the drill's own judge.
bool may_be_solvable(const Puzzle& puzzle) {
  constexpr int kMaxSlices = 2000;
  Judge judge(puzzle);
  for (int i = 0; i < kMaxSlices && judge.busy(); ++i) judge.think();
  return judge.verdict() == Verdict::Open;
}

// A line that ends in a perfect clear, or soon in a spin, may be answered by any other. There is no
// guessing any other line, so it is shown at first.
Puzzle following(Puzzle puzzle, const std::vector<Move>& line) {
  Board board = puzzle.start.board;
  bool spun = false;
  for (const Move& move : line) {
    spun = has_spun(*puzzle.rules, Grid(*puzzle.rules, board), move.placement);
    puzzle.rows = place(*puzzle.rules, board, move.placement.piece).clear.lines;
  }
  if (board == Board{}) return puzzle;
  if (spun && puzzle.rows > 0 && std::ssize(line) <= kMaxForSpin) {
    puzzle.goal = Puzzle::Goal::Spin;
    puzzle.shape = line.back().placement.piece.shape;
    puzzle.pieces = static_cast<int>(line.size());
    puzzle.task = spin_task(puzzle.shape, puzzle.rows, puzzle.pieces);
    return puzzle;
  }
  puzzle.help = Puzzle::Help::FirstLook;
  Plan plan{};
  puzzle.pieces = 0;
  for (const auto& points : on_first_board(*puzzle.rules, puzzle.start.board, pieces_of(line))) {
    if (points.front().y < 0) break;
    for (const Point& p : points)
      plan[p.y][p.x] = cell_of(line[puzzle.pieces].placement.piece.shape);
    ++puzzle.pieces;
  }
  puzzle.goal = Puzzle::Goal::Build;
  puzzle.plans = {plan};
  puzzle.task = "Place " + counted(puzzle.pieces, "piece") + " as the fumen's author did.";
  return puzzle;
}

}  // namespace

std::optional<Mistake> mistake_in(const Finding& finding) {
  if (finding.kind != Finding::Kind::Stack) return std::nullopt;
  const Engine& engine = finding.engine;
  Mistake mistake{&row_named(rule_sets(), engine.rules().name),
                  {.board = engine.board(), .held = engine.held()}};
  for (auto& row : mistake.position.board) std::replace(row.begin(), row.end(), kGarbage, kStone);
  mistake.position.queue.assign(engine.previews().begin(), engine.previews().end());
  mistake.position.queue.insert(mistake.position.queue.begin(), engine.piece().shape);
  const int lines = lines_cleared(position_of(engine), finding.better.front());
  if (finding.better.front().placement.spin == Spin::Full && lines >= 2) mistake.spin_rows = lines;

  const Puzzle puzzle = puzzle_of(mistake);
  Judge judge(puzzle);
  if (judge.finish().verdict() != Verdict::Open) return std::nullopt;
  if (finding.played.front().hold) judge.held();
  judge.locked(finding.played.front().placement);
  return judge.verdict() == Verdict::Missed ? std::optional(mistake) : std::nullopt;
}

Puzzle puzzle_of(const Mistake& mistake) {
  const bool spin = mistake.spin_rows > 0;
  return {.goal = spin ? Puzzle::Goal::Spin : Puzzle::Goal::FixMistake,
          .rules = mistake.rules,
          .start = mistake.position,
          .task = spin ? "You missed something here. " + spin_task(Shape::T, mistake.spin_rows, 1)
                       : "This move cost you. Find a sound one.",
          .pieces = 1,
          .rows = mistake.spin_rows};
}

Puzzle quiz_from(const EditorState& state) {
  Puzzle puzzle{.rules = state.rules, .start = state.playable(), .task = "Clear everything."};
  if (puzzle.start.queue.empty()) throw Error("a quiz needs a queue");
  puzzle.pieces = static_cast<int>(puzzle.start.queue.size()) + (puzzle.start.held ? 1 : 0);
  if (const std::vector<Move> line = authors_moves(state, puzzle); !line.empty())
    return following(puzzle, line);
  if (may_be_solvable(puzzle)) return puzzle;
  puzzle.goal = Puzzle::Goal::Spin;
  for (puzzle.rows = 3; puzzle.rows > 0; --puzzle.rows) {
    for (puzzle.pieces = 1; puzzle.pieces <= kMaxForSpin; ++puzzle.pieces) {
      puzzle.task = spin_task(Shape::T, puzzle.rows, puzzle.pieces);
      if (solvable(puzzle)) return puzzle;
    }
  }
  throw Error("this is no quiz: it has no moves, perfect clear or T-spin to find");
}

}  // namespace blocks
