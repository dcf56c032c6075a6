// The table of modes, and the Setup: all that is decided before a game's first piece.
#pragma once

#include <string>
#include <vector>

#include "engine.hpp"
#include "game/actions.hpp"

namespace blocks {

using Ms = int;  // game time, which leaves out pauses
constexpr Ms kMaxGameTime = 100 * 60 * 60 * 1000;
constexpr Ms kNoTime = 2 * kMaxGameTime;  // for what is not due at all

enum class Garbage { None, Dig, Rise, Opponent };
enum class Ranking { Score, Time, None, Wins };

struct Mode {
  std::string_view name;
  std::string_view rules;      // unless the player picks others
  std::optional<int> lines{};  // the default goal, 0 for endless; nothing if it takes no such goal
  std::array<int, 3> goals{};  // that the title offers
  Ms time_limit = 0;           // 0 for none
  bool level_fixed = false;
  Garbage garbage = Garbage::None;
  Ranking ranking = Ranking::Score;
  bool timed = false;  // starts with a countdown, and restarts without asking
  bool undo = false;
  std::string_view about;

  bool versus() const { return garbage == Garbage::Opponent; }
};

std::span<const Mode> modes();  // the first is the default

constexpr int kMaxBotLevel = 10;
constexpr int kMaxStartLevel = 30;
constexpr int kMaxLines = 100'000;
constexpr int kMaxRounds = 99;
constexpr int kMaxHandicap = 10;
constexpr int kMaxStartCombo = 99;

// Who is down to play a side, as a replay records it.
struct PlayerSetup {
  enum class Kind { Human, Bot, TbpBot };  // another program's bot; the best of ours can stand in

  Kind kind = Kind::Human;
  int level = 0;        // a bot's, from 1
  std::string name{};   // empty unless one was given
  ActionSet unbound{};  // the shifts and turns that a person has no key for
  int handicap = 0;     // rows of garbage that each round starts with

  static PlayerSetup bot(int level) { return {.kind = Kind::Bot, .level = level}; }
  bool human() const { return kind == Kind::Human; }
};

// What a game starts from. The randomiser takes over when the queue runs out.
struct StartPosition {
  Board board{};
  std::vector<Shape> queue{};
  std::optional<Shape> held{};
  Chain chain{};
  std::string pattern{};  // if there is one, each new game draws its queue from it

  bool given() const;  // anything but an empty well
  bool operator==(const StartPosition& other) const;
};

struct Setup {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  std::uint64_t seed = 0;
  bool seed_chosen = false;  // by the player, who may then have rehearsed the pieces
  int level = 0;
  bool gravity = true;               // without it, a piece moves and locks only by a key
  int lines = 0;                     // the goal, or 0
  int rounds = 0;                    // that win a versus match
  std::vector<PlayerSetup> players;  // one for each side
  bool online = false;               // the sides were on different machines
  StartPosition start;

  int sides() const { return static_cast<int>(players.size()); }
  std::optional<int> opponent_bot_level() const;  // its level, if a person is up against one here
  bool has_tbp_bot() const { return players.back().kind == PlayerSetup::Kind::TbpBot; }
  std::string name_of(int side) const;  // "YOU", "P2", "BOT 4", or the name that was given
};

int max_start_level(const Rules& rules);

// The same game with a bot on every side. It is the other side's equal, or else the best.
Setup with_bots(Setup setup);

// Rule sets by name and version. The engine's table has only the current ones; those that an
// earlier release played by are kept here, for its replays and unfinished games.

const Rules* find_rules(std::string_view name, int version);  // null if there never was one
const Rules& current_version_of(const Rules& rules);

}  // namespace blocks
