// Where a search starts: what a player can see of a game, which is all that the bot may know.
#pragma once

#include <vector>

#include "game/game.hpp"
#include "search/evaluate.hpp"

namespace blocks {

// It can be filled in by hand, or taken from an Engine or a Game.
struct Position {
  const Rules* rules = nullptr;
  Stack stack{};
  Piece piece{};
  std::vector<Shape> previews{};
  std::optional<Shape> held{};
  bool can_hold = false;
  Chain chain{};
  Gravity gravity = Gravity::Gradual;  // Instant as soon as pieces land before they can be steered
  int lines_left = 0;                  // to the goal; 0 for none
  bool digging = false;                // only garbage counts towards it
  Aim aim = Aim::Survive;
};

constexpr int kRoomToBuild = 8;  // rows, with fewer of which a person had better just survive
Aim aim_of(const Position& position, const Mode& mode, int least_room);

Position position_of(const Engine& engine);  // with no goal but to survive
Position position_of(const Game& game);      // with its mode's goal, and its incoming garbage
Position position_of(const Rules& rules, const StartPosition& start);  // its queue is not empty

}  // namespace blocks
