// This file lets tests draw boards as text, set up games from them, and generate random games.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/notation.hpp"
#include "live/live_match.hpp"

namespace blocks {

using enum Action;

// Holds a board as rows of text, with the top row first.
struct BoardRows : std::vector<std::string> {
  using vector::vector;

  // Returns the rows separated by '/', which is the notation of --board.
  std::string notation() const;
};
std::ostream& operator<<(std::ostream& out, const BoardRows& rows);

const Rules& rules_named(std::string_view name);

// Returns an engine with the given board and queue, and with its first piece spawned. If a level
// is given, the engine stays at that level.
Engine engine_with(std::string_view rules_name, std::string_view queue, const BoardRows& rows = {},
                   std::optional<int> fixed_level = std::nullopt);

// Applies the keys, and spawns the next piece after each lock. Returns the last key's outcome.
Outcome play(Engine& engine, const Keys& keys);
void play(Game& game, const Keys& keys, Stroke stroke = Stroke::Press);

// Runs the engine until its piece locks, and returns the number of frames that passed.
int frames_to_lock(Engine& engine);

// Returns the engine's board, with '#' for every filled cell.
BoardRows stack_rows(const Engine& engine);

// Returns a board that is `height` copies of the row.
BoardRows tower(const std::string& row, int height);

Action random_action(Random& random);

// Returns a ragged board that has many overhangs and no full row.
Board random_board(const Rules& rules, Random& random);

// Returns the replay of a game in which random keys are pressed at random times.
Replay random_game(const Fields& setup_fields, std::uint64_t seed, int input_count);

// Counts the items in which a member has the given value.
int count_of(const auto& items, auto member, const auto& value) {
  int count = 0;
  for (const auto& item : items) count += item.*member == value ? 1 : 0;
  return count;
}

}  // namespace blocks
