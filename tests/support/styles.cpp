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

Move good_move(PlayStyle style, Position position, int well) {
  position.strategy = style == PlayStyle::Quads     ? Strategy::Quads
                      : style == PlayStyle::Digging ? Strategy::Dig
                                                    : Strategy::Attack;
  if (style != PlayStyle::Quads) return Planner(position, kGoodPlayer).finish().best();
  std::vector<Move> moves = clean_moves_in(position);
  const std::vector<Move> clean = moves;
  std::erase_if(moves, [&](const Move& move) {
    const auto points = cells(*position.rules, move.placement.piece);
    return lines_cleared(position, move) == 0 &&
           std::any_of(points.begin(), points.end(), [&](Point p) { return p.x == well; });
  });
  return Planner(position, kGoodPlayer, moves.empty() ? clean : moves).finish().best();
}

std::optional<Move> bad_move(const Engine& engine, Random& random) {
  const Position position = position_of(engine);
  std::vector<Move> moves = moves_in(position);
  std::erase_if(moves, [&](const Move& move) {
    const std::vector<Point> holes =
        holes_made(engine.rules(), position.stack.grid, move.placement.piece);
    if (move.hold || holes.size() < 2 ||
        !any_sealed(engine.rules(), position.stack.grid, move.placement.piece))
      return true;
    const Keys keys = keys_for(engine, move).value_or(Keys{Action::Floor, Action::Floor});
    return !std::all_of(keys.begin(), keys.end() - 1, is_shift_or_rotation);
  });
  if (moves.empty()) return std::nullopt;
  return moves[random.below(static_cast<int>(moves.size()))];
}

int covered_cells(const Game& game) {
  const Rules& rules = game.engine().rules();
  return holes_in(Grid(rules, game.engine().board()));
}

}  // namespace

StyledGame styled_game(PlayStyle style, std::uint64_t seed, Blunder blunder) {
  constexpr int kLasting = 3;  // pieces
  Random random(seed);
  Setup setup = make_setup({{"mode", style == PlayStyle::Quads     ? "sprint"
                                     : style == PlayStyle::Digging ? "dig"
                                                                   : "ultra"}});
  setup.seed = seed;
  std::vector<Move> opening;
  if (style == PlayStyle::Opener) {
    const Drill& drill = openers()[seed % openers().size()];
    const Puzzle puzzle = drill.deal(drill, {.grade = 1}, random);
    setup.start = puzzle.start;
    opening = Judge(puzzle).finish().answer();
  }
  const int opened = static_cast<int>(opening.size());
  const int pieces = style == PlayStyle::Opener  ? opened + 30
                     : style == PlayStyle::Spins ? 100
                                                 : 150;
  const int slip =
      opened + 3 +
      random.below(style == PlayStyle::Digging || style == PlayStyle::Opener ? 15 : 70);

  StyledGame game;
  int covered_before = 0;
  LiveMatch live(setup);
  live.advance_to(0);
  const Game& played = live.match().game();
  for (int piece = 1; piece <= pieces && !played.over(); ++piece) {
    live.advance_to(live.match().time() + 200 + random.below(150));
    const bool slips = blunder == Blunder::One && game.blunder == 0 && piece >= slip;
    const std::optional<Move> bad = slips ? bad_move(played.engine(), random) : std::nullopt;
    if (bad) game.blunder = piece;
    if (game.blunder == 0 || bad) covered_before = covered_cells(played);
    const Move move = bad ? *bad
                      : piece <= opened
                          ? opening[piece - 1]
                          : good_move(style, position_of(played), static_cast<int>(seed % 10));
    for (const Action key : keys_for(played.engine(), move).value_or(Keys{Action::HardDrop})) {
      live.press(0, key, Stroke::Press);
      if (key != Action::HardDrop && is_shift_or_rotation(key))
        live.advance_to(live.match().time() + 30);
    }
    if (game.blunder > 0 && piece <= game.blunder + kLasting)
      game.lasted = (bad || game.lasted) && covered_cells(played) > covered_before;
  }
  game.replay = live.replay_with_result();
  return game;
}

}  // namespace blocks
