// Boards drawn as text, and games set up from them.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "formats/notation.hpp"
#include "live/live_match.hpp"

namespace blocks {

using enum Action;

// Rows of a picture, the top one first.
struct Drawn : std::vector<std::string> {
  using vector::vector;
  std::string joined() const;
};
std::ostream& operator<<(std::ostream& out, const Drawn& rows);

const Rules& rules_named(std::string_view name);

// An engine with its first piece in play. A level that is given stays fixed.
Engine position(std::string_view rules, std::string_view queue, const Drawn& rows = {},
                int level = -1);
Outcome play(Engine& engine, const Keys& keys);  // the next piece enters after each lock
int frames_to_lock(Engine& engine);

Drawn stack(const Engine& engine);  // '#' for any filled cell
Drawn tower(const std::string& row, int height);

void play(Game& game, const Keys& keys, Stroke stroke = Stroke::Press);
Action random_action(Random& random);
Board random_board(const Rules& rules, Random& random);  // ragged, and full of overhangs
Replay random_game(const Fields& fields, std::uint64_t seed, int inputs);

}  // namespace blocks
