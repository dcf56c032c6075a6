// This file holds the scripted player that generates games for testing the coach.
#include "tests/support/styles.hpp"

#include <algorithm>

#include "coach/moves.hpp"
#include "live/live_match.hpp"
#include "practice/drills.hpp"
#include "practice/judge.hpp"
#include "search/evaluate.hpp"

namespace blocks {
namespace {

constexpr SearchLimits kGoodPlayer = {.depth = 6, .width = 30};

struct StyleParameters {
  const char* mode;
  Strategy strategy;
  // The game ends after this many pieces, not counting those of the opener.
  int piece_count;
  // The blunder is due at a random piece in a range of this length, early in the game.
  int blunder_range;
};

StyleParameters parameters_of(PlayStyle style) {
  switch (style) {
    case PlayStyle::Quads: return {"sprint", Strategy::Quads, 150, 70};
    case PlayStyle::Spins: return {"ultra", Strategy::Attack, 100, 70};
    case PlayStyle::Digging: return {"dig", Strategy::Dig, 150, 15};
    case PlayStyle::Opener: break;
  }
  return {"ultra", Strategy::Attack, 30, 15};
}

bool blocks_well(const Position& position, const Move& move, int well_column) {
  const auto piece_cells = cells(*position.rules, move.placement.piece);
  const bool enters_well = std::any_of(piece_cells.begin(), piece_cells.end(),
                                       [&](Point cell) { return cell.x == well_column; });
  return enters_well && lines_cleared(position, move) == 0;
}

// Returns the planner's best move. A player who stacks for quads makes no holes, and leaves the
// well open whenever some move allows that.
Move good_move(PlayStyle style, Position position, int well_column) {
  position.strategy = parameters_of(style).strategy;
  if (style != PlayStyle::Quads) return Planner(position, kGoodPlayer).finish().best();
  const std::vector<Move> clean_moves = find_clean_moves(position);
  std::vector<Move> moves = clean_moves;
  std::erase_if(moves, [&](const Move& move) { return blocks_well(position, move, well_column); });
  return Planner(position, kGoodPlayer, moves.empty() ? clean_moves : moves).finish().best();
}

bool is_blunder(const Engine& engine, const Position& position, const Move& move) {
  const Piece& piece = move.placement.piece;
  if (move.hold || holes_created(engine.rules(), position.stack.grid, piece).size() < 2)
    return false;
  if (!creates_sealed_hole(engine.rules(), position.stack.grid, piece)) return false;
  // The move must need no soft drop, so only shifts and rotations may precede its hard drop.
  const std::optional<Keys> keys = keys_for(engine, move);
  return keys && std::all_of(keys->begin(), keys->end() - 1, is_shift_or_rotation);
}

std::optional<Move> random_blunder(const Engine& engine, Random& random) {
  const Position position = position_of(engine);
  std::vector<Move> moves = legal_moves(position);
  std::erase_if(moves, [&](const Move& move) { return !is_blunder(engine, position, move); });
  if (moves.empty()) return std::nullopt;
  return moves[random.below(static_cast<int>(moves.size()))];
}

int hole_count(const Game& game) {
  return count_holes(Grid(game.engine().rules(), game.engine().board()));
}

// Starts the game from the position of an opener's drill, and returns the moves that build it.
std::vector<Move> set_up_opener(Setup& setup, Random& random) {
  const Drill& drill = openers()[setup.seed % openers().size()];
  const Puzzle puzzle = drill.deal(drill, {.grade = 1}, random);
  setup.start = puzzle.start;
  return Judge(puzzle).finish().answer();
}

// Presses the keys of the move at a human speed.
void press_keys_of(const Move& move, LiveMatch& live) {
  constexpr int kMillisecondsPerKey = 30;
  const Keys keys = keys_for(live.match().game().engine(), move).value_or(Keys{Action::HardDrop});
  for (const Action key : keys) {
    live.press(0, key, Stroke::Press);
    if (is_shift_or_rotation(key)) live.advance_to(live.match().time() + kMillisecondsPerKey);
  }
}

}  // namespace

StyledGame play_in_style(PlayStyle style, std::uint64_t seed, Blunder blunder) {
  constexpr int kPiecesBeforeBlunder = 3;
  constexpr int kPiecesToRecover = 3;
  const StyleParameters parameters = parameters_of(style);
  const int well_column = static_cast<int>(seed % 10);
  Random random(seed);

  Setup setup = make_setup({{"mode", parameters.mode}});
  setup.seed = seed;
  std::vector<Move> opener;
  if (style == PlayStyle::Opener) opener = set_up_opener(setup, random);
  const int opener_length = static_cast<int>(opener.size());
  const int last_piece = opener_length + parameters.piece_count;
  const int blunder_due =
      opener_length + kPiecesBeforeBlunder + random.below(parameters.blunder_range);

  LiveMatch live(setup);
  live.advance_to(0);
  const Game& game = live.match().game();
  StyledGame result;
  int holes_before_blunder = 0;
  for (int piece = 1; piece <= last_piece && !game.over(); ++piece) {
    const int thinking_time = 200 + random.below(150);
    live.advance_to(live.match().time() + thinking_time);

    // If this piece allows no blunder, the next piece is tried.
    std::optional<Move> move;
    if (blunder == Blunder::One && result.blunder_piece == 0 && piece >= blunder_due)
      move = random_blunder(game.engine(), random);
    if (move) {
      result.blunder_piece = piece;
      result.blunder_lasted = true;
      holes_before_blunder = hole_count(game);
    } else if (piece <= opener_length) {
      move = opener[piece - 1];
    } else {
      move = good_move(style, position_of(game), well_column);
    }
    press_keys_of(*move, live);

    const bool recovering =
        result.blunder_lasted && piece <= result.blunder_piece + kPiecesToRecover;
    if (recovering && hole_count(game) <= holes_before_blunder) result.blunder_lasted = false;
  }
  result.replay = live.replay_with_result();
  return result;
}

}  // namespace blocks
