// Parses the command line. The parser never touches the terminal, and the only files that it reads
// are those that --board and --queue name.
#pragma once

#include "cli/usage.hpp"
#include "formats/fields.hpp"
#include "formats/fumen.hpp"
#include "online/connect.hpp"
#include "profile/presets.hpp"
#include "search/cover.hpp"
#include "tbp/player.hpp"

namespace blocks {

// A CommandLine holds the program's arguments, parsed and validated.
struct CommandLine {
  Verb verb = Verb::Title;
  std::vector<std::string> operands;
  std::optional<Subcommand> help_topic;
  // These are the settings that were given as flags, each with its value.
  std::vector<std::pair<const Setting*, std::string>> setting_flags;
  const Preset* preset = nullptr;
  bool json = false;

  Setup setup;
  std::optional<std::uint64_t> seed;
  bool opponent_given = false;
  std::optional<TbpBotOptions> tbp_bot;
  ConnectOptions connection;
  // If --board is a fumen, these are its pages and the index of the page that --page chose.
  std::vector<FumenPage> fumen_pages;
  int fumen_page = 0;
  // --side chooses whose view of a saved match to take, by the side's number or the player's name.
  std::optional<std::string> side;
  // --round chooses one round of a saved match. Here the rounds count from 0.
  std::optional<int> round;

  // `import` changes the settings to the handling in a replay, without asking.
  bool adopt_handling = false;

  // `export` writes a saved game, or else the position that --board and --queue give.
  bool export_position = false;
  bool export_as_fumen = false;
  // `export --piece N` writes only the position in which the game's Nth piece spawned.
  std::optional<int> export_piece;

  // `solve` looks for a perfect clear of this many rows, or else of any height. The height includes
  // the board's full rows, which have been cleared from the setup.
  std::optional<int> solve_height;
  int full_rows = 0;
  // This is the board as it was given, with its full rows.
  Board drawn_board{};
  // These are the solution-finder options in the fumen's comment that `solve` does not follow.
  std::string unused_options;
  bool solve_with_180 = true;
  bool solve_with_hold = true;
  // These stand for the flags of the same names.
  struct StudyFlags {
    bool failing = false;
    bool saves = false;
    bool all = false;
    bool minimal = false;
    bool fumen = false;
  } study;
  // `cover` counts the queues that can build any of these.
  std::vector<CoverTarget> cover_targets;

  // `bot` plays this many games, and stops each one after `max_pieces` pieces.
  int game_count = 1;
  int max_pieces = 0;

  // Returns `settings` with the changes that the flags ask for.
  Settings apply_setting_flags(Settings settings) const;
  // Returns the rules without the moves that `solve` and `cover` were told not to use.
  Rules search_rules() const;
};

// Throws an Error that says what is wrong, and what would be right.
CommandLine parse_command_line(const Words& arguments);

}  // namespace blocks
