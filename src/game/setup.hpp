// The game modes, and the Setup, which holds everything that is decided before a match starts.
#pragma once

#include <string>
#include <vector>

#include "engine.hpp"
#include "game/actions.hpp"
#include "game/strength.hpp"

namespace blocks {

// Ms is game time in milliseconds. Game time stops while the game is paused.
using Ms = int;
constexpr Ms kMaxGameTime = 100 * 60 * 60 * 1000;
// kNoTime is later than any game time, so it serves as a deadline that never comes.
constexpr Ms kNoTime = 2 * kMaxGameTime;

// Garbage says where a mode's garbage comes from: refills as the player digs, a timer, or attacks.
enum class Garbage { None, Dig, Rise, Opponent };
// Ranking says by what measure a mode's games are compared.
enum class Ranking { Score, Time, None, Wins };

// A Mode is a goal and a source of garbage, such as sprint or dig. It works with any rule set.
struct Mode {
  std::string_view name;
  std::string_view default_rules;
  // The default goal is 0 for an endless game, and empty if the mode cannot have a line goal.
  std::optional<int> default_line_goal{};
  // The title screen offers these line goals.
  std::array<int, 3> line_goal_choices{};
  // A limit of 0 means that there is none.
  Ms time_limit = 0;
  bool level_fixed = false;
  Garbage garbage = Garbage::None;
  Ranking ranking = Ranking::Score;
  // A timed mode starts with a countdown, and can be restarted without confirmation.
  bool timed = false;
  bool undo = false;
  std::string_view description;

  bool versus() const { return garbage == Garbage::Opponent; }
};

// Returns every mode. The first is the default.
std::span<const Mode> modes();

constexpr int kMaxSides = 8;
constexpr int kMaxBotLevel = 10;
constexpr int kMaxStartLevel = 30;
constexpr int kMaxLines = 100'000;
constexpr int kMaxRounds = 99;
constexpr int kMaxHandicap = 10;
constexpr int kMaxStartCombo = 99;

// A PlayerSetup says who plays one side of a match. Replays record it.
struct PlayerSetup {
  // A TbpBot is another program that speaks the Tetris Bot Protocol. When that program is not
  // available, the strongest built-in bot takes its place. A SparringBot plays at a strength that
  // is chosen to match the player's.
  enum class Kind { Human, Bot, TbpBot, SparringBot };

  Kind kind = Kind::Human;
  // A bot's level runs from 1 to kMaxBotLevel.
  int level = 0;
  // If the name is empty, Setup::name_of() supplies a default.
  std::string name{};
  // These are the shifts and rotations that the player has no key for. Finesse leaves them out.
  ActionSet unbound{};
  // The player starts each round with this many rows of garbage.
  int handicap = 0;
  // Only a sparring bot has a use for this.
  Strength strength{};

  static PlayerSetup bot(int level) { return {.kind = Kind::Bot, .level = level}; }
  bool human() const { return kind == Kind::Human; }
};

// A StartPosition is the board and pieces that a game starts with. The randomiser takes over when
// the queue runs out.
struct StartPosition {
  Board board{};
  std::vector<Shape> queue{};
  std::optional<Shape> held{};
  Chain chain{};
  // If a queue pattern such as "*p7" is set, each new game draws its queue from the pattern.
  std::string pattern{};

  // Returns whether anything differs from a normal start in an empty well.
  bool is_custom() const;
  bool operator==(const StartPosition& other) const;
};

constexpr int kMaxImportedRounds = 999;

// A Source says which other game a replay was imported from.
struct Source {
  // This is "tetrio" or "jstris".
  std::string game;
  // The date has the form 2026-12-25T05:03:19Z, and is empty if it is not known.
  std::string date{};
  // This counts all the rounds. A round that could not be imported is there, but has no pieces.
  int rounds = 1;
};

// A Setup and a list of inputs determine a whole match.
struct Setup {
  const Mode* mode = nullptr;
  const Rules* rules = nullptr;
  std::uint64_t seed = 0;
  // A player who chose the seed may have rehearsed the pieces, so such games are ranked separately.
  bool seed_chosen = false;
  int level = 0;
  // Without gravity, a piece moves and locks only when a key is pressed.
  bool gravity = true;
  // The game ends after this many lines. 0 means that there is no line goal.
  int lines = 0;
  // The first side to win this many rounds wins a versus match.
  int rounds = 0;
  // A replay that was cut out of a longer match starts at a later round than 0.
  int first_round = 0;
  // There is one player for each side.
  std::vector<PlayerSetup> players;
  bool online = false;
  // Online, attacks that cross on the network cancel each other. Release 2 lets both of them land.
  bool crossing_cancels = false;
  StartPosition start;
  // Only an imported game has a source. It can be watched and reviewed, but not played on.
  std::optional<Source> source;

  int sides() const { return static_cast<int>(players.size()); }
  // Returns the side that is `steps` places after `side`, with the first side after the last.
  int side_after(int side, int steps) const { return (side + steps) % sides(); }
  int steps_between(int from, int to) const { return (to - from + sides()) % sides(); }
  bool has_tbp_bot() const { return players.back().kind == PlayerSetup::Kind::TbpBot; }
  bool has_sparring_bot() const { return players.back().kind == PlayerSetup::Kind::SparringBot; }

  // Returns the bot's level if a human plays one built-in bot offline, and otherwise nothing.
  std::optional<int> opponent_bot_level() const;
  // Returns true if a human plays one bot level or the sparring bot, which is a match to rank.
  bool has_ranked_opponent() const;

  // Returns the player's name, or a default such as "YOU", "P2" or "BOT 4".
  std::string name_of(int side) const;
};

// Returns the mode's description, with the setup's line goal in place of the default goal.
std::string mode_description(const Setup& setup);

int max_start_level(const Rules& rules);

// Replaces each human with a bot. A human who faces the built-in bot becomes a bot of the same
// level, or of the level nearest to a sparring bot. Any other human becomes the strongest bot.
Setup with_bots(Setup setup);

}  // namespace blocks
