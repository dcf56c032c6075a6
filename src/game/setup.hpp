// The table of modes, and the Setup: all that is decided before a game's first piece.
#pragma once

#include <string>
#include <vector>

#include "engine.hpp"

namespace blocks {

using Ms = int;  // game time, which leaves out pauses
constexpr Ms kLongestGame = 100 * 60 * 60 * 1000;

enum class Garbage { None, Dig, Rise, Opponent };
enum class Ranking { Score, Time, None, Wins };

struct Mode {
  std::string_view name;
  std::string_view rules;    // unless the player picks others
  std::optional<int> lines;  // the default goal, 0 for endless; nothing if it takes no such goal
  Ms time_limit;             // 0 for none
  bool level_fixed;
  Garbage garbage;
  Ranking ranking;
  bool timed;  // starts with a countdown, and restarts without asking
  bool undo;
  std::string_view about;
};

std::span<const Mode> modes();  // the first is the default

constexpr int kHuman = 0;  // any other player is a bot of that level
constexpr int kBestBot = 10;
constexpr int kHighestStartLevel = 30;
constexpr int kMostLines = 100'000;
constexpr int kMostRounds = 99;

struct Setup {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  std::uint64_t seed = 0;
  int level = 0;
  int lines = 0;   // the goal, or 0
  int rounds = 0;  // that win a versus match
  std::array<int, 2> players{kHuman, kHuman};
  Board board{};
  std::vector<Shape> queue;

  int sides() const { return mode->garbage == Garbage::Opponent ? 2 : 1; }
  bool two_humans() const { return sides() == 2 && players == std::array{kHuman, kHuman}; }
  bool practice() const { return board != Board{} || !queue.empty(); }
};

int highest_start_level(const Rules& rules);

}  // namespace blocks
