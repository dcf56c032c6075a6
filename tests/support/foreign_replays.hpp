// Writes small replays in the formats of TETR.IO and Jstris. Their totals were worked out from the
// keys, and not by the importers.
#pragma once

#include <string>
#include <vector>

namespace blocks {

// A TetrioGame is one player's side of a round. Its pieces are TLOJSIZ and then JIOSZLT.
struct TetrioGame {
  std::string name;
  // One key is tapped every ten frames: < and > move, c rotates, h holds and _ drops.
  std::string keys;
  int pieces = 0;
  int lines = 0;
  std::string end_reason = "winner";
  // An attack of this many rows arrives in the first frame.
  int garbage = 0;
  // These members are added to the options, as in "boardwidth": 4.
  std::string options{};
};

// The winner clears one line with six pieces.
TetrioGame tetrio_winner(const std::string& name);
// The loser drops three pieces, and 24 rows of garbage push them above the board.
TetrioGame tetrio_loser(const std::string& name);

// Versions before 19 are written in the old layout.
std::string ttr_file(const TetrioGame& game, int version = 19);
std::string ttrm_file(const std::vector<std::vector<TetrioGame>>& rounds, int version = 19);

// In this match ann wins the first and last rounds, and bob the second. In the third, bob's totals
// do not follow from his keys.
std::string ttrm_with_refused_round();

// The game holds an S, and clears one line with five pieces in 6.5 seconds. `config` has the
// members that give the version and the mode.
std::string jstris_file(const std::string& config = R"("v": 3.3, "m": 131072)");
// Compresses ASCII text as Jstris does for a replay code.
std::string jstris_code(const std::string& text);

}  // namespace blocks
