// A Position is the input to a search. It holds only what a player can see of a game, so the bot
// knows no more than a person would.
#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"
#include "search/evaluate.hpp"
#include "search/taps.hpp"

namespace blocks {

struct Position {
  const Rules* rules = nullptr;
  Stack stack{};
  Piece piece{};
  std::vector<Shape> previews{};
  std::optional<Shape> held{};
  bool can_hold = false;
  Chain chain{};
  // position_of() sets Instant below 20G too, if pieces fall too fast for a person to steer.
  Gravity gravity = Gravity::Gradual;
  // Under rules with buttons, this timing limits the moves instead. position_of() sets a person's.
  std::optional<TapTiming> tapping{};
  // The goal is `lines_left` lines away, or 0 if there is no goal. When digging, only garbage lines
  // count towards it.
  int lines_left = 0;
  bool digging = false;
  Strategy strategy = Strategy::Survive;
};

inline int stack_height(const Position& position) {
  return height_of(position.stack.grid, position.rules->width);
}

// Returns the rows of the board that are left above the stack once the incoming garbage has risen.
inline int free_rows(const Position& position) {
  return kRows - stack_height(position) - position.stack.incoming;
}

int count_garbage_rows(const Board& board);

// With fewer free rows than this above the stack, a person should play to survive.
constexpr int kMinFreeRowsToAttack = 8;

// Chooses the strategy for a mode. An attack needs at least `min_free_rows` above the stack and its
// incoming garbage.
Strategy strategy_for(const Position& position, const Mode& mode, int min_free_rows);

// Returns where the engine would spawn a piece. Under some rules that depends on the stack.
Piece spawned_on(const Rules& rules, const Grid& grid, Shape shape, const Chain& chain);

// A position from an Engine has no goal, and the strategy Survive. In the wait between two pieces,
// it is the position of the piece that is about to spawn.
Position position_of(const Engine& engine);

// A position from a Game also has the mode's goal and strategy, and the incoming garbage.
Position position_of(const Game& game);

// The start position's queue must not be empty.
Position position_of(const Rules& rules, const StartPosition& start);

// Replaces `out` with the placements of the position's own piece, or of a piece that hold brings
// in. There are none if the piece has topped out.
void find_placements(const Position& position, const Piece& piece, std::vector<Placement>& out);

// A PieceQueue is a finite queue with a hold slot, as in a puzzle. The held piece can still be
// played after the queue has run out.
struct PieceQueue {
  // The queue starts with the piece in play.
  std::vector<Shape> queue{};
  std::optional<Shape> held{};

  // Returns the piece that pressing hold would bring into play, if there is one.
  std::optional<Shape> piece_from_hold() const;

  // Returns whether `shape` can be one of the next `piece_count` pieces played, with hold's help.
  bool can_play_within(Shape shape, int piece_count) const;

  // Does what the hold key does. piece_from_hold() must not be empty.
  void press_hold();

  // Removes `shape`, which must be the piece in play or piece_from_hold(). Returns whether playing
  // that piece needs the hold key.
  bool play(Shape shape);
};

PieceQueue piece_queue_of(const Position& position);

}  // namespace blocks
